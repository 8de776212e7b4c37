package io.github.handovarr.runner.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds variables that the user set for Handovarr, and that would silently do nothing. */
final class StrayVariables {
    private static final String TEST_RUN = Keys.TEST_RUN.variable().orElseThrow();
    private static final int SHORTEST_DISTINCT_NAME = 8;

    /** A name close to one of these gets only a notice: other programs have such names, and a slip deletes nothing. */
    private static final Set<String> COMMON = Set.of("BLOCKLIST", "REQUEST_TIMEOUT", "WEBHOOK_URL", "NOTIFICATIONS");

    private StrayVariables() {}

    /** With a file, variables are not read. A misspelt {@code TEST_RUN} would start a real run. */
    static void besideFile(Environment environment, Place file, Findings findings) {
        Set<String> known = names(key -> !key.equals(Keys.TEST_RUN));
        List<String> ignored = environment.unreferenced().stream()
                .filter(name -> known.contains(upper(name))
                        || OldVariable.named(upper(name)).isPresent())
                .toList();
        environment.unreferenced().stream()
                .filter(name -> isMisspeltTestRun(environment, name))
                .forEach(name -> findings.error(Place.variable(name), didYouMean(TEST_RUN)));
        if (!ignored.isEmpty()) {
            findings.notice(
                    file, "is the only source, so these variables have no effect: " + String.join(", ", ignored));
        }
    }

    /** Without a file, a misspelt or outdated variable would leave a default in force that the user meant to change. */
    static void withoutFile(Environment environment, Findings findings) {
        // Short names, LOG_LEVEL and those of web are left out: other programs have variables one letter from them.
        Set<String> distinct = names(key -> key.section() != Section.WEB && !key.equals(Keys.LOG_LEVEL));
        distinct.removeIf(name -> name.length() < SHORTEST_DISTINCT_NAME);
        Set<String> known = names(key -> true);
        for (String name : environment.unreferenced()) {
            Optional<OldVariable> old = OldVariable.named(upper(name));
            if (old.isPresent()) {
                if (!environment.value(name).isBlank()) {
                    boolean harmless = old.get().harmless().test(environment);
                    report(findings, !harmless, name, old.get().advice());
                }
            } else if (holdsASection(name, environment.value(name))) {
                report(findings, true, name, "is not read: give each of its keys a variable of its own, in upper case");
            } else if (!isRead(name, known)) {
                distinct.stream()
                        .filter(near -> Spelling.within(1, upper(name), near))
                        .findFirst()
                        .ifPresent(near -> report(findings, !COMMON.contains(near), name, didYouMean(near)));
            }
        }
    }

    private static void report(Findings findings, boolean stopsTheStart, String name, String text) {
        if (stopsTheStart) {
            findings.error(Place.variable(name), text);
        } else {
            findings.notice(Place.variable(name), text);
        }
    }

    /** The value tells {@code JOB_DEFAULTS="action_mode: tag_only"} from another program's {@code JOBS=4}. */
    private static boolean holdsASection(String name, String value) {
        return Keys.all().stream()
                .filter(key ->
                        key.variable().isPresent() && key.section().name().equals(upper(name)))
                .anyMatch(key -> upper(value).matches("(?s).*\\b" + upper(key.name()) + "[\"']?:.*"));
    }

    private static boolean isMisspeltTestRun(Environment environment, String name) {
        return Spelling.within(1, upper(name), TEST_RUN)
                && !isRead(name, Set.of(TEST_RUN))
                && !environment.value(name).strip().matches("(?i)false|no|off|0|");
    }

    private static boolean isRead(String name, Set<String> known) {
        return known.contains(name) || (known.contains(upper(name)) && name.equals(name.toLowerCase(Locale.ROOT)));
    }

    private static String didYouMean(String variable) {
        return "unknown variable. Did you mean " + variable + "?";
    }

    private static Set<String> names(Predicate<Key<?>> chosen) {
        return Keys.all().stream()
                .filter(chosen)
                .flatMap(Keys::variables)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}
