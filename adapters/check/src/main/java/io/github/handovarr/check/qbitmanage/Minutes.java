package io.github.handovarr.check.qbitmanage;

import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times as qbit_manage counts them: in whole minutes, rounded down. */
final class Minutes {
    static final long HOUR = 60;
    static final long DAY = 24 * HOUR;
    static final long YEAR = 365 * DAY;

    private record Unit(String spellings, double seconds) {}

    /** Largest first, which is the only order in which qbit_manage accepts them. */
    private static final List<Unit> UNITS = List.of(
            new Unit("years?|yrs?\\.?|ys?", YEAR * 60),
            new Unit("months?|mths?\\.?|mos?\\.?", 30 * DAY * 60),
            new Unit("weeks?|wks?|w", 7 * DAY * 60),
            new Unit("days?|dys?|d", DAY * 60),
            new Unit("hours?|hrs?|h", HOUR * 60),
            new Unit("minutes?|mins?|m", 60),
            new Unit("seconds?|secs?|s", 1),
            new Unit("milliseconds?|millis|msecs?|ms", 0.001));

    private static final String NUMBER = "\\d+\\.?\\d*|\\.\\d+";
    private static final Pattern TIME = Pattern.compile(
            "(?<sign>[+-]?)\\s*+"
                    + UNITS.stream()
                            .map(unit -> "(?:(" + NUMBER + ")\\s*+(?:" + unit.spellings() + ")\\s*+[,/]?\\s*+)?")
                            .collect(Collectors.joining())
                    + "(?<clock>(?:\\d+:\\d\\d|\\d*)(?::\\d\\d){1,2})?",
            Pattern.CASE_INSENSITIVE);
    private static final long[] CLOCK_SECONDS = {1, 60, HOUR * 60, DAY * 60};
    private static final int LONGEST_TEXT = 100;

    private Minutes() {}

    /** Reads text such as {@code 14d}, {@code 1w 2d} or {@code 36:00:00}. A number in a text counts seconds. */
    static OptionalLong parse(String written) {
        String text = written.strip();
        if (text.length() > LONGEST_TEXT || text.chars().noneMatch(Character::isDigit)) {
            return OptionalLong.empty();
        }
        Matcher time = TIME.matcher(text.matches("[+-]?(" + NUMBER + ")") ? text + "s" : text);
        if (!time.matches()) {
            return OptionalLong.empty();
        }
        double seconds = 0;
        for (int i = 0; i < UNITS.size(); i++) {
            String count = time.group(i + 2);
            seconds +=
                    count == null ? 0 : Double.parseDouble(count) * UNITS.get(i).seconds();
        }
        String[] clock = Objects.requireNonNullElse(time.group("clock"), "").split(":", -1);
        for (int i = 0; i < clock.length; i++) {
            seconds += Double.parseDouble("0" + clock[clock.length - 1 - i]) * CLOCK_SECONDS[i];
        }
        long minutes = (long) (seconds / 60);
        return OptionalLong.of("-".equals(time.group("sign")) ? -minutes : minutes);
    }

    /** Writes a time in the largest unit that keeps it exact. */
    static String show(long minutes) {
        if (minutes <= 0) {
            return Long.toString(minutes);
        }
        if (minutes % DAY == 0) {
            return minutes / DAY + "d";
        }
        return minutes % HOUR == 0 ? minutes / HOUR + "h" : minutes + "m";
    }
}
