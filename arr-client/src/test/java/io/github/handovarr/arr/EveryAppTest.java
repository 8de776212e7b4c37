package io.github.handovarr.arr;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the client does to each app of the sandbox. */
@ParameterizedClass
@EnumSource(App.class)
class EveryAppTest {
    private static final Instant NOW = Instant.parse("2026-05-01T10:00:00Z");

    @Parameter
    App app;

    private SandboxQbit qbit;
    private SandboxArr arr;
    private ArrClient client;

    @BeforeEach
    void start() {
        qbit = SandboxQbit.start();
        arr = SandboxArr.start(app, qbit);
        arr.settings().urlBase("/base").clock(InstantSource.fixed(NOW));
        client = ArrClient.builder(type(), arr.url(), arr.apiKey()).build();
    }

    @AfterEach
    void stop() {
        arr.close();
        qbit.close();
    }

    private ServiceType type() {
        return ServiceType.valueOf(app.name().replaceFirst("_\\d", ""));
    }

    private QueueRow row(String title) throws ServiceException {
        return client.queue(true).stream()
                .filter(row -> row.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    private static long id(Download download) {
        return download.item().id();
    }

    @Test
    void readsEveryKindOfRow() throws Exception {
        arr.followUsenet("Sab");
        var stalled = arr.grab(Release.of("Stalled").size(1000));
        stalled.item().monitored(false);
        arr.grab("Stuck").failImport("Not an upgrade", "Sample");
        arr.grab("Waiting").importState("importPending");
        arr.grab("Importing").importState("importing", "Old news");
        arr.grab(Release.of("Usenet").client("Sab").state("failed"));
        arr.addUnknown(Release.of("Unknown"));
        arr.addPending("Pending", "delay");

        assertThat(row("Stalled"))
                .isEqualTo(QueueRow.builder()
                        .id(stalled.rows().get(0).id())
                        .downloadId(stalled.downloadId())
                        .title("Stalled")
                        .status(QueueRow.Status.WARNING)
                        .parentId(stalled.parent().id())
                        .itemId(id(stalled))
                        .monitored(false)
                        .downloadClient("qBittorrent")
                        .errorMessage("The download is stalled with no connections")
                        .size(1000)
                        .sizeLeft(1000)
                        .build());
        assertThat(row("Stuck").importState()).isEqualTo(QueueRow.Import.STUCK);
        assertThat(row("Stuck").messages()).hasSize(app == App.READARR ? 2 : 3).endsWith("Not an upgrade", "Sample");
        assertThat(row("Waiting").importState()).isEqualTo(QueueRow.Import.NONE);
        assertThat(row("Importing").importState()).isEqualTo(QueueRow.Import.RUNNING);
        assertThat(row("Usenet")).returns(true, QueueRow::usenet).returns(QueueRow.Status.FAILED, QueueRow::status);
        assertThat(row("Unknown").parentId()).isEmpty();
        assertThat(row("Unknown").monitored()).isEmpty();
        assertThat(row("Pending").status()).isEqualTo(QueueRow.Status.PENDING);
        assertThat(row("Pending").downloadId()).isEmpty();
    }

    @Test
    void readsALongRestlessQueueInOneRequest() throws Exception {
        arr.grabAll(Release.many("Show", 120));
        arr.settings().restlessQueue(true);
        client.queue(false);
        arr.clearRequests();

        assertThat(client.queue(false)).extracting(QueueRow::id).hasSize(120).doesNotHaveDuplicates();
        assertThat(arr.requests()).hasSize(1);
    }

    @Test
    void followsUpThroughHistory() throws Exception {
        var download = arr.grab(Release.of("Bad").interactive());
        var other = arr.grab("Other");
        client.markFailed(other.grab().id());
        download.delete();

        client.refreshQueue();
        assertThat(download.rows()).isEmpty();
        assertThat(client.history(download.grabId()))
                .containsExactly(new HistoryRow(
                        download.grab().id(),
                        HistoryRow.Type.GRABBED,
                        download.grabId(),
                        "Bad",
                        NOW,
                        OptionalLong.of(id(download)),
                        true,
                        Optional.of("Sandbox Indexer"),
                        Optional.empty()));

        client.markFailed(download.grab().id());
        assertThat(download.blocklist()).hasSize(1);
        assertThat(client.history(download.grabId()))
                .extracting(HistoryRow::type)
                .containsExactlyInAnyOrder(HistoryRow.Type.GRABBED, HistoryRow.Type.FAILED);
        assertThat(client.blocklist(download.parent().id())).containsExactly(new BlocklistEntry("Bad", NOW));
        assertFails(Kind.NOT_FOUND, () -> client.markFailed(99_999));
    }

    @Test
    void readsTheHistoryOfOneItem() throws Exception {
        var download = arr.grab("Bad");
        arr.grab("Other");
        client.markFailed(download.grab().id());

        assertThat(client.itemHistory(id(download)))
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(client.history(download.grabId()));
    }

    @Test
    void seesAnImportAfterManyRows() throws Exception {
        var download = arr.grab("Good");
        for (int i = 0; i < 11; i++) {
            client.markFailed(download.grab().id());
        }
        download.importFiles();

        assertThat(client.history(download.downloadId()))
                .hasSameSizeAs(download.history())
                .extracting(HistoryRow::type)
                .contains(HistoryRow.Type.GRABBED, HistoryRow.Type.IMPORTED)
                .doesNotContain(HistoryRow.Type.OTHER);
    }

    /** Decluttarr issue 269. */
    @Test
    void deletesRowsWithEveryFlagInTheQuery() throws Exception {
        var ignored = arr.grab("Ignored");
        var removed = arr.grab("Removed");
        var blocked = arr.grab("Blocked");
        long goneRow = blocked.rows().get(0).id();

        client.ignoreRow(ignored.rows().get(0).id());
        client.removeRow(removed.rows().get(0).id(), false);
        client.removeRow(goneRow, true);

        assertThat(List.of(ignored, removed, blocked))
                .extracting(Download::exists, download -> download.blocklist().size())
                .containsExactly(tuple(true, 0), tuple(false, 0), tuple(false, 1));
        assertThat(arr.queue()).isEmpty();
        assertThat(client.history(ignored.downloadId()))
                .extracting(HistoryRow::type)
                .contains(HistoryRow.Type.IGNORED);
        assertThat(arr.writes())
                .hasSize(3)
                .allSatisfy(request -> assertThat(request.query())
                        .contains("removeFromClient=", "blocklist=", "skipRedownload=false", "changeCategory=false"));
        assertFails(Kind.NOT_FOUND, () -> client.removeRow(goneRow, true));
    }

    @Test
    void readsItemsThoughOneIsDeleted() throws Exception {
        var on = arr.addItem("On");
        var off = arr.addItem("Off").monitored(false);
        var deleted = arr.addItem("Deleted");
        List<Long> ids = List.of((long) on.id(), (long) off.id(), (long) deleted.id(), (long) on.id());
        assertThat(client.items(ids)).hasSize(3);

        arr.deleteParent(deleted.parent());

        assertThat(client.items(ids))
                .extracting(Item::id, Item::monitored)
                .containsExactly(tuple((long) on.id(), true), tuple((long) off.id(), false));
    }

    @Test
    void seesASearchWhoseReplyWasLost() throws Exception {
        var download = arr.grab("Lost");
        long other = arr.addItem("Other").id();
        arr.settings().holdCommands(true);
        arr.on("POST", "command").loseReply();

        assertFails(Kind.NO_ANSWER, () -> client.search(List.of(id(download))));

        assertThat(client.items(List.of(id(download), other)))
                .extracting(Item::lastSearch)
                .containsExactly(Optional.of(NOW), Optional.empty());
        arr.runCommands();
        assertThat(download.searches()).hasSize(1);
    }

    @Test
    void readsTheWantedLists() throws Exception {
        arr.settings().wantedEndpoints(true);
        var missing = IntStream.range(0, 12)
                .mapToObj(i -> (long) arr.addItem("Missing " + i).id())
                .toList();
        arr.addItem("Unmonitored").monitored(false);
        long cutoff = arr.addItem("Poor").belowCutoff().id();

        assertThat(client.wanted(Wanted.MISSING)).extracting(Item::id).containsExactlyInAnyOrderElementsOf(missing);
        assertThat(client.wanted(Wanted.CUTOFF)).singleElement().satisfies(item -> {
            assertThat(item.id()).isEqualTo(cutoff);
            assertThat(item.title()).contains("Poor");
        });
        arr.settings().wantedEndpoints(false);
        assertFails(Kind.NOT_FOUND, () -> client.wanted(Wanted.MISSING));
    }

    @Test
    void aPageHasTheLongestUnsearchedFirstWhereTheAppCanSortSo() throws Exception {
        arr.settings().wantedEndpoints(true);
        long recent = arr.addItem("A").lastSearchTime(NOW).id();
        long old = arr.addItem("B").lastSearchTime(NOW.minusSeconds(60)).id();
        long never = arr.addItem("C").id();
        boolean sorts = type() != ServiceType.READARR && type() != ServiceType.WHISPARR;

        assertThat(client.wantedPage(Wanted.MISSING, 1, 2).items())
                .extracting(Item::id)
                .isEqualTo(sorts ? List.of(never, old) : List.of(recent, old));
    }

    @Test
    void aPageIsReadUnsortedFromAVersionThatFailsOnTheSortKey() throws Exception {
        arr.settings().wantedEndpoints(true);
        long cutoff = arr.addItem("Poor").belowCutoff().id();
        arr.on("GET", "wanted")
                .when(request -> request.param("sortKey").isPresent())
                .status(500);

        assertThat(client.wantedPage(Wanted.CUTOFF, 1, 2).items())
                .singleElement()
                .satisfies(item -> {
                    assertThat(item.id()).isEqualTo(cutoff);
                    assertThat(item.title()).contains("Poor");
                });
    }

    @Test
    void theNewestImportsComeFirstAndAShortPageIsRefused() throws Exception {
        arr.grab("Earlier").importFiles();
        arr.settings().clock(InstantSource.fixed(NOW.plusSeconds(1)));
        var later = arr.grab("Later");
        later.importFiles();

        assertThat(client.newestImports(1).orElseThrow())
                .extracting(HistoryRow::downloadId)
                .containsExactly(later.downloadId());
        arr.on("GET", "history").reply(200, "{\"totalRecords\":2,\"records\":[]}");
        assertFails(Kind.BAD_ANSWER, () -> client.newestImports(1));
    }

    @Test
    void readsTheSettings() throws Exception {
        arr.client().removeFailed(false);
        arr.settings()
                .redownloadInteractive(false)
                .rejectBlocklistedHashes(true)
                .failDownloads(0);

        assertThat(client.status())
                .returns(type().label(), SystemStatus::appName)
                .returns("/base", SystemStatus::urlBase);
        assertThat(client.redownload()).isEqualTo(new Redownload(true, false));
        assertThat(client.downloadClients())
                .containsExactly(new DownloadClient(
                        "qBittorrent", "QBittorrent", true, true, "127.0.0.1", qbit.port(), true, false));
        assertThat(client.indexers())
                .singleElement()
                .returns(Optional.of(true), Indexer::rejectsBlocklistedHashes)
                .returns(app == App.SONARR || app == App.SONARR_5 || app == App.RADARR, Indexer::failDownloads);
    }

    @Test
    void readsTheCategoryOfEachDownloadClient() throws Exception {
        arr.followTransmission("Sorted").category("shows").importedCategory("done");
        arr.followTransmission("Unsorted").category("");

        assertThat(client.category("Sorted")).isEqualTo("shows");
        assertThat(client.category("Unsorted")).isEmpty();
        assertFails(Kind.NOT_FOUND, () -> client.category("Unknown"));
    }

    @Test
    void refreshesOneParent() throws Exception {
        arr.settings().rootFolder("/media");
        long id = arr.addParent("Title", 1).id();

        assertThat(client.rootFolders()).containsExactly("/media");
        assertThat(client.parents()).containsExactly(new Parent(id, "/media/Title"));
        client.refreshParent(id);

        String expected = switch (app) {
            case SONARR, SONARR_5, WHISPARR_2 -> "RefreshSeries\",\"seriesIds\":[" + id + "]";
            case RADARR, WHISPARR_3 -> "RefreshMovie\",\"movieIds\":[" + id + "]";
            case LIDARR -> "RefreshArtist\",\"artistIds\":[" + id + "]";
            case READARR -> "RefreshAuthor\",\"authorId\":" + id;
        };
        assertThat(arr.commands().toString()).isEqualTo("[{\"name\":\"" + expected + "}]");
    }

    @Test
    void namesWhyItCannotGetIn() throws Exception {
        var download = arr.grab("Kept");
        var withoutBase = ArrClient.builder(type(), arr.url().replace("/base", ""), arr.apiKey())
                .build();
        assertFails(
                        Kind.UNREACHABLE,
                        () -> withoutBase.markFailed(download.grab().id()))
                .endsWith("set base_url to " + arr.url());
        assertFails(
                        Kind.UNREACHABLE,
                        ArrClient.builder(type(), arr.url(), "secret").build()::status)
                .contains("api_key");

        client.queue(false);
        arr.settings().starting(true);
        assertFails(Kind.UNREACHABLE, () -> client.markFailed(download.grab().id()))
                .contains("starting up");
        assertThat(arr.blocklist()).isEmpty();
    }

    @Test
    void refusesAnotherApp() {
        arr.grab("Not an orphan");
        var wrong = type() == ServiceType.SONARR ? ServiceType.RADARR : ServiceType.SONARR;
        var confused = ArrClient.builder(wrong, arr.url(), arr.apiKey()).build();

        assertFails(Kind.UNREACHABLE, () -> confused.queue(false)).contains(wrong.label(), "the app's type");
    }

    @Test
    void readsAReasonAboutTheWholeFolder() throws Exception {
        var download = arr.grab("Packed").failImport("Found archive file, might need to be extracted");

        assertThat(row("Packed").importState()).isEqualTo(QueueRow.Import.STUCK);
        assertThat(row("Packed").messages()).containsExactly("Found archive file, might need to be extracted");
        assertThat(client.history(download.downloadId()))
                .extracting(HistoryRow::type)
                .hasSameSizeAs(download.history())
                .isSubsetOf(HistoryRow.Type.GRABBED, HistoryRow.Type.OTHER);
    }

    @Test
    void onlyAMovieThatIsNotOutIsUnavailable() throws Exception {
        arr.settings().wantedEndpoints(true);
        long out = arr.addItem("Out").id();
        long coming = arr.addItem("Coming").unreleased().id();
        boolean movies = app == App.RADARR || app == App.WHISPARR_3;

        assertThat(client.items(List.of(out, coming)))
                .extracting(Item::available)
                .containsExactly(true, !movies);
        assertThat(client.wanted(Wanted.MISSING))
                .filteredOn(Item::available)
                .extracting(Item::id)
                .containsExactly(out);
    }

    @Test
    void aRemovalThatHappenedIsNeverCalledRefused() throws Exception {
        var download = arr.addByHand(Release.of("By hand"));
        long rowId = download.rows().get(0).id();

        if (app == App.SONARR_5) {
            assertFails(Kind.BAD_ANSWER, () -> client.removeRow(rowId, true)).contains("400");
        } else {
            client.removeRow(rowId, true);
        }

        assertThat(download.exists()).isFalse();
        assertThat(arr.blocklist()).isEmpty();
    }
}
