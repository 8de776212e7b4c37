package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.MASS_VANISHING;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.world.Download;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client that has lost its torrents looks like a cleaner at work, except that the others are missing too. */
class VanishingGuardTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    @ParameterizedTest(name = "{1} of {0} vanish: {2}")
    @CsvSource({
        "0, 0, BLOCKLISTED",
        "1, 1, MASS_VANISHING",
        "2, 2, MASS_VANISHING",
        "3, 2, BLOCKLISTED",
        "5, 3, MASS_VANISHING",
        "6, 3, BLOCKLISTED"
    })
    void itHoldsWhenAllOrMostOfTheOthersVanish(int others, int vanishing, Reason reason) {
        List<Download> bystanders = bystanders(others);
        Download show = handOff(stalled("Show"));
        bystanders.subList(0, vanishing).forEach(Download::delete);
        clean(show);

        assertDecided(show, reason);
    }

    @Test
    void aLostResumeStoreCostsNothing() {
        bystanders(3);
        Download show = handOff(stalled("Show"));
        qbit.up(false);
        cycle();
        qbit.up(true);
        qbit.loseResumeStore();
        cycles(2);
        world.restart();
        cycles(2);
        assertDecided(show, MASS_VANISHING, "qbit");
        assertThat(events(show)).containsOnlyOnce(MASS_VANISHING);

        qbit.restoreResumeStore();
        cycle();
        assertWaiting(show, AWAITING_CLEANER);
        assertNothingBlocklisted();
    }

    @Test
    void itEndsWhenTheOthersReturn() {
        bystanders(3);
        Download show = handOff(stalled("Show"));
        qbit.loseResumeStore();
        clean(show);
        qbit.restoreResumeStore();
        cycle();

        assertReplacedOnce(show);
    }

    @Test
    void itDoesNotEndWhenOnlySomeReturn() {
        Download deleted = bystanders(2).get(0);
        Download show = handOff(stalled("Show"));
        deleted.delete();
        qbit.loseResumeStore();
        cycle();
        deleted.comeBack();
        cycles(2);

        assertWaiting(show, MASS_VANISHING);
    }

    @Test
    void itEndsAfterTwentyFourHours() {
        bystanders(3);
        Download show = handOff(stalled("Show"));
        qbit.loseResumeStore();
        cycle();
        cycleJustShortOf(ofHours(24));
        assertWaiting(show, MASS_VANISHING);

        cycleAfter(ofSeconds(1));
        assertReplacedOnce(show);
        assertThat(world.ledger().services().get(qbit.service())).isEqualTo(ServiceBaseline.NONE);
    }

    @Test
    void aSecondVanishingDoesNotProlongTheHold() {
        bystanders(3);
        Download show = handOff(stalled("Show"));
        qbit.loseResumeStore();
        cycle();
        bystanders(1);
        cycle();
        qbit.loseResumeStore();
        cycle();
        cyclesFor(ofHours(24).minusMinutes(20));

        assertReplacedOnce(show);
    }

    @Test
    void aTorrentThatOutlastedTheOthersDidNotGoWithThem() {
        List<Download> bystanders = bystanders(3);
        Download show = handOff(stalled("Show"));
        bystanders.forEach(Download::delete);
        cycle();
        clean(show);

        assertReplacedOnce(show);
    }

    @Test
    void aClientThatHeldOnlyBadTorrentsCanEmptyItself() {
        tagAtOnce(REMOVE_STALLED, job -> job.maxStrikes(1));
        List.of("A", "B", "C", "D").forEach(this::stalled);
        cycles(2);
        world.clean(TAG);
        cycles(2);

        assertThat(sonarr.blocklisted()).containsExactly("A", "B", "C", "D");
    }

    @Test
    void aTorrentWhoseTagWasTakenOffIsABystanderAgain() {
        Download spared = stalled("Spared");
        Download show = handOff(stalled("Show"));
        spared.untag(TAG);
        cycle();
        qbit.loseResumeStore();
        cycles(2);

        assertWaiting(show, MASS_VANISHING);
    }

    @Test
    void aHybridThatChangesItsIdHasNotVanished() {
        Download hybrid = qbit.add("Hybrid").magnet().hybrid();
        Download show = handOff(stalled("Show"));
        hybrid.resume();
        clean(show);

        assertReplacedOnce(show);
    }
}
