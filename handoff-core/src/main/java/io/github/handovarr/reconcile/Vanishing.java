package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Census;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The guard against a client that has lost its torrents: it then answers with a short list and no warning, so the
 * only sign is that torrents which nobody handed off are missing too.
 */
final class Vanishing {
    private static final Duration LONGEST_HOLD = Duration.ofHours(24);

    private Vanishing() {}

    /** Starts or ends the guard for a client that answered. */
    static void observe(Pass pass, Client client) {
        Baseline baseline = client.baseline;
        Census vanished = baseline.vanished();
        Optional<Instant> at = baseline.vanishedAt();
        if (at.isPresent() && (pass.hasPassed(LONGEST_HOLD, at.get()) || missing(vanished, client) == 0)) {
            vanished = Census.EMPTY;
            at = Optional.empty();
        }
        if (haveVanished(baseline.bystanders(), client)) {
            vanished = Census.of(LongStream.concat(
                    vanished.fingerprints(), baseline.bystanders().fingerprints()));
            at = Optional.of(pass.now);
        }
        client.baseline = new Baseline(baseline.bystanders(), vanished, at, baseline.stillSince());
    }

    /** A torrent that was still listed after the others had vanished did not go with them. */
    static boolean holds(Pass pass, Client client, Instant missingSince) {
        return client.baseline
                        .vanishedAt()
                        .filter(at -> !missingSince.isAfter(at))
                        .isPresent()
                && !pass.hasPassed(LONGEST_HOLD, missingSince);
    }

    /** Returns the next ledger's services, once this pass's handoffs are known. */
    static Map<Service, Baseline> baselines(Pass pass) {
        Map<Service, Baseline> baselines = new TreeMap<>();
        pass.arrs().forEach(arr -> baselines.put(arr, Baseline.NONE));
        List<TorrentId> handedOff = new ArrayList<>();
        for (Draft draft : pass.downloads().drafts()) {
            Handoff handoff = draft.get();
            if (handoff.state().isOpen() || handoff.lingering()) {
                Stream.concat(
                                Stream.of(handoff.download().service()),
                                handoff.torrent().map(TorrentRef::client).stream())
                        .forEach(service -> baselines.putIfAbsent(
                                service, pass.before.services().getOrDefault(service, Baseline.NONE)));
                if (handoff.state() != HandoffState.WITHDRAWN) {
                    handoff.torrent().ifPresent(ref -> handedOff.add(ref.id()));
                }
            }
        }
        pass.clients.all().forEach(client -> baselines.put(client.service, next(client, handedOff)));
        return baselines;
    }

    private static Baseline next(Client client, List<TorrentId> handedOff) {
        Baseline baseline = client.baseline;
        if (!client.available) {
            return baseline;
        }
        Census bystanders = client.current.without(Census.of(
                handedOff.stream().filter(client::lists).mapToLong(id -> Census.fingerprint(id.hash(), id.addedOn()))));
        return bystanders.equals(baseline.bystanders())
                ? baseline
                : new Baseline(bystanders, baseline.vanished(), baseline.vanishedAt(), baseline.stillSince());
    }

    private static boolean haveVanished(Census census, Client client) {
        if (census.size() == 0) {
            return false;
        }
        int missing = missing(census, client);
        return missing == census.size() || Client.isMass(missing, census.size());
    }

    private static int missing(Census census, Client client) {
        return census.without(client.current).without(client.aliases).size();
    }
}
