package io.github.handovarr.monitoring;

import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a person typed to find a download: words of its title in any order, or a part of one of its hashes. */
final class SearchQuery {
    /** Accents, apostrophes, and the joiners that some scripts have inside a word. */
    private static final Pattern SKIPPED = Pattern.compile("[\\p{M}\\p{Cf}'’‘`´ʼˋ]");

    /** The last is what a notification may show for an underscore, and Unicode calls it a letter. */
    private static final Pattern SEPARATORS = Pattern.compile("(?:[^\\p{L}\\p{N}]|ˍ)+");

    /** Letters that Unicode does not take apart into a plain letter and an accent. */
    private static final Map<String, String> PLAIN_LETTERS =
            Map.of("Ø", "O", "Ł", "L", "Đ", "D", "Ð", "D", "Þ", "TH", "Æ", "AE", "Œ", "OE");

    /** The number of a sequel is also found in "DD5.1" or "H.264", so it counts only where it was typed. */
    private static final Pattern NEEDS_ITS_PLACE = Pattern.compile("\\d{1,3}|.");

    private static final String NOT_BETWEEN_DIGITS = "(?!(?<=\\p{Nd})\\p{Nd})";

    private final String typed;
    private final List<String> words;

    SearchQuery(String text) {
        this.typed = DisplayText.clean(text).strip().toLowerCase(Locale.ROOT);
        this.words = words(text);
    }

    /** Returns whether it finds this download. A blank query finds them all. */
    boolean finds(String title, DownloadId download, Optional<TorrentRef> torrent) {
        return isInHash(download, torrent) || isInTitle(title);
    }

    boolean isInHash(DownloadId download, Optional<TorrentRef> torrent) {
        Stream<String> hashes =
                torrent.stream().map(TorrentRef::id).flatMap(id -> Stream.of(id.hash(), id.v1(), id.v2()));
        return Stream.concat(Stream.of(download.id()), hashes).anyMatch(this::isInId);
    }

    boolean isInId(String id) {
        return id.toLowerCase(Locale.ROOT).contains(typed);
    }

    /** Returns whether each word is inside a word of the title, or begins with one: "spiderman" finds "Spider-Man". */
    boolean isInTitle(String title) {
        Title other = new Title(title);
        return !words.isEmpty() && words.stream().allMatch(other::has);
    }

    /** Returns whether the title has these words side by side, in this order, and no number is cut: "dune 2" is not in "Dune.2021". */
    boolean isPhraseOf(String title) {
        Pattern phrase =
                Pattern.compile(NOT_BETWEEN_DIGITS + Pattern.quote(String.join(" ", words)) + NOT_BETWEEN_DIGITS);
        return !words.isEmpty()
                && phrase.matcher(String.join(" ", words(title))).find();
    }

    /** Returns whether the title has each word whole, so that "rocky 2" is not taken for "Rocky.Balboa.2006". */
    boolean isWholeWordsOf(String title) {
        Title other = new Title(title);
        return !words.isEmpty()
                && IntStream.range(0, words.size()).allMatch(i -> {
                    String word = words.get(i);
                    if (!NEEDS_ITS_PLACE.matcher(word).matches()) {
                        return other.hasWhole(word);
                    }
                    // It goes with the word before it, or with the next one if it comes first.
                    int first = Math.max(0, i - 1);
                    return other.hasWhole(String.join("", words.subList(first, Math.min(first + 2, words.size()))));
                });
    }

    private static List<String> words(String text) {
        String bare = SKIPPED.matcher(DisplayText.clean(text)).replaceAll("");
        String plain = SKIPPED.matcher(
                        Normalizer.normalize(bare, Normalizer.Form.NFKD).toUpperCase(Locale.ROOT))
                .replaceAll("");
        for (Map.Entry<String, String> letter : PLAIN_LETTERS.entrySet()) {
            plain = plain.replace(letter.getKey(), letter.getValue());
        }
        return SEPARATORS.splitAsStream(plain).filter(word -> !word.isEmpty()).toList();
    }

    /** A title's words, run together, with the places at which one ends and the next begins. */
    private static final class Title {
        private final List<String> parts;
        private final String joined;
        private final BitSet edges = new BitSet();

        Title(String title) {
            parts = words(title);
            joined = String.join("", parts);
            int at = 0;
            edges.set(at);
            for (String part : parts) {
                at += part.length();
                edges.set(at);
            }
            // "S01E05" is two words, and so is "720p".
            for (int i = 1; i < joined.length(); i++) {
                if (Character.isDigit(joined.charAt(i - 1)) && !Character.isDigit(joined.charAt(i))) {
                    edges.set(i);
                }
            }
        }

        boolean has(String word) {
            return parts.stream().anyMatch(part -> part.contains(word))
                    || edges.stream().anyMatch(at -> joined.startsWith(word, at));
        }

        boolean hasWhole(String word) {
            return edges.stream().anyMatch(at -> joined.startsWith(word, at) && edges.get(at + word.length()));
        }
    }
}
