package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Torrent;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a torrent's twin in another folder. Its files may be symbolic links to this one's, which no listing shows. */
final class Twins {
    /** Small torrents have the same size by chance. */
    private static final long TELLING_SIZE = 100L * 1024 * 1024;

    private static final Comparator<Torrent> BY_NAME = Comparator.comparing(Torrent::name);
    private static final Comparator<Torrent> BY_SIZE = Comparator.comparingLong(Torrent::size);

    /** The torrents that may be complete. Two sorted lists take far less memory than two maps. */
    private final List<Torrent> byName;

    private final List<Torrent> bySize;

    Twins(Stream<Torrent> possiblyComplete) {
        byName = possiblyComplete.sorted(BY_NAME).toList();
        bySize = byName.stream()
                .filter(torrent -> torrent.size() > TELLING_SIZE)
                .sorted(BY_SIZE)
                .toList();
    }

    /** Returns the hold that is due if another torrent has this one's name or size, and is complete or may be. */
    Optional<Hold> hold(Listed listed) {
        Torrent subject = listed.torrent();
        return Stream.concat(equalTo(subject, byName, BY_NAME), equalTo(subject, bySize, BY_SIZE))
                // The same torrent in a second client is a copy, since a cross-seed has a hash of its own.
                .filter(other ->
                        Collections.disjoint(other.id().hashes(), subject.id().hashes()))
                .min(Comparator.comparing((Torrent other) -> !other.complete()).thenComparing(BY_NAME))
                .map(twin -> new Hold(twin.complete() ? Reason.CROSS_SEED : Reason.MAY_BE_CROSS_SEED, twin.name()));
    }

    private static Stream<Torrent> equalTo(Torrent subject, List<Torrent> sorted, Comparator<Torrent> order) {
        int first = Collections.binarySearch(sorted, subject, order);
        if (first < 0) {
            return Stream.empty();
        }
        while (first > 0 && order.compare(sorted.get(first - 1), subject) == 0) {
            first--;
        }
        return sorted.subList(first, sorted.size()).stream().takeWhile(other -> order.compare(other, subject) == 0);
    }
}
