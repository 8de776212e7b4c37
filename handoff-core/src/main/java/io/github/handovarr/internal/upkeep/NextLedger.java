package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.TopSpeeds;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Puts the next ledger together, and keeps it from growing. An open handoff is never forgotten. */
public final class NextLedger {
    private static final Duration KEPT = Duration.ofDays(90);
    private static final Duration UNLIKELY_GAP = Duration.ofDays(365);

    private NextLedger() {}

    public static Ledger of(
            LedgerDraft draft,
            Guards guards,
            Map<ItemId, Instant> searches,
            List<Handoff> sequels,
            List<Request> changedRequests) {
        View view = draft.view;
        Ledger old = view.ledger;
        // After a very long gap the clock may be wrong. If it is right, the next cycle prunes.
        boolean prunes = view.snapshot.full() && !view.hasPassed(UNLIKELY_GAP, old.cycleAt());
        Map<Long, Handoff> handoffs = new LinkedHashMap<>(old.handoffs());
        handoffs.values()
                .removeIf(handoff -> prunes
                        && view.hasPassed(KEPT, handoff.phase().endedAt())
                        && !handoff.phase().lingering());
        draft.tracked.forEach(it -> handoffs.put(it.handoff().id(), draft.unqueued.noted(it)));
        sequels.forEach(handoff -> handoffs.replace(handoff.id(), handoff));
        Map<String, Request> requests = new LinkedHashMap<>();
        Stream.concat(old.requests().stream(), changedRequests.stream())
                .forEach(request -> requests.put(request.id(), request));
        requests.values()
                .removeIf(request -> prunes && view.hasPassed(KEPT, request.ended()) && !isWatched(view, request));
        Map<Service, String> outages = outages(view);
        return Ledger.builder()
                .services(baselines(draft, guards))
                .watches(draft.watches)
                .handoffs(handoffs)
                .searches(prunes ? pruned(view, searches) : searches)
                .bookmarks(view.snapshot.full() ? SearchJobStage.bookmarks(draft) : old.bookmarks())
                .requests(requests.values())
                .outages(outages)
                .troubles(troubles(view, guards))
                .downSince(outages.keySet().stream()
                        .map(service -> old.downSince().stream()
                                .filter(down -> down.service().equals(service))
                                .findFirst()
                                .orElse(new Ledger.Down(service, view.now)))
                        .toList())
                .cycleAt(view.snapshot.full() ? Optional.of(view.now) : old.cycleAt())
                .cycleBeforeGap(view.snapshot.full() ? view.cycleBeforeGap() : old.cycleBeforeGap())
                .sampledAt(view.samples() ? Optional.of(view.now) : old.sampledAt())
                .actionsUsed(draft.actionsUsed)
                .lastHandoffId(draft.lastHandoffId())
                .clockSetBack(old.clockSetBack())
                .build();
    }

    /** A keep is remembered for as long as its torrent has the tag, so that its end can be recorded. */
    private static boolean isWatched(View view, Request request) {
        return request.stillKeeps()
                && request.torrent()
                        .filter(ref -> view.services.isConfigured(ref.client()))
                        .isPresent();
    }

    private static Map<ItemId, Instant> pruned(View view, Map<ItemId, Instant> searches) {
        Duration kept = view.policy.jobs().values().stream()
                .map(job -> Duration.ofDays(job.minDaysBetweenSearches()))
                .reduce(KEPT, BinaryOperator.maxBy(Comparator.naturalOrder()));
        Map<ItemId, Instant> left = new LinkedHashMap<>(searches);
        left.entrySet()
                .removeIf(search ->
                        !view.services.isConfigured(search.getKey().arr()) || view.hasPassed(kept, search.getValue()));
        return left;
    }

    private static List<Ledger.Trouble> troubles(View view, Guards guards) {
        List<Ledger.Trouble> troubles = new ArrayList<>();
        for (Client client : view.services.clients()) {
            if (client.available && !client.transfer.connected()) {
                troubles.add(new Ledger.Trouble(client.service, Reason.DISCONNECTED));
            }
            if (guards.lostDisk.holdsAny(client)) {
                troubles.add(new Ledger.Trouble(client.service, Reason.MASS_MISSING_FILES));
            }
        }
        return troubles;
    }

    private static Map<Service, String> outages(View view) {
        Map<Service, String> outages = new TreeMap<>();
        view.snapshot.listings().forEach((client, listing) -> outages.put(client, listing.problem()));
        view.snapshot.queues().forEach((arr, queue) -> outages.put(arr, queue.problem()));
        outages.keySet().removeIf(service -> view.services.outage(service).isEmpty());
        view.snapshot
                .busy()
                .forEach(service -> outages.compute(
                        service, (key, notAsked) -> view.ledger.outages().get(key)));
        return outages;
    }

    /** A service that is no longer configured stays for as long as a handoff refers to it, so that it is recognised again. */
    private static Map<Service, ServiceBaseline> baselines(LedgerDraft draft, Guards guards) {
        View view = draft.view;
        Map<Service, ServiceBaseline> baselines = new TreeMap<>();
        view.services.arrs().forEach(arr -> baselines.put(arr, ServiceBaseline.NONE));
        List<TorrentId> handedOff = new ArrayList<>();
        draft.tracked.stream()
                .filter(TrackedHandoff::isLive)
                .map(TrackedHandoff::handoff)
                .forEach(handoff -> {
                    Stream.concat(
                                    Stream.of(handoff.download().service()),
                                    handoff.torrent().map(TorrentRef::client).stream())
                            .forEach(service -> baselines.putIfAbsent(service, view.baseline(service)));
                    handoff.torrent()
                            .filter(ref -> handoff.state() != HandoffState.WITHDRAWN)
                            .ifPresent(ref -> handedOff.add(ref.id()));
                });
        for (Client client : view.services.clients()) {
            ServiceBaseline seen = guards.vanishing.baseline(client);
            FingerprintSet bystanders = seen.bystanders()
                    .without(FingerprintSet.of(handedOff.stream()
                            .filter(client::lists)
                            .mapToLong(id -> FingerprintSet.fingerprint(id.hash(), id.addedOn()))));
            baselines.put(
                    client.service,
                    client.available
                            ? seen.withBystanders(bystanders)
                                    .withStillSince(guards.line.stillSince(client))
                                    .withTopSpeeds(TopSpeeds.next(view, client))
                                    .withFootprint(view.footprints.next(client))
                            : seen);
        }
        return baselines;
    }
}
