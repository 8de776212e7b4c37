package io.github.handovarr.internal.view;

/** Case-sensitive shell globs over a whole string. Unlike a regular expression, many stars cannot make it slow. */
public final class Glob {
    private static final int NO_FIT = -1;

    private Glob() {}

    public static boolean matches(String pattern, String text) {
        int at = 0;
        int index = 0;
        int afterStar = NO_FIT;
        int starTook = 0;
        while (index < text.length()) {
            int next = at < pattern.length() ? fit(pattern, at, text.charAt(index)) : NO_FIT;
            if (isStar(pattern, at)) {
                afterStar = ++at;
                starTook = index;
            } else if (next != NO_FIT) {
                at = next;
                index++;
            } else if (afterStar != NO_FIT) {
                at = afterStar;
                index = ++starTook;
            } else {
                return false;
            }
        }
        while (isStar(pattern, at)) {
            at++;
        }
        return at == pattern.length();
    }

    private static boolean isStar(String pattern, int at) {
        return at < pattern.length() && pattern.charAt(at) == '*';
    }

    /** Returns where the pattern goes on, if its element at this place takes the character. */
    private static int fit(String pattern, int at, char character) {
        char element = pattern.charAt(at);
        boolean negated = element == '[' && pattern.startsWith("!", at + 1);
        int first = at + (negated ? 2 : 1);
        int close = element == '[' ? pattern.indexOf(']', first + 1) : NO_FIT;
        if (close == NO_FIT) {
            return element == '?' || element == character ? at + 1 : NO_FIT;
        }
        boolean member = false;
        int i = first;
        while (i < close) {
            int last = i + 2 < close && pattern.charAt(i + 1) == '-' ? i + 2 : i;
            member |= pattern.charAt(i) <= character && character <= pattern.charAt(last);
            i = last + 1;
        }
        return member == negated ? NO_FIT : close + 1;
    }
}
