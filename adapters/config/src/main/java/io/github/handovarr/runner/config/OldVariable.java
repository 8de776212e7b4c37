package io.github.handovarr.runner.config;

import io.github.handovarr.model.ServiceType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A variable that people bring along, and that Decluttarr 2 does not read either.
 *
 * @param advice what to tell the user
 * @param harmless whether the start can go on without it
 */
record OldVariable(String advice, Predicate<Environment> harmless) {
    private static final String VERSION_1 = "is from version 1 of Decluttarr, and is not read. Use ";
    private static final Map<String, OldVariable> ALL = all();

    static Optional<OldVariable> named(String name) {
        return Optional.ofNullable(ALL.get(name));
    }

    /** Returns what to tell the user, if this key under {@code jobs} is a search job's old name. */
    static Optional<String> adviceOnJob(String key) {
        return named(key.toUpperCase(Locale.ROOT))
                .filter(old -> key.startsWith("search_"))
                .map(old -> old.advice().toLowerCase(Locale.ROOT).replace(". use", ". Use"));
    }

    private static Map<String, OldVariable> all() {
        Map<String, OldVariable> old = new HashMap<>();
        for (ServiceType arr : Keys.ARRS.keySet()) {
            // A shared .env has such names for other programs, also for an *arr that is not to be watched.
            var service = new OldVariable(
                    VERSION_1 + arr.name() + "='[{base_url: URL, api_key: KEY}]'",
                    environment -> values(environment, Section.INSTANCES).anyMatch(value -> !value.isBlank()));
            old.put(arr.name() + "_URL", service);
            old.put(arr.name() + "_KEY", service);
        }
        String login = "='[{base_url: URL, username: USER, password: PASSWORD}]'";
        old.put(
                "QBITTORRENT_URL",
                replacedBy(
                        "QBITTORRENT",
                        login + ". If you relied on version 1's default tag, also set PROTECTED_TAG=\"Don't Kill\""));
        old.put("QBITTORRENT_USERNAME", replacedBy("QBITTORRENT", login));
        old.put("QBITTORRENT_PASSWORD", replacedBy("QBITTORRENT", login));
        old.put("REMOVE_TIMER", replacedBy("TIMER", ""));
        old.put("PERMITTED_ATTEMPTS", replacedBy("MAX_STRIKES", ""));
        old.put("REMOVE_FAILED", replacedBy("REMOVE_FAILED_DOWNLOADS", ""));
        old.put("REMOVE_NO_FORMAT_UPGRADE", replacedBy("REMOVE_FAILED_IMPORTS", ", with MESSAGE_PATTERNS to limit it"));
        old.put("MIN_DOWNLOAD_SPEED", replacedBy("MIN_SPEED", ""));
        old.put("FAILED_IMPORT_MESSAGE_PATTERNS", replacedBy("MESSAGE_PATTERNS", ", with * around each pattern"));
        old.put("NO_STALLED_REMOVAL_QBIT_TAG", replacedBy("PROTECTED_TAG", ""));
        old.put("IGNORE_PRIVATE_TRACKERS", replacedBy("PRIVATE_TRACKER_HANDLING", "=skip to leave them alone"));
        old.put("RUN_PERIODIC_RESCANS", replacedBy("SEARCH_MISSING", " and SEARCH_UNMET_CUTOFF"));
        for (String name : List.of("SEARCH_BETTER", "SEARCH_BETTER_CONTENT", "SEARCH_UNMET_CUTOFF_CONTENT")) {
            old.put(name, renamedSearch("SEARCH_UNMET_CUTOFF"));
        }
        old.put("SEARCH_MISSING_CONTENT", renamedSearch("SEARCH_MISSING"));
        return Map.copyOf(old);
    }

    /** The successor may also be a key in a job's own variable. */
    private static OldVariable replacedBy(String successor, String more) {
        String key = successor.toLowerCase(Locale.ROOT);
        return new OldVariable(
                VERSION_1 + successor + more,
                environment -> environment.find(successor).isPresent()
                        || values(environment, Section.JOBS)
                                .anyMatch(job -> job.toLowerCase(Locale.ROOT).contains(key)));
    }

    /** Examples for Decluttarr 2 have had these names, so they are in setups that run well without the search. */
    private static OldVariable renamedSearch(String successor) {
        return new OldVariable("is an old name, and is not read. Use " + successor, environment -> true);
    }

    private static Stream<String> values(Environment environment, Section section) {
        return Keys.in(section).stream()
                .flatMap(key -> key.variable().flatMap(environment::find).stream())
                .map(environment::value);
    }
}
