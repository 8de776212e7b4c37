package io.github.handovarr.internal.view;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a torrent's name says that it holds. It only chooses which file lists to compare, so it may be rough.
 *
 * @param title the words of the series or film, in lower case
 * @param season its season, unless it is a film or has several
 * @param episode its episode, unless it is a film or a pack
 * @param words all words of the name
 */
public record ReleaseName(String title, OptionalInt season, OptionalInt episode, List<String> words) {
    private static final Pattern LEADING_GROUP = Pattern.compile("^\\[[^\\]]*]");
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern NUMBERED = Pattern.compile("s(\\d{1,4})(?:e(\\d{1,4}))?(e\\d+)*");
    private static final Pattern ENDS_THE_TITLE =
            Pattern.compile("season|complete|batch|(19|20)\\d\\d|\\d{1,3}|\\d{3,4}[pi]|mkv|mp4|avi");

    public static ReleaseName of(String name) {
        List<String> words = words(LEADING_GROUP.matcher(name).replaceFirst(""));
        int end = Math.min(1, words.size());
        while (end < words.size()
                && !NUMBERED.matcher(words.get(end)).matches()
                && !ENDS_THE_TITLE.matcher(words.get(end)).matches()) {
            end++;
        }
        List<Matcher> numbers = words.stream()
                .skip(end)
                .map(NUMBERED::matcher)
                .filter(Matcher::matches)
                .toList();
        Optional<Matcher> only = numbers.size() == 1 ? Optional.of(numbers.get(0)) : Optional.empty();
        return new ReleaseName(String.join(" ", words.subList(0, end)), number(only, 1), number(only, 2), words);
    }

    /** Returns a code that is equal for names of one title. It is far cheaper than {@link #of}, for a large client. */
    public static int firstWordCode(String name) {
        int at = name.startsWith("[") ? name.indexOf(']') + 1 : 0;
        while (at < name.length() && !Character.isLetterOrDigit(name.charAt(at))) {
            at++;
        }
        int code = 0;
        for (; at < name.length() && Character.isLetterOrDigit(name.charAt(at)); at++) {
            code = 31 * code + Character.toLowerCase(name.charAt(at));
        }
        return code;
    }

    /** Returns the runs of letters and digits in a text, in lower case. */
    static List<String> words(String text) {
        return SEPARATORS
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Returns whether a torrent of the same title with this other name could hold some of the same files. */
    public boolean mayOverlap(ReleaseName other) {
        return agree(season, other.season) && agree(episode, other.episode);
    }

    /** Returns how many of its words the other has too. */
    public long likeness(ReleaseName other) {
        return words.stream().filter(other.words::contains).count();
    }

    private static boolean agree(OptionalInt one, OptionalInt other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }

    private static OptionalInt number(Optional<Matcher> found, int group) {
        return found.map(matcher -> matcher.group(group)).stream()
                .mapToInt(Integer::parseInt)
                .findFirst();
    }
}
