package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CONFIG_CHANGED;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_METADATA_MISSING;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.REMOVE_UNMONITORED;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Privacy is read, and guessed only for a magnet. */
class PrivacyTest extends Scenario {
    @BeforeEach
    void handOffMagnets() {
        tagAtOnce(REMOVE_METADATA_MISSING);
    }

    @Test
    void anUnreadPrivacyHolds() {
        removeAtOnce(REMOVE_STALLED);
        qbit.version(4);
        Download show = stalled("Show").makePrivate();
        wire.failNext(Op.IS_PRIVATE, Fault.REJECTED);
        cycle();
        assertUntouched(show);
        assertDecided(show, UNREAD, "privacy: HTTP 400");
        assertThat(decision(show).action()).isEmpty();

        cycle();
        assertThat(show.tags()).containsExactly("Obsolete");
    }

    @Test
    @DisplayName("Decluttarr 222, 197: a torrent that vanishes between two calls is the only one skipped")
    void oneVanishesBetweenTwoCalls() {
        tagAtOnce(REMOVE_STALLED);
        qbit.version(4);
        Download vanishing = stalled("Vanishing");
        Download other = stalled("Other");
        justBefore(Op.IS_PRIVATE, vanishing::delete);

        handOff(other);
        assertThat(world.handoff(vanishing)).isEmpty();
        assertThat(report.ok()).isTrue();
    }

    @ParameterizedTest(name = "qBittorrent {0}")
    @ValueSource(ints = {4, 5})
    void aMagnetIsPublicUnlessItAnnouncesToAPrivateTorrentsTracker(int version) {
        qbit.version(version);
        qbit.add("Public").complete();
        qbit.add("Private").makePrivate().complete();
        Download open = world.grab("Open").magnet();
        Download secret = world.grab("Secret")
                .magnet()
                .listedAs(torrent -> torrent.withTrackerHosts("a.test", "private.test", "z.test"));
        cycle();

        assertThat(open.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(secret.tags()).containsExactly(TAG, PRIVATE_TAG);
    }

    @Test
    void aMagnetIsHeldWhileItsTrackersPrivacyIsUnread() {
        qbit.version(4);
        qbit.add("Neighbour").complete();
        Download show = world.grab("Show").magnet();
        wire.failAlways(Op.IS_PRIVATE, Fault.REJECTED);
        cycle();

        assertUntouched(show);
        assertDecided(show, UNREAD, "privacy: HTTP 400");
    }

    @Test
    void aMagnetThatTurnsOutPrivateGetsThePrivateTag() {
        Download show = handOff(world.grab("Show").makePrivate().magnet());
        assertThat(show.tags()).containsExactly(TAG, PUBLIC_TAG);

        qbit.add("Neighbour").makePrivate().complete();
        cycle();
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(handoff(show).privacy()).isEqualTo(Privacy.PRIVATE);
        assertThat(handoff(show).privacyGuessed()).isTrue();
    }

    @Test
    void aMagnetThatTurnsOutPrivateIsWithdrawnWhereThoseAreSkipped() {
        handlings(TrackerHandling.SKIP, TrackerHandling.REMOVE);
        Download show = handOff(world.grab("Show").makePrivate().magnet());
        qbit.add("Neighbour").makePrivate().complete();
        cycle();

        assertWithdrawn(show, CONFIG_CHANGED);
    }

    @Test
    void aMagnetThatTurnsOutPrivateSwapsTheObsoleteTagForBothHandoffTags() {
        removeAtOnce(REMOVE_METADATA_MISSING);
        handlings(TrackerHandling.OBSOLETE_TAG, TrackerHandling.OBSOLETE_TAG);
        Download show = world.grab("Show").makePrivate().magnet();
        cycle();
        tagAtOnce(REMOVE_METADATA_MISSING);
        qbit.add("Neighbour").makePrivate().complete();
        cycles(2);

        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
    }

    @Test
    void aGuessIsNotEnoughToRemoveOnceThereIsMetadata() {
        tagAtOnce(REMOVE_UNMONITORED, job -> job.onTimeout(OnTimeout.REMOVE));
        enable(REMOVE_METADATA_MISSING);
        qbit.version(4);
        Download show =
                handOff(Trouble.cause(REMOVE_UNMONITORED, world).makePrivate().magnet());
        show.stall();
        wire.failAlways(Op.IS_PRIVATE, Fault.REJECTED);
        cyclesFor(ofDays(3));
        assertDecided(show, UNREAD, "privacy: HTTP 400");

        wire.heal();
        cycle();
        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(handoff(show).privacyGuessed()).isFalse();
    }

    @ParameterizedTest(name = "qBittorrent {0}")
    @ValueSource(ints = {4, 5})
    void withoutTheFlagAPasskeyOrAFlaggedNeighbourMakesItPrivate(int version) {
        tagAtOnce(Job.REMOVE_STALLED);
        qbit.version(version);
        qbit.add("Flagged").makePrivate().complete();
        Download sameTracker = stalled("Same tracker").unflagged();
        Download passkey = stalled("Passkey")
                .listedAs(torrent -> torrent.withHasPasskey(true).withTrackerHosts("other.test"));
        Download open = stalled("Open");
        cycle();

        assertThat(sameTracker.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(passkey.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(open.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    void aHandoffThatTurnsOutPrivateLosesThePublicTag() {
        tagAtOnce(Job.REMOVE_STALLED);
        Download show = handOff(stalled("Show").unflagged());
        qbit.add("Flagged").makePrivate().complete();
        cycle();

        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
    }
}
