package io.github.handovarr.ledger;

import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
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

    /** Returns whether the tags were read back. */
    @Value.Default
    default boolean tagged() {
        return false;
    }

    /** Returns its state. */
    HandoffState state();

    /** Returns why it is in that state. */
    Reason reason();

    /** Returns the particulars of the reason, or empty. */
    @Value.Default
    default String detail() {
        return "";
    }

    /** Returns when it began, or was resumed. */
    Instant since();

    /** Returns when it became done or withdrawn. */
    Optional<Instant> ended();

    /** Returns whether its timeout has passed. */
    @Value.Default
    default boolean overdue() {
        return false;
    }

    /** Returns when a listing first lacked it, if every listing since has too. */
    Optional<Instant> missingSince();

    /** Returns {@link Reason#REMOVED_BY_HANDOVARR} or {@link Reason#REMOVED_BY_OTHER}, once it is gone. */
    Optional<Reason> removal();

    /** Returns why it is to be withdrawn, while the tags are coming off. */
    Optional<Reason> withdrawing();

    /** Returns the attempts at each kind of write. */
    Map<Write, Attempts> attempts();

    /** Returns the qbit_manage group that last claimed the torrent, from its {@code ~share_limit_} tag. */
    Optional<String> cleanerGroup();

    /** Returns whether it has ended, but still keeps the jobs away from a torrent that exists. */
    @Value.Default
    default boolean lingering() {
        return false;
    }

    /** Returns whether it was followed up early, and its torrent still has the tag and awaits the cleaner. */
    @Value.Default
    default boolean replacedEarly() {
        return false;
    }

    /** Returns whether it gets an early follow-up and no tag, since a cross-seed needs its files. */
    @Value.Default
    default boolean besideCrossSeed() {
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

    /** Returns what happened to it, oldest first. */
    List<Event> events();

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
