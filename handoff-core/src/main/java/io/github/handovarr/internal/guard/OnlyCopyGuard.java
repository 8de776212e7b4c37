package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Services;
import java.util.Optional;

/**
 * The *arr deletes in the client that it knows by the queue row's name. If Handovarr judged a torrent in a client of
 * another name, then a client that did not answer may hold the real one, protected. This holds the removal meanwhile.
 */
public final class OnlyCopyGuard {
    private OnlyCopyGuard() {}

    public static Optional<Hold> check(Facts facts) {
        Services services = facts.view().services;
        return facts.download()
                .listed
                .filter(listed -> !listed.client().isNamed(facts.download().clientName()))
                .flatMap(listed -> services.clients().stream()
                        .flatMap(client -> services.outage(client.service).stream())
                        .findFirst());
    }
}
