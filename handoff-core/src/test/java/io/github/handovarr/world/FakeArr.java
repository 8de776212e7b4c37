package io.github.handovarr.world;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An *arr. Its queue is a snapshot that only {@link #refresh()} brings up to date. */
public final class FakeArr extends Server {
    private final List<Queued> snapshot = new ArrayList<>();
    private final List<HistoryRow> history = new ArrayList<>();
    private final List<Blocked> blocklist = new ArrayList<>();
    private final List<Search> searches = new ArrayList<>();
    private final Map<Long, Item> items = new TreeMap<>();
    private final Map<Long, Long> parents = new HashMap<>();
    // An id is out of the queue while the hidden log or the cache says so. A grab resets only the log.
    private final Set<String> endedInLog = new HashSet<>();
    private final Set<String> endedInCache = new HashSet<>();
    private final Map<Long, List<String>> offers = new HashMap<>();
    private Redownload redownload = new Redownload(true, true);
    private boolean interactive;
    private boolean datesSearches = true;
    private boolean sortsBySearch = true;
    private boolean pages = true;
    private long lastHistoryId;
    private long lastItemId;

    /** A download in the queue's snapshot, under the id that it had at the refresh. */
    public record Queued(Claim claim, String downloadId, List<QueueRow> rows) {}

    /** A blocklist entry, and the grab that it came from. */
    public record Blocked(HistoryRow grab, long parentId, Instant date) {}

    /** A search. It is wasted if one of its items was still in the queue. */
    public record Search(List<Long> itemIds, boolean automatic, boolean wasted) {}

    FakeArr(World world, ServiceType type, String label) {
        super(world, type, label);
    }

    /** Adds this many monitored items to a new series, movie, artist or author, and returns their ids. */
    public List<Long> newItems(int count) {
        long parentId = lastItemId + 101;
        List<Long> ids = new ArrayList<>();
        while (ids.size() < count) {
            long id = ++lastItemId;
            items.put(id, new Item(id, "Item " + id, true, Optional.empty(), true));
            parents.put(id, parentId);
            ids.add(id);
        }
        return List.copyOf(ids);
    }

    /** Grabs a release for these items, of which several make a season pack. It is queued at the next refresh. */
    public Download grab(FakeClient client, String title, List<Long> itemIds) {
        return grab(client.add(title), itemIds);
    }

    /** Grabs a release that its client has already. The new grab takes the place of this *arr's earlier claim. */
    public Download grab(Download download, List<Long> itemIds) {
        download.claims().removeIf(claim -> equals(claim.arr()));
        recordGrab(claim(download, itemIds));
        return download;
    }

    /** Records a grab under the id that the queue shows now, which for a hybrid is not the usual one. */
    public void grabUnderQueueId(Download download) {
        record(
                HistoryRow.Type.GRABBED,
                download.queueId(),
                download.name(),
                download.claim().itemIds());
    }

    /** The user makes a movie unavailable, as one is that is not out yet. */
    public void notOutYet(long itemId) {
        items.computeIfPresent(
                itemId, (id, item) -> new Item(id, item.title(), item.monitored(), item.lastSearch(), false));
    }

    /** Sees a download that it did not grab, as being for these items. With none, it is an unknown item. */
    public Claim claim(Download download, List<Long> itemIds) {
        OptionalLong parentId = itemIds.isEmpty() ? OptionalLong.empty() : OptionalLong.of(parents.get(itemIds.get(0)));
        Claim claim = new Claim(this, download, parentId, itemIds);
        download.claims().add(claim);
        return claim;
    }

    /** Reads its clients again. One that is down contributes no rows. */
    public void refresh() {
        snapshot.clear();
        for (FakeClient client : world.clients()) {
            for (Download download : client.isUp() ? client.downloads() : List.<Download>of()) {
                for (Claim claim : download.claims()) {
                    if (equals(claim.arr()) && !hides(download.queueId())) {
                        snapshot.add(new Queued(claim, download.queueId(), claim.rows()));
                    }
                }
            }
        }
    }

    /** Restarts: the queue is empty until the next refresh, and the cache is lost. */
    public void restart() {
        snapshot.clear();
        endedInCache.clear();
    }

    public void monitor(long itemId, boolean monitored) {
        items.computeIfPresent(itemId, (id, item) -> new Item(id, item.title(), monitored, item.lastSearch(), true));
    }

    /** Deletes a series, movie, artist or author, with its history and blocklist. Its downloads become unknown. */
    public void deleteParent(long parentId) {
        history.removeIf(row -> parents.get(row.itemId().orElseThrow()) == parentId);
        blocklist.removeIf(entry -> entry.parentId() == parentId);
        items.keySet().removeIf(id -> parents.get(id) == parentId);
        world.downloads().stream()
                .flatMap(download -> download.claims().stream())
                .filter(claim -> equals(claim.arr()) && claim.parentId().equals(OptionalLong.of(parentId)))
                .forEach(Claim::loseParent);
    }

    /** The user marks the newest grab of a download as failed, if there is one. */
    public void markFailed(Claim claim) {
        newestGrab(claim.grabId()).ifPresent(grab -> fail(grab, true, true));
    }

    /** Sets whether it searches by itself after a failure. It begins with both on. */
    public void redownload(boolean automatic, boolean afterInteractiveSearch) {
        redownload = new Redownload(automatic, afterInteractiveSearch);
    }

    public Redownload redownload() {
        return redownload;
    }

    /** Sets whether the grabs from now on come from an interactive search. */
    public void interactive(boolean value) {
        interactive = value;
    }

    /** Sets whether an item says when it was last searched for. Some *arr never do. */
    public void datesSearches(boolean value) {
        datesSearches = value;
    }

    /** Sets whether it can sort a wanted list by the last search. If not, the order is that of the ids. */
    public void sortsBySearch(boolean value) {
        sortsBySearch = value;
    }

    /** Sets whether its port reads pages. If not, the port has only the methods that every port must have. */
    public void pages(boolean value) {
        pages = value;
    }

    boolean pages() {
        return pages;
    }

    /** The user takes a queued download out of the queue, and leaves it in its client. */
    public void ignoreByHand(Download download) throws ServiceException {
        ignoreRow(download.claim().rows().get(0).id());
    }

    /** The user searches for these items. */
    public void searchByHand(List<Long> itemIds) {
        search(itemIds, false);
    }

    /** Returns the queue's snapshot. */
    public List<Queued> queued() {
        return Collections.unmodifiableList(snapshot);
    }

    /** Returns whether the queue's snapshot has this download. */
    public boolean queues(Download download) {
        return snapshot.stream().anyMatch(queued -> queued.claim().download().equals(download));
    }

    /** Returns the queue's rows, with no call and no fault. */
    public List<QueueRow> rows(boolean withMonitored) {
        List<QueueRow> rows = new ArrayList<>();
        for (Queued queued : snapshot) {
            for (QueueRow row : queued.rows()) {
                Item item = withMonitored ? items.get(row.itemId().orElse(0)) : null;
                rows.add(item == null ? row : row.withMonitored(item.monitored()));
            }
        }
        return rows;
    }

    /** Finds the download that a queue row belongs to. */
    public Optional<Queued> findRow(long rowId) {
        return snapshot.stream()
                .filter(queued -> queued.rows().stream().anyMatch(row -> row.id() == rowId))
                .findFirst();
    }

    /** Returns all history, oldest first. */
    public List<HistoryRow> history() {
        return Collections.unmodifiableList(history);
    }

    /** Returns the newest import rows. As in the real apps, the rows of one moment are not in the order of their ids. */
    public List<HistoryRow> newestImports(int count) {
        return history.stream()
                .filter(row -> row.type() == HistoryRow.Type.IMPORTED || row.type() == HistoryRow.Type.PARTLY_IMPORTED)
                .sorted(Comparator.comparing(HistoryRow::date).reversed())
                .limit(count)
                .toList();
    }

    /** Returns the history of one item. */
    public List<HistoryRow> itemHistory(long itemId) {
        return history.stream()
                .filter(row -> row.itemId().equals(OptionalLong.of(itemId)))
                .toList();
    }

    /** Returns the history under exactly this id, newest first. */
    public List<HistoryRow> history(String downloadId) {
        List<HistoryRow> rows = new ArrayList<>();
        for (HistoryRow row : history) {
            if (row.downloadId().equals(downloadId)) {
                rows.add(0, row);
            }
        }
        return rows;
    }

    public Optional<HistoryRow> newestGrab(String downloadId) {
        return history(downloadId).stream()
                .filter(row -> row.type() == HistoryRow.Type.GRABBED)
                .findFirst();
    }

    /** Returns the id of the last history row that was ever written. */
    public long lastHistoryId() {
        return lastHistoryId;
    }

    public List<Blocked> blocklist() {
        return Collections.unmodifiableList(blocklist);
    }

    public List<BlocklistEntry> blocklist(long parentId) {
        return blocklist.stream()
                .filter(entry -> entry.parentId() == parentId)
                .map(entry -> new BlocklistEntry(entry.grab().sourceTitle(), entry.date()))
                .toList();
    }

    /** Returns the title of each blocklist entry, duplicates included. */
    public List<String> blocklisted() {
        return blocklist.stream().map(entry -> entry.grab().sourceTitle()).toList();
    }

    /** Returns every search, its own and Handovarr's. */
    public List<Search> searches() {
        return Collections.unmodifiableList(searches);
    }

    /** Sets the titles that the indexers list for an item, beside the grabbed ones. At first there is one other. */
    public void offer(long itemId, String... titles) {
        offers.put(itemId, List.of(titles));
    }

    /** Returns what a search by hand finds. */
    public ReleaseSearch releases(String downloadId, List<Long> itemIds) {
        List<ReleaseSearch.Offer> found = new ArrayList<>();
        newestGrab(downloadId)
                .ifPresent(grab -> found.add(new ReleaseSearch.Offer(grab.sourceTitle(), "", true, itemIds)));
        for (long item : itemIds) {
            offers.getOrDefault(item, List.of("Another release of " + item)).stream()
                    .filter(title -> !blocklisted().contains(title))
                    .forEach(title -> found.add(new ReleaseSearch.Offer(title, "", false, List.of(item))));
        }
        return new ReleaseSearch(
                items(itemIds).stream().filter(Item::monitored).map(Item::id).toList(), found);
    }

    private boolean hasFile(long itemId) {
        return itemHistory(itemId).stream().anyMatch(row -> row.type() == HistoryRow.Type.IMPORTED);
    }

    /** The user imports a file for an item by hand. */
    public void importByHand(long itemId) {
        record(HistoryRow.Type.IMPORTED, "", "By hand", List.of(itemId));
    }

    /** Returns those of these items that still exist. */
    public List<Item> items(List<Long> itemIds) {
        return itemIds.stream()
                .distinct()
                .map(items::get)
                .filter(Objects::nonNull)
                .map(item -> new Item(
                        item.id(),
                        item.title(),
                        item.monitored(),
                        item.lastSearch(),
                        item.available(),
                        hasFile(item.id())))
                .toList();
    }

    /** Returns the monitored items that were never imported, or else those that were. Queued ones are among them. */
    public List<Item> wanted(Wanted list) {
        Set<Long> imported = history.stream()
                .filter(row -> row.type() == HistoryRow.Type.IMPORTED)
                .map(row -> row.itemId().orElseThrow())
                .collect(Collectors.toSet());
        return items.values().stream()
                .filter(item -> item.monitored() && imported.contains(item.id()) == (list == Wanted.CUTOFF))
                .toList();
    }

    /** Returns one page of a wanted list, counted from 1. */
    public ItemPage wantedPage(Wanted list, int page, int size) {
        List<Item> all = new ArrayList<>(wanted(list));
        if (sortsBySearch) {
            all.sort(Comparator.comparing(item -> item.lastSearch().orElse(Instant.MIN)));
        }
        return new ItemPage(all.stream().skip((page - 1L) * size).limit(size).toList(), page * size >= all.size());
    }

    void recordGrab(Claim claim) {
        endedInLog.remove(claim.grabId());
        record(HistoryRow.Type.GRABBED, claim.grabId(), claim.download().name(), claim.itemIds());
    }

    void recordImport(Claim claim, List<Long> itemIds, boolean whole) {
        boolean byFile = service().type() == ServiceType.LIDARR || service().type() == ServiceType.READARR;
        String id = claim.download().queueId();
        record(
                byFile && !whole ? HistoryRow.Type.PARTLY_IMPORTED : HistoryRow.Type.IMPORTED,
                id,
                claim.download().name(),
                itemIds);
        if (whole) {
            end(id);
        }
    }

    void removeRow(long rowId, boolean blocklistIt, boolean maySearch) throws ServiceException {
        Queued queued = row(rowId);
        FakeClient client = queued.claim().download().client();
        if (!client.isUp()) {
            throw new ServiceException(Kind.BAD_ANSWER, "HTTP 500");
        }
        // By hash, so that a stale row deletes whatever has that hash now.
        client.find(queued.downloadId()).ifPresent(Download::delete);
        if (blocklistIt) {
            newestGrab(queued.downloadId()).ifPresent(grab -> {
                fail(grab, true, maySearch, queued);
                endedInLog.add(queued.downloadId());
            });
        }
        snapshot.remove(queued);
    }

    void ignoreRow(long rowId) throws ServiceException {
        Queued queued = row(rowId);
        Claim claim = queued.claim();
        if (claim.parentId().isPresent()) {
            record(
                    HistoryRow.Type.IGNORED,
                    queued.downloadId(),
                    claim.download().name(),
                    claim.itemIds());
            end(queued.downloadId());
        }
        snapshot.remove(queued);
    }

    void postFailed(long historyId, boolean whole) throws ServiceException {
        fail(
                history.stream()
                        .filter(row -> row.id() == historyId)
                        .findFirst()
                        .orElseThrow(() -> new ServiceException(Kind.NOT_FOUND, "HTTP 404")),
                whole,
                true);
    }

    void search(List<Long> itemIds, boolean automatic) {
        boolean wasted = rows(false).stream()
                .anyMatch(row -> itemIds.contains(row.itemId().orElse(0)));
        searches.add(new Search(List.copyOf(itemIds), automatic, wasted));
        Optional<Instant> now = datesSearches ? Optional.of(world.clock().trueNow()) : Optional.empty();
        for (long itemId : itemIds) {
            items.computeIfPresent(itemId, (id, item) -> new Item(id, item.title(), item.monitored(), now, true));
        }
    }

    /** Not idempotent, and with no guard against an import. The hidden log is untouched. */
    private void fail(HistoryRow posted, boolean whole, boolean maySearch, Queued... leaving) {
        if (posted.type() == HistoryRow.Type.GRABBED) {
            long parentId = parents.get(posted.itemId().orElseThrow());
            blocklist.add(new Blocked(posted, parentId, world.clock().trueNow()));
        }
        if (!whole) {
            return;
        }
        List<Long> itemIds = history(posted.downloadId()).stream()
                .map(row -> row.itemId().orElseThrow())
                .distinct()
                .sorted()
                .toList();
        record(HistoryRow.Type.FAILED, posted.downloadId(), posted.sourceTitle(), itemIds);
        snapshot.removeAll(List.of(leaving));
        if (maySearch && redownload.automatic() && (!posted.interactive() || redownload.afterInteractiveSearch())) {
            search(itemIds, true);
        }
    }

    private Queued row(long rowId) throws ServiceException {
        return findRow(rowId).orElseThrow(() -> new ServiceException(Kind.NOT_FOUND, "HTTP 404"));
    }

    private void record(HistoryRow.Type type, String downloadId, String title, List<Long> itemIds) {
        Instant now = world.clock().trueNow();
        for (long itemId : itemIds) {
            boolean byHand = interactive && type == HistoryRow.Type.GRABBED;
            history.add(new HistoryRow(
                    ++lastHistoryId,
                    type,
                    downloadId,
                    title,
                    now,
                    OptionalLong.of(itemId),
                    byHand,
                    Optional.of("Sandbox Indexer").filter(name -> type == HistoryRow.Type.GRABBED),
                    Optional.empty()));
        }
    }

    private void end(String downloadId) {
        endedInLog.add(downloadId);
        endedInCache.add(downloadId);
    }

    private boolean hides(String downloadId) {
        if (endedInLog.contains(downloadId)) {
            endedInCache.add(downloadId);
        }
        return endedInCache.contains(downloadId);
    }
}
