package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Request.Kind.KEEP;
import static io.github.handovarr.ledger.Request.Kind.REPLACE;
import static io.github.handovarr.ledger.Request.Kind.UNKEEP;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How a keep ends, and requests that come too late. */
class KeepEndsTest extends Scenario {
    private final Download show = world.grab("Show");

    @BeforeEach
    void fillTheQueue() {
        world.refresh();
    }

    private Request ask(Request.Kind kind, Download download) {
        Request request = world.ask(kind, download);
        world.look();
        return request;
    }

    private Request now(Request asked) {
        return world.ledger().requests().stream()
                .filter(saved -> saved.id().equals(asked.id()))
                .findFirst()
                .orElseThrow();
    }

    private void assertEnded(Request asked, Reason reason) {
        assertThat(now(asked).reason()).isEqualTo(reason);
        assertThat(now(asked).ended()).isPresent();
    }

    private Download usenet() {
        Download nzb = sonarr.grab(world.addUsenetClient("sab"), "Nzb", sonarr.newItems(1));
        world.refresh();
        return nzb;
    }

    @Test
    void unkeepTakesTheTagOffAndTheStrikesBeginAnew() {
        enable(Job.REMOVE_STALLED);
        Request keep = ask(KEEP, show.stall().tag("mine"));
        cycles(5);
        Request unkeep = ask(UNKEEP, show);

        assertThat(show.tags()).containsExactly("mine");
        assertEnded(unkeep, Reason.UNKEPT);
        assertEnded(keep, Reason.KEEP_TAKEN_BACK);
        cycle();
        assertThat(strikes(show, Job.REMOVE_STALLED)).isOne();
    }

    @Test
    void aKeepSaysWhatItDoesNotCover() {
        assertThat(now(ask(KEEP, show)).text()).contains("rule that ignores the tag Keep can still delete it");
    }

    @Test
    void unkeepReleasesUsenet() {
        removeAtOnce(Job.REMOVE_FAILED_IMPORTS);
        Download nzb = usenet();
        Request keep = ask(KEEP, nzb);
        nzb.failImport(NOT_AN_UPGRADE);
        cycles(2);
        assertUntouched(nzb);

        assertEnded(ask(UNKEEP, nzb), Reason.UNKEPT);
        assertEnded(keep, Reason.KEEP_TAKEN_BACK);
        cycles(2);
        assertThat(nzb.exists()).isFalse();
    }

    @Test
    void unkeepReleasesATorrentInAClientWithoutTags() {
        qbit.without(Ability.TAG);
        removeAtOnce(Job.REMOVE_STALLED);
        ask(KEEP, show.stall());
        cycles(2);
        assertUntouched(show);

        assertEnded(ask(UNKEEP, show), Reason.UNKEPT);
        cycles(2);
        assertThat(show.exists()).isFalse();
    }

    @Test
    void unkeepOfWhatIsNotKeptSendsNothing() {
        assertEnded(ask(UNKEEP, show), Reason.NOT_KEPT);
        assertThat(writes()).isEmpty();
    }

    @Test
    void unkeepLeavesATagThatOnlyContainsTheProtectedOne() {
        Request unkeep = ask(UNKEEP, show.tag("keep").tag("keep-forever"));

        assertThat(show.tags()).containsExactly("keep-forever");
        assertEnded(unkeep, Reason.PROTECTED);
        assertThat(now(unkeep).detail()).contains("keep-forever");
    }

    @Test
    void ofSeveralThatWaitTheLastCounts() {
        Download other = world.grab("Other");
        qbit.up(false);
        List.of(KEEP, UNKEEP).forEach(kind -> ask(kind, show));
        List.of(KEEP, UNKEEP, KEEP).forEach(kind -> ask(kind, other));
        qbit.up(true);
        cycles(2);

        assertThat(show.tags()).isEmpty();
        assertThat(other.tags()).containsExactly("Keep");
        assertThat(world.ledger().requests())
                .allMatch(request -> request.ended().isPresent());
    }

    @Test
    void anUnkeepThatFailsSaysWhyAndIsTriedAgain() {
        ask(KEEP, show);
        wire.failAlways(Op.REMOVE_TAGS, Fault.REJECTED);
        Request unkeep = ask(UNKEEP, show);
        assertThat(now(unkeep).reason()).isEqualTo(Reason.WRITE_FAILED);
        assertThat(now(unkeep).attempts().orElseThrow().refused()).isOne();

        wire.heal();
        cycle();
        assertThat(show.tags()).isEmpty();
        assertEnded(unkeep, Reason.UNKEPT);
    }

    @Test
    void aTagThatIsTakenOffInTheClientEndsTheKeepHoweverOldItIs() {
        Request keep = ask(KEEP, show);
        cycleAfter(Duration.ofDays(100));
        show.untag("Keep");
        cycle();

        assertEnded(keep, Reason.KEEP_TAG_TAKEN_OFF);
        assertThat(world.reasons(show)).containsOnlyOnce(Reason.KEEP_TAG_TAKEN_OFF);
    }

    @Test
    void aKeptTorrentThatVanishesIsRecordedButNotDuringAnOutage() {
        Request keep = ask(KEEP, show);
        qbit.up(false);
        cycleAfter(Duration.ofDays(1));
        cycleAfter(Duration.ofDays(1));
        qbit.up(true);
        show.delete();
        cycle();
        assertThat(now(keep).stillKeeps()).isTrue();
        cycleAfter(Duration.ofHours(2));

        assertEnded(keep, Reason.KEPT_BUT_GONE);
        assertThat(world.reasons(show)).containsOnlyOnce(Reason.KEPT_BUT_GONE);
    }

    @Test
    void afterAReplaceASecondIsAlreadyDoneAndAKeepTooLate() {
        for (Download download : List.of(show, usenet())) {
            assertEnded(ask(REPLACE, download), Reason.REQUESTED);
            assertThat(download.exists()).isFalse();
            for (int round = 0; round < 2; round++) {
                assertEnded(ask(REPLACE, download), Reason.ALREADY_REPLACED);
                assertEnded(ask(KEEP, download), Reason.NO_LONGER_THERE);
                cycles(3);
            }
        }
        assertThat(sonarr.blocklisted()).containsExactly("Show", "Nzb");
    }

    @Test
    void aSecondReplaceOfATorrentThatSeedsOnIsAlreadyDone() {
        ask(REPLACE, show.makePrivate());
        cycle();
        assertEnded(ask(REPLACE, show), Reason.ALREADY_REPLACED);
        assertReplacedOnce(show);
    }

    @Test
    void whatSomeoneJustDeletedIsTooLateForBoth() {
        qbit.add("Seed").complete();
        show.delete();
        assertEnded(ask(REPLACE, show), Reason.NO_LONGER_THERE);
        assertEnded(ask(KEEP, show), Reason.NO_LONGER_THERE);
    }

    @Test
    void aKeepThatCameTooLateHoldsIfItsTorrentComesBack() {
        qbit.add("Seed").complete();
        tagAtOnce(Job.REMOVE_STALLED);
        handOff(show.stall()).delete();
        Request keep = ask(KEEP, show);
        assertEnded(keep, Reason.NO_LONGER_THERE);
        show.comeBack();
        cycle();

        assertThat(show.tags()).containsExactly("Keep");
        assertThat(now(keep).stillKeeps()).isTrue();
    }
}
