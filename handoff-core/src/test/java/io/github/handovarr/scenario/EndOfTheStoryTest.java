package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After the follow-up, the user ends up with the episode or is told why not. */
class EndOfTheStoryTest extends Scenario {
    private Download replacedEarly(Download download) {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.followupTrigger(FollowupTrigger.ON_TAGGED));
        cycles(2);
        assertReplacedOnce(download);
        return download;
    }

    private List<String> unreplaced() {
        return world.ledger().unreplaced().stream().map(MissingItem::title).toList();
    }

    @Test
    void theOnlyCopyThatFinishesAfterAllIsSavedAndExplained() {
        Download show = replacedEarly(stalled("Show").makePrivate().gain(MIB));
        show.complete();
        looks(2);
        assertThat(show.tags()).isEmpty();
        cycle();
        assertThat(world.ledger().attention())
                .singleElement()
                .extracting(Attention::advice)
                .asString()
                .contains("Manual Import");

        sonarr.importByHand(show.claim().itemIds().get(0));
        cycles(8);
        assertThat(attention()).isEmpty();
    }

    @Test
    void itsTagStaysOnceAPersonPutsItBack() {
        Download show = replacedEarly(stalled("Show").makePrivate().gain(MIB)).complete();
        cycle();
        show.tag(TAG);
        cycles(3);

        assertThat(show.tags()).contains(TAG, PRIVATE_TAG);
        assertThat(sonarr.blocklisted()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneThatIsNotNeededOrIsAFakeKeepsItsTags(boolean fake) {
        Download show = replacedEarly(stalled("Show").makePrivate().gain(MIB));
        if (fake) {
            show.files("a.mkv.lnk");
        } else {
            sonarr.grab(qbit, "Better", show.claim().itemIds()).importAll();
        }
        show.complete();
        cyclesFor(Duration.ofDays(40));

        assertThat(show.tags()).contains(TAG);
        assertThat(world.ledger().openHandoffs())
                .singleElement()
                .matches(Handoff::seedsOn)
                .matches(it -> !it.phase().overdue());
        assertThat(handoff(show).facts().orElseThrow().bytesOnDisk()).isEqualTo(1025 * MIB);
        assertThat(attention()).isEmpty();
    }

    @Test
    void oneThatStaysForACrossSeedIsListedAsSeedingOn() {
        Download show = stalled("Show");
        show.crossSeed();
        replacedEarly(show);

        assertThat(world.ledger().openHandoffs()).singleElement().matches(Handoff::seedsOn);
    }

    @Test
    void anUnfinishedPrivateOneIsOnTheAttentionListOnceAndNeverOverdue() {
        Download show = replacedEarly(stalled("Show").makePrivate().gain(MIB));
        int told = 0;
        for (int day = 0; day < 10; day++) {
            cycleAfter(Duration.ofDays(1));
            told += report.attention().size();
        }

        assertThat(attention()).containsExactly(Reason.UNFINISHED_PRIVATE);
        assertThat(told).isZero();
        assertThat(events(show)).doesNotContain(Reason.OVERDUE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @DisplayName("Decluttarr 71: the built-in cleaner removes a private torrent that never downloaded a byte")
    void whatNeverDownloadedOwesNothing(boolean everDownloaded) {
        tagAtOnce(Job.REMOVE_STALLED, job -> job.removeAfterSeeding(Duration.ofDays(14)));
        Download show =
                stalled("Show").makePrivate().listedAs(torrent -> torrent.withHasEverDownloaded(everDownloaded));
        cycles(4);

        assertThat(show.exists()).isEqualTo(everDownloaded);
        assertThat(sonarr.blocklisted()).hasSize(everDownloaded ? 0 : 1);
    }

    @Test
    void everyItemThatIsStillMissingIsListedUntilThatChanges() {
        removeAtOnce(Job.REMOVE_STALLED);
        List<Long> items = world.grab("Pack", 4).stall().claim().itemIds();
        cycles(4);
        assertThat(unreplaced()).containsExactly("Item 1", "Item 2", "Item 3", "Item 4");

        Download next = sonarr.grab(qbit, "Next", items.subList(0, 1));
        sonarr.monitor(items.get(1), false);
        sonarr.importByHand(items.get(2));
        cycles(6);
        assertThat(unreplaced()).containsExactly("Item 4");

        next.delete();
        cycle();
        assertThat(unreplaced()).containsExactly("Item 1", "Item 4");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ensureSearchTriesAgainAfterADayAWeekAndAMonth(boolean ensured) {
        enable(Job.REMOVE_STALLED, job -> job.maxStrikes(0).ensureSearch(ensured));
        stalled("Show");
        cycles(4);
        List<Integer> days = new ArrayList<>();
        for (int hour = 1; hour <= 60 * 24; hour++) {
            int before = sonarr.searches().size();
            cycleAfter(Duration.ofHours(1));
            days.addAll(Collections.nCopies(sonarr.searches().size() - before, hour / 24));
        }

        assertThat(days).isEqualTo(ensured ? List.of(1, 7, 30) : List.of());
    }

    @Test
    @DisplayName("swaparr 68: a download that has not moved for two weeks in a client that cannot be read")
    void aStandstillOutOfSightIsOnTheAttentionList() {
        FakeClient sab = world.addUsenetClient("sab");
        sonarr.grab(sab, "Still", sonarr.newItems(1)).downloadAt(0);
        sonarr.grab(sab, "Moving", sonarr.newItems(1));
        cycle();
        cycleJustShortOf(Duration.ofDays(14));
        assertThat(attention()).isEmpty();

        cycle();
        assertThat(world.ledger().attention())
                .extracting(Attention::title, Attention::reason)
                .containsExactly(Tuple.tuple("Still", Reason.NOT_MOVING));
    }

    @Test
    void anUpgradeThatFinishesAfterAllIsExplainedUntilItIsImported() {
        Download first = world.grab("Show.720p");
        long episode = first.claim().itemIds().get(0);
        first.importAll();
        Download show = sonarr.grab(qbit, "Show.1080p", List.of(episode))
                .stall()
                .makePrivate()
                .gain(MIB);
        replacedEarly(show);
        cycles(3);
        show.complete();
        cyclesFor(Duration.ofDays(3));
        assertThat(attention()).containsExactly(Reason.FINISHED_AFTER_ALL);

        sonarr.importByHand(episode);
        cycles(8);
        assertThat(attention()).isEmpty();
    }

    @Test
    void aLateFinishThatCannotBeWeighedIsNotRemovedAfterSeeding() {
        tagAtOnce(
                Job.REMOVE_STALLED,
                job -> job.followupTrigger(FollowupTrigger.ON_TAGGED).removeAfterSeeding(Duration.ofDays(2)));
        Download show = stalled("Show").makePrivate().gain(MIB);
        cycles(2);
        wire.failAlways(Op.ITEMS, Fault.REJECTED);
        show.complete();
        cyclesFor(Duration.ofDays(4));

        assertThat(show.exists()).isTrue();
    }
}
