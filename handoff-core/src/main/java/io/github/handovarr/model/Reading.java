package io.github.handovarr.model;

import java.util.Optional;
import java.util.function.Function;

/**
 * Something that was read whole, or is unavailable with a reason. It is never partly there.
 *
 * @param <T> what was read
 */
public sealed interface Reading<T> {
    /** Why something is unavailable. */
    enum Cause {
        FAILED("it could not be read"),
        /** It was asked for, and the engine is about to fetch it. */
        NOT_READ_YET("not read yet"),
        /** Its torrent has left the client since the listing. */
        TORRENT_LEFT("the torrent is no longer listed"),
        /** Its budget is spent. A later cycle reads it. */
        NOT_ITS_TURN("it waits for its turn"),
        /** It is a slow read, which is being made. */
        UNDER_WAY("it is being read"),
        /** It is a slow read, and nothing is saved or sent. */
        ONLY_IN_A_REAL_RUN("a real run will read it");

        private final String text;

        Cause(String text) {
            this.text = text;
        }

        /** Returns it in words. */
        public String text() {
            return text;
        }
    }

    /** Returns a reading that worked. */
    static <T> Reading<T> of(T value) {
        return new Available<>(value);
    }

    /** Returns a reading that failed. */
    static <T> Reading<T> unavailable(String reason) {
        return new Unavailable<>(reason, Cause.FAILED);
    }

    /** Returns a reading that is unavailable for a cause which needs no further words. */
    static <T> Reading<T> unavailable(Cause cause) {
        return new Unavailable<>(cause.text(), cause);
    }

    /** Returns the reading of a detail that has not been fetched yet. */
    static <T> Reading<T> notReadYet() {
        return unavailable(Cause.NOT_READ_YET);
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
        return new Unavailable<>(reason, this instanceof Unavailable<T> it ? it.cause() : Cause.FAILED);
    }

    /** Returns whether it is unavailable only because it has not been fetched yet. */
    default boolean isPending() {
        return isUnavailable(Cause.NOT_READ_YET);
    }

    /** Returns whether it is unavailable for this cause. */
    default boolean isUnavailable(Cause cause) {
        return this instanceof Unavailable<T> unavailable && unavailable.cause() == cause;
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
     * @param cause the same, for deciding by
     */
    record Unavailable<T>(String reason, Cause cause) implements Reading<T> {}
}
