package io.github.handovarr.runner.config;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the errors and notices of one load, so that the user sees them all in one go. */
final class Findings {
    private record Finding(Place place, String text) {
        String line() {
            return (place + ": " + text).replaceAll("[\\p{Cc}\\p{Cf}]", "?");
        }
    }

    private final Set<Finding> errors = new LinkedHashSet<>();
    private final List<String> fatalErrors = new ArrayList<>();
    private final Set<String> notices = new LinkedHashSet<>();

    /** Returns the exception for an error after which nothing more can be read. */
    static ConfigException fatal(Place place, String problem) {
        return new ConfigException(List.of(new Finding(place, problem).line()));
    }

    void error(Place place, String problem) {
        errors.add(new Finding(place, problem));
    }

    /** Takes over a fatal error that spoils only one part of the config. */
    void add(ConfigException fatal) {
        fatalErrors.addAll(fatal.errors());
    }

    void notice(Place place, String text) {
        notices.add(new Finding(place, text).line());
    }

    /** Adds a notice that is all Handovarr's own words. */
    void notice(String text) {
        notices.add(text);
    }

    boolean hasErrors() {
        return !errors.isEmpty() || !fatalErrors.isEmpty();
    }

    List<String> notices() {
        return List.copyOf(notices);
    }

    void throwErrors() {
        if (hasErrors()) {
            Comparator<Place> byPlace = Comparator.comparing(Place::source).thenComparingInt(Place::line);
            Stream<String> lines = errors.stream()
                    .sorted(Comparator.comparing(Finding::place, byPlace))
                    .map(Finding::line);
            throw new ConfigException(Stream.concat(fatalErrors.stream(), lines).toList());
        }
    }
}
