package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.CROSS_SEED_APPEARED;
import static io.github.handovarr.ledger.Reason.GRABBED_AGAIN;
import static io.github.handovarr.ledger.Reason.NOT_QUEUED;
import static io.github.handovarr.ledger.Reason.NOW_PROTECTED;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_OTHER;
import static io.github.handovarr.ledger.Reason.SEARCHED;
import static io.github.handovarr.ledger.Reason.WRITE_FAILED;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** {@code followup_trigger: on_tagged}: the replacement comes today, while the bad torrent seeds out its term. */
class OnTaggedTest extends Scenario {
    @BeforeEach
    void followUpOnTagged() {
        tagAtOnce(REMOVE_FAILED_IMPORTS, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        tagAtOnce(REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
    }

    @Test
    @DisplayName("Decluttarr 248, PR 381: a private failed import is replaced at once, and keeps seeding")
    void isReplacedAtOnceAndKeepsSeeding() {
        Download show = handOff(world.grab("Show").makePrivate().failImport(NOT_AN_UPGRADE));
        assertReplacedOnce(show);
        assertThat(sonarr.queues(show)).isFalse();

        cyclesFor(ofDays(30));
        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(world.ledger().openHandoffs())
                .singleElement()
                .matches(known -> known.seedsOn() && !known.phase().overdue())
                .matches(known -> known.phase().replacedEarly());

        show.delete();
        cycle();
        assertDone(show, BLOCKLISTED);
        cycle();
        assertThat(world.ledger().openHandoffs()).isEmpty();
        assertThat(callsDuring(world::look)).isEmpty();
        assertReplacedOnce(show);
        assertThat(writes()).containsExactly(Op.ADD_TAGS, Op.IGNORE_ROW, Op.MARK_FAILED);
        assertThat(events(show)).endsWith(BLOCKLISTED, REMOVED_BY_OTHER);
    }

    @Test
    @DisplayName("Cleanuparr 452: if the tag does not stick, the row stays")
    void ifTheTagDoesNotStickTheRowStays() {
        wire.failAlways(Op.ADD_TAGS, Fault.NO_EFFECT);
        Download show = stalled("Show");
        cycles(3);

        assertThat(sonarr.queues(show)).isTrue();
        assertThat(writes()).containsOnly(Op.ADD_TAGS);
    }

    @Test
    void aJobThatDoesNotBlocklistWaitsForGone() {
        tagAtOnce(
                REMOVE_STALLED,
                job -> job.followupTrigger(FollowupTrigger.ON_TAGGED)
                        .blocklist(false)
                        .ensureSearch(true));
        Download show = handOff(stalled("Show"));
        assertThat(sonarr.queues(show)).isTrue();

        clean(show);
        assertDone(show, SEARCHED);
    }

    @Test
    void withNoGrabTheRowStays() {
        manual(job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        Download show = addedByHand("Show").stall().tag(TAG);

        assertWaiting(handOff(show), AWAITING_CLEANER);
        assertThat(sonarr.queues(show)).isTrue();
    }

    @Test
    void aRowThatLostItsSeriesStays() {
        wire.failNext(Op.IGNORE_ROW, Fault.REJECTED);
        Download show = handOff(stalled("Show"));
        assertDecided(show, WRITE_FAILED, "ignore, attempt 1: HTTP 400");
        deleteParent(show);
        cycle();
        assertWaiting(show, AWAITING_CLEANER);
        assertThat(sonarr.queues(show)).isTrue();

        sonarr.restart();
        cycleOnStaleQueues(ofMinutes(10));
        assertWaiting(show, AWAITING_CLEANER);
    }

    @Test
    void aRowThatOnlyARestartHidesIsWaitedFor() {
        justBefore(Op.IGNORE_ROW, sonarr::restart);
        Download show = handOff(stalled("Show"));
        assertFollowingUp(show, NOT_QUEUED);
        assertNothingBlocklisted();

        cycle();
        assertReplacedOnce(show);
    }

    @Test
    void onceTheRowIsOutThereIsNoRecovery() {
        wire.failNext(Op.IGNORE_ROW, Fault.CRASH_AFTER);
        Download show = handOff(stalled("Show"));
        show.resume();
        cycle();

        assertReplacedOnce(show);
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    void aNewGrabIsSpared() {
        wire.failNext(Op.IGNORE_ROW, Fault.REJECTED);
        Download show = handOff(stalled("Show"));
        sonarr.grab(show, show.claim().itemIds());
        cycle();

        assertDone(show, GRABBED_AGAIN);
        assertNothingBlocklisted();
    }

    @Test
    void protectionStillTakesTheTagsOffAfterTheFollowUp() {
        Download show = handOff(stalled("Show"));
        show.tag("Keep");
        cycle();

        assertHandoff(show, HandoffState.WITHDRAWN, NOW_PROTECTED);
        assertThat(show.tags()).containsExactly("Keep");
    }

    @Test
    void aCrossSeedStillTakesTheTagsOffAfterTheFollowUp() {
        Download show = handOff(stalled("Show"));
        show.crossSeed();
        cycle();

        assertHandoff(show, HandoffState.WITHDRAWN, CROSS_SEED_APPEARED);
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void withNoTagToTakeOffItStaysDone() {
        Download show = handOff(stalled("Show"));
        show.untag(TAG).tag("Keep");
        cycle();

        assertReplacedOnce(show);
    }

    @Test
    void thePrivateTagIsKeptOnOnlyWhileTheCleanerIsStillAsked() {
        Download show = handOff(stalled("Show").makePrivate());
        show.untag(PRIVATE_TAG);
        cycle();
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertReplacedOnce(show);

        show.untag(TAG).untag(PRIVATE_TAG);
        cycle();
        assertThat(show.tags()).isEmpty();
    }

    @Test
    void itIsOpenAgainUntilTheTagsAreSeenToBeOff() {
        Download show = handOff(stalled("Show")).tag("Keep");
        wire.failNext(Op.REMOVE_TAGS, Fault.NO_EFFECT);
        cycle();

        assertWaiting(show, WRITE_FAILED);
        assertThat(handoff(show).phase().endedAt()).isEmpty();
    }
}
