package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Op;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that another torrent or another *arr depends on, in ways that no one listing shows. */
class SharedFilesTest extends Scenario {
    private static final String EPISODE = "Show.S01E01.1080p-GRP";

    @BeforeEach
    void actAtOnce() {
        removeAtOnce(Job.REMOVE_FAILED_IMPORTS);
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    void aClientThatIsDownStillHoldsWhatItSharesAndNothingElse(ActionMode mode) {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.actionMode(mode));
        FakeClient second = world.addClient("second");
        Download shared = world.grab(EPISODE).complete();
        Download other = world.grab("Film.2026").complete();
        shared.crossSeedIn(second);
        cycles(2);

        second.up(false);
        world.restart();
        Stream.of(shared, other).forEach(download -> download.failImport(NOT_AN_UPGRADE));
        cycles(3);

        assertDecided(shared, Reason.CLIENT_UNAVAILABLE, "second");
        assertThat(world.handoff(shared)).isEmpty();
        assertThat(world.handoff(other)).isPresent();
    }

    @Test
    void aCrossSeederThatIsDownHoldsWhatFinishesMeanwhile() {
        FakeClient second = world.addClient("second");
        qbit.add("Old").complete().crossSeedIn(second);
        cycle();
        second.up(false);
        cycle();

        Download show = world.grab(EPISODE).failImport(NOT_AN_UPGRADE);
        cycle();
        assertUntouched(show);
        second.up(true);
        cycle();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aClientThatHasNeverAnsweredHoldsWhatHasData() {
        world.addClient("second").up(false);
        Download show = world.grab(EPISODE).failImport(NOT_AN_UPGRADE);
        cycles(2);

        assertUntouched(show);
    }

    @Test
    void aTrackerThatOnlyTheSilentClientShowsToBePrivateIsNotTakenForPublic() {
        FakeClient second = world.addClient("second");
        second.add("Flagged").makePrivate().complete();
        Download show = world.grab(EPISODE).unflagged().complete();
        cycles(2);

        second.up(false);
        show.failImport(NOT_AN_UPGRADE);
        cycles(2);
        assertUntouched(show);
    }

    @Test
    void aCrossSeedThatLacksOneSmallFileHolds() {
        Download show = world.grab(EPISODE).failImport(NOT_AN_UPGRADE);
        Download partial = show.crossSeed().stall();
        cycles(2);

        assertDecided(show, Reason.CROSS_SEED, partial.name());
        assertUntouched(show);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Show.S01.1080p-GRP",
                "Show 2019 Season 1 Complete",
                "[GRP] Show S01-S03",
                "show.s01e01.1080p-grp.mkv"
            })
    void aPackOfLinksToItsFileHolds(String pack) {
        Download show = world.grab(EPISODE).failImport(NOT_AN_UPGRADE);
        show.linkedFrom(qbit, pack);
        cycles(2);

        assertDecided(show, Reason.CROSS_SEED, pack);
        assertUntouched(show);
    }

    @Test
    void onlyAFewFileListsAreReadAndOtherFilesHoldNothing() {
        IntStream.range(0, 30).forEach(i -> qbit.add("Show.S01.Rip" + i).complete());
        IntStream.range(2, 30)
                .forEach(i -> qbit.add("Show.S01E%02d.1080p-GRP".formatted(i)).complete());
        Download show = world.grab(EPISODE).failImport(NOT_AN_UPGRADE);
        cycle();

        assertThat(show.exists()).isFalse();
        assertThat(wire.calls(Op.FILES)).hasSize(11);
    }

    @Test
    @DisplayName("Decluttarr 321: one Radarr grabs and imports between two cycles, and the other rejects it")
    void onlyTheArrThatGrabbedItMayBlameIt() {
        Download film = addedByHand("Film");
        shareWithRadarr(film);
        film.claims().get(1).importAll();
        film.failImport(NOT_AN_UPGRADE);
        cycles(150);

        assertUntouched(film);
        assertThat(attention()).containsExactly(Reason.GRABBED_BY_ANOTHER);
    }

    @Test
    void theOtherMayStillAgreeWithIt() {
        removeAtOnce(Job.REMOVE_STALLED);
        Download film = addedByHand("Film").stall();
        FakeArr radarr = shareWithRadarr(film);
        cycles(4);

        assertThat(film.exists()).isFalse();
        assertThat(radarr.blocklisted()).containsExactly("Film");
    }
}
