package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** A release that an *arr has just grabbed. It is checked on between cycles, until it is judged or not worth another request. */
@Value.Immutable
@ValueStyle
interface Grab extends WithGrab {
    /** An *arr queues its grab within seconds, or else at its refresh each minute. */
    int MOST_QUEUE_READS = 12;

    /** A pass may fail to judge a fake by chance. */
    int MOST_PASSES = 3;

    enum Awaits {
        FILES,
        QUEUE
    }

    Service arr();

    /** Returns the ids, in lower case, under which a client or the queue may list it. */
    Set<String> ids();

    Awaits awaits();

    /** Returns its torrent, once its files look bad. */
    Optional<TorrentRef> fake();

    /** Returns the elapsed time at which it was found. */
    Duration foundAt();

    /** Returns the elapsed time at which a client last listed it. */
    Duration listedAt();

    int queueReadsLeft();

    int passesLeft();

    default boolean isOf(Torrent torrent) {
        return awaits() == Awaits.FILES
                && !Collections.disjoint(ids(), torrent.id().hashes());
    }

    static Grab of(Service arr, String id, Awaits awaits, Duration now) {
        return new Builder()
                .arr(arr)
                .addIds(id)
                .awaits(awaits)
                .foundAt(now)
                .listedAt(now)
                .queueReadsLeft(MOST_QUEUE_READS)
                .passesLeft(awaits == Awaits.FILES ? MOST_PASSES : 1)
                .build();
    }

    final class Builder extends ImmutableGrab.Builder {}
}
