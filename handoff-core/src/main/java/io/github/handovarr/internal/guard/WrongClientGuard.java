package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import java.util.Optional;

/**
 * Holds a removal that the *arr might carry out in another client than the one judged.
 *
 * <p>The *arr deletes in the client that it knows by the queue row's name. If Handovarr judged a torrent in a client of
 * another name, then a client that did not answer may hold the real one, protected.
 */
final class WrongClientGuard extends Guard {
    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        Download download = facts.download();
        if (download.listed
                .filter(listed -> !listed.client().isNamed(download.clientName()))
                .isPresent()) {
            facts.view().services.clients().forEach(client -> evidence.dependsOn(client.service));
        }
        return Optional.empty();
    }
}
