package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.AWAITING_CLEANER;
import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static io.github.handovarr.ledger.Reason.BLOCKLISTING;
import static io.github.handovarr.ledger.Reason.CAME_BACK;
import static io.github.handovarr.ledger.Reason.CLIENT_UNAVAILABLE;
import static io.github.handovarr.ledger.Reason.CONFIRMING_REMOVAL;
import static io.github.handovarr.ledger.Reason.HANDED_OFF;
import static io.github.handovarr.ledger.Reason.REMOVED_BY_OTHER;
import static io.github.handovarr.ledger.Reason.TAGGING;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** The main path: tag, wait for the cleaner, confirm, follow up. */
class HandoffTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    @Test
    @DisplayName("Decluttarr 335, PR 336: tagged once, and followed up only after its removal, across restarts")
    void isFollowedUpOnlyAfterItsRemoval() {
        Download show = handOff(stalled("Show"));
        world.restart();
        cycles(3);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
        assertDecided(show, AWAITING_CLEANER);
        assertThat(decision(show).changed()).isFalse();
        assertThat(decision(show).state()).contains(HandoffState.WAITING);

        show.delete();
        world.restart();
        cycle();
        assertWaiting(show, CONFIRMING_REMOVAL);
        assertNothingBlocklisted();

        world.restart();
        cycles(4);
        assertReplacedOnce(show);
        assertThat(writes()).containsExactly(Op.ADD_TAGS, Op.MARK_FAILED);
        assertThat(events(show)).containsExactly(TAGGING, HANDED_OFF, REMOVED_BY_OTHER, BLOCKLISTING, BLOCKLISTED);
        assertThat(world.reasons(show))
                .containsExactly(
                        TAGGING,
                        HANDED_OFF,
                        AWAITING_CLEANER,
                        CONFIRMING_REMOVAL,
                        REMOVED_BY_OTHER,
                        BLOCKLISTING,
                        BLOCKLISTED);
    }

    @Test
    void theRecordHasAllThatTheFollowUpNeeds() {
        Download pack = handOff(world.grab("Pack", 2).stall().makePrivate());

        Handoff handoff = handoff(pack);
        assertThat(handoff.id()).isEqualTo(1);
        assertThat(handoff.torrent()).contains(new TorrentRef(qbit.service(), pack.id()));
        assertThat(handoff.download()).isEqualTo(new DownloadId(sonarr.service(), pack.queueId()));
        assertThat(handoff.origin().downloadClient()).isEqualTo("qbit");
        assertThat(handoff.origin().parentId()).isEqualTo(pack.claim().parentId());
        assertThat(handoff.origin().itemIds()).isEqualTo(pack.claim().itemIds());
        assertThat(handoff.origin().grab()).isEqualTo(sonarr.newestGrab(pack.queueId()));
        assertThat(handoff.origin().historyMark()).isEqualTo(sonarr.lastHistoryId());
        assertThat(handoff.tagging().added()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(handoff.privacyGuessed()).isFalse();
        assertThat(handoff.events())
                .extracting(Event::detail)
                .containsExactly("stalled", "stalled; tagged cleanup-ready and cleanup-ready-private");
        assertThat(world.ledger().flagged()).isEmpty();
    }

    @Test
    void goneTakesTwoListingsThirtySecondsApart() {
        Download show = handOff(stalled("Show"));
        show.delete();
        cycle();
        cycleAfter(ofSeconds(29));
        assertWaiting(show, CONFIRMING_REMOVAL);

        cycleAfter(ofSeconds(1));
        assertReplacedOnce(show);
    }

    @Test
    void withNoConfirmationTimeTheNextListingConfirms() {
        general(policy -> policy.confirmRemovalAfter(Duration.ZERO));
        Download show = handOff(stalled("Show"));
        show.delete();

        assertThat(callsDuring(this::cycle)).containsSubsequence(Op.LISTING, Op.LISTING, Op.MARK_FAILED);
        assertReplacedOnce(show);
    }

    @Test
    void aSlowQueueDoesNotStretchTheGapBetweenTwoListings() {
        Download show = handOff(stalled("Show"));
        show.delete();
        cycle();
        justBefore(Op.QUEUE, () -> world.advance(ofMinutes(1)));

        assertThat(callsDuring(() -> cycleAfter(ofSeconds(1))))
                .containsSubsequence(Op.LISTING, Op.LISTING, Op.MARK_FAILED);
    }

    @Test
    void anEmptyQueueOrASilentClientIsNotGone() {
        Download show = handOff(stalled("Show"));
        qbit.up(false);
        cycles(20);
        assertThat(sonarr.queues(show)).isFalse();
        assertWaiting(show, CLIENT_UNAVAILABLE);

        qbit.up(true);
        cycle();
        assertWaiting(show, AWAITING_CLEANER);
        assertNothingBlocklisted();
    }

    @Test
    void aTorrentThatOneListingLacksIsWaitingAgain() {
        Download show = handOff(stalled("Show"));
        qbit.loseResumeStore();
        cycle();
        qbit.restoreResumeStore();
        cycle();
        assertWaiting(show, AWAITING_CLEANER);
        assertThat(events(show)).doesNotContain(CAME_BACK);

        show.delete();
        cycle();
        assertWaiting(show, CONFIRMING_REMOVAL);
    }

    @Test
    void aTorrentThatComesBackBeforeItsFollowUpIsWaitingAgain() {
        Download show = handOff(stalled("Show"));
        wire.failAlways(Op.HISTORY, Fault.REJECTED);
        qbit.loseResumeStore();
        cycles(2);
        assertFollowingUp(show, UNREAD);

        wire.heal();
        qbit.restoreResumeStore();
        cycle();
        assertWaiting(show, AWAITING_CLEANER);
        assertThat(events(show)).endsWith(REMOVED_BY_OTHER, CAME_BACK);
        assertThat(decisions(show)).extracting(Decision::state).containsOnly(Optional.of(HandoffState.WAITING));
        assertNothingBlocklisted();
    }

    @Test
    void aTagThatWasNeverReadBackStillLeadsToTheFollowUp() {
        Download show = stalled("Show");
        wire.failNext(Op.ADD_TAGS, Fault.CRASH_AFTER);
        cycle();
        world.clean(TAG);
        cycles(2);
        assertThat(handoff(show).privacyGuessed()).isFalse();

        assertReplacedOnce(show);
    }

    @Test
    void aTorrentThatHasTheTagIsAdopted() {
        Download show = stalled("Show").tag(TAG);
        cycle();
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(handoff(show).events())
                .extracting(Event::detail)
                .startsWith("stalled; it had the tag cleanup-ready");

        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void theObsoleteTagAloneAdoptsNothing() {
        Download show = world.grab("Show").tag("Obsolete");
        cycles(2);
        clean(show);

        assertThat(world.ledger().handoffs()).isEmpty();
        assertNothingBlocklisted();
    }

    @Test
    void anOpenHandoffExcludesTheOtherJobs() {
        enable(REMOVE_UNMONITORED);
        Download show = handOff(stalled("Show"));
        unmonitor(show.claim());
        cycles(2);

        assertThat(show.exists()).isTrue();
        assertThat(world.ledger().handoffs()).hasSize(1);
    }

    @Test
    void theCleanersGroupIsRememberedWhileItsTagIsOff() {
        Download show = handOff(stalled("Show").tag("Movies"));
        assertThat(handoff(show).cleaner().group()).isEmpty();

        show.tag("~share_limit_1.public");
        cycle();
        show.untag("~share_limit_1.public");
        cycle();
        assertThat(handoff(show).cleaner().group()).contains("public");
    }

    @Test
    @DisplayName(
            "Decluttarr 8, Cleanuparr 314: a removed hash that a person picks again starts from zero, and is handled again")
    void aRemovedHashStartsFromZero() {
        tagAtOnce(REMOVE_STALLED, job -> job.maxStrikes(1));
        Download first = stalled("Show");
        cycles(2);
        clean(first);

        sonarr.interactive(true);
        Download second = first.grabAgain().stall();
        cycle();
        assertThat(strikes(second, REMOVE_STALLED)).isEqualTo(1);
        assertThat(second.tags()).isEmpty();

        clean(handOff(second));
        assertThat(sonarr.blocklisted()).containsExactly("Show", "Show");
        assertThat(world.ledger().handoffs()).containsOnlyKeys(1L, 2L);
    }
}
