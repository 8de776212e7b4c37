package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.REMOVE_DONE_SEEDING;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import io.github.handovarr.world.Download;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The order in which a service lists things changes nothing. */
class OrderTest extends Scenario {
    @Test
    void reversedListingsAndQueuesGiveTheSamePlan() {
        removeAtOnce(REMOVE_STALLED);
        enable(REMOVE_METADATA_MISSING);
        enable(REMOVE_DONE_SEEDING);
        qbit.version(4);
        world.grab("Pack", 3).stall().listedAs(torrent -> torrent.withPrivacy(Privacy.PUBLIC));
        world.grab("Magnet").magnet();
        Download shared = stalled("Shared").listedAs(torrent -> torrent.withPrivacy(Privacy.PUBLIC));
        for (String name : List.of("A", "B")) {
            shared.crossSeed().listedAs(torrent -> torrent.withName(name));
            qbit.add("Seeding." + name).finishSeeding().complete().tag("Obsolete");
            qbit.add("Rootless." + name).complete().listedAs(torrent -> torrent.withContentPath(torrent.savePath()));
        }
        world.refresh();

        assertThat(plan(true, false)).isEqualTo(plan(false, false));
        assertThat(plan(true, true)).isEqualTo(plan(false, true));
        assertThat(plan(true, true).steps()).hasSize(1);
    }

    private Plan plan(boolean reversed, boolean withDetails) {
        List<Torrent> torrents = new ArrayList<>(qbit.listing().torrents());
        List<QueueRow> rows = sonarr.rows(false);
        if (reversed) {
            Collections.reverse(torrents);
            Collections.reverse(rows);
        }
        Details details = Details.NONE;
        for (Download download : withDetails ? qbit.downloads() : List.<Download>of()) {
            details = details.plus(List.of(
                    Details.of(
                            new Need.History(sonarr.service(), download.queueId()),
                            Reading.of(sonarr.history(download.queueId()))),
                    Details.of(new Need.IsPrivate(qbit.service(), download.hash()), Reading.of(download.isPrivate())),
                    Details.of(new Need.FileList(qbit.service(), download.hash()), Reading.of(download.files())),
                    Details.of(
                            new Need.TopLevel(qbit.service(), download.hash()), Reading.of(List.of(download.name())))));
        }
        Snapshot snapshot = Snapshot.builder()
                .now(world.clock().instant())
                .putListings(
                        qbit.service(),
                        Reading.of(new Listing(torrents, qbit.listing().transfer())))
                .putQueues(sonarr.service(), Reading.of(rows))
                .details(details)
                .build();
        return Reconciler.reconcile(world.policy(), Ledger.empty(), snapshot);
    }
}
