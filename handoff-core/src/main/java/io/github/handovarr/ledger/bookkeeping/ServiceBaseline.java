package io.github.handovarr.ledger.bookkeeping;

import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** What the guards remember of one service. An *arr's is always {@link #NONE}. */
@Value.Immutable
@ValueStyle
public interface ServiceBaseline extends WithServiceBaseline {
    /** Nothing remembered. */
    ServiceBaseline NONE = new Builder().build();

    /** Returns the torrents of the last listing that were not handed off. */
    @Value.Default
    default FingerprintSet bystanders() {
        return FingerprintSet.EMPTY;
    }

    /** Returns the bystanders from before most of them vanished, while that guard holds. */
    @Value.Default
    default FingerprintSet vanished() {
        return FingerprintSet.EMPTY;
    }

    /** Returns when they vanished. */
    Optional<Instant> vanishedAt();

    /** Returns since when nothing has moved, while that guard holds. */
    Optional<Instant> stillSince();

    /** Returns the highest download speed of each day of the last week, oldest first. */
    List<TopSpeed> topSpeeds();

    /**
     * Returns the names, sizes, paths and trackers by which its torrents could concern those of another client, as of
     * the last cycle that listed them. It is empty where there is one client, or this one has never answered. */
    @Value.Default
    default FingerprintSet footprint() {
        return FingerprintSet.EMPTY;
    }

    /**
     * The most that a client was seen to download in one day.
     *
     * @param from when that day began
     * @param bytesPerSecond the speed
     */
    record TopSpeed(Instant from, long bytesPerSecond) {}

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link ServiceBaseline}. */
    final class Builder extends ImmutableServiceBaseline.Builder {}
}
