package io.github.handovarr.ledger;

import io.github.handovarr.ledger.bookkeeping.SavedLimits;
import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** What a handoff knows of its wait for the cleaner. */
@Value.Immutable
@ValueStyle
public interface CleanerNotes extends WithCleanerNotes {
    /** Returns the qbit_manage group that last claimed the torrent, from its {@code ~share_limit_} tag. */
    Optional<String> group();

    /** Returns what it takes to undo the cleaner's share limits. */
    Optional<SavedLimits> savedLimits();

    /** Returns about when it will have seeded for {@code remove_after_seeding}, if it seeds on without a break. */
    Optional<Instant> seededAt();

    /**
     * Returns how long after {@link Handoff#since} it becomes overdue, as of when it was last seen; nothing if it never does. It
     * is a length of time and no date, so it stays right when the clock jumps.
     */
    Optional<Duration> timeout();

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds one. */
    final class Builder extends ImmutableCleanerNotes.Builder {}
}
