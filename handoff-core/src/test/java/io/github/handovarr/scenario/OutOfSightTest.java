package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static io.github.handovarr.policy.TrackerHandling.REMOVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A handed-off torrent whose client is taken out of a configuration that removes what it cannot see. */
class OutOfSightTest extends Scenario {
    @BeforeEach
    void removeEverything() {
        handlings(REMOVE, REMOVE);
    }

    @Test
    void aSecondArrDoesNotRemoveIt() {
        tagAtOnce(REMOVE_STALLED);
        removeAtOnce(REMOVE_UNMONITORED);
        Download show = handOff(stalled("Show"));
        qbit.configured(false);
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        radarr.grab(show.state(TorrentState.OTHER), radarr.newItems(1));
        unmonitor(show.claims().get(1));
        world.restart();
        cycle();

        assertHeldTwice(show);
    }

    @Test
    void aNewIdDoesNotMakeItANewDownload() {
        tagAtOnce(REMOVE_METADATA_MISSING);
        removeAtOnce(REMOVE_STALLED);
        Download hybrid = handOff(world.grab("Hybrid").magnet().hybrid());
        qbit.configured(false);
        world.restart();
        // Its grab is under the old id, so it takes a second one to get this far.
        sonarr.grabUnderQueueId(hybrid.stall());
        cycle();

        assertHeldTwice(hybrid);
    }

    private void assertHeldTwice(Download download) {
        assertThat(download.exists()).isTrue();
        assertThat(decisions(download))
                .extracting(Decision::reason)
                .containsExactly(Reason.SERVICE_NOT_CONFIGURED, Reason.SERVICE_NOT_CONFIGURED);
    }
}
