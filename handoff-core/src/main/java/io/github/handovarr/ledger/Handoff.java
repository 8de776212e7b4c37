package io.github.handovarr.ledger;

import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.ValueStyle;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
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
    String originUrl();

    /** Returns the tag that the cleaner acts on, and then any privacy tag. A direct removal has none. */
    List<String> tags();

    /** Returns those of the tags that Handovarr added. */
    List<String> addedTags();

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

    /** Returns the qbit_manage group that last claimed the torrent, from its {@code ~share_limit_} tag. */
    Optional<String> cleanerGroup();

    /** Returns whether it gets an early follow-up and no tag, since a cross-seed needs its files. */
    @Value.Default
    default boolean besideCrossSeed() {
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

    /** Returns what it takes to undo the cleaner's share limits. */
    Optional<SavedLimits> savedLimits();

    /** Returns the wish for a replacement, if a person began it or hurried it. */
    Optional<Wish> wish();

    /** Returns whether a restart of its client lost its tags, which are then put back. */
    @Value.Default
    default boolean tagsLost() {
        return false;
    }

    /** Returns the overrides that applied to it when it was last seen, each as its condition in words. */
    List<String> overrides();

    /** Returns about when it will have seeded for {@code remove_after_seeding}, if it seeds on without a break. */
    Optional<Instant> seededAt();

    /**
     * Returns how long after {@link #since} it becomes overdue, as of when it was last seen; nothing if it never does. It
     * is a length of time and no date, so it stays right when the clock jumps.
     */
    Optional<Duration> timeout();

    /** Returns the next release that was grabbed for its items, once it is followed up. */
    Optional<Replacement> replacement();

    /** Returns how often its items' history was read to find that. */
    @Value.Default
    default int replacementChecks() {
        return 0;
    }

    /** Returns when the last cycle began that could tell whether it had imported, if later ones could not. */
    Optional<Instant> importCheckedAt();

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

    /** Returns whether its timeout has passed. */
    default boolean overdue() {
        return phase().overdue();
    }

    /** Returns when its timeout passes or passed, for as long as it waits for a cleaner. */
    default Optional<Instant> overdueAt() {
        boolean waits = phase() instanceof Phase.Tagging
                || phase() instanceof Phase.Waiting
                || phase() instanceof Phase.Replacing
                || (phase() instanceof Phase.Replaced && replacedEarly());
        return timeout().filter(time -> waits).map(since()::plus);
    }

    /** For a handoff that is open or lingers: returns whether its tags were ever read back. */
    default boolean tagged() {
        Phase seen = phase().lastSeen() instanceof Phase.Untagging it ? it.before() : phase().lastSeen();
        return !tags().isEmpty() && !(seen instanceof Phase.Tagging);
    }

    /** Returns why it is called off, while its tags are coming off. */
    default Optional<Reason> withdrawing() {
        return phase().lastSeen() instanceof Phase.Untagging it ? Optional.of(it.cause()) : Optional.empty();
    }

    /** Returns whether it is withdrawn, or on its way there. */
    default boolean calledOff() {
        return withdrawing().isPresent() || state() == HandoffState.WITHDRAWN;
    }

    /** Returns whether it has ended, but still keeps the jobs away from a torrent that exists. */
    default boolean lingering() {
        return phase().lastSeen() instanceof Phase.Replaced || phase().lastSeen() instanceof Phase.Vetoed;
    }

    /** Returns whether it was followed up early, and its torrent still has the tag and awaits the cleaner. */
    default boolean replacedEarly() {
        return phase().lastSeen() instanceof Phase.Replaced it && it.awaitsCleaner();
    }

    /** Returns when it became done or withdrawn. */
    default Optional<Instant> ended() {
        Phase seen = phase().lastSeen();
        if (seen instanceof Phase.Replaced it) {
            return Optional.of(it.ended());
        } else if (seen instanceof Phase.Vetoed it) {
            return Optional.of(it.ended());
        }
        return seen instanceof Phase.Over it ? Optional.of(it.ended()) : Optional.empty();
    }

    /** Returns when a listing first lacked it, from then until it ends or comes back. */
    default Optional<Instant> missingSince() {
        return phase() instanceof Phase.Absent it ? Optional.of(it.since()) : Optional.empty();
    }

    /** Returns {@link Reason#REMOVED_BY_HANDOVARR} or {@link Reason#REMOVED_BY_OTHER}, once it is gone. */
    default Optional<Reason> removal() {
        if (phase() instanceof Phase.Gone it) {
            return Optional.of(it.removal());
        } else if (phase() instanceof Phase.FollowingUp it) {
            return Optional.of(it.removal());
        }
        return phase() instanceof Phase.Over it ? it.removal() : Optional.empty();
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

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Handoff}. */
    final class Builder extends ImmutableHandoff.Builder {}
}
