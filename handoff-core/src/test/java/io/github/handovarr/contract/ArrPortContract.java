package io.github.handovarr.contract;

import static io.github.handovarr.contract.Failures.assertFails;
import static io.github.handovarr.model.HistoryRow.Type.FAILED;
import static io.github.handovarr.model.HistoryRow.Type.GRABBED;
import static io.github.handovarr.model.HistoryRow.Type.IGNORED;
import static io.github.handovarr.model.HistoryRow.Type.IMPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the core relies on in every {@link ArrPort}, traps included. Each test gets a new *arr, whose clock stands. */
public abstract class ArrPortContract {
    /** A stalled torrent that the *arr queues, and the ways to change it behind the port's back. */
    public interface Grab {
        /** Returns its id in the queue. */
        String downloadId();

        long parentId();

        List<Long> itemIds();

        /** Returns whether its client has it. */
        boolean exists();

        /** Deletes it in its client. The queue stays as it is. */
        void delete();

        void importAll();

        void failImport(String message);

        void unmonitor();

        void deleteParent();
    }

    /** Returns the port under test. */
    protected abstract ArrPort arr();

    /** Returns the time by the *arr's clock. */
    protected abstract Instant now();

    /** Has the *arr grab a release for this many items of a new parent, and queue it. */
    protected abstract Grab grab(String title, int items);

    /** Has the *arr grab a hybrid torrent, and queue it. Returns its v1 hash. */
    protected abstract String grabHybrid(String title);

    /** Sets whether the *arr searches by itself after a failure. */
    protected abstract void redownload(Redownload setting);

    /** Makes the grabs from now on come from an interactive search. */
    protected abstract void grabInteractively();

    /** Returns the items of each search so far, without asking the port. */
    protected abstract List<List<Long>> searches();

    /** Returns whether one download can be for several items, which a movie's cannot. */
    protected boolean hasPacks() {
        return true;
    }

    @Test
    void readsAStalledRow() throws Exception {
        Grab grab = grab("Stalled", 1);

        assertThat(row("Stalled"))
                .returns(Optional.of(grab.downloadId().toUpperCase(Locale.ROOT)), QueueRow::downloadId)
                .returns(QueueRow.Status.WARNING, QueueRow::status)
                .returns("The download is stalled with no connections", QueueRow::errorMessage)
                .returns(OptionalLong.of(grab.parentId()), QueueRow::parentId)
                .returns(OptionalLong.of(grab.itemIds().get(0)), QueueRow::itemId)
                .returns(QueueRow.Import.NONE, QueueRow::importState)
                .returns(false, QueueRow::usenet)
                .satisfies(row -> assertThat(row.sizeLeft()).isPositive().isEqualTo(row.size()));
    }

    @Test
    void saysWhatIsMonitoredWhenAsked() throws Exception {
        grab("On", 1);
        grab("Off", 1).unmonitor();

        assertThat(arr().queue(true))
                .extracting(QueueRow::title, QueueRow::monitored)
                .containsExactlyInAnyOrder(tuple("On", Optional.of(true)), tuple("Off", Optional.of(false)));
    }

    @Test
    void readsAFailedImport() throws Exception {
        grab("Stuck", 1).failImport("Not an upgrade");
        arr().refreshQueue();

        assertThat(row("Stuck"))
                .returns(QueueRow.Status.COMPLETED, QueueRow::status)
                .returns(QueueRow.Import.STUCK, QueueRow::importState)
                .returns(List.of("Not an upgrade"), QueueRow::messages);
    }

    @Test
    void theQueueIsStaleUntilARefreshAndAVanishedTorrentLeavesNoTrace() throws Exception {
        Grab grab = grab("Gone", 1);
        long rowId = row("Gone").id();
        grab.delete();
        assertThat(arr().queue(false)).hasSize(1);

        arr().refreshQueue();

        assertThat(arr().queue(false)).isEmpty();
        assertFails(Kind.NOT_FOUND, () -> arr().removeRow(rowId, true));
        assertFails(Kind.NOT_FOUND, () -> arr().ignoreRow(rowId));
        assertThat(events(grab)).containsExactly(GRABBED);
        assertThat(arr().blocklist(grab.parentId())).isEmpty();
        assertThat(searches()).isEmpty();
    }

    @Test
    void historyIsFoundByTheExactIdOrByTheItem() throws Exception {
        Grab grab = grab("Bad", 1);
        grab("Other", 1);
        long itemId = grab.itemIds().get(0);
        var row = new HistoryRow(
                grabId(grab),
                GRABBED,
                grab.downloadId(),
                "Bad",
                now(),
                OptionalLong.of(itemId),
                false,
                Optional.of("Sandbox Indexer"),
                Optional.empty());

        assertThat(arr().history(grab.downloadId())).containsExactly(row);
        assertThat(arr().itemHistory(itemId)).containsExactly(row);
        assertThat(arr().history(grab.downloadId().toLowerCase(Locale.ROOT))).isEmpty();
        assertFails(Kind.REJECTED, () -> arr().history(""));
    }

    @Test
    void aHybridIsQueuedUnderOneIdAndGrabbedUnderAnother() throws Exception {
        String v1 = grabHybrid("Hybrid").toUpperCase(Locale.ROOT);

        assertThat(arr().history(row("Hybrid").downloadId().orElseThrow())).isEmpty();
        assertThat(arr().history(v1)).extracting(HistoryRow::type).containsExactly(GRABBED);
    }

    @Test
    void markingAsFailedBlocklistsAndSearchesEachTimeAndDeletesNothing() throws Exception {
        Grab grab = grab("Bad", 1);
        Grab other = grab("Other", 1);

        arr().markFailed(grabId(grab));
        arr().markFailed(grabId(grab));
        arr().refreshQueue();

        var entry = new BlocklistEntry("Bad", now());
        assertThat(arr().blocklist(grab.parentId())).containsExactly(entry, entry);
        assertThat(arr().blocklist(other.parentId())).isEmpty();
        assertThat(events(grab)).containsExactlyInAnyOrder(GRABBED, FAILED, FAILED);
        assertThat(searches()).containsExactly(grab.itemIds(), grab.itemIds());
        assertThat(grab.exists()).isTrue();
        assertThat(arr().queue(false)).hasSize(2);
        assertFails(Kind.NOT_FOUND, () -> arr().markFailed(99_999));
    }

    @ParameterizedTest
    @CsvSource({"true,true,true,1", "true,false,false,1", "true,false,true,0", "false,true,false,0"})
    void theSearchAfterAFailureFollowsTheSettings(
            boolean automatic, boolean afterInteractive, boolean interactive, int searches) throws Exception {
        redownload(new Redownload(automatic, afterInteractive));
        if (interactive) {
            grabInteractively();
        }
        Grab grab = grab("Bad", 1);
        assertThat(arr().history(grab.downloadId()))
                .extracting(HistoryRow::interactive)
                .containsExactly(interactive);

        arr().markFailed(grabId(grab));

        assertThat(arr().redownload()).isEqualTo(new Redownload(automatic, afterInteractive));
        assertThat(searches()).hasSize(searches);
    }

    @Test
    void anImportLeavesTheQueueAndIsNoGuardAgainstBlocklisting() throws Exception {
        Grab grab = grab("Good", 1);
        grab.importAll();
        arr().refreshQueue();

        assertThat(arr().queue(false)).isEmpty();
        assertThat(grab.exists()).isTrue();
        assertThat(events(grab)).contains(GRABBED, IMPORTED);

        arr().markFailed(grabId(grab));
        assertThat(arr().blocklist(grab.parentId())).hasSize(1);
    }

    @Test
    void removingARowDeletesTheTorrentAndBlocklistsOnlyOnRequest() throws Exception {
        Grab removed = grab("Removed", 1);
        Grab blocked = grab("Blocked", 1);

        arr().removeRow(row("Removed").id(), false);
        arr().removeRow(row("Blocked").id(), true);

        assertThat(List.of(removed, blocked)).noneMatch(Grab::exists);
        assertThat(arr().queue(false)).isEmpty();
        assertThat(events(removed)).containsExactly(GRABBED);
        assertThat(arr().blocklist(removed.parentId())).isEmpty();
        assertThat(events(blocked)).containsExactlyInAnyOrder(GRABBED, FAILED);
        assertThat(arr().blocklist(blocked.parentId())).hasSize(1);
        assertThat(searches()).containsExactly(blocked.itemIds());
    }

    @Test
    void aStaleRowCanStillBeRemovedAndBlocklisted() throws Exception {
        Grab grab = grab("Stale", 1);
        grab.delete();

        arr().removeRow(row("Stale").id(), true);

        assertThat(arr().blocklist(grab.parentId())).hasSize(1);
    }

    @Test
    void anIgnoredRowStaysHiddenAndItsTorrentStays() throws Exception {
        Grab grab = grab("Ignored", 1);

        arr().ignoreRow(row("Ignored").id());
        assertThat(arr().queue(false)).isEmpty();
        arr().refreshQueue();

        assertThat(arr().queue(false)).isEmpty();
        assertThat(grab.exists()).isTrue();
        assertThat(events(grab)).containsExactlyInAnyOrder(GRABBED, IGNORED);
        assertThat(arr().blocklist(grab.parentId())).isEmpty();
        assertThat(searches()).isEmpty();
    }

    @Test
    void aPackHasARowForEachItemAndAnyOneStandsForAll() throws Exception {
        assumeTrue(hasPacks(), "a download is for one item");
        Grab pack = grab("Pack", 3);
        List<QueueRow> rows = arr().queue(false);
        assertThat(rows)
                .extracting(row -> row.itemId().orElseThrow())
                .containsExactlyInAnyOrderElementsOf(pack.itemIds());

        arr().removeRow(rows.get(1).id(), true);

        assertFails(Kind.NOT_FOUND, () -> arr().removeRow(rows.get(0).id(), true));
        assertThat(arr().queue(false)).isEmpty();
        assertThat(arr().blocklist(pack.parentId())).hasSize(1);
        assertThat(events(pack)).filteredOn(FAILED::equals).hasSize(3);
        assertThat(searches()).containsExactly(pack.itemIds());
    }

    @Test
    void aDeletedParentTakesItsItemsHistoryAndBlocklistAlong() throws Exception {
        Grab kept = grab("Kept", 1);
        Grab grab = grab("Orphan", 1);
        long grabId = grabId(grab);
        arr().markFailed(grabId);

        grab.deleteParent();
        arr().refreshQueue();

        assertThat(row("Orphan").parentId()).isEmpty();
        assertThat(row("Orphan").monitored()).isEmpty();
        assertThat(events(grab)).isEmpty();
        assertThat(arr().blocklist(grab.parentId())).isEmpty();
        assertFails(Kind.NOT_FOUND, () -> arr().markFailed(grabId));
        long keptId = kept.itemIds().get(0);
        assertThat(arr().items(List.of(keptId, grab.itemIds().get(0), keptId)))
                .extracting(Item::id)
                .containsExactly(keptId);
    }

    @Test
    void aSearchShowsOnItsItemsAloneMonitoredOrNot() throws Exception {
        Grab searched = grab("Searched", 1);
        Grab other = grab("Other", 1);
        searched.unmonitor();

        assertFails(Kind.REJECTED, () -> arr().search(List.of()));
        arr().search(searched.itemIds());

        assertThat(searches()).containsExactly(searched.itemIds());
        assertThat(arr().items(List.of(
                        searched.itemIds().get(0), other.itemIds().get(0))))
                .extracting(Item::monitored, Item::lastSearch)
                .containsExactly(tuple(false, Optional.of(now())), tuple(true, Optional.empty()));
    }

    @Test
    void whatIsMonitoredAndMissingIsWantedThoughItIsQueued() throws Exception {
        Grab queued = grab("Queued", 1);
        grab("Unmonitored", 1).unmonitor();
        grab("Imported", 1).importAll();

        assertThat(arr().wanted(Wanted.MISSING)).extracting(Item::id).isEqualTo(queued.itemIds());
    }

    @Test
    void thePagesOfAWantedListHoldEachItemOnce() throws Exception {
        List<Long> wanted = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            wanted.addAll(grab("Wanted " + i, 1).itemIds());
        }

        List<ItemPage> pages = new ArrayList<>();
        for (int page = 1; page <= 3; page++) {
            pages.add(arr().wantedPage(Wanted.MISSING, page, 2));
        }

        assertThat(pages).extracting(ItemPage::last).containsExactly(false, true, true);
        assertThat(pages)
                .flatExtracting(ItemPage::items)
                .extracting(Item::id)
                .containsExactlyInAnyOrderElementsOf(wanted);
    }

    @Test
    void theNewestImportsNameTheirDownloads() throws Exception {
        grab("Queued", 1);
        assertThat(arr().newestImports(10).orElseThrow()).isEmpty();
        Grab first = grab("First", 1);
        Grab second = grab("Second", 1);
        first.importAll();
        second.importAll();

        assertThat(arr().newestImports(10).orElseThrow())
                .filteredOn(row -> row.type() == IMPORTED)
                .extracting(HistoryRow::downloadId)
                .containsExactlyInAnyOrder(first.downloadId(), second.downloadId());
        assertThat(arr().newestImports(1).orElseThrow()).hasSize(1).noneMatch(row -> row.type() == GRABBED);
    }

    @Test
    void theHistorySinceADateIncludesThatDateAndNothingEarlier() throws Exception {
        Grab grab = grab("Pack", 1);
        HistoryRow row = arr().history(grab.downloadId()).get(0);

        assertThat(arr().historySince(Instant.EPOCH)).contains(row);
        assertThat(arr().historySince(row.date())).contains(row);
        assertThat(arr().historySince(row.date().plusSeconds(1))).doesNotContain(row);
    }

    private QueueRow row(String title) throws ServiceException {
        return arr().queue(true).stream()
                .filter(row -> row.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    private List<HistoryRow.Type> events(Grab grab) throws ServiceException {
        return arr().history(grab.downloadId()).stream().map(HistoryRow::type).toList();
    }

    private long grabId(Grab grab) throws ServiceException {
        return arr().history(grab.downloadId()).stream()
                .filter(row -> row.type() == GRABBED)
                .findFirst()
                .orElseThrow()
                .id();
    }
}
