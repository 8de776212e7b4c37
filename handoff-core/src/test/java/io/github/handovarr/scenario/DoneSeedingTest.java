package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.AWAITS_IMPORT;
import static io.github.handovarr.ledger.Reason.IGNORED_CLIENT;
import static io.github.handovarr.ledger.Reason.LIMIT_NOT_REACHED;
import static io.github.handovarr.ledger.Reason.NOTHING_TO_FOLLOW_UP;
import static io.github.handovarr.ledger.Reason.PROTECTED;
import static io.github.handovarr.ledger.Reason.RECOVERED;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_HANDOVARR;
import static io.github.handovarr.ledger.Reason.STILL_SEEDING;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_DONE_SEEDING;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code remove_done_seeding}. */
class DoneSeedingTest extends Scenario {
    @BeforeEach
    void removeWhatIsDoneSeeding() {
        enable(REMOVE_DONE_SEEDING);
    }

    private Download done(String name) {
        return qbit.add(name).finishSeeding().tag("Obsolete");
    }

    @Test
    @DisplayName("Decluttarr 330: what still seeds, or stopped short of its limit, is kept, and plan says why")
    void bothAreKept() {
        Download seeding = done("Seeding").complete();
        Download early = done("Early")
                .listedAs(torrent ->
                        torrent.withRatio(0).withSeedingSeconds(3_600).withSeedingLimitSeconds(1_440 * 60));
        cycle();
        report = world.engine().plan();

        assertDecided(seeding, STILL_SEEDING);
        assertDecided(early, LIMIT_NOT_REACHED);
        assertThat(writes()).isEmpty();
    }

    @ParameterizedTest(name = "ratio {0} of {1}, {2} s of {3}: removed {4}")
    @CsvSource({
        "2, 2, 0, -1, true",
        "1.99, 2, 0, -1, false",
        "0, -1, 60, 60, true",
        "0, -1, 59, 60, false",
        "0, 0, 0, -1, true",
        "0, -1, 0, 0, true",
        "9, -1, 99, -1, false"
    })
    void eitherLimitIsEnough(double ratio, double ratioLimit, long seconds, long limit, boolean removed) {
        Download show = done("Show")
                .listedAs(torrent -> torrent.withRatio(ratio)
                        .withRatioLimit(ratioLimit)
                        .withSeedingSeconds(seconds)
                        .withSeedingLimitSeconds(limit));
        cycle();

        assertThat(show.exists()).isEqualTo(!removed);
    }

    @Test
    void itNeedsATargetTagOrCategory() {
        enable(REMOVE_DONE_SEEDING, job -> job.targetTags(List.of("bin")).addTargetCategories("tv"));
        done("Untargeted");
        done("Tagged").tag("bin");
        done("Filed").category("tv");
        qbit.add("Young").complete().tag("bin");
        cycle();

        assertThat(qbit.downloads()).extracting(Download::name).containsExactly("Untargeted", "Young");
        assertThat(report.decisions()).extracting(Decision::title).containsOnly("Tagged", "Filed");
    }

    @ParameterizedTest(name = "{0}: removed {1}")
    @CsvSource({"REMOVE, true", "OBSOLETE_TAG, true", "SKIP, false"})
    void onlyAHandlingOfSkipStopsIt(TrackerHandling handling, boolean removed) {
        handlings(handling, TrackerHandling.REMOVE);
        Download show = done("Show").makePrivate();
        cycle();

        assertThat(show.exists()).isEqualTo(!removed);
    }

    @Test
    void itNeverBlocklists() {
        enable(REMOVE_DONE_SEEDING, job -> job.blocklist(true).ensureSearch(true));
        Download show = Trouble.cause(REMOVE_DONE_SEEDING, world);
        cycles(2);

        assertDone(show, NOTHING_TO_FOLLOW_UP);
        assertThat(writes()).containsExactly(Op.DELETE);
    }

    @Test
    void aProtectedCategoryMeansHandsOff() {
        Download show = done("Show").category("keepers");
        cycle();

        assertDecided(show, PROTECTED);
        assertUntouched(show);
    }

    @Test
    void anIgnoredClientMeansHandsOff() {
        general(policy -> policy.addIgnoredDownloadClients("qbit"));
        Download show = done("Show");
        cycle();

        assertDecided(show, IGNORED_CLIENT);
        assertUntouched(show);
    }

    @Test
    void whatAwaitsImportIsKeptThoughARestartEmptiesTheQueue() {
        Download pack = world.grab("Pack", 2);
        pack.claim().importPart();
        pack.finishSeeding().tag("Obsolete");
        cycleOnStaleQueues(ofMinutes(10));
        assertDecided(pack, AWAITS_IMPORT);
        cycle();
        assertDecided(pack, AWAITS_IMPORT);
        assertUntouched(pack);

        pack.importAll().finishSeeding();
        cycle();
        assertThat(pack.exists()).isFalse();
    }

    @Test
    void whatWasQueuedWithoutAGrabAwaitsImportToo() {
        Download show = done("Show");
        sonarr.claim(show, sonarr.newItems(1));
        cycle();
        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));

        assertDecided(show, AWAITS_IMPORT);
        assertUntouched(show);
    }

    @Test
    void oneArrsImportDoesNotSpeakForAnother() {
        Download show = Trouble.cause(REMOVE_DONE_SEEDING, world);
        shareWithRadarr(show);
        cycle();

        assertDecided(show, AWAITS_IMPORT);
    }

    @Test
    void anUnreadHistoryHolds() {
        Download show = done("Show");
        wire.failAlways(Op.HISTORY, Fault.REJECTED);
        cycle();

        assertDecided(show, UNREAD, "history: HTTP 400");
        assertThat(strikes(show, REMOVE_DONE_SEEDING)).isZero();
    }

    @Test
    void aRetryChecksTheLimitAgain() {
        Download show = done("Show");
        wire.failNext(Op.DELETE, Fault.NO_EFFECT);
        cycle();
        show.untag("Obsolete");
        cycle();

        assertWithdrawn(show, RECOVERED);
        assertThat(show.exists()).isTrue();
    }

    @Test
    void itIsTheCleanerOfHandoffsWhoseTagItTargets() {
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = world.grab("Show").makePrivate().failImport(NOT_AN_UPGRADE);
        cycles(2);
        assertThat(show.tags()).containsExactly("Obsolete");

        show.finishSeeding();
        cycles(2);
        assertThat(show.exists()).isFalse();
        assertThat(sonarr.blocklisted()).containsExactly("Show");
        assertThat(world.ledger().handoffs().values())
                .extracting(known -> known.phase().removedBy())
                .containsExactly(Optional.of(REMOVED_BY_HANDOVARR), Optional.of(REMOVED_BY_HANDOVARR));
    }

    @Test
    void itLeavesOtherHandoffsToTheirCleaner() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = handOff(world.grab("Show").failImport(NOT_AN_UPGRADE));
        show.finishSeeding().tag("Obsolete");
        cycles(2);

        assertThat(show.exists()).isTrue();
        assertWaiting(show, AWAITING_CLEANER);
    }

    @Test
    void itLeavesAHandoffThatIsBeingWithdrawn() {
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = world.grab("Show").makePrivate().failImport(NOT_AN_UPGRADE);
        cycle();
        show.finishSeeding().queuedAs(row -> row.withImportState(QueueRow.Import.DONE));
        cycles(2);

        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void asACleanerItStillAsksTheOtherArrs() {
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        Download show = world.grab("Show").makePrivate().failImport(NOT_AN_UPGRADE);
        cycle();
        show.finishSeeding();
        radarr.up(false);
        cycle();
        assertThat(show.exists()).isTrue();

        radarr.up(true);
        cycle();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void anArrThatNeverHadItAwaitsNothing() {
        world.addArr(ServiceType.RADARR, "radarr");
        Download show = world.grab("Show");
        cycle();
        show.importAll().finishSeeding().tag("Obsolete");
        cycle();

        assertThat(show.exists()).isFalse();
    }

    @Test
    void itLeavesAHandoffThatIsDoneToItsCleanerToo() {
        tagAtOnce(REMOVE_FAILED_IMPORTS, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        Download show = handOff(world.grab("Show").failImport(NOT_AN_UPGRADE));
        show.finishSeeding().tag("Obsolete");
        cycles(2);

        assertThat(show.exists()).isTrue();
    }

    @ParameterizedTest(name = "inactive for {0} s of 600, {1}: removed {2}")
    @CsvSource({"600, GLOBAL, true", "599, GLOBAL, false", "600, STOP, true", "600, SUPER_SEED, false"})
    void theInactiveLimitCountsUnlessTheTorrentIsToSeedOn(long inactive, ShareLimits.AtLimit action, boolean removed) {
        Download show = done("Show")
                .listedAs(torrent -> torrent.withRatioLimit(-1)
                        .withInactiveLimitSeconds(600)
                        .withLastActiveSecond(world.clock().instant().getEpochSecond() - inactive)
                        .withShareLimits(new ShareLimits(-1, -1, 10, action)));
        cycle();

        assertThat(show.exists()).isEqualTo(!removed);
    }
}
