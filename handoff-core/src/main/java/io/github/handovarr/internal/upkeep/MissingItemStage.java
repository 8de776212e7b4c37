package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Step;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The stage that follows the items of a finished handoff until they have a file, and searches for them again where
 * {@code ensure_search} is on.
 *
 * @param changes its needs and searches
 * @param items the entries for the next ledger
 * @param searched when each item was last searched for, these searches included
 */
public record MissingItemStage(StageResult changes, List<MissingItem> items, Map<ItemId, Instant> searched) {
    private static final List<Duration> SEARCHES_AFTER =
            List.of(Duration.ofDays(30), Duration.ofDays(7), Duration.ofDays(1));
    private static final int CYCLES_BETWEEN_READS = 6;
    private static final int MOST_IN_ONE_READ = 100;

    /** These endings show that the items have another download, or their files. */
    private static final Set<Reason> NOTHING_MISSING =
            EnumSet.of(Reason.IMPORTED, Reason.GRABBED_AGAIN, Reason.SUPERSEDED);

    /** Without {@code hasTurn}, it reads only the new items that have waited long for one. */
    public static MissingItemStage run(LedgerDraft draft, Map<ItemId, Instant> searchedBefore, boolean hasTurn) {
        View view = draft.view;
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder changes = new StageResult.Builder();
        Map<ItemId, MissingItem> entries = withNewlyMissing(draft);
        Map<ItemId, Instant> searched = new LinkedHashMap<>(searchedBefore);
        Set<ItemId> queued = entries.isEmpty() ? Set.of() : queued(view);
        entries.replaceAll((id, entry) -> queued.contains(id) ? entry.withConfirmedAt(Optional.empty()) : entry);

        for (Service arr : view.snapshot.full() ? view.services.arrs() : List.<Service>of()) {
            List<MissingItem> toRead = toRead(
                    view,
                    arr,
                    hasTurn,
                    entries.values().stream()
                            .filter(entry -> entry.item().arr().equals(arr) && !queued.contains(entry.item()))
                            .toList());
            List<Long> ids =
                    toRead.stream().map(entry -> entry.item().id()).sorted().toList();
            Optional<List<Item>> answer = ids.isEmpty()
                    ? Optional.empty()
                    : lookup.ask(new Need.ItemStates(arr, ids)).value();
            List<Long> toSearch = new ArrayList<>();
            for (MissingItem entry : answer.isPresent() ? toRead : List.<MissingItem>of()) {
                Optional<Item> item = answer.orElseThrow().stream()
                        .filter(it -> it.id() == entry.item().id() && it.monitored() && !it.hasFile())
                        .findFirst();
                entries.compute(
                        entry.item(),
                        (id, old) -> item.map(it -> new MissingItem(
                                        id, it.title(), entry.handoff(), entry.since(), Optional.of(view.now)))
                                .orElse(null));
                if (item.filter(Item::available).isPresent() && isSearchDue(view, entry, searched)) {
                    toSearch.add(entry.item().id());
                    searched.put(entry.item(), view.now);
                    changes.addDecisions(searching(view, entry));
                }
            }
            if (!toSearch.isEmpty()) {
                changes.addSteps(
                        new Step(new DownloadId(arr, ""), OptionalLong.empty(), new Action.Search(arr, toSearch)));
            }
        }
        return new MissingItemStage(
                changes.addAllNeeds(lookup.needs()).build(), List.copyOf(entries.values()), searched);
    }

    private static Map<ItemId, MissingItem> withNewlyMissing(LedgerDraft draft) {
        Map<ItemId, MissingItem> entries = new LinkedHashMap<>();
        draft.view.ledger.missingItems().forEach(entry -> entries.put(entry.item(), entry));
        for (TrackedHandoff it : draft.tracked) {
            Handoff handoff = it.handoff();
            Handoff before = draft.view.ledger.handoffs().get(handoff.id());
            if (handoff.state() == HandoffState.DONE
                    && !NOTHING_MISSING.contains(handoff.reason())
                    && (before == null || before.state().isOpen())) {
                for (long itemId : handoff.origin().itemIds()) {
                    ItemId id = new ItemId(it.service(), itemId);
                    entries.remove(id);
                    entries.put(
                            id, new MissingItem(id, handoff.title(), handoff.id(), draft.view.now, Optional.empty()));
                }
            }
        }
        entries.values()
                .removeIf(
                        entry -> !draft.view.services.isConfigured(entry.item().arr())
                                || handoff(draft.view, entry)
                                        .filter(MissingItemStage::isReplacedWhole)
                                        .isPresent());
        return entries;
    }

    /** The replacement of a pack may cover only some of its items. */
    private static boolean isReplacedWhole(Handoff handoff) {
        return handoff.origin().itemIds().size() == 1
                && handoff.followUp()
                        .replacement()
                        .filter(next -> next.state() == Replacement.State.IMPORTED)
                        .isPresent();
    }

    private static Set<ItemId> queued(View view) {
        Set<ItemId> queued = new HashSet<>();
        view.snapshot
                .queues()
                .forEach((arr, queue) -> queue.value()
                        .orElse(List.of())
                        .forEach(row -> row.itemId().ifPresent(item -> queued.add(new ItemId(arr, item)))));
        return queued;
    }

    /** Returns what is new, and else those whose turn it is. A movie costs a request of its own, so only one has a turn. */
    private static List<MissingItem> toRead(View view, Service arr, boolean hasTurn, List<MissingItem> entries) {
        Duration interval = view.policy.timer().multipliedBy(CYCLES_BETWEEN_READS);
        // The *arr's own search takes a while, and what it grabs then shows in the queue.
        List<MissingItem> unconfirmed = entries.stream()
                .filter(entry -> entry.confirmedAt().isEmpty()
                        && (hasTurn ? view.halfTimerHasPassed(entry.since()) : view.hasPassed(interval, entry.since())))
                .limit(MOST_IN_ONE_READ)
                .toList();
        if (!unconfirmed.isEmpty()
                || !hasTurn
                || entries.stream().noneMatch(entry -> view.hasPassed(interval, entry.confirmedAt()))) {
            return unconfirmed;
        }
        return entries.stream()
                .filter(entry -> entry.confirmedAt().isPresent())
                .sorted(Comparator.comparing(entry -> entry.confirmedAt().orElseThrow()))
                .limit(arr.type() == ServiceType.RADARR || arr.type() == ServiceType.WHISPARR ? 1 : MOST_IN_ONE_READ)
                .toList();
    }

    private static boolean isSearchDue(View view, MissingItem entry, Map<ItemId, Instant> searched) {
        Instant last = searched.getOrDefault(entry.item(), entry.since());
        return handoff(view, entry)
                        .filter(handoff -> ensuresSearch(view.policy, handoff))
                        .isPresent()
                && SEARCHES_AFTER.stream()
                        .filter(after -> view.hasSurelyPassed(after, entry.since()))
                        .findFirst()
                        .filter(after -> last.isBefore(entry.since().plus(after)))
                        .isPresent();
    }

    private static boolean ensuresSearch(Policy policy, Handoff handoff) {
        return !handoff.followUp().skipsSearch()
                && handoff.reason() != Reason.FOLLOW_UP_OFF
                && (handoff.requested()
                        || policy.job(handoff.job())
                                .filter(job -> policy.forDownload(job, handoff.overrides())
                                        .ensureSearch())
                                .isPresent());
    }

    private static Decision searching(View view, MissingItem entry) {
        return Decision.builder()
                .download(new DownloadId(
                        entry.item().arr(), Long.toString(entry.item().id())))
                .title(entry.title())
                .job(handoff(view, entry).orElseThrow().job())
                .reason(Reason.SEARCHING)
                .detail("it still has no file")
                .changed(true)
                .build();
    }

    private static Optional<Handoff> handoff(View view, MissingItem entry) {
        return Optional.ofNullable(view.ledger.handoffs().get(entry.handoff()));
    }
}
