package io.github.handovarr.internal.view;

import io.github.handovarr.model.TorrentFile;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Groups a torrent's archives into their sets of volumes. A set can be unpacked only if all of it is downloaded. */
final class ArchiveSets {
    /** The name of the set, and then what tells its volumes apart. */
    private static final Pattern VOLUME = Pattern.compile(
            "(.*?)\\.(?:part(\\d{1,4})\\.rar|(7z|bz2|gz|rar|tar|tb2|tbz2|tgz|xz|zip)|([r-z]\\d{2,3})|(\\d{3}))");

    private final Map<TorrentFile, FileKind> kinds = new HashMap<>();

    private record Volume(TorrentFile file, String set, boolean isFirst, boolean isSurelyArchive) {}

    ArchiveSets(List<TorrentFile> files) {
        files.stream()
                .flatMap(file -> volume(file).stream())
                .collect(Collectors.groupingBy(Volume::set))
                .values()
                .forEach(set -> {
                    FileKind kind = kindOf(set);
                    set.forEach(volume -> kinds.put(volume.file(), kind));
                });
    }

    FileKind kindOf(TorrentFile file) {
        return kinds.getOrDefault(file, FileKind.UNKNOWN);
    }

    private static FileKind kindOf(List<Volume> set) {
        if (set.stream().noneMatch(Volume::isFirst)) {
            // A name that ends in .264 or .x265 is that of a video without an extension.
            return set.stream().allMatch(Volume::isSurelyArchive) ? FileKind.UNUSABLE : FileKind.UNKNOWN;
        }
        return set.stream().map(Volume::file).allMatch(file -> file.selected() || file.finished())
                ? FileKind.ARCHIVE
                : FileKind.UNUSABLE;
    }

    private static Optional<Volume> volume(TorrentFile file) {
        Matcher name = VOLUME.matcher(file.path().toLowerCase(Locale.ROOT));
        if (!name.matches()) {
            return Optional.empty();
        }
        String number = name.group(2) != null ? name.group(2) : name.group(5);
        boolean isFirst = name.group(3) != null || (number != null && Integer.parseInt(number) <= 1);
        boolean isSurelyArchive =
                name.group(2) != null || (name.group(4) != null && name.group(4).startsWith("r"));
        return Optional.of(new Volume(file, name.group(1), isFirst, isSurelyArchive));
    }
}
