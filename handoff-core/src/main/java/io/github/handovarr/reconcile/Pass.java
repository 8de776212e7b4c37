package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The working state of one call to the reconciler. It is never shared, so the call stays pure. */
final class Pass {
    static final String NOT_READ_YET = "not read yet";

    final Policy policy;
    final Ledger before;
    final Snapshot snapshot;
    final Instant now;
    final Clients clients;
    final List<String> handoffTags;
    final Map<DownloadId, Watch> watches;
    final Map<Long, Handoff> handoffs;
    final Map<ItemId, Instant> searches;

    private final List<Step> steps = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private final Set<Need<?>> needs = new LinkedHashSet<>();
    private final Set<String> claims = new HashSet<>();
    private @Nullable Downloads downloads;
    private @Nullable Replacements replacements;
    private @Nullable Map<String, Handoff> lastByHash;
    private Optional<Instant> wakeAt = Optional.empty();
    private int actionsUsed;
    private long lastHandoffId;

    Pass(Policy policy, Ledger before, Snapshot snapshot) {
        this.policy = policy;
        this.before = before;
        this.snapshot = snapshot;
        this.now = snapshot.now();
        this.handoffTags = policy.handoffTags();
        this.clients = new Clients(snapshot, before);
        this.watches = new LinkedHashMap<>(before.watches());
        this.handoffs = new LinkedHashMap<>(before.handoffs());
        this.searches = new LinkedHashMap<>(before.searches());
        this.actionsUsed = snapshot.full() ? 0 : before.actionsUsed();
        this.lastHandoffId = handoffs.keySet().stream().reduce(before.lastHandoffId(), Math::max);
        Retries.record(snapshot.results(), handoffs, watches, searches);
    }

    Downloads downloads() {
        if (downloads == null) {
            downloads = new Downloads(this);
        }
        return downloads;
    }

    Replacements replacements() {
        if (replacements == null) {
            replacements = new Replacements(this);
        }
        return replacements;
    }

    /** Returns the newest handoff that a torrent has had, even if it has ended. */
    Optional<Handoff> lastHandoffOf(TorrentId id) {
        if (lastByHash == null) {
            Map<String, Handoff> index = new HashMap<>();
            new TreeMap<>(before.handoffs())
                    .values()
                    .forEach(handoff -> handoff.torrent()
                            .ifPresent(ref -> ref.id()
                                    .hashes()
                                    .forEach(hash -> index.put(hash + ref.id().addedOn(), handoff))));
            lastByHash = index;
        }
        Map<String, Handoff> index = lastByHash;
        return id.hashes().stream()
                .flatMap(hash -> Stream.ofNullable(index.get(hash + id.addedOn())))
                .max(Comparator.comparingLong(Handoff::id));
    }

    /** Returns the configured *arr, in a fixed order. */
    List<Service> arrs() {
        return snapshot.queues().keySet().stream().sorted().toList();
    }

    boolean isConfigured(Service service) {
        return snapshot.queues().containsKey(service) || snapshot.listings().containsKey(service);
    }

    /** Returns the hold that is due if this service cannot be used now. */
    Optional<Hold> outage(Service service) {
        Reading<?> reading = service.type().isArr()
                ? snapshot.queues().get(service)
                : snapshot.listings().get(service);
        if (reading == null) {
            return Hold.of(Reason.SERVICE_NOT_CONFIGURED, service.label());
        }
        return reading.value().isPresent()
                ? Optional.empty()
                : Hold.of(service.type().isArr() ? Reason.ARR_UNAVAILABLE : Reason.CLIENT_UNAVAILABLE, service.label());
    }

    /** Returns a detail. One that the snapshot lacks is noted as a need, and is unavailable for now. */
    <T> Reading<T> ask(Need<T> need) {
        return snapshot.details().get(need).orElseGet(() -> {
            if (outage(need.service()).isPresent()) {
                return Reading.unavailable(need.service().label() + " did not answer");
            }
            needs.add(need);
            return Reading.unavailable(NOT_READ_YET);
        });
    }

    boolean hasPassed(Duration duration, Instant since) {
        return Duration.between(since, now).compareTo(duration) >= 0;
    }

    /** Returns whether enough time has passed for a strike to count, so that a restart loop cannot hurry one. */
    boolean halfTimerHasPassed(Instant since) {
        return hasPassed(Duration.ofNanos(policy.timer().toNanos() / 2), since);
    }

    /** Returns whether this pass notes the downloads' progress anew. A shorter span gives no fair speed. */
    boolean samples() {
        return snapshot.full()
                && before.sampledAt().map(this::halfTimerHasPassed).orElse(true);
    }

    Instant cycleAt() {
        return snapshot.full() ? now : before.cycleAt().orElse(now);
    }

    /** Returns the hold that is due once this cycle has used all its actions. */
    Optional<Hold> actionLimit() {
        return actionsUsed < policy.maxActionsPerCycle() ? Optional.empty() : Hold.of(Reason.ACTION_LIMIT, "");
    }

    long nextHandoffId() {
        return ++lastHandoffId;
    }

    void useAction() {
        actionsUsed++;
    }

    /** Returns true for the first caller in this pass to claim this torrent. */
    boolean claim(String hash) {
        return claims.add(hash);
    }

    void send(Step step) {
        steps.add(step);
    }

    void decide(Decision decision) {
        decisions.add(decision);
    }

    void wakeAt(Instant time) {
        if (wakeAt.map(time::isBefore).orElse(true)) {
            wakeAt = Optional.of(time);
        }
    }

    Plan plan(Map<Service, Baseline> baselines) {
        Map<Service, String> outages = new TreeMap<>();
        snapshot.listings().forEach((client, listing) -> outages.put(client, listing.problem()));
        snapshot.queues().forEach((arr, queue) -> outages.put(arr, queue.problem()));
        outages.keySet().removeIf(service -> outage(service).isEmpty());
        Ledger next = Ledger.builder()
                .outages(outages)
                .services(baselines)
                .watches(watches)
                .handoffs(handoffs)
                .searches(searches)
                .cycleAt(snapshot.full() ? Optional.of(now) : before.cycleAt())
                .sampledAt(samples() ? Optional.of(now) : before.sampledAt())
                .actionsUsed(actionsUsed)
                .lastHandoffId(lastHandoffId)
                .clockSetBack(before.clockSetBack())
                .build();
        return new Plan(next, List.copyOf(steps), List.copyOf(decisions), List.copyOf(needs), wakeAt);
    }
}
