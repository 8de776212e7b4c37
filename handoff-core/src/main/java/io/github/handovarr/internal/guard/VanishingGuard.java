package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Keeps a client that has lost its torrents from passing for one whose cleaner has run. It answers with a short list and
 * no warning, so the only sign is that the bystanders, the torrents that nobody handed off, are missing too.
 */
public final class VanishingGuard {
    private static final Duration LONGEST_HOLD = Duration.ofHours(24);

    private final View view;
    private final Map<Service, ServiceBaseline> baselines = new HashMap<>();

    VanishingGuard(View view) {
        this.view = view;
        for (Client client : view.services.clients()) {
            ServiceBaseline stored = view.baseline(client.service);
            baselines.put(client.service, client.available ? observe(client, stored) : stored);
        }
    }

    /** Returns what to remember of a client. Its bystanders still include the torrents that are handed off. */
    public ServiceBaseline baseline(Client client) {
        return Objects.requireNonNull(baselines.get(client.service));
    }

    /** Holds a handoff that went missing no later than the bystanders. One that was listed after them did not go with them. */
    public Optional<Hold> check(Handoff handoff, Instant missingSince) {
        return handoff.torrent()
                .map(TorrentRef::client)
                .filter(client -> baselines
                        .getOrDefault(client, ServiceBaseline.NONE)
                        .vanishedAt()
                        .filter(at -> !missingSince.isAfter(at))
                        .isPresent())
                .filter(client -> !view.hasSurelyPassed(LONGEST_HOLD, missingSince))
                .map(client -> new Hold(Reason.MASS_VANISHING, client.label()));
    }

    private ServiceBaseline observe(Client client, ServiceBaseline stored) {
        FingerprintSet current = FingerprintSet.of(client.torrents.stream()
                .mapToLong(torrent -> FingerprintSet.fingerprint(
                        torrent.id().hash(), torrent.id().addedOn())));
        // A hybrid whose id has changed is still there under its earlier one.
        FingerprintSet aliases = FingerprintSet.of(client.torrents.stream()
                .map(Torrent::id)
                .filter(id -> !id.v2().isEmpty() || !id.v1().equals(id.hash()))
                .flatMapToLong(id -> id.hashes().stream()
                        .skip(1)
                        .mapToLong(hash -> FingerprintSet.fingerprint(hash, id.addedOn()))));
        FingerprintSet vanished = stored.vanished();
        Optional<Instant> at = stored.vanishedAt();
        if (at.isPresent()
                && (view.hasSurelyPassed(LONGEST_HOLD, at.get())
                        || vanished.without(current).without(aliases).size() == 0)) {
            vanished = FingerprintSet.EMPTY;
            at = Optional.empty();
        }
        FingerprintSet bystanders = stored.bystanders();
        int missing = bystanders.without(current).without(aliases).size();
        if (missing > 0 && (missing == bystanders.size() || MassFailureThreshold.is(missing, bystanders.size()))) {
            vanished = FingerprintSet.of(LongStream.concat(vanished.fingerprints(), bystanders.fingerprints()));
            at = Optional.of(view.now);
        }
        return stored.withBystanders(current).withVanished(vanished).withVanishedAt(at);
    }
}
