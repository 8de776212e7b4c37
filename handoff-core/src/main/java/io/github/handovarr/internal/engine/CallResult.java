package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What came of a {@link ServiceCall}. */
sealed interface CallResult {
    record Listed(Reading<Listing> listing) implements CallResult {}

    record Queued(Reading<List<QueueRow>> queue) implements CallResult {}

    record Fetched(List<Need<?>> needs, Details details, Optional<String> problem) implements CallResult {}

    /** What came of one of a look's calls. */
    sealed interface Glance extends CallResult {}

    /** The torrents that have a handoff. */
    record Watched(List<Torrent> torrents) implements Glance {}

    /** The rows of a history since a date. */
    record NewHistory(Instant since, List<HistoryRow> rows) implements Glance {}

    /** The torrents that were grabbed, and the files of those that have metadata. */
    record Grabbed(List<Torrent> torrents, Map<TorrentId, List<TorrentFile>> files) implements Glance {}

    /** The download ids in a queue, in lower case. */
    record QueuedIds(Set<String> ids) implements Glance {}

    /** The call failed. The next look asks again, and the next pass reports a service that is down. */
    record NothingSeen() implements Glance {}

    /** A history was asked for, and no usable reply came. It may have been too long, as after renaming a whole library. */
    record HistoryUnread() implements Glance {}

    /** The torrent that a step could harm, if it is still there. The worker now asks whether to send the step. */
    record Rechecked(Step step, Optional<Torrent> torrent) implements CallResult {}

    record Accepted(Step step) implements CallResult {}

    /** A step's write failed, or else its recheck. */
    record StepFailed(Step step, boolean sent, ServiceException failure) implements CallResult {}
}
