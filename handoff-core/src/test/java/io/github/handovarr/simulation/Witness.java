package io.github.handovarr.simulation;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.Server;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Remembers what the services showed to Handovarr. It can be blamed for what it was shown, once it had the chance to
 * save that, and for what is true at the moment of a write to a torrent. It cannot be blamed for what came and went
 * unseen.
 */
final class Witness {
    private static final long VANISHING_GUARD_SECONDS = Duration.ofHours(24).toSeconds();

    private final World world;
    private final Map<Download, Facts> facts = new HashMap<>();
    private final Map<Long, Case> cases = new TreeMap<>();
    private final Set<Server> answered = new HashSet<>();
    private final Map<FakeArr, List<QueueRow>> queues = new HashMap<>();
    private final List<Shown> unsaved = new ArrayList<>();

    /** What is known of one download. */
    static final class Facts {

        TorrentId shownId;
        boolean listed;
        boolean shownProtected;
        boolean everProtected;
        boolean everCrossSeeded;
        /** It was shown with a handoff tag while it had a cross-seed. The tag must come off, but the wish stands. */
        boolean wished;

        boolean removalSaved;
        boolean removedByHandovarr;
        int listingsWithout;
        long firstWithout;
        long lastWithout;
        long guardedUntil;
    }

    private record Sight(Download download, TorrentId id, boolean isProtected) {}

    private record Shown(FakeClient client, List<Sight> sights, long travel) {}

    Witness(World world) {
        this.world = world;
    }

    Facts of(Download download) {
        return facts.computeIfAbsent(download, key -> new Facts());
    }

    /** Returns the handoffs of the saved ledger by id, oldest first. */
    Map<Long, Case> cases() {
        return cases;
    }

    /** Returns whether a server gave its listing or queue in the cycle or look under way. */
    boolean answered(Server server) {
        return answered.contains(server);
    }

    /** Returns the rows under which an *arr has just shown a download's hash, by either of its ids. */
    List<QueueRow> rows(FakeArr arr, Download download) {
        return queues.getOrDefault(arr, List.of()).stream()
                .filter(row -> Rules.names(row.downloadId().orElseThrow(), download))
                .toList();
    }

    /** Returns whether two listings, far enough apart, have lacked a torrent, with no cause to doubt them. */
    boolean showedGone(Download download) {
        Facts known = of(download);
        return known.listingsWithout >= 2
                && known.lastWithout - known.firstWithout
                        >= world.policy().confirmRemovalAfter().toSeconds()
                && !(download.exists() && world.clock().travelledSeconds() < known.guardedUntil);
    }

    void beginRun() {
        answered.clear();
        queues.clear();
        unsaved.clear();
    }

    void heard(Call call) {
        if (call.op() == Op.QUEUE || call.op() == Op.LISTING) {
            answered.add(call.server());
        }
        if (call.op() == Op.QUEUE && call.server() instanceof FakeArr arr) {
            queues.put(arr, arr.rows(true));
        }
        if (call.op() == Op.LISTING && call.server() instanceof FakeClient client) {
            List<Sight> sights = new ArrayList<>();
            for (Download download : client.downloads()) {
                boolean isProtected = Rules.isProtected(download);
                sights.add(new Sight(download, download.id(), isProtected));
                of(download).everProtected |= isProtected;
                boolean crossSeeded = Rules.isCrossSeeded(download);
                of(download).everCrossSeeded |= Rules.lendsItsFiles(download);
                of(download).wished |= crossSeeded && !Collections.disjoint(download.tags(), Policies.TAGS);
            }
            unsaved.add(new Shown(client, sights, world.clock().travelledSeconds()));
        }
    }

    /** Handovarr has had its chance to save what it was shown. */
    void remember() {
        unsaved.forEach(this::remember);
        unsaved.clear();
    }

    private void remember(Shown shown) {
        Set<Download> present = new HashSet<>();
        boolean anyStayed = false;
        for (Sight sight : shown.sights()) {
            Facts known = of(sight.download());
            anyStayed |= known.listed;
            known.listed = true;
            known.removedByHandovarr = false;
            known.shownId = sight.id();
            known.shownProtected = sight.isProtected();
            known.listingsWithout = 0;
            known.guardedUntil = 0;
            present.add(sight.download());
        }
        List<Facts> vanished = new ArrayList<>();
        boolean bystanderVanished = false;
        for (Download download : world.downloads()) {
            if (download.client().equals(shown.client()) && !present.contains(download)) {
                Facts known = of(download);
                if (known.listed) {
                    vanished.add(known);
                    bystanderVanished |= Cast.isLibrary(download);
                }
                known.listed = false;
                known.firstWithout = known.listingsWithout++ == 0 ? shown.travel() : known.firstWithout;
                known.lastWithout = shown.travel();
            }
        }
        if (bystanderVanished && !anyStayed) {
            vanished.forEach(known -> known.guardedUntil = shown.travel() + VANISHING_GUARD_SECONDS);
        }
    }
}
