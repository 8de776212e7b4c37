package io.github.handovarr.benchmark;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;

/** The figures of one part, each with its target. */
final class Results {
    static final double MIB = 1 << 20;

    private final StringBuilder lines = new StringBuilder();
    private final long start = System.nanoTime();
    private final String part;
    private boolean allMet = true;

    Results(String part) {
        this.part = part;
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    /** The load average tells a reader whether the times below it can be trusted. */
    String text() {
        return String.format(
                Locale.ROOT,
                "%n%s (took %.0f s, load average %.1f)%n%s",
                part,
                (System.nanoTime() - start) / 1e9,
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                lines);
    }

    void failed(String what, Exception failure) {
        allMet = false;
        lines.append("  ").append(what).append(" FAILED: ").append(failure).append('\n');
    }

    void note(String text) {
        lines.append("  ").append(text).append('\n');
    }

    void exactly(String what, long value, long wanted) {
        judged(what, (double) value, "", number((double) wanted), value == wanted);
    }

    void figure(String what, double value, String unit) {
        print(what, value, unit, "", "");
    }

    void atMost(String what, double value, String unit, double limit) {
        judged(what, value, unit, "at most " + number(limit), value <= limit);
    }

    void under(String what, double value, String unit, double limit) {
        judged(what, value, unit, "under " + number(limit), value < limit);
    }

    boolean allMet() {
        return allMet;
    }

    private void judged(String what, double value, String unit, String target, boolean met) {
        allMet &= met;
        print(what, value, unit, target, met ? "met" : "MISSED");
    }

    private void print(String what, double value, String unit, String target, String verdict) {
        lines.append(String.format(
                                Locale.ROOT, "  %-58s %8s %-5s  %-16s %s", what, number(value), unit, target, verdict)
                        .stripTrailing())
                .append('\n');
    }

    private static String number(double value) {
        boolean whole = value >= 100 || value == Math.rint(value);
        return String.format(Locale.ROOT, whole ? "%,.0f" : value < 10 ? "%.2f" : "%.1f", value);
    }
}
