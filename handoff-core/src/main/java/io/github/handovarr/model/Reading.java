package io.github.handovarr.model;

import java.util.Optional;
import java.util.function.Function;

/**
 * Something that was read whole, or is unavailable with a reason. It is never partly there.
 *
 * @param <T> what was read
 */
public sealed interface Reading<T> {
    /** Returns a reading that worked. */
    static <T> Reading<T> of(T value) {
        return new Available<>(value);
    }

    /** Returns a reading that failed. */
    static <T> Reading<T> unavailable(String reason) {
        return new Unavailable<>(reason, false);
    }

    /** Returns the reading of a detail that has not been fetched yet. */
    static <T> Reading<T> notReadYet() {
        return new Unavailable<>("not read yet", true);
    }

    /** Returns what was read, if anything. */
    default Optional<T> value() {
        return this instanceof Available<T> available ? Optional.of(available.content()) : Optional.empty();
    }

    /** Returns what the function makes of it, if it was read. */
    default <R> Reading<R> map(Function<T, R> function) {
        return this instanceof Available<T> available
                ? of(function.apply(available.content()))
                : unavailableAs(problem());
    }

    /** For one that is unavailable: returns the reading of something that depends on it, with its own words for why. */
    default <R> Reading<R> unavailableAs(String reason) {
        return new Unavailable<>(reason, isPending());
    }

    /** Returns whether it is unavailable only because it has not been fetched yet. */
    default boolean isPending() {
        return this instanceof Unavailable<T> unavailable && unavailable.pending();
    }

    /** Returns why it could not be read, or an empty string. */
    default String problem() {
        return this instanceof Unavailable<T> unavailable ? unavailable.reason() : "";
    }

    /**
     * It was read whole.
     *
     * @param <T> what was read
     * @param content what was read
     */
    record Available<T>(T content) implements Reading<T> {}

    /**
     * It could not be read.
     *
     * @param <T> what was to be read
     * @param reason why not
     * @param pending whether it has just not been fetched yet
     */
    record Unavailable<T>(String reason, boolean pending) implements Reading<T> {}
}
