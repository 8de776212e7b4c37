package io.github.handovarr.ledger;

import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.ledger.bookkeeping.TaggingNotes;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.ValueStyle;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.immutables.value.Value;

/** A download that was handed to the cleaner, or that Handovarr removes itself, with all that its follow-up needs. */
@Value.Immutable
@ValueStyle
public interface Handoff extends WithHandoff {
    /** Returns its number, unique in the ledger. */
    long id();

    /** Returns the download. */
    DownloadId download();

    /** Returns the release's title. */
    String title();

    /** Returns the job that flagged it. */
    Job job();

    /** Returns what the job saw. */
    String cause();

    /** Returns its torrent. There is none for usenet, or in a client that is not configured. */
    Optional<TorrentRef> torrent();

    /** Returns the torrent's privacy, as last seen. */
    Privacy privacy();

    /** Returns whether the privacy is that of a magnet, and must be read again when the metadata arrives. */
    @Value.Default
    default boolean privacyGuessed() {
        return false;
    }

    /** Returns what its *arr showed when it began. */
    HandoffOrigin origin();

    /** Returns the tag that the cleaner acts on, and then any privacy tag. A direct removal has none. */
    List<String> tags();

    /** Returns who put its tags on, and whether they were lost. */
    @Value.Default
    default TaggingNotes tagging() {
        return TaggingNotes.builder().build();
    }

    /** Returns where it stands. */
    Phase phase();

    /** Returns why it stands there. */
    Reason reason();

    /** Returns the particulars of the reason, or empty. */
    @Value.Default
    default String detail() {
        return "";
    }

    /** Returns when it began, or was resumed. */
    Instant since();

    /** Returns the attempts at each kind of write. */
    Map<Write, Attempts> attempts();

    /** Returns what the cleaner has done to it, and how long the wait may take. */
    @Value.Default
    default CleanerNotes cleaner() {
        return CleanerNotes.builder().build();
    }

    /** Returns whether it gets an early follow-up and no tag, since a cross-seed needs its files. */
    @Value.Default
    default boolean besideCrossSeed() {
        return false;
    }

    /** Returns its size, progress and tracker as last seen. A ledger from before 0.2.0 has none. */
    Optional<ReleaseFacts> facts();

    /** Returns what decides its follow-up, and what has come of it. */
    @Value.Default
    default FollowUpNotes followUp() {
        return FollowUpNotes.builder().build();
    }

    /** Returns the wish for a replacement, if a person began it or hurried it. */
    Optional<Wish> wish();

    /** Returns the overrides that applied to it when it was last seen, each as its condition in words. */
    List<String> overrides();

    /** Returns what happened to it, oldest first. */
    List<Event> events();

    /** Returns its state, as users see it. */
    default HandoffState state() {
        return phase().state();
    }

    /** Returns whether a person asked for its replacement now, which then does not wait for the cleaner. */
    default boolean requested() {
        return wish().filter(Wish::replacesAtOnce).isPresent();
    }

    /** Returns when its timeout passes or passed, for as long as it waits for a cleaner. */
    default Optional<Instant> overdueAt() {
        // A private torrent that has been replaced keeps nobody waiting.
        boolean waits = phase().waitsForCleaner() && !(phase().replacedEarly() && privacy() == Privacy.PRIVATE);
        return cleaner().timeout().filter(time -> waits).map(since()::plus);
    }

    /** For a handoff that is open or lingers: returns whether its tags were ever read back. */
    default boolean tagged() {
        return !tags().isEmpty() && phase().isPastTagging();
    }

    /** Returns the attempts at one kind of write. */
    default Optional<Attempts> attemptsAt(Write write) {
        return Optional.ofNullable(attempts().get(write));
    }

    /** Returns how many attempts at this write may have had an effect. */
    default int sent(Write write) {
        return attemptsAt(write).map(made -> made.count() - made.refused()).orElse(0);
    }

    /** Returns whether it ended with the *arr being told, so that a replacement is to be expected. */
    default boolean followedUp() {
        return state() == HandoffState.DONE
                && (reason().kind() == Reason.Kind.FOLLOWED_UP || reason() == Reason.ALREADY_BLOCKLISTED);
    }

    /** Returns whether it was followed up, even if it has been withdrawn since: the replacement still goes ahead. */
    default boolean expectsReplacement() {
        return followedUp()
                || (state() == HandoffState.WITHDRAWN
                        && events().stream().anyMatch(event -> event.reason().kind() == Reason.Kind.FOLLOWED_UP));
    }

    /** Returns whether it was replaced, and rightly stays: a finished private torrent seeds out its term, or a cross-seed needs the files. */
    default boolean seedsOn() {
        boolean finished = facts().filter(it -> it.percentDone() == 100).isPresent();
        return phase().lastSeen() instanceof Phase.Replaced it
                && (besideCrossSeed() || (it.awaitsCleaner() && privacy() == Privacy.PRIVATE && finished));
    }

    /** Returns whether Handovarr is the cleaner from the start. */
    default boolean direct() {
        return tags().isEmpty() && !besideCrossSeed();
    }

    /** Returns the torrent's hash in lower case, or the id of a usenet download. */
    default String hash() {
        return torrent()
                .map(ref -> ref.id().hash())
                .orElseGet(() -> download().id().toLowerCase(Locale.ROOT));
    }

    /** Returns the reason and its particulars in words. */
    default String text() {
        return reason().text(detail());
    }

    /** Returns it with a change to {@link #origin()}. */
    default Handoff updateOrigin(UnaryOperator<HandoffOrigin> change) {
        HandoffOrigin next = change.apply(origin());
        return next.equals(origin()) ? this : withOrigin(next);
    }

    /** Returns it with a change to {@link #tagging()}. */
    default Handoff updateTagging(UnaryOperator<TaggingNotes> change) {
        TaggingNotes next = change.apply(tagging());
        return next.equals(tagging()) ? this : withTagging(next);
    }

    /** Returns it with a change to {@link #cleaner()}. */
    default Handoff updateCleaner(UnaryOperator<CleanerNotes> change) {
        CleanerNotes next = change.apply(cleaner());
        return next.equals(cleaner()) ? this : withCleaner(next);
    }

    /** Returns it with a change to {@link #followUp()}. */
    default Handoff updateFollowUp(UnaryOperator<FollowUpNotes> change) {
        FollowUpNotes next = change.apply(followUp());
        return next.equals(followUp()) ? this : withFollowUp(next);
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Handoff}. */
    final class Builder extends ImmutableHandoff.Builder {}
}
