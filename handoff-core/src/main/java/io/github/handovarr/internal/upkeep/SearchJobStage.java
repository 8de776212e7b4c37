package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Bookmark;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code search_missing} and {@code search_unmet_cutoff}: a few items each cycle, the longest unsearched first.
 *
 * @param changes the searches to send
 * @param searched when each item was last searched for, these included
 */
public record SearchJobStage(StageResult changes, Map<ItemId, Instant> searched) {
    public static SearchJobStage run(LedgerDraft draft) {
        View view = draft.view;
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder changes = new StageResult.Builder();
        Map<ItemId, Instant> searched = new LinkedHashMap<>(view.ledger.searches());
        for (Service arr : view.services.arrs()) {
            for (JobPolicy job : jobs(view, arr)) {
                Choice choice = new Choice(view, arr, job, queued(draft, arr), searched);
                List<Item> chosen = new WantedPages(lookup, arr, job)
                        .items().stream()
                                .filter(choice::isDue)
                                .sorted(Comparator.comparing(choice::lastSearch).thenComparingLong(Item::id))
                                .limit(job.maxConcurrentSearches())
                                .toList();
                for (Item item : chosen) {
                    searched.put(new ItemId(arr, item.id()), view.now);
                    changes.addDecisions(Decision.builder()
                            .download(new DownloadId(arr, Long.toString(item.id())))
                            .title(item.title())
                            .job(job.job())
                            .reason(Reason.SEARCHING)
                            .changed(true)
                            .build());
                }
                if (!chosen.isEmpty()) {
                    changes.addSteps(new Step(
                            new DownloadId(arr, ""),
                            OptionalLong.empty(),
                            new Action.Search(arr, chosen.stream().map(Item::id).toList())));
                }
            }
        }
        return new SearchJobStage(changes.addAllNeeds(lookup.needs()).build(), searched);
    }

    /** Returns the next cycle's bookmarks. This cycle's searches do not move one, since the *arr may yet refuse them. */
    static List<Bookmark> bookmarks(LedgerDraft draft) {
        View view = draft.view;
        List<Bookmark> bookmarks = new ArrayList<>(view.ledger.bookmarks());
        bookmarks.removeIf(old -> !view.services.isConfigured(old.arr()));
        for (Service arr : view.services.arrs()) {
            for (JobPolicy job : jobs(view, arr)) {
                Choice choice = new Choice(view, arr, job, queued(draft, arr), view.ledger.searches());
                new WantedPages(new DetailLookup(draft), arr, job)
                        .nextBookmark((item, since) ->
                                choice.isDue(item) && choice.lastSearch(item).isBefore(since))
                        .ifPresent(next -> {
                            bookmarks.removeIf(old -> old.arr().equals(arr) && old.list() == next.list());
                            bookmarks.add(next);
                        });
            }
        }
        bookmarks.sort(Comparator.comparing(Bookmark::arr).thenComparing(Bookmark::list));
        return bookmarks;
    }

    /** Returns the settings of the search jobs that run for this *arr now. */
    private static List<JobPolicy> jobs(View view, Service arr) {
        // Whisparr's wanted lists are missing in some versions.
        if (arr.type() == ServiceType.WHISPARR || view.services.outage(arr).isPresent()) {
            return List.of();
        }
        return Stream.of(Job.SEARCH_MISSING, Job.SEARCH_UNMET_CUTOFF)
                .flatMap(job -> view.policy.job(job).stream())
                .flatMap(own -> view.policy.forDownload(own, new WantedItems(arr)).value().stream())
                .filter(settings -> settings.maxConcurrentSearches() > 0)
                .toList();
    }

    /** What one job goes by when it picks among an *arr's items. */
    private record Choice(View view, Service arr, JobPolicy job, Set<Long> queued, Map<ItemId, Instant> searched) {
        boolean isDue(Item item) {
            return item.monitored()
                    && item.available()
                    && !queued.contains(item.id())
                    && view.hasPassed(Duration.ofDays(job.minDaysBetweenSearches()), lastSearch(item));
        }

        /** The ledger's own record counts too, since some *arr never update theirs. */
        Instant lastSearch(Item item) {
            Instant own = searched.getOrDefault(new ItemId(arr, item.id()), Instant.EPOCH);
            Instant last = item.lastSearch().filter(own::isBefore).orElse(own);
            return last.isAfter(view.now) ? view.now : last;
        }
    }

    /** Also what the queue lacks only because the *arr has restarted, and what a follow-up is about to search for. */
    private static Set<Long> queued(LedgerDraft draft, Service arr) {
        Set<Long> items = new HashSet<>();
        Objects.requireNonNull(draft.view.snapshot.queues().get(arr))
                .value()
                .orElseThrow()
                .forEach(row -> row.itemId().ifPresent(items::add));
        Set<DownloadId> done = new HashSet<>();
        for (TrackedHandoff it : draft.tracked) {
            if (it.handoff().state() == HandoffState.DONE) {
                done.add(it.handoff().download());
            } else if (it.service().equals(arr) && it.handoff().state().isOpen()) {
                items.addAll(it.handoff().origin().itemIds());
            }
        }
        draft.watches.values().stream()
                .filter(watch -> watch.download().service().equals(arr) && !done.contains(watch.download()))
                .forEach(watch -> items.addAll(watch.itemIds()));
        return items;
    }

    /** An override can pick a search job's settings by the *arr, since there is no download to ask about. */
    private record WantedItems(Service arr) implements Subject {
        @Override
        public Optional<Service> instance() {
            return Optional.of(arr);
        }

        @Override
        public List<String> clientNames() {
            return List.of();
        }

        @Override
        public Reading<Optional<Torrent>> torrent() {
            return Reading.of(Optional.empty());
        }

        @Override
        public Reading<Optional<Privacy>> privacy() {
            return Reading.of(Optional.empty());
        }

        @Override
        public Reading<Optional<Long>> size() {
            return Reading.of(Optional.empty());
        }

        @Override
        public Reading<Optional<Double>> progress() {
            return Reading.of(Optional.empty());
        }
    }
}
