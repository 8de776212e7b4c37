package io.github.handovarr.internal.view;

import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.Policy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Sorts a torrent's files by what an *arr can do with them. */
public final class FileKinds {
    public enum Kind {
        /** Video, audio or a book. */
        MEDIA,
        /** Subtitles, and the index files without which a disc or an album image does not play. */
        COMPANION,
        ARCHIVE,
        /** A checksum or repair file. It is kept with an archive, but holds nothing itself. */
        CHECKSUM,
        UNWANTED;

        public boolean isPartOfArchive() {
            return this == ARCHIVE || this == CHECKSUM;
        }
    }

    private static final Set<String> VIDEO =
            words("3gp asf avi divx dvr-ms flv img iso m2t m2ts m2v m4v mk3d mkv mov mp4"
                    + " mpeg mpg mts ogm ogv rm rmvb ts vob webm wmv wtv xvid"
                    + " avc bin bivx dat dv f4v fli nrg nsv nuv pva qt svq3 ty viv vp3 m3u strm");
    private static final Set<String> AUDIO = words(
            "aa aac aax ac3 aif aiff alac ape dff dsf dts flac m4a m4b m4p mka mp2 mp3 mpc oga ogg opus tak tta wav wma wv"
                    + " aifc mp4a vorbis wavpack");
    private static final Set<String> BOOK = words("azw azw3 azw4 cb7 cbr cbz djvu epub fb2 kepub kfx lit mobi pdf");
    private static final Set<String> COMPANION =
            words("ass idx lrc mks sami smi srt ssa sub sup ttml vtt bdjo bdmv bup clpi cue ifo mpls");
    private static final Set<String> CHECKSUM = words("par2 sfv");
    private static final Pattern ARCHIVE =
            Pattern.compile("7z|bz2|gz|rar|tar|tb2|tbz2|tgz|xz|zip|[r-z]\\d{2,3}|\\d{3}");
    private static final Pattern NOT_A_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final List<String> EXTRAS = List.of("sample", "trailer");
    private static final long LARGEST_EXTRA = 500L * 1024 * 1024;
    /** An episode that merely has the word in its own title is about as large as the others. */
    private static final int EXTRA_IS_SMALLER_BY = 3;

    private final List<List<String>> titles;
    private final long largestVideo;

    /** Takes the names of the release, since a word of theirs never makes a file a sample or a trailer. */
    public FileKinds(List<TorrentFile> files, List<String> titles) {
        this.titles = titles.stream().map(FileKinds::tokens).toList();
        this.largestVideo = files.stream()
                .filter(file -> VIDEO.contains(extension(file)))
                .mapToLong(TorrentFile::size)
                .max()
                .orElse(0);
    }

    public static FileKinds of(Download download, List<TorrentFile> files) {
        return new FileKinds(
                files, List.of(download.title(), download.torrent.orElseThrow().name()));
    }

    public Kind of(TorrentFile file) {
        String extension = extension(file);
        if (VIDEO.contains(extension)) {
            return isExtra(file, file.size() * EXTRA_IS_SMALLER_BY <= largestVideo) ? Kind.UNWANTED : Kind.MEDIA;
        }
        if (AUDIO.contains(extension) || BOOK.contains(extension)) {
            return Kind.MEDIA;
        }
        if (COMPANION.contains(extension)) {
            return Kind.COMPANION;
        }
        if (CHECKSUM.contains(extension)) {
            return Kind.CHECKSUM;
        }
        return ARCHIVE.matcher(extension).matches() ? Kind.ARCHIVE : Kind.UNWANTED;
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
                Arrays.stream(path.split("/", -1)).map(FileKinds::tokens).toList();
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

    private static List<String> tokens(String text) {
        return NOT_A_LETTER_OR_DIGIT
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(token -> !token.isEmpty())
                .toList();
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" ", -1));
    }
}
