package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.PolicyOverride;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Settings for just some downloads. */
class OverridesTest extends Scenario {
    private static JobPolicy.Builder tagOnly(JobPolicy.Builder job) {
        return job.actionMode(ActionMode.TAG_ONLY);
    }

    @BeforeEach
    void removeWhatStalls() {
        removeAtOnce(Job.REMOVE_STALLED);
    }

    static Stream<Arguments> conditions() {
        return Stream.of(
                when(true, it -> it.addJobs(Job.REMOVE_SLOW, Job.REMOVE_STALLED)),
                when(false, it -> it.addJobs(Job.REMOVE_SLOW)),
                when(true, it -> it.addInstances("Sonarr")),
                when(false, it -> it.addInstances("radarr")),
                when(true, it -> it.addClients("QBIT")),
                when(true, it -> it.addClients("qbittorrent")),
                when(false, it -> it.addClients("deluge")),
                when(true, it -> it.addCategories("TV", "films")),
                when(false, it -> it.addCategories("films")),
                when(true, it -> it.addTags("Anime")),
                when(false, it -> it.addTags("ani")),
                when(true, it -> it.addTrackers("public.test")),
                when(true, it -> it.addTrackers("TEST")),
                when(false, it -> it.addTrackers("lic.test")),
                when(true, it -> it.addPrivacies(Privacy.PUBLIC)),
                when(false, it -> it.addPrivacies(Privacy.PRIVATE)),
                when(true, it -> it.progressAbove(74)),
                when(false, it -> it.progressAbove(75)),
                when(true, it -> it.progressBelow(76)),
                when(false, it -> it.progressBelow(75)),
                when(true, it -> it.sizeAbove(4096 * MIB - 1)),
                when(false, it -> it.sizeAbove(4096 * MIB)),
                when(true, it -> it.sizeBelow(4096 * MIB + 1)),
                when(false, it -> it.sizeBelow(4096 * MIB)),
                when(false, it -> it.addCategories("tv").addTags("films")));
    }

    private static Arguments when(boolean holds, UnaryOperator<Condition.Builder> condition) {
        Condition built = condition.apply(Condition.builder()).build();
        return Arguments.of(built.text(), holds, built);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("conditions")
    void itAppliesWhereItsConditionHolds(String text, boolean holds, Condition condition) {
        general(policy -> policy.addOverrides(new PolicyOverride(condition, OverridesTest::tagOnly)));
        Download show = stalled("Show").category("tv").tag("anime").gain(3072 * MIB);
        cycle();
        assertThat(show.exists()).isEqualTo(holds);
        assertThat(handoff(show).overrides()).isEqualTo(holds ? List.of(text) : List.of());
    }

    @Test
    void aLaterOneWinsKeyByKey() {
        override(when -> when.addCategories("tv"), job -> tagOnly(job).handoffTag("first"));
        override(when -> when.addInstances("sonarr"), job -> job.handoffTag("second"));
        Download show = stalled("Show").category("tv");
        cycle();
        assertThat(show.tags()).containsExactly("second", "second-public");
        assertThat(decision(show).overrides()).containsExactly("category: tv", "instance: sonarr");
    }

    @Test
    void aDownloadThatIsNearlyDoneGetsMoreStrikes() {
        override(when -> when.progressAbove(70), job -> job.maxStrikes(5));
        Download nearlyDone = stalled("Nearly done").gain(3072 * MIB);
        Download begun = stalled("Begun");
        cycles(5);
        assertThat(begun.exists()).isFalse();
        assertThat(nearlyDone.exists()).isTrue();
        cycle();
        assertThat(nearlyDone.exists()).isFalse();
    }

    @Test
    void aTrackerThatIsNamedMayHaveItsPrivateTorrentsRemoved() {
        override(when -> when.addTrackers("private.test"), job -> job.trackerHandling(TrackerHandling.REMOVE));
        Download named = stalled("Named").makePrivate();
        Download other = stalled("Other").makePrivate().listedAs(torrent -> torrent.withTrackerHosts("other.test"));
        cycle();
        assertThat(named.exists()).isFalse();
        assertThat(other.tags()).containsExactly("Obsolete");
    }

    @Test
    void removingAnyPrivateTorrentIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        override(when -> when.addCategories("tv"), job -> job.trackerHandling(TrackerHandling.REMOVE)))
                .withMessageContaining("needs a tracker");
    }

    @Test
    void itBeatsNeitherTheProtectedTagNorAGuard() {
        override(when -> when.addTrackers("private.test"), job -> job.trackerHandling(TrackerHandling.REMOVE));
        Download kept = stalled("Kept").makePrivate().tag("Keep");
        Download shared = stalled("Shared").makePrivate();
        shared.crossSeed();
        cycles(3);
        assertUntouched(kept);
        assertUntouched(shared);
    }

    @Test
    void aConditionThatCannotBeReadIsAHold() {
        override(when -> when.addPrivacies(Privacy.PRIVATE), job -> job.actionMode(ActionMode.SKIP));
        qbit.version(4);
        wire.failAlways(Op.IS_PRIVATE, Fault.UNREACHABLE);
        Download show = stalled("Show");
        cycles(3);
        assertUntouched(show);
        assertDecided(show, Reason.OVERRIDE_UNKNOWN);
        wire.heal();
        cycle();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aMagnetsSizeIsNotKnown() {
        removeAtOnce(Job.REMOVE_METADATA_MISSING);
        override(when -> when.sizeAbove(MIB), job -> job.maxStrikes(50));
        Download show = world.grab("Show").magnet();
        cycles(3);
        assertUntouched(show);
        assertDecided(show, Reason.OVERRIDE_UNKNOWN);
    }

    @Test
    void theFollowUpGoesByTheOverridesThatLastApplied() {
        tagAtOnce(Job.REMOVE_STALLED);
        override(when -> when.addCategories("tv"), job -> job.blocklist(false));
        Download show = handOff(stalled("Show").category("tv"));
        world.restart();
        clean(show);
        assertThat(handoff(show).state()).isEqualTo(HandoffState.DONE);
        assertNothingBlocklisted();
    }

    @Test
    void aHandoffIsWithdrawnOnceAnOverrideSparesIt() {
        tagAtOnce(Job.REMOVE_STALLED);
        override(when -> when.addTags("mine"), job -> job.actionMode(ActionMode.SKIP));
        Download show = handOff(stalled("Show"));
        show.tag("mine");
        world.look();
        assertWithdrawn(show, Reason.CONFIG_CHANGED);
    }

    @Test
    void aSteadyCycleAsksNoMoreThanWithoutThem() {
        qbit.version(4);
        world.grab("Show");
        bystanders(3);
        cycles(3);
        List<Op> without = callsDuring(this::cycle);
        override(when -> when.addPrivacies(Privacy.PRIVATE).progressAbove(0), OverridesTest::tagOnly);
        cycles(2);
        assertThat(callsDuring(this::cycle)).isEqualTo(without);
    }

    @Test
    void aPublicTorrentWithNoTrackerBelongsToNone() {
        override(when -> when.addTrackers("private.test"), OverridesTest::tagOnly);
        Download show = stalled("Show").listedAs(torrent -> torrent.withTrackerHosts(List.of()));
        cycle();
        assertThat(show.exists()).isFalse();
    }

    @Test
    void aSearchJobMayBeSetForOneArr() {
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        sonarr.newItems(1);
        radarr.newItems(1);
        enable(Job.SEARCH_MISSING);
        override(when -> when.addInstances("radarr"), job -> job.maxConcurrentSearches(0));
        cycle();

        assertThat(sonarr.searches()).hasSize(1);
        assertThat(radarr.searches()).isEmpty();
    }

    @Test
    void usenetHasNoTrackerAndItsProgressIsThatOfItsRow() {
        removeAtOnce(Job.REMOVE_FAILED_DOWNLOADS);
        override(when -> when.addTrackers("private.test"), job -> job.actionMode(ActionMode.SKIP));
        override(when -> when.progressAbove(70), job -> job.actionMode(ActionMode.SKIP));
        FakeClient sab = world.addUsenetClient("sab");
        sonarr.grab(sab, "Begun", sonarr.newItems(1)).state(TorrentState.ERROR);
        Download nearlyDone = sonarr.grab(sab, "Nearly done", sonarr.newItems(1))
                .gain(3072 * MIB)
                .state(TorrentState.ERROR);
        cycle();

        assertThat(sab.downloads()).containsExactly(nearlyDone);
    }
}
