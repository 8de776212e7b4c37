package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.ledger.Reason;
import java.util.List;
import java.util.Optional;

/**
 * Holds a download that may be a known torrent in a client that is no longer configured.
 *
 * <p>A torrent whose client was taken out of the configuration keeps its handoff. Without a listing it can pass for a new
 * download: in a second *arr, or under the id that a magnet gets with its metadata.
 */
final class RemovedClientGuard extends Guard {
    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        Download download = facts.download();
        if (download.listed.isPresent() || download.isUsenet()) {
            return Optional.empty();
        }
        List<TrackedHandoff> sameId = facts.draft().liveHandoffs(download);
        return facts.draft().tracked.stream()
                .filter(other -> sameId.contains(other)
                        || (other.handoff().privacyGuessed()
                                && other.handoff().origin().downloadClient().equals(download.clientName())))
                .flatMap(other -> other.handoff().torrent().stream())
                .findFirst()
                .map(ref -> facts.view()
                        .services
                        .outage(ref.client())
                        .orElse(new Hold(Reason.NOT_LISTED, download.clientName())));
    }
}
