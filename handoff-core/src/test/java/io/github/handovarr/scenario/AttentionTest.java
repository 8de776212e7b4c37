package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** Whatever is stuck, and is no job's to remove, is told to the user. */
class AttentionTest extends Scenario {
    private void aDayPasses() {
        cycle();
        cycleJustShortOf(Duration.ofDays(1));
        assertThat(attention()).isEmpty();
        cycleAfter(Duration.ofSeconds(1));
    }

    @Test
    @DisplayName(
            "Cleanuparr 616: the client's error is listed after three cycles, announced once, and leaves when it ends")
    void anErrorOfTheClient() {
        enableAllRemoveJobs();
        Download show = world.grab("Show").state(TorrentState.ERROR);
        cycle();
        Instant since = world.clock().instant();
        cycle();
        assertThat(attention()).isEmpty();
        cycle();
        assertThat(report.attention()).singleElement().satisfies(entry -> {
            assertThat(entry.hash()).isEqualTo(show.hash());
            assertThat(entry.title()).isEqualTo("Show");
            assertThat(entry.since()).isEqualTo(since);
            assertThat(entry.advice()).contains("full disk");
        });

        world.restart();
        cycle();
        assertThat(report.attention()).isEmpty();
        assertThat(attention()).containsExactly(Reason.CLIENT_ERROR);

        show.resume();
        cycle();
        assertThat(attention()).isEmpty();
        assertUntouched(show);
    }

    @Test
    @DisplayName("Cleanuparr 127: an import that never ends")
    void endlessImporting() {
        Download show = stalled("Show");
        cycles(3);
        show.complete().queuedAs(row -> row.withImportState(QueueRow.Import.RUNNING));
        aDayPasses();

        assertThat(attention()).containsExactly(Reason.STILL_IMPORTING);
    }

    @Test
    void whatNoJobLooksAtIsListedWithoutAnyRequestForIt() {
        stalled("Stalled");
        world.grab("Magnet").magnet();
        world.grab("Missing").state(TorrentState.MISSING_FILES);
        world.grab("Worse").failImport(NOT_AN_UPGRADE);
        sonarr.grab(world.addUsenetClient("sab"), "Failed", sonarr.newItems(1)).state(TorrentState.ERROR);
        world.grab("Healthy");
        world.grab("Paused").state(TorrentState.OTHER);
        aDayPasses();

        assertThat(world.ledger().attention())
                .extracting(Attention::cause)
                .containsExactlyInAnyOrder(
                        "stalled", "no metadata", "files are missing", NOT_AN_UPGRADE, "the download failed");
        assertThat(attention()).containsOnly(Reason.NO_JOB);
        assertThat(wire.calls()).extracting(Call::op).containsOnly(Op.LOAD, Op.LISTING, Op.QUEUE, Op.SAVE);
    }

    @Test
    void aLongHoldAVetoAndAProtectedStall() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(stalled("Waiting"));
        handOff(stalled("Vetoed")).untag(TAG);
        stalled("Cross-seeded").crossSeed();
        stalled("Protected").tag("Keep");
        aDayPasses();

        assertThat(attention()).containsExactlyInAnyOrder(Reason.TAG_TAKEN_OFF, Reason.CROSS_SEED, Reason.PROTECTED);
    }

    @Test
    void aWriteThatKeepsFailing() {
        tagAtOnce(Job.REMOVE_STALLED);
        wire.failAlways(Op.ADD_TAGS, Fault.NO_EFFECT);
        stalled("Show");
        cycles(150);

        assertThat(attention()).containsExactly(Reason.WRITE_FAILED);
    }

    @Test
    void anIgnoredClientIsNotHandovarrsBusiness() {
        general(policy -> policy.addIgnoredDownloadClients("qbit"));
        world.grab("Show").state(TorrentState.ERROR);
        cycles(4);

        assertThat(attention()).isEmpty();
    }

    @Test
    void anEntryOutlastsAnOutageAndARetryButNotTheImport() {
        Download show = world.grab("Show").failImport("Not enough free space");
        cycles(3);
        List<Attention> listed = world.ledger().attention();
        sonarr.up(false);
        cycle();
        sonarr.up(true);
        qbit.up(false);
        cycleOnStaleQueues(Duration.ofMinutes(10));
        qbit.up(true);
        show.queuedAs(row -> row.withImportState(QueueRow.Import.RUNNING));
        cycle();
        assertThat(world.ledger().attention()).hasSize(1).isEqualTo(listed);

        show.importAll();
        cycle();
        assertThat(attention()).isEmpty();
    }

    @Test
    void aVetoedDownloadIsListedOnlyWhileItsJobStillMatches() {
        tagAtOnce(Job.REMOVE_STALLED);
        tagAtOnce(Job.REMOVE_BAD_FILES);
        handOff(world.grab("Fake").files("Fake.mkv.lnk")).untag(TAG);
        handOff(stalled("Recovered")).untag(TAG);
        cycle();
        world.downloads().get(1).resume();
        cycleAfter(Duration.ofDays(1));

        assertThat(world.ledger().attention()).extracting(Attention::title).containsExactly("Fake");
        assertThat(attention()).containsExactly(Reason.TAG_TAKEN_OFF);
    }

    @Test
    void aWarningOfAClientThatHandovarrCannotAsk() {
        sonarr.grab(world.addUsenetClient("sab"), "Nzb", sonarr.newItems(1))
                .queuedAs(row -> row.withStatus(QueueRow.Status.WARNING).withErrorMessage("Disk full"));
        world.grab("Downloading").queuedAs(row -> row.withStatus(QueueRow.Status.WARNING));
        cycles(3);

        assertThat(attention()).containsExactly(Reason.CLIENT_ERROR);
        assertThat(world.ledger().attention()).extracting(Attention::cause).containsExactly("Disk full");
    }

    @Test
    void aHandoffThatIsHeldForADay() {
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(stalled("Show"));
        qbit.up(false);
        aDayPasses();

        assertThat(attention()).containsExactly(Reason.CLIENT_UNAVAILABLE);
    }

    @Test
    void aStruckDownloadWhoseArrIsDownForADay() {
        enable(Job.REMOVE_STALLED);
        stalled("Show");
        cycles(2);
        sonarr.up(false);
        cycle();
        assertThat(attention()).isEmpty();

        cycleAfter(Duration.ofDays(1));
        assertThat(attention()).containsExactly(Reason.ARR_UNAVAILABLE);
    }

    @Test
    void aFaultOfTheSystemNeedsThreeCyclesOfItsOwn() {
        Download show = stalled("Show");
        cycles(3);
        show.state(TorrentState.ERROR);
        cycles(2);
        assertThat(attention()).isEmpty();

        cycle();
        assertThat(attention()).containsExactly(Reason.CLIENT_ERROR);
    }

    @Test
    void aFaultOfTheSystemOutranksTheProtectedTagButNotAJobThatIsAboutToAct() {
        enable(Job.REMOVE_UNMONITORED, job -> job.maxStrikes(9));
        Download kept = world.grab("Kept").state(TorrentState.ERROR).tag("Keep");
        Download struck = world.grab("Struck").state(TorrentState.ERROR);
        unmonitor(kept.claim());
        unmonitor(struck.claim());
        cycles(3);

        assertThat(world.ledger().attention()).extracting(Attention::title).containsExactly("Kept");
        assertThat(attention()).containsExactly(Reason.CLIENT_ERROR);
    }

    @Test
    void eachServiceIsDownSinceItsOwnFirstSilence() {
        sonarr.up(false);
        cycle();
        Instant first = world.clock().instant();
        qbit.up(false);
        cycle();
        Instant second = world.clock().instant();
        cycle();

        assertThat(world.ledger().downSince())
                .containsExactlyInAnyOrder(
                        new Ledger.Down(sonarr.service(), first), new Ledger.Down(qbit.service(), second));
    }
}
