package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Lookup;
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

    private final Lookup<Listed, String> byName;
    private final Lookup<Listed, Long> bySize;

    Twins(List<Listed> possiblyComplete) {
        byName = new Lookup<>(possiblyComplete, listed -> listed.torrent().name());
        bySize = new Lookup<>(possiblyComplete, listed -> listed.torrent().size());
    }

    /** Returns the hold that is due if another torrent has this one's name or size, and is complete or may be. */
    Optional<Hold> hold(Listed listed) {
        Torrent subject = listed.torrent();
        List<Listed> sameSize = subject.size() > TELLING_SIZE ? bySize.get(subject.size()) : List.of();
        List<Listed> sameName = byName.get(subject.name());
        if (sameName.isEmpty() && sameSize.isEmpty()) {
            return Optional.empty();
        }
        return Stream.concat(sameName.stream(), sameSize.stream())
                .map(Listed::torrent)
                // The same torrent in a second client is a copy, since a cross-seed has a hash of its own.
                .filter(other ->
                        Collections.disjoint(other.id().hashes(), subject.id().hashes()))
                .min(Comparator.comparing((Torrent other) -> !other.complete()).thenComparing(Torrent::name))
                .map(twin -> new Hold(twin.complete() ? Reason.CROSS_SEED : Reason.MAY_BE_CROSS_SEED, twin.name()));
    }
}
