package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Keeps the ledger from growing. An open handoff is never forgotten. */
final class Forgetting {
    private static final Duration KEPT = Duration.ofDays(90);

    private static final Duration UNLIKELY_GAP = Duration.ofDays(365);

    private Forgetting() {}

    static void apply(Pass pass) {
        // After so long a gap the clock may be wrong. If it is right, the next cycle prunes.
        if (pass.before
                .cycleAt()
                .filter(last -> pass.hasPassed(UNLIKELY_GAP, last))
                .isPresent()) {
            return;
        }
        pass.handoffs.values().removeIf(handoff -> !handoff.lingering() && isOld(pass, handoff));
        for (Draft draft : pass.downloads().drafts()) {
            Handoff handoff = draft.get();
            boolean unwatchable = handoff.torrent()
                    .filter(ref -> !pass.isConfigured(ref.client()))
                    .isPresent();
            if (handoff.lingering() && unwatchable && isOld(pass, handoff)) {
                draft.stopLingering();
            }
        }
        Duration searchesKept = pass.policy.jobs().values().stream()
                .map(job -> Duration.ofDays(job.minDaysBetweenSearches()))
                .reduce(KEPT, (one, other) -> one.compareTo(other) < 0 ? other : one);
        pass.searches
                .entrySet()
                .removeIf(search ->
                        !pass.isConfigured(search.getKey().arr()) || pass.hasPassed(searchesKept, search.getValue()));
    }

    /** Deals with the watches of all but these downloads. Absence from a queue is no evidence, so strikes outlast it. */
    static void unseenWatches(Pass pass, List<Download> seen) {
        Set<DownloadId> unseen = new HashSet<>(pass.watches.keySet());
        seen.forEach(download -> unseen.remove(download.id()));
        for (DownloadId id : new TreeSet<>(unseen)) {
            Watch watch = Objects.requireNonNull(pass.watches.remove(id));
            Optional<Hold> outage = pass.outage(id.service());
            if (!pass.isConfigured(id.service()) || hasLostItsTorrent(pass, watch)) {
                continue;
            }
            if (outage.isPresent()) {
                keep(pass, watch, outage.get());
            } else if (id.service().type().isArr()) {
                Instant since = watch.absentSince().orElse(pass.now);
                if (!pass.hasPassed(Gone.LONGEST_QUEUE_GAP, since)) {
                    keep(pass, clearedIfFinished(pass, watch).withAbsentSince(since), new Hold(Reason.NOT_QUEUED, ""));
                }
            }
        }
    }

    /** One that finishes and imports between two cycles is never judged again, and must not be shown as held. */
    private static Watch clearedIfFinished(Pass pass, Watch watch) {
        boolean finished = watch.progress().isPresent()
                && watch.torrent()
                        .flatMap(ref -> pass.clients
                                .get(ref.client())
                                .flatMap(client -> client.find(ref.id().hashes())))
                        .filter(listed -> listed.torrent().complete())
                        .isPresent();
        if (!finished) {
            return watch;
        }
        watch.decision().ifPresent(last -> Judge.announceCleared(pass, last));
        return watch.withStrikes(Map.of()).withDecision(Optional.empty());
    }

    private static void keep(Pass pass, Watch watch, Hold hold) {
        Optional<Decision> held = watch.decision()
                .filter(last -> last.strikes() > 0)
                .map(last -> last.withReason(hold.reason()).withDetail(hold.detail()));
        // Leaving the queue is nearly always an import, which is no news.
        held.ifPresent(decision -> pass.decide(
                decision.withChanged(hold.reason() != Reason.NOT_QUEUED && !held.equals(watch.decision()))));
        pass.watches.put(watch.download(), held.equals(watch.decision()) ? watch : watch.withDecision(held));
    }

    /** Also true of a hybrid whose id has changed, since the queue now has it under the new one. */
    private static boolean hasLostItsTorrent(Pass pass, Watch watch) {
        return watch.torrent()
                .flatMap(ref -> pass.clients
                        .get(ref.client())
                        .filter(client -> client.available)
                        .map(client -> client.find(ref.id().hashes())
                                .filter(listed -> listed.torrent().id().equals(ref.id()))
                                .isEmpty()))
                .orElse(false);
    }

    private static boolean isOld(Pass pass, Handoff handoff) {
        return handoff.ended().filter(ended -> pass.hasPassed(KEPT, ended)).isPresent();
    }
}
