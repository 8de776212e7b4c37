package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a person added or picked is theirs to remove. */
class ByHandTest extends Scenario {
    @BeforeEach
    void judgeEverything() {
        enableAllRemoveJobs();
    }

    @Test
    void aTorrentThatNoArrGrabbedIsLeftAloneAndItsHistoryIsReadOnce() {
        showAFastLine();
        List<Download> all = List.of(
                addedByHand("Stalled").stall(),
                addedByHand("Magnet").magnet(),
                addedByHand("Fake").files("x.exe"),
                addedByHand("Mixed").files("x.exe", "x.mkv"),
                addedByHand("Slow").downloadAt(1_000),
                addedByHand("Missing").state(TorrentState.MISSING_FILES),
                addedByHand("Worse").failImport(NOT_AN_UPGRADE),
                addedByHand("Unmonitored"));
        unmonitor(all.get(7).claim());
        cycles(8);

        all.forEach(this::assertUntouched);
        assertDecided(all.get(0), Reason.ADDED_BY_HAND);
        assertThat(wire.calls(Op.HISTORY)).hasSameSizeAs(all);
        cycleAfter(Duration.ofDays(1));
        assertThat(attention()).hasSize(4).containsOnly(Reason.ADDED_BY_HAND);
    }

    @Test
    void aFailedUsenetDownloadStillGoes() {
        Download show = world.addUsenetClient("sab").add("Show").state(TorrentState.ERROR);
        sonarr.claim(show, sonarr.newItems(1));
        cycle();

        assertThat(show.exists()).isFalse();
    }

    @Test
    void aHybridIsGrabbedUnderItsOtherHash() {
        Download show = stalled("Show").hybrid();
        cycles(6);

        assertReplacedOnce(show);
    }

    @Test
    void anotherArrsGrabCountsButNotWhileThatArrIsDown() {
        Download show = addedByHand("Show").stall();
        FakeArr radarr = shareWithRadarr(show);
        radarr.up(false);
        cycles(6);
        assertDecided(show, Reason.UNREAD);

        radarr.up(true);
        cycles(4);
        assertThat(show.exists()).isFalse();
    }

    @Test
    void whatIsUnmonitoredStaysIfAPersonPickedItOrItHasFinished() {
        Download finished = world.grab("Finished").complete();
        Download other = world.grab("Other");
        sonarr.interactive(true);
        Download picked = world.grab("Picked");
        Stream.of(finished, other, picked).forEach(download -> unmonitor(download.claim()));
        cycles(2);
        assertUntouched(other);
        cycles(4);

        assertThat(qbit.downloads()).containsExactly(finished, picked);
        assertDecided(picked, Reason.PICKED_BY_HAND);
    }
}
