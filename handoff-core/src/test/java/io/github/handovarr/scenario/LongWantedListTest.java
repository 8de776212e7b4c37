package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.SEARCH_MISSING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.bookkeeping.Bookmark;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The search jobs read two pages of a long list in each cycle, and still reach every item. */
class LongWantedListTest extends Scenario {
    private List<Long> searched() {
        return sonarr.searches().stream()
                .flatMap(search -> search.itemIds().stream())
                .toList();
    }

    private void cycleOnTwoPages() {
        assertThat(callsDuring(this::cycle)).filteredOn(Op.WANTED::equals).hasSizeBetween(1, 2);
    }

    @Test
    void aHundredThousandItemsCostTwoPages() {
        enable(SEARCH_MISSING);
        sonarr.newItems(100_000);
        sonarr.searchByHand(LongStream.rangeClosed(1, 99_994).boxed().toList());

        cycleOnTwoPages();
        cycleOnTwoPages();

        assertThat(searched().subList(99_994, 100_000))
                .containsExactly(99_995L, 99_996L, 99_997L, 99_998L, 99_999L, 100_000L);
    }

    @ParameterizedTest(name = "dates searches: {0}, sorts by them: {1}")
    @CsvSource({"true, true", "true, false", "false, true"})
    void eachItemIsSearchedForOnceThoughSkippedOnesFillTheFirstPages(boolean dates, boolean sorts) {
        enable(SEARCH_MISSING, job -> job.maxConcurrentSearches(50));
        sonarr.datesSearches(dates);
        sonarr.sortsBySearch(sorts);
        world.grab("Queued", 250);
        sonarr.newItems(250).forEach(sonarr::notOutYet);
        List<Long> due = sonarr.newItems(700);

        // 14 cycles of searches, and at most one more for each of the 6 pages.
        for (int i = 0; i < 20; i++) {
            cycleOnTwoPages();
        }

        assertThat(searched()).isEqualTo(due);
    }

    static IntStream seeds() {
        return IntStream.range(0, 24);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyItemGetsItsTurnInAListThatShifts(int seed) {
        Random random = new Random(seed * 7_919L);
        int perCycle = 20 + random.nextInt(60);
        enable(SEARCH_MISSING, job -> job.maxConcurrentSearches(perCycle).minDaysBetweenSearches(seed % 2 * 7));
        sonarr.datesSearches(seed % 3 != 0);
        sonarr.sortsBySearch(seed % 3 != 1);
        List<Long> items = new ArrayList<>(sonarr.newItems(500 + random.nextInt(1_000)));
        Set<Long> skipped = new HashSet<>(items.subList(0, random.nextInt(450)));
        items.stream().filter(item -> random.nextInt(10) == 0).forEach(skipped::add);
        skipped.forEach(sonarr::notOutYet);
        Set<Long> due = new HashSet<>(items);
        due.removeAll(skipped);
        wire.failBy(
                op -> (op == Op.WANTED || op == Op.SEARCH) && random.nextInt(20) == 0 ? Fault.REJECTED : Fault.NONE);

        int round = items.size() / perCycle + items.size() / 200 + 2;
        for (int i = 0; i < 3 * round; i++) {
            cycleOnTwoPages();
            Collections.shuffle(items, random);
            for (long gone : items.subList(0, random.nextInt(4))) {
                sonarr.monitor(gone, false);
                due.remove(gone);
            }
            sonarr.newItems(random.nextInt(3));
        }

        Set<Long> searched = new HashSet<>(searched());
        assertThat(due)
                .isNotEmpty()
                .filteredOn(item -> !searched.contains(item))
                .isEmpty();
        assertThat(skipped).noneMatch(searched::contains);
    }

    @Test
    void aPortWithoutPagesHasItsWholeListReadOnce() {
        enable(SEARCH_MISSING);
        sonarr.pages(false);
        sonarr.newItems(1_000).forEach(sonarr::notOutYet);
        List<Long> due = sonarr.newItems(2);

        assertThat(callsDuring(this::cycle)).containsOnlyOnce(Op.WANTED);
        assertThat(searched()).isEqualTo(due);
    }

    @Test
    void aPageThatAlwaysFailsIsPassedOverAfterThreeCycles() {
        enable(SEARCH_MISSING);
        sonarr.newItems(400).forEach(sonarr::notOutYet);
        List<Long> due = sonarr.newItems(2);
        // Each cycle reads the first page, and then the marked one.
        for (int i = 0; i < 3; i++) {
            wire.failNext(Op.WANTED, Fault.NONE, Fault.REJECTED);
        }
        cycles(4);

        assertThat(wire.calls(Op.WANTED)).extracting(Call::target).containsExactly(1, 2, 1, 2, 1, 2, 1, 3);
        assertThat(searched()).isEqualTo(due);
    }

    @Test
    void eachArrKeepsItsOwnPlace() {
        enable(SEARCH_MISSING);
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        sonarr.newItems(1_000).forEach(sonarr::notOutYet);
        radarr.newItems(1_000);
        cycles(2);

        assertThat(world.ledger().bookmarks()).extracting(Bookmark::page).containsExactly(4, 2);
    }

    @Test
    void aFirstPageThatAlwaysFailsHoldsUpNoOther() {
        enable(SEARCH_MISSING);
        sonarr.newItems(200);
        List<Long> onTheSecond = sonarr.newItems(2);
        wire.failNext(Op.WANTED, Fault.REJECTED);
        cycle();

        assertThat(searched()).isEqualTo(onTheSecond);
    }

    @Test
    void anArrThatGivesNoPageAtAllKeepsItsPlace() {
        enable(SEARCH_MISSING);
        sonarr.newItems(1_000).forEach(sonarr::notOutYet);
        cycle();
        wire.failAlways(Op.WANTED, Fault.REJECTED);
        cycles(5);

        assertThat(world.ledger().bookmarks()).extracting(Bookmark::page).containsExactly(3);
    }
}
