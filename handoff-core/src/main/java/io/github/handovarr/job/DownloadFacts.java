package io.github.handovarr.job;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.JobPolicy;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a rule may know of one download. A torrent is judged by its client's state, so that the *arr's language does not
 * matter; the queue's English texts serve only where there is no torrent.
 */
public interface DownloadFacts {
    /** Returns the time of this pass. */
    Instant now();

    /** Returns the settings of the job that asks. */
    JobPolicy settings();

    /** Returns the release's title. */
    String title();

    /** Returns its queue rows: none if it has left the queue, or the *arr did not answer. */
    List<QueueRow> rows();

    /** Returns its torrent. There is none for usenet, or in a client that is not configured. */
    Optional<Torrent> torrent();

    /** Returns whether it is known to be a usenet download. */
    boolean isUsenet();

    /** Returns whether data arrives. */
    boolean isDownloading();

    /** Returns whether it is free to download, and no data arrives. */
    boolean isStalled();

    /** Returns whether all of it is downloaded. */
    boolean isComplete();

    /** Returns whether it has gained a mebibyte or more since the last cycle. */
    boolean hasProgressed();

    /**
     * Returns its torrent's files, which costs a request. They are unavailable at first: answer
     * {@link Verdict#unread}, and the rule is asked again in the same cycle, once they have been read.
     */
    Reading<List<TorrentFile>> files();

    /** Returns whether one of its queue rows passes the test. */
    default boolean anyRow(Predicate<QueueRow> test) {
        return rows().stream().anyMatch(test);
    }
}
