package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.port.ServiceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What came of a {@link ServiceCall}. */
sealed interface Answer {
    record Listed(Reading<Listing> listing) implements Answer {}

    record Queued(Reading<List<QueueRow>> queue) implements Answer {}

    record Fetched(List<Need<?>> needs, Details details, Optional<String> problem) implements Answer {}

    /** The torrents that have a handoff. */
    record Watched(List<Torrent> torrents) implements Answer {}

    /** The torrents that are new, and the files of those that were not known. */
    record Newest(List<Torrent> torrents, Map<TorrentId, List<TorrentFile>> files) implements Answer {}

    /** A look's call failed. The next look asks again, and the next cycle reports a service that is down. */
    record NothingSeen() implements Answer {}

    /** The torrent that a step could harm, if it is still there. The worker now asks whether to send the step. */
    record Rechecked(Step step, Optional<Torrent> torrent) implements Answer {}

    record Accepted(Step step) implements Answer {}

    /** A step's write failed, or else its recheck. */
    record StepFailed(Step step, boolean sent, ServiceException failure) implements Answer {}
}
