package io.github.handovarr.ledger;

import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ValueStyle;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.immutables.value.Value;

/** What was concluded about one download, and why. Titles and details come from outside: treat them as text. */
@Value.Immutable
@ValueStyle
public interface Decision extends WithDecision {
    /** Returns the download. For a search job, its id is the item's. */
    DownloadId download();

    /** Returns the release's or the item's title. */
    String title();

    /** Returns the job. */
    Job job();

    /** Returns the conclusion. */
    Reason reason();

    /** Returns the particulars, or empty. */
    @Value.Default
    default String detail() {
        return "";
    }

    /** Returns the job's strikes against it. */
    @Value.Default
    default int strikes() {
        return 0;
    }

    /** Returns how many strikes the job allows. */
    @Value.Default
    default int maxStrikes() {
        return 0;
    }

    /** Returns when the job's {@code patience}, or its wait for another release, runs out if the trouble goes on. */
    Optional<Instant> patientUntil();

    /** Returns the torrent's privacy. */
    @Value.Default
    default Privacy privacy() {
        return Privacy.UNKNOWN;
    }

    /** Returns what will happen to it in the end, if that is known. */
    Optional<ResolvedAction> action();

    /** Returns the hold that will stop the action as things stand, even where the strikes are not complete yet. */
    Optional<Reason> hold();

    /** Returns the overrides that apply, each as its condition in words. */
    List<String> overrides();

    /** Returns the state of its handoff, if it has one. */
    Optional<HandoffState> state();

    /** Returns whether this is news, rather than the same conclusion as in the pass before. */
    @Value.Default
    default boolean changed() {
        return false;
    }

    /** Returns the torrent's hash in lower case, or the id of a usenet download. */
    default String hash() {
        return download().id().toLowerCase(Locale.ROOT);
    }

    /** Returns the conclusion and its particulars in words. */
    default String text() {
        return reason().text(detail());
    }

    /** Returns the news that this download is no longer flagged, if it had any strikes to reset. */
    default Optional<Decision> cleared() {
        return strikes() == 0
                ? Optional.empty()
                : Optional.of(withReason(Reason.CLEARED)
                        .withDetail("")
                        .withStrikes(0)
                        .withPatientUntil(Optional.empty())
                        .withHold(Optional.empty())
                        .withAction(ResolvedAction.NOTHING)
                        .withChanged(true));
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Decision}. */
    final class Builder extends ImmutableDecision.Builder {}
}
