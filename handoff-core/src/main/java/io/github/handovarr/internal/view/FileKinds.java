package io.github.handovarr.internal.view;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.Policy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Sorts a torrent's files by what its *arr can do with them. A file that it does not know is never a bad one. */
public final class FileKinds {
    private static final Set<String> VIDEO =
            words("3gp asf avi divx dvr-ms flv img iso m2t m2ts m2v m4v mk3d mkv mov mp4"
                    + " mpeg mpg mts ogm ogv rm rmvb ts vob webm wmv wtv xvid"
                    + " avc bin bivx dat dv f4v fli nrg nsv nuv pva qt svq3 ty viv vp3 m3u strm");
    /** The *arr take these for video, but other small files have such names too. */
    private static final Set<String> MAY_BE_VIDEO = words("bin dat m3u strm");

    private static final Set<String> DISC_IMAGE = words("img iso");
    private static final Set<String> AUDIO = words(
            "aa aac aax ac3 aif aiff alac ape dff dsf dts flac m4a m4b m4p mka mp2 mp3 mpc oga ogg opus tak tta wav wma wv"
                    + " aifc mp4a vorbis wavpack");
    private static final Set<String> BOOK = words("azw azw3 azw4 cb7 cbr cbz djvu epub fb2 kepub kfx lit mobi pdf");
    private static final Set<String> COMPANION =
            words("ass idx lrc mks sami smi srt ssa sub sup ttml vtt bdjo bdmv bup clpi cue ifo mpls"
                    + " diz log md5 nfo torrent url webloc website");

    /** Beside a film these are notes, but a book may well come in this form. */
    private static final Set<String> TEXT_OR_PICTURE = words("gif htm html jpeg jpg png txt webp");

    /** The *arr count three rare kinds of archive among these too, since fakes use them. */
    private static final Set<String> DANGEROUS = words(
            "apk bat cmd cpl dll dmg exe hta jar js jse lnk msi pif ps1 reg scr sh vbe vbs wsf" + " arj lzh zipx");

    private static final Set<String> CHECKSUM = words("par2 sfv");
    private static final Pattern ONE_EPISODE =
            Pattern.compile("\\b(s0*[1-9]\\d*e\\d|0*[1-9]\\d?x\\d\\d\\b|(19|20)\\d\\d [01]\\d [0-3]\\d\\b)");
    private static final List<String> EXTRAS = List.of("sample", "trailer");
    private static final long LARGEST_EXTRA = 500L * 1024 * 1024;

    /** A program of this size may pose as the release. */
    private static final long SMALLEST_POSER = 50L * 1024 * 1024;

    /** An episode that merely has the word in its own title is about as large as the others. */
    private static final int EXTRA_IS_SMALLER_BY = 3;

    private final List<TorrentFile> files;
    private final ServiceType arr;
    private final List<List<String>> titles;
    private final long largestVideo;
    private final long largestDangerous;
    private final ArchiveSets archives;

    /** Takes the names of the release, since a word of theirs never makes a file a sample or a trailer. */
    public FileKinds(List<TorrentFile> files, List<String> titles, ServiceType arr) {
        this.files = files;
        this.arr = arr;
        this.titles = titles.stream().map(ReleaseName::words).toList();
        this.largestVideo = files.stream()
                .filter(file -> VIDEO.contains(extension(file)))
                .mapToLong(TorrentFile::size)
                .max()
                .orElse(0);
        this.largestDangerous = files.stream()
                .filter(file -> DANGEROUS.contains(extension(file)))
                .mapToLong(TorrentFile::size)
                .max()
                .orElse(0);
        this.archives = new ArchiveSets(files);
    }

    public static FileKinds of(Download download, List<TorrentFile> files) {
        return new FileKinds(
                files,
                List.of(download.title(), download.torrent.orElseThrow().name()),
                download.id.service().type());
    }

    public FileKind of(TorrentFile file) {
        String extension = extension(file);
        if (VIDEO.contains(extension)) {
            return ofVideo(file, extension);
        } else if (AUDIO.contains(extension) || BOOK.contains(extension)) {
            return wantsVideo() ? FileKind.UNKNOWN : FileKind.MEDIA;
        } else if (COMPANION.contains(extension) || isBluRayMenu(file)) {
            return FileKind.COMPANION;
        } else if (TEXT_OR_PICTURE.contains(extension)) {
            return arr == ServiceType.READARR ? FileKind.UNKNOWN : FileKind.COMPANION;
        } else if (CHECKSUM.contains(extension)) {
            return FileKind.CHECKSUM;
        } else if (DANGEROUS.contains(extension)) {
            return FileKind.DANGEROUS;
        }
        return archives.kindOf(file);
    }

    /** Returns false only if the files show that there is nothing to import. */
    public boolean mayHoldARelease(boolean archivesCount) {
        return mayBeOfUnknownKind()
                || files.stream()
                        .map(this::of)
                        .anyMatch(kind -> kind == FileKind.MEDIA || (archivesCount && kind == FileKind.ARCHIVE));
    }

    /** Returns whether the files of unknown kind are large enough to be the release, beside the largest of the others. */
    boolean mayBeOfUnknownKind() {
        long unknown = files.stream()
                .filter(file -> of(file) == FileKind.UNKNOWN)
                .mapToLong(TorrentFile::size)
                .sum();
        return unknown > 0 && files.stream().allMatch(file -> unknown * EXTRA_IS_SMALLER_BY >= file.size());
    }

    private FileKind ofVideo(TorrentFile file, String extension) {
        if (isExtra(file, file.size() * EXTRA_IS_SMALLER_BY <= largestVideo)) {
            return FileKind.SAMPLE;
        } else if (MAY_BE_VIDEO.contains(extension)
                && largestDangerous > SMALLEST_POSER
                && file.size() * EXTRA_IS_SMALLER_BY < largestDangerous) {
            return FileKind.UNKNOWN;
        } else if (arr != ServiceType.SONARR || !DISC_IMAGE.contains(extension)) {
            return FileKind.MEDIA;
        }
        // Sonarr imports no image but that of a special. A season's disc is real all the same, and a person can use it.
        boolean posesAsEpisode = titles.stream()
                .anyMatch(title -> ONE_EPISODE.matcher(String.join(" ", title)).find());
        return posesAsEpisode ? FileKind.UNUSABLE : FileKind.UNKNOWN;
    }

    private boolean wantsVideo() {
        return arr == ServiceType.SONARR || arr == ServiceType.RADARR || arr == ServiceType.WHISPARR;
    }

    private static boolean isBluRayMenu(TorrentFile file) {
        return extension(file).equals("jar")
                && file.path().toUpperCase(Locale.ROOT).contains("BDMV/");
    }

    /** Returns whether it looks like a sample, even with no larger video beside it to show that it is one. */
    boolean isNamedSample(TorrentFile file) {
        return VIDEO.contains(extension(file)) && isExtra(file, true);
    }

    private boolean isExtra(TorrentFile file, boolean isSmaller) {
        if (file.size() > LARGEST_EXTRA) {
            return false;
        }
        String path = file.path().substring(0, file.path().lastIndexOf('.'));
        List<List<String>> parts =
                Arrays.stream(path.split("/", -1)).map(ReleaseName::words).toList();
        List<String> name = parts.get(parts.size() - 1);
        for (String word : EXTRAS) {
            boolean beginsTitle =
                    titles.stream().anyMatch(title -> title.indexOf(word) == 0 || title.indexOf(word + "s") == 0);
            boolean namedSo = !beginsTitle && (parts.contains(List.of(word)) || parts.contains(List.of(word + "s")));
            boolean markedSo = (name.indexOf(word) == 0 || name.lastIndexOf(word) == name.size() - 1)
                    && titles.stream()
                            .allMatch(title -> Collections.frequency(name, word) > Collections.frequency(title, word))
                    && isSmaller;
            if (namedSo || markedSo) {
                return true;
            }
        }
        return false;
    }

    /** Returns the patterns of {@code blocked_files}, under any override, that one of these files fits. */
    public static List<String> blockedBy(Policy policy, List<TorrentFile> files) {
        return policy.blockedFiles().stream()
                .filter(pattern -> files.stream().anyMatch(file -> fits(pattern, file)))
                .toList();
    }

    /** A pattern may name just the file, or the folders above it too. */
    private static boolean fits(String pattern, TorrentFile file) {
        String glob = pattern.toLowerCase(Locale.ROOT);
        String path = file.path().toLowerCase(Locale.ROOT);
        return glob.contains("/")
                ? Glob.matches(glob, path) || Glob.matches("*/" + glob, path)
                : Glob.matches(glob, path.substring(path.lastIndexOf('/') + 1));
    }

    private static String extension(TorrentFile file) {
        String path = file.path();
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }
}
