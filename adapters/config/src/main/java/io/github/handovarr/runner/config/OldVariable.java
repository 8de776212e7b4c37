package io.github.handovarr.runner.config;

import io.github.handovarr.model.ServiceType;
import java.util.Locale;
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
    private static final String LOGIN = "='[{base_url: URL, username: USER, password: PASSWORD}]'";

    static Optional<OldVariable> named(String name) {
        return switch (name) {
            case "QBITTORRENT_URL" ->
                replacedBy(
                        "QBITTORRENT",
                        LOGIN + ". If you relied on version 1's default tag, also set PROTECTED_TAG=\"Don't Kill\"");
            case "QBITTORRENT_USERNAME", "QBITTORRENT_PASSWORD" -> replacedBy("QBITTORRENT", LOGIN);
            case "REMOVE_TIMER" -> replacedBy("TIMER", "");
            case "PERMITTED_ATTEMPTS" -> replacedBy("MAX_STRIKES", "");
            case "REMOVE_FAILED" -> replacedBy("REMOVE_FAILED_DOWNLOADS", "");
            case "REMOVE_NO_FORMAT_UPGRADE" ->
                replacedBy("REMOVE_FAILED_IMPORTS", ", with MESSAGE_PATTERNS to limit it");
            case "MIN_DOWNLOAD_SPEED" -> replacedBy("MIN_SPEED", "");
            case "FAILED_IMPORT_MESSAGE_PATTERNS" -> replacedBy("MESSAGE_PATTERNS", ", with * around each pattern");
            case "NO_STALLED_REMOVAL_QBIT_TAG" -> replacedBy("PROTECTED_TAG", "");
            case "IGNORE_PRIVATE_TRACKERS" -> replacedBy("PRIVATE_TRACKER_HANDLING", "=skip to leave them alone");
            case "RUN_PERIODIC_RESCANS" -> replacedBy("SEARCH_MISSING", " and SEARCH_UNMET_CUTOFF");
            case "SEARCH_BETTER", "SEARCH_BETTER_CONTENT", "SEARCH_UNMET_CUTOFF_CONTENT" ->
                renamedSearch("SEARCH_UNMET_CUTOFF");
            case "SEARCH_MISSING_CONTENT" -> renamedSearch("SEARCH_MISSING");
            default ->
                Keys.ARRS.keySet().stream()
                        .filter(arr -> name.equals(arr.name() + "_URL") || name.equals(arr.name() + "_KEY"))
                        .findFirst()
                        .map(OldVariable::ofArr);
        };
    }

    /** Returns what to tell the user, if this key under {@code jobs} is a search job's old name. */
    static Optional<String> adviceOnJob(String key) {
        return named(key.toUpperCase(Locale.ROOT))
                .filter(old -> key.startsWith("search_"))
                .map(old -> old.advice().toLowerCase(Locale.ROOT).replace(". use", ". Use"));
    }

    /** It is harmless once any *arr is configured: a shared .env has such names for other programs. */
    private static OldVariable ofArr(ServiceType arr) {
        return new OldVariable(
                VERSION_1 + arr.name() + "='[{base_url: URL, api_key: KEY}]', or have init --from-env write a file",
                environment -> values(environment, Section.INSTANCES).anyMatch(value -> !value.isBlank()));
    }

    /** It is harmless once its successor is set, as a variable or as a key inside a job's variable. */
    private static Optional<OldVariable> replacedBy(String successor, String more) {
        String key = successor.toLowerCase(Locale.ROOT);
        return Optional.of(new OldVariable(
                VERSION_1 + successor + more,
                environment -> environment.find(successor).isPresent()
                        || values(environment, Section.JOBS)
                                .anyMatch(job -> job.toLowerCase(Locale.ROOT).contains(key))));
    }

    /** It is always harmless: Decluttarr 2's examples had these names, so working setups have them too. */
    private static Optional<OldVariable> renamedSearch(String successor) {
        return Optional.of(new OldVariable("is an old name, and is not read. Use " + successor, environment -> true));
    }

    private static Stream<String> values(Environment environment, Section section) {
        return Keys.in(section).stream()
                .flatMap(key -> key.variable().flatMap(environment::find).stream())
                .map(environment::value);
    }
}
