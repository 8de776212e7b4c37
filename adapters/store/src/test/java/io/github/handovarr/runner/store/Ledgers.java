package io.github.handovarr.runner.store;

import io.github.handovarr.ledger.CleanerNotes;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffOrigin;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.ledger.bookkeeping.Progress;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.ledger.bookkeeping.TaggingNotes;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.ResolvedAction;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Ledgers and files for the store's tests. */
final class Ledgers {
    static final Service SONARR = new Service(ServiceType.SONARR, "TV", "http://sonarr:8989");
    static final Service QBIT = new Service(ServiceType.QBITTORRENT, "seedbox", "http://qbittorrent:8080");
    static final DownloadId DOWNLOAD = new DownloadId(SONARR, "AB12");

    static final TorrentRef TORRENT = new TorrentRef(QBIT, new TorrentId("ab12", "cd34", "ef56", at(1)));

    private Ledgers() {}

    /** What {@code format-1.sql} holds, but for the facts of a file list, which are read again. */
    static Ledger format1() {
        Watch watch = Watch.builder()
                .download(DOWNLOAD)
                .torrent(TORRENT)
                .addItemIds(101, 102)
                .hasParent(true)
                .putStrikes(Job.REMOVE_STALLED, new Strikes(2, at(2), at(3)))
                .progress(new Progress(5_000_000_000L, true, true, OptionalLong.of(1234), Optional.empty()))
                .deselecting(new Attempts(2, 1, at(4), Outcome.REFUSED, "409"))
                .grabCheck(new GrabCheck(true, false, false, at(5)))
                .absentSince(at(6))
                .decision(Decision.builder()
                        .download(DOWNLOAD)
                        .title("Amélie")
                        .job(Job.REMOVE_STALLED)
                        .reason(Reason.STRUCK)
                        .detail("no peers")
                        .strikes(2)
                        .maxStrikes(3)
                        .privacy(Privacy.PRIVATE)
                        .action(new ResolvedAction(ResolvedAction.Kind.HAND_OFF, List.of("cleanup-ready"), true))
                        .state(HandoffState.WITHDRAWN)
                        .changed(true)
                        .build())
                .build();
        return Ledger.builder()
                .putServices(SONARR, ServiceBaseline.NONE)
                .putOutages(SONARR, "no answer in time")
                .putServices(
                        QBIT,
                        ServiceBaseline.NONE
                                .withBystanders(FingerprintSet.of(LongStream.of(-1, 2)))
                                .withVanished(FingerprintSet.of(LongStream.of(3)))
                                .withVanishedAt(at(7))
                                .withStillSince(at(8)))
                .putWatches(DOWNLOAD, watch)
                .putHandoffs(7, handoff(7))
                .putSearches(new ItemId(SONARR, 103), at(9))
                .cycleAt(at(10))
                .sampledAt(at(11))
                .actionsUsed(4)
                .lastHandoffId(7)
                .build();
    }

    static Handoff handoff(long id) {
        return Handoff.builder()
                .id(id)
                .download(DOWNLOAD)
                .title("Amélie \"4K\" 🎬")
                .job(Job.REMOVE_FAILED_IMPORTS)
                .cause("Not an upgrade")
                .torrent(TORRENT)
                .privacy(Privacy.PRIVATE)
                .privacyGuessed(true)
                .addTags("cleanup-ready", "cleanup-ready-private")
                .phase(new Phase.FollowingUp(
                        at(15),
                        Reason.REMOVED_BY_OTHER,
                        new Phase.Untagging(Reason.RECOVERED, new Phase.Waiting(false))))
                .reason(Reason.BLOCKLISTING)
                .detail("second attempt")
                .since(at(13))
                .putAttempts(Write.BLOCKLIST, new Attempts(2, 1, at(16), Outcome.UNKNOWN, "timeout"))
                .addEvents(new Event(at(17), Reason.HANDED_OFF, "cleanup-ready"))
                .origin(HandoffOrigin.builder()
                        .usenet(true)
                        .downloadClient("qBittorrent")
                        .parentId(5)
                        .grab(new HistoryRow(
                                40, HistoryRow.Type.GRABBED, "CD34", "Amelie.2001", at(12), OptionalLong.of(101), true))
                        .historyMark(41)
                        .url("http://old:8989")
                        .addItemIds(101, 102)
                        .build())
                .tagging(
                        TaggingNotes.builder().addAdded("cleanup-ready-private").build())
                .cleaner(CleanerNotes.builder().group("handoff-private").build())
                .build();
    }

    static Ledger withHandoffs(long first, int count) {
        Ledger.Builder ledger = Ledger.builder();
        LongStream.range(first, first + count).forEach(id -> ledger.putHandoffs(id, handoff(id)));
        return ledger.build();
    }

    static Instant at(int minute) {
        return Instant.parse("2026-01-02T03:00:00.123456789Z").plus(Duration.ofMinutes(minute));
    }

    static void save(Path dir, Ledger ledger) {
        try (var store = SqliteLedgerStore.open(dir)) {
            store.save(ledger);
        }
    }

    static Connection connect(Path dir) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + dir.resolve("ledger.db"));
    }

    static void execute(Path dir, String script) throws SQLException {
        try (Connection db = connect(dir);
                Statement sql = db.createStatement()) {
            sql.executeUpdate(script);
        }
    }

    /** Each file's name and bytes. */
    static Map<String, ByteBuffer> contents(Path dir) throws IOException {
        var contents = new TreeMap<String, ByteBuffer>();
        try (Stream<Path> files = Files.list(dir)) {
            for (Path file : files.toList()) {
                contents.put(file.getFileName().toString(), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return contents;
    }
}
