package io.github.handovarr.ledger;

import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.ValueStyle;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.immutables.value.Value;

/** What the *arr showed of a download when its handoff began. The follow-up needs it after the queue row has gone. */
@Value.Immutable
@ValueStyle
public interface HandoffOrigin extends WithHandoffOrigin {
    /** Returns whether it is a usenet download. */
    boolean usenet();

    /** Returns the *arr's name for the download client. */
    String downloadClient();

    /** Returns the id of the series, movie, artist or author. */
    OptionalLong parentId();

    /** Returns the ids of the episodes, movies, albums or books. */
    List<Long> itemIds();

    /** Returns the newest grab when it began. It must still be in the history before any follow-up. */
    Optional<HistoryRow> grab();

    /** Returns the id of the newest history row when it began, or zero. Higher ones came after the handoff. */
    long historyMark();

    /** Returns the URL that its *arr had when it began. */
    String url();

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds one. */
    final class Builder extends ImmutableHandoffOrigin.Builder {}
}
