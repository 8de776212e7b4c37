package io.github.handovarr.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Prints each figure as it comes, with its target. */
final class Results {
    static final double MIB = 1 << 20;

    private boolean allMet = true;

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    /** The load average tells a reader whether the times below it can be trusted. */
    void heading(String part) throws IOException {
        String load = Files.readString(Path.of("/proc/loadavg")).split(" ", 2)[0];
        System.out.printf("%n%s (load average %s)%n", part, load);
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

    /** Prints how a figure compares with a mark that is aimed for, but not required. */
    void aim(String what, double value, String unit, double limit) {
        print(what, value, unit, "aim: under " + number(limit), value < limit ? "met" : "missed");
    }

    boolean allMet() {
        return allMet;
    }

    private void judged(String what, double value, String unit, String target, boolean met) {
        allMet &= met;
        print(what, value, unit, target, met ? "met" : "MISSED");
    }

    private static void print(String what, double value, String unit, String target, String verdict) {
        System.out.println(
                String.format(Locale.ROOT, "  %-58s %8s %-5s  %-16s %s", what, number(value), unit, target, verdict)
                        .stripTrailing());
    }

    private static String number(double value) {
        boolean whole = value >= 100 || value == Math.rint(value);
        return String.format(Locale.ROOT, whole ? "%,.0f" : value < 10 ? "%.2f" : "%.1f", value);
    }
}
