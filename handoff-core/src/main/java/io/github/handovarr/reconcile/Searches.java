package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;

/** {@code search_missing} and {@code search_unmet_cutoff}: a few items each cycle, the longest unsearched first. */
final class Searches {
    private Searches() {}

    static void run(Pass pass) {
        for (Service arr : pass.arrs()) {
            // Whisparr's wanted lists are missing in some versions.
            if (arr.type() != ServiceType.WHISPARR && pass.outage(arr).isEmpty()) {
                pass.policy.job(Job.SEARCH_MISSING).ifPresent(job -> search(pass, arr, job, Wanted.MISSING));
                pass.policy.job(Job.SEARCH_UNMET_CUTOFF).ifPresent(job -> search(pass, arr, job, Wanted.CUTOFF));
            }
        }
    }

    private static void search(Pass pass, Service arr, JobPolicy job, Wanted list) {
        if (job.maxConcurrentSearches() == 0) {
            return;
        }
        Set<Long> queued = queued(pass, arr);
        Duration between = Duration.ofDays(job.minDaysBetweenSearches());
        List<Item> chosen = pass.ask(new Need.WantedItems(arr, list)).value().orElse(List.of()).stream()
                .filter(item -> item.monitored() && item.available() && !queued.contains(item.id()))
                .filter(item -> pass.hasPassed(between, lastSearch(pass, arr, item)))
                .sorted(Comparator.comparing((Item item) -> lastSearch(pass, arr, item))
                        .thenComparingLong(Item::id))
                .limit(job.maxConcurrentSearches())
                .toList();
        for (Item item : chosen) {
            pass.searches.put(new ItemId(arr, item.id()), pass.now);
            pass.decide(Decision.builder()
                    .download(new DownloadId(arr, Long.toString(item.id())))
                    .title(item.title())
                    .job(job.job())
                    .reason(Reason.SEARCHING)
                    .changed(true)
                    .build());
        }
        if (!chosen.isEmpty()) {
            Action search = new Action.Search(arr, chosen.stream().map(Item::id).toList());
            pass.send(new Step(new DownloadId(arr, ""), OptionalLong.empty(), search));
        }
    }

    /** The ledger's own record counts too, since some *arr never update theirs. */
    private static Instant lastSearch(Pass pass, Service arr, Item item) {
        Instant own = pass.searches.getOrDefault(new ItemId(arr, item.id()), Instant.EPOCH);
        Instant last = item.lastSearch().filter(own::isBefore).orElse(own);
        return last.isAfter(pass.now) ? pass.now : last;
    }

    /** Also what the queue lacks only because the *arr has restarted, and what a follow-up is about to search for. */
    private static Set<Long> queued(Pass pass, Service arr) {
        Set<Long> items = new HashSet<>();
        for (QueueRow row :
                Objects.requireNonNull(pass.snapshot.queues().get(arr)).value().orElseThrow()) {
            row.itemId().ifPresent(items::add);
        }
        Set<DownloadId> ended = new HashSet<>();
        for (Draft draft : pass.downloads().drafts()) {
            if (draft.get().state() == HandoffState.DONE) {
                ended.add(draft.get().download());
            } else if (draft.service().equals(arr) && draft.get().state().isOpen()) {
                items.addAll(draft.get().itemIds());
            }
        }
        pass.watches.values().stream()
                .filter(watch -> watch.download().service().equals(arr) && !ended.contains(watch.download()))
                .forEach(watch -> items.addAll(watch.itemIds()));
        return items;
    }
}
