package io.github.handovarr.embedding;

import static io.github.handovarr.policy.ActionMode.TAG_ONLY;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/** Asks the pure reconciler about one stalled, private torrent, with no service, clock or disk. */
final class ReconcilerAlone {
    static final Service QBIT = new Service(ServiceType.QBITTORRENT, "", "http://localhost:8080");
    static final Service SONARR = new Service(ServiceType.SONARR, "", "http://localhost:8989");
    static final String HASH = "0123456789ABCDEF0123456789ABCDEF01234567";

    private static final String TITLE = "Show.S01E01.1080p";
    private static final Instant GRABBED = Instant.parse("2026-01-01T00:00:00Z");

    private ReconcilerAlone() {}

    /** Returns the plan of the pass that sees the torrent at this time. */
    static Plan pass(Ledger ledger, Instant now) {
        var torrent = Torrent.builder()
                .id(TorrentId.of(HASH, GRABBED))
                .name(TITLE)
                .state(TorrentState.STALLED)
                .privacy(Privacy.PRIVATE)
                .build();
        var row = QueueRow.builder()
                .id(1)
                .downloadId(HASH)
                .title(TITLE)
                .status(QueueRow.Status.WARNING)
                .parentId(1)
                .itemId(1)
                .build();
        var policy = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.actionMode(TAG_ONLY))
                .build();
        // Without a grab in the history, the torrent would count as added by hand, and be left alone.
        var grab = new HistoryRow(1, HistoryRow.Type.GRABBED, HASH, TITLE, GRABBED, OptionalLong.of(1), false);
        var history = Details.of(new Need.History(SONARR, HASH), Reading.of(List.of(grab)));

        // snippet: reconcile
        var snapshot = Snapshot.builder()
                .now(now)
                .putListings(QBIT, Reading.of(new Listing(List.of(torrent), Transfer.IDLE)))
                .putQueues(SONARR, Reading.of(List.of(row)))
                .details(history)
                .build();
        Plan plan = Reconciler.reconcile(policy, ledger, snapshot);
        // end snippet
        return plan;
    }
}
