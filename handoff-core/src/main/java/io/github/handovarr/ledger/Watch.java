package io.github.handovarr.ledger;

import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.ledger.bookkeeping.Progress;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.model.ValueStyle;
import io.github.handovarr.policy.Job;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** What is remembered of one download between cycles: its strikes, and what is costly to read again. */
@Value.Immutable
@ValueStyle
public interface Watch extends WithWatch {
    /** Returns the download. */
    DownloadId download();

    /** Returns its torrent, if a configured client has listed it. */
    Optional<TorrentRef> torrent();

    /** Returns the ids of its episodes, movies, albums or books. */
    List<Long> itemIds();

    /** Returns whether its *arr knows what it is for. */
    @Value.Default
    default boolean hasParent() {
        return false;
    }

    /** Returns each job's strikes. */
    Map<Job, Strikes> strikes();

    /** Returns how far it had come. */
    Optional<Progress> progress();

    /** Returns what its file list showed. */
    Set<FileFact> files();

    /** Returns what those facts depend on: the torrent's content path, and any {@code blocked_files}. */
    @Value.Default
    default String filesPath() {
        return "";
    }

    /** Returns those patterns of {@code blocked_files} that one of its files fits. */
    List<String> blockedBy();

    /** Returns what its tracker said when it was last asked, for as long as a job flags it. */
    Optional<TrackerReply> trackerReply();

    /** Returns the last search for another release. */
    Optional<AlternativeCheck> alternativeCheck();

    /** Returns when it was last sent to the back of its client's queue. */
    Optional<Instant> sentToBackAt();

    /** Returns the attempts to have its client look again for its missing files. */
    Optional<Attempts> lookingForFiles();

    /** Returns the attempts to deselect its unwanted files. */
    Optional<Attempts> deselecting();

    /** Returns what the histories said of how it came to be, once a job has asked. */
    Optional<GrabCheck> grabCheck();

    /** Returns since when its *arr has answered without listing it. */
    Optional<Instant> absentSince();

    /** Returns the last decision about it, if it is flagged or held and has no handoff. */
    Optional<Decision> decision();

    /** Returns since when and why it is stuck, if it is and no job will remove it. */
    Optional<Attention> attention();

    /** Returns how many strikes this job has given it. */
    default int strikeCount(Job job) {
        Strikes given = strikes().get(job);
        return given == null ? 0 : given.count();
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Watch}. */
    final class Builder extends ImmutableWatch.Builder {}
}
