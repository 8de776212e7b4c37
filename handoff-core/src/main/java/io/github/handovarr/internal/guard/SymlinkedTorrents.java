package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.LastKnownTorrents;
import io.github.handovarr.internal.view.ReleaseName;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds a torrent in another folder whose files may be symbolic links to this one's. No client shows a link, so it goes
 * by likeness: the same name, the same size, or a related name and a file in common.
 */
final class SymlinkedTorrents {
    /** Each costs a request, so only those with the most similar names are compared. */
    private static final int MOST_FILE_LISTS = 10;

    private static final Comparator<Listed> SUREST_FIRST =
            Comparator.comparing((Listed other) -> !other.torrent().complete()).thenComparing(Listed.ORDER);

    private final Map<Integer, List<Listed>> byFirstWord;
    private final Map<Long, List<Listed>> bySize;

    /** A cache, since reading every name of a large client would take longer than the rest of the pass. */
    private final Map<Integer, Map<String, List<Named>>> byTitle = new HashMap<>();

    private record Named(Listed listed, ReleaseName name) {}

    SymlinkedTorrents(List<Listed> withData) {
        byFirstWord = withData.stream()
                .collect(Collectors.groupingBy(
                        listed -> ReleaseName.firstWordCode(listed.torrent().name())));
        // An unfinished cross-seed has other files beside the shared ones, and so another size.
        bySize = withData.stream()
                .filter(listed ->
                        listed.torrent().complete() || listed.torrent().checking())
                .filter(listed -> listed.torrent().size() > LastKnownTorrents.TELLING_SIZE)
                .collect(Collectors.groupingBy(listed -> listed.torrent().size()));
    }

    /** Returns another torrent that may use this one's files. */
    Optional<Listed> user(GuardReads evidence, Listed subject) {
        Torrent torrent = subject.torrent();
        ReleaseName name = ReleaseName.of(torrent.name());
        List<Named> related = sameTitle(torrent, name).stream()
                .filter(other -> isAnother(other.listed(), torrent) && name.mayOverlap(other.name()))
                .toList();
        return Stream.concat(
                        related.stream()
                                .map(Named::listed)
                                .filter(other -> other.torrent().name().equals(torrent.name())),
                        bySize.getOrDefault(torrent.size(), List.of()).stream()
                                .filter(other -> isAnother(other, torrent)))
                .min(SUREST_FIRST)
                .or(() -> related.isEmpty() || !subject.mayHaveData()
                        ? Optional.empty()
                        : withFileInCommon(evidence, subject, mostAlike(name, related)));
    }

    private List<Named> sameTitle(Torrent torrent, ReleaseName name) {
        return byTitle.computeIfAbsent(
                        ReleaseName.firstWordCode(torrent.name()),
                        code -> byFirstWord.getOrDefault(code, List.of()).stream()
                                .map(listed -> new Named(
                                        listed, ReleaseName.of(listed.torrent().name())))
                                .collect(Collectors.groupingBy(
                                        named -> named.name().title())))
                .getOrDefault(name.title(), List.of());
    }

    /** The same torrent in a second client is a copy, since a cross-seed has a hash of its own. */
    private static boolean isAnother(Listed other, Torrent torrent) {
        return Collections.disjoint(other.torrent().id().hashes(), torrent.id().hashes());
    }

    private static List<Listed> mostAlike(ReleaseName name, List<Named> related) {
        return related.stream()
                .sorted(Comparator.comparingLong((Named other) -> -name.likeness(other.name()))
                        .thenComparing(Named::listed, SUREST_FIRST))
                .limit(MOST_FILE_LISTS)
                .map(Named::listed)
                .toList();
    }

    private static Optional<Listed> withFileInCommon(GuardReads evidence, Listed subject, List<Listed> others) {
        List<TorrentFile> own = files(evidence, subject);
        long largest = own.stream().mapToLong(TorrentFile::size).max().orElse(0);
        // Notes and adverts are the same in many releases, and nobody links a torrent to another for those.
        List<TorrentFile> main =
                own.stream().filter(file -> file.size() * 10 >= largest).toList();
        return others.stream()
                .filter(other -> files(evidence, other).stream()
                        .anyMatch(theirs -> main.stream().anyMatch(file -> isSame(file, theirs))))
                .min(SUREST_FIRST);
    }

    private static List<TorrentFile> files(GuardReads evidence, Listed listed) {
        return evidence.read(
                        "file list of " + listed.torrent().name(), new Need.KnownFiles(listed.service(), listed.hash()))
                .orElse(List.of());
    }

    /** A link may have another name. Large files are equal in size by chance only if it is a round one, as of an archive's volumes. */
    private static boolean isSame(TorrentFile one, TorrentFile other) {
        boolean telling =
                one.size() > LastKnownTorrents.TELLING_SIZE && one.size() % 100_000 != 0 && one.size() % (1 << 20) != 0;
        return one.size() == other.size() && (telling || fileName(one).equalsIgnoreCase(fileName(other)));
    }

    private static String fileName(TorrentFile file) {
        return file.path().substring(file.path().lastIndexOf('/') + 1);
    }
}
