package io.github.handovarr.internal.upkeep;

import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.bookkeeping.Bookmark;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * The two pages of a wanted list that a cycle reads. The first page has the longest unsearched items, unless the *arr
 * cannot sort so or it is filled by items that are skipped. So a bookmark also goes round the other pages, and leaves
 * each once its items have had their turn. An item that a shift of the list moves past it is met in the next round.
 */
final class WantedPages {
    private static final int SIZE = 200;
    private static final int SECOND = 2;

    /** A page that always fails, as one with a damaged row may, must not keep the later pages from their turn. */
    private static final int MOST_FAILURES = 3;

    private final Instant now;
    private final Bookmark bookmark;
    private final Optional<ItemPage> first;
    private final boolean mayHaveMore;
    private final Optional<ItemPage> marked;

    WantedPages(DetailLookup lookup, Service arr, JobPolicy job) {
        View view = lookup.view;
        Wanted list = job.job() == Job.SEARCH_MISSING ? Wanted.MISSING : Wanted.CUTOFF;
        int size = Math.max(SIZE, job.maxConcurrentSearches());
        now = view.now;
        bookmark = view.ledger.bookmarks().stream()
                .filter(old -> old.arr().equals(arr) && old.list() == list)
                .findFirst()
                // After the clock has gone back, no search would count as one of this round.
                .map(old -> old.since().isAfter(now) ? new Bookmark(arr, list, old.page(), now, 0) : old)
                .orElse(new Bookmark(arr, list, SECOND, now, 0));
        Reading<ItemPage> top = lookup.ask(new Need.WantedItems(arr, list, 1, size));
        first = top.value();
        // A first page that cannot be read must not keep the others from their turn.
        mayHaveMore = first.map(page -> !page.last()).orElse(!top.isPending());
        marked = mayHaveMore
                ? lookup.ask(new Need.WantedItems(arr, list, bookmark.page(), size))
                        .value()
                : Optional.empty();
    }

    /** Returns each item once, though a list that shifts between the two reads can show one on both pages. */
    List<Item> items() {
        Map<Long, Item> items = new LinkedHashMap<>();
        Stream.concat(first.stream(), marked.stream())
                .forEach(page -> page.items().forEach(item -> items.put(item.id(), item)));
        return List.copyOf(items.values());
    }

    /**
     * Returns the bookmark for the next cycle, unless it stays as it is.
     *
     * @param awaitsTurn whether an item is still to be searched for in the round that began at this time
     */
    Optional<Bookmark> nextBookmark(BiPredicate<Item, Instant> awaitsTurn) {
        // If neither page could be read, the fault is the *arr's and not that of one page.
        if (!mayHaveMore || (first.isEmpty() && marked.isEmpty())) {
            return Optional.empty();
        }
        Bookmark nextPage = at(bookmark.page() + 1, bookmark.since(), 0);
        if (marked.isEmpty()) {
            int failures = bookmark.failures() + 1;
            return Optional.of(failures < MOST_FAILURES ? at(bookmark.page(), bookmark.since(), failures) : nextPage);
        } else if (marked.get().items().stream().anyMatch(item -> awaitsTurn.test(item, bookmark.since()))) {
            return Optional.of(at(bookmark.page(), bookmark.since(), 0));
        }
        return Optional.of(marked.get().last() ? at(SECOND, now, 0) : nextPage);
    }

    private Bookmark at(int page, Instant since, int failures) {
        return new Bookmark(bookmark.arr(), bookmark.list(), page, since, failures);
    }
}
