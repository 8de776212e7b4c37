package io.github.handovarr.ledger;

import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** What decides a handoff's follow-up, and what has come of it. */
@Value.Immutable
@ValueStyle
public interface FollowUpNotes extends WithFollowUpNotes {
    /** Returns whether some of it was imported, which rules out the blocklist. */
    @Value.Default
    default boolean leftover() {
        return false;
    }

    /** Returns whether someone marked it as failed while its row was queued, which wasted the *arr's search. */
    @Value.Default
    default boolean searchWasted() {
        return false;
    }

    /** Returns whether the release has no media at all, and so is blocklisted though its job usually is not. */
    @Value.Default
    default boolean lacksMedia() {
        return false;
    }

    /** Returns whether so many fakes came for its item that no search is to follow, where the *arr allows that. */
    @Value.Default
    default boolean skipsSearch() {
        return false;
    }

    /** Returns the next release that was grabbed for its items, once it is followed up. */
    Optional<Replacement> replacement();

    /** Returns how often its items' history was read to find that. */
    @Value.Default
    default int replacementChecks() {
        return 0;
    }

    /** Returns when the last cycle began that could tell whether it had imported, if later ones could not. */
    Optional<Instant> importCheckedAt();

    /** Returns whether it finished after its early follow-up, and has been weighed as the only copy. That is done once. */
    @Value.Default
    default boolean lateFinishWeighed() {
        return false;
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds one. */
    final class Builder extends ImmutableFollowUpNotes.Builder {}
}
