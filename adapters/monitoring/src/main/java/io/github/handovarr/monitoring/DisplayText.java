package io.github.handovarr.monitoring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Makes text from outside safe to show, and measures it as a terminal does. */
public final class DisplayText {
    private static final Pattern BREAKS = Pattern.compile("[\\t\\v]+");
    // The two joiners stay, since Persian, the Indic scripts and emoji are spelt with them.
    private static final Pattern HIDDEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}&&[^\\x{200C}\\x{200D}]]");

    /** First and last code point of each range that takes two cells: East Asian scripts, and emoji. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23F3, 0x25FD, 0x25FE, 0x2600, 0x27BF, 0x2B1B, 0x2B55, 0x2E80, 0xA4CF,
        0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE10, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x16FE0,
                0x1B2FF,
        0x1F000, 0x1F1E5, 0x1F200, 0x1FAFF, 0x20000, 0x3FFFD
    };

    private DisplayText() {}

    /** Returns the text on one line, without control characters or those that reorder or hide what follows. */
    public static String clean(String text) {
        return HIDDEN.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("");
    }

    /** Returns at most {@code limit} characters, of which the last is an ellipsis if any were cut. */
    public static String shorten(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return text.substring(0, end) + "…";
    }

    /** Returns how many cells clean text takes. */
    static int width(String text) {
        return text.codePoints().map(DisplayText::cells).sum();
    }

    /** Breaks clean text into lines of at most {@code width} cells: at a space, else after a dot, else anywhere. */
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        do {
            int end = lineEnd(text, start, width);
            lines.add(text.substring(start, end).stripTrailing());
            start = end;
            while (start < text.length() && text.charAt(start) == ' ') {
                start++;
            }
        } while (start < text.length());
        return lines;
    }

    private static int lineEnd(String text, int start, int width) {
        int used = 0;
        int afterSpace = start;
        int afterDot = start;
        int at = start;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            used += cells(codePoint);
            if (used > width && at > start) {
                int atBreak = afterSpace > start ? afterSpace : afterDot;
                return codePoint == ' ' || atBreak == start ? at : atBreak;
            }
            at += Character.charCount(codePoint);
            if (codePoint == ' ') {
                afterSpace = at;
            } else if (codePoint == '.') {
                afterDot = at;
            }
        }
        return at;
    }

    private static int cells(int codePoint) {
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        int index = Arrays.binarySearch(WIDE, codePoint);
        return index >= 0 || (-index - 1) % 2 == 1 ? 2 : 1;
    }
}
