package io.github.handovarr.ledger.bookkeeping;

import io.github.handovarr.model.ValueStyle;
import java.util.List;
import org.immutables.value.Value;

/** Which of a handoff's tags Handovarr put on, and whether the client may have lost them. */
@Value.Immutable
@ValueStyle
public interface TaggingNotes extends WithTaggingNotes {
    /** Returns those of the tags that Handovarr added. */
    List<String> added();

    /** Returns whether a restart of its client lost its tags, which are then put back. */
    @Value.Default
    default boolean lost() {
        return false;
    }

    /** Returns whether its client was missing from the config in the last pass, so that nobody looked at its tags. */
    @Value.Default
    default boolean clientWasUnconfigured() {
        return false;
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds one. */
    final class Builder extends ImmutableTaggingNotes.Builder {}
}
