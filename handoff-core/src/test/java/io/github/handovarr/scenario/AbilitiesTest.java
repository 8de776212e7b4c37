package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that cannot do all that qBittorrent can. */
class AbilitiesTest extends Scenario {
    private final Download show = stalled("Show").makePrivate();

    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(Job.REMOVE_STALLED);
    }

    @Test
    void withoutTagsTheHandoffLivesInTheLedger() {
        qbit.without(Ability.TAG);
        cycles(3);
        world.restart();
        cycle();
        assertThat(handoff(show).state()).isEqualTo(HandoffState.WAITING);
        assertThat(writes()).isEmpty();
        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void withoutTagsAHandoffIsStillWithdrawn() {
        qbit.without(Ability.TAG);
        cycle();
        show.resume();
        cycles(2);
        assertWithdrawn(show, Reason.RECOVERED);
        assertThat(writes()).isEmpty();
    }

    @Test
    void withoutTagsKeepLastsAsLongAsTheTorrent() {
        qbit.without(Ability.TAG);
        cycle();
        world.ask(Request.Kind.KEEP, show);
        cycle();
        cycleAfter(Duration.ofDays(200));
        cycles(3);
        assertThat(world.ledger().openHandoffs()).isEmpty();
        clean(show);
        assertNothingBlocklisted();
    }

    @Test
    void withoutTagsTheBuiltInCleanerStillRemoves() {
        qbit.without(Ability.TAG);
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, job -> job.removeAfterSeeding(Duration.ofDays(1)));
        show.failImport(NOT_AN_UPGRADE);
        cycle();
        cycleAfter(Duration.ofDays(1));
        cycles(2);
        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    @Test
    void aTagThatACrashLosesIsPutBack() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        handOff(show);
        world.advance(Duration.ofMinutes(1));
        qbit.crashAndLoseTags();
        cycle();
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
        assertThat(events(show)).doesNotContain(Reason.TAG_TAKEN_OFF);
    }

    @Test
    void withoutACrashItIsStillAPersonsVeto() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        handOff(show).untag(TAG);
        cycles(3);
        assertWithdrawn(show, Reason.TAG_TAKEN_OFF);
    }

    @Test
    void aKeepTagThatACrashLosesIsPutBack() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        world.ask(Request.Kind.KEEP, show);
        cycle();
        qbit.crashAndLoseTags();
        cycle();
        assertThat(show.tags()).containsExactly("Keep");
    }

    @Test
    void whereTagsAreCategoriesTheArrsOwnComesFirst() {
        qbit.without(Ability.TAG_APART_FROM_CATEGORY);
        handOff(show);
        assertThat(show.tags()).containsExactly("tv-sonarr", TAG, PRIVATE_TAG);
    }

    @Test
    void andNothingIsTaggedWhileThatCannotBeRead() {
        qbit.without(Ability.TAG_APART_FROM_CATEGORY);
        wire.failAlways(Op.CATEGORY, Fault.UNREACHABLE);
        cycles(3);
        assertThat(writes()).isEmpty();
    }

    @Test
    void junkStaysSelectedInAClientThatCannotDeselect() {
        qbit.without(Ability.DESELECT_FILES);
        enable(Job.REMOVE_BAD_FILES);
        show.resume().files("a.mkv", "a.exe");
        cycles(3);
        assertUntouched(show);
    }

    @Test
    void theCategoryComesBackWithLostTagsWhileTheQueueIsStillEmpty() {
        qbit.without(Ability.TAG_APART_FROM_CATEGORY, Ability.KEEP_TAGS_THROUGH_A_CRASH);
        handOff(show);
        world.advance(Duration.ofMinutes(1));
        qbit.crashAndLoseTags();
        sonarr.restart();
        cycleOnStaleQueues(Duration.ofMinutes(1));
        assertThat(show.tags()).containsExactly("tv-sonarr", TAG, PRIVATE_TAG);
    }

    @Test
    void aKeepTagWaitsForTheRowThatNamesTheCategory() {
        qbit.without(Ability.TAG_APART_FROM_CATEGORY);
        world.ask(Request.Kind.KEEP, show);
        cycleOnStaleQueues(Duration.ZERO);
        assertThat(show.tags()).isEmpty();
        cycle();
        assertThat(show.tags()).containsExactly("tv-sonarr", "Keep");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anObsoleteTagThatACrashBringsBackComesOffAgain(boolean kept) {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        removeAtOnce(Job.REMOVE_STALLED);
        cycle();
        if (kept) {
            world.ask(Request.Kind.KEEP, show);
        } else {
            show.resume();
        }
        cycle();
        world.advance(Duration.ofMinutes(1));
        qbit.crashAndLoseTags();
        show.tag("Obsolete");
        cycles(2);
        assertThat(show.tags()).isEqualTo(kept ? Set.of("Keep") : Set.of());
    }

    @Test
    void withoutACrashItIsAPersonsOwn() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        removeAtOnce(Job.REMOVE_STALLED);
        cycle();
        show.resume();
        cycle();
        show.tag("Obsolete");
        cycles(2);
        assertThat(show.tags()).containsExactly("Obsolete");
    }

    @Test
    void aTagIsPutBackOnATorrentThatWasMissingForACycleAfterTheCrash() {
        qbit.without(Ability.KEEP_TAGS_THROUGH_A_CRASH);
        handOff(show);
        world.advance(Duration.ofMinutes(1));
        qbit.crashAndLoseTags();
        qbit.loseResumeStore();
        cycle();
        qbit.restoreResumeStore();
        cycles(2);
        assertThat(show.tags()).containsExactly(TAG, PRIVATE_TAG);
    }
}
