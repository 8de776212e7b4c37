package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Fault;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.Request;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Services that do not do as they are asked. */
class FaultyServiceTest extends InProcess {
    private static final String HAND_OFF = "jobs: {remove_stalled: {action_mode: tag_only, max_strikes: 0}}";

    @BeforeEach
    void startSonarr() {
        startServices();
    }

    @ParameterizedTest(name = "Decluttarr 190, 319, Cleanuparr 452: tag calls {0}, {1}")
    @CsvSource({
        "NOT_FOUND, followup_trigger: on_tagged", "NO_EFFECT, followup_trigger: on_tagged",
        "NOT_FOUND, on_timeout: remove", "NO_EFFECT, on_timeout: remove"
    })
    void aTagThatDoesNotStickIsReportedAndNothingTakesItsPlace(SandboxQbit.TagCalls tagCalls, String key) {
        qbit.tagCalls(tagCalls);
        Download stalled = arr.grab("Stalled");
        start("jobs: {remove_stalled: {action_mode: tag_only, max_strikes: 0, %s}}".formatted(key));

        for (int days = 0; days <= 6; days += 2) {
            CycleReport report = cycle();
            assertThat(report.ok()).as("all is well after %d days", days).isFalse();
            assertThat(reasons(report, stalled)).contains(Reason.WRITE_FAILED);
            clock.advance(Duration.ofDays(2));
        }

        assertUntouched(stalled);
        assertThat(stalled.rows()).hasSize(1);
        assertThat(arr.writes()).isEmpty();
        assertThat(qbit.writes()).extracting(Request::path).containsOnly("/api/v2/torrents/addTags");
    }

    @Test
    @DisplayName("Decluttarr 317: one of two *arr hangs, the other is served, and nothing is lost")
    void anArrThatHangsStopsOnlyItself() {
        SandboxArr radarr = unlistedArr(App.RADARR, qbit);
        home.arr(radarr, "base_url: '%s', timeout: 0.3".formatted(radarr.url()));
        Download film = radarr.grab("Film");
        start(HAND_OFF);
        // A busy machine can miss that short timeout even now.
        Await.until("the film's tag", () -> cycle().ok() && film.tags().contains(TAG));

        Fault hang = radarr.on("*", "*").hang();
        Download episode = arr.grab("Episode");
        assertThat(cycle().services())
                .filteredOn(status -> !status.available())
                .extracting(status -> status.service().url())
                .containsExactly(radarr.url());
        assertThat(new Cleaner(qbit).run()).hasSize(2);
        cycle();
        cycle();
        assertFollowedUpOnce(episode);
        assertNotFollowedUp(film);
        Await.until("a new try in each cycle", () -> hang.hits() >= 3);

        hang.clear();
        Await.until(
                "the film's follow-up",
                () -> cycle().ok() && home.ledger().openHandoffs().isEmpty());
        assertFollowedUpOnce(film);
    }

    @Test
    @DisplayName("Decluttarr 197: an expired session costs one new login")
    void anExpiredSessionIsRenewed() {
        start(HAND_OFF);
        cycles(1);
        qbit.expireSessions();
        qbit.clearRequests();
        Download stalled = arr.grab("Stalled");

        cycles(1);

        assertThat(stalled.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(qbit.requests())
                .filteredOn(request -> request.path().endsWith("auth/login"))
                .hasSize(1);
    }

    @Test
    @DisplayName("Decluttarr 222: a torrent that vanishes between two calls is the only one skipped")
    void aTorrentVanishesBeforeItsDetailsAreRead() {
        Download vanishing = arr.grab("Vanishing");
        Download staying = arr.grab("Staying");
        qbit.on("GET", "torrents/properties").once().before(vanishing::delete);
        start(HAND_OFF);

        cycles(1);

        assertThat(vanishing.exists()).isFalse();
        assertThat(staying.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(qbit.writes()).hasSize(1);
    }

    @Test
    void theStaleRowOfAnotherDownloadDoesNotWasteTheSearch() {
        qbit.addMany(3);
        Download stalled = arr.grab("Stalled");
        Download other = arr.grab(Release.of("Other").state("pausedDL"), stalled.item());
        start(HAND_OFF);
        cycles(1);

        new Cleaner(qbit).run();
        arr.refresh();
        other.delete();
        settle();

        assertFollowedUpOnce(stalled);
    }

    @Test
    void anotherRowThatNeverLeavesOnlyDelaysTheFollowUp() {
        Download stalled = arr.grab("Stalled");
        start(HAND_OFF);
        cycles(1);

        new Cleaner(qbit).run();
        arr.client().name("Former");
        arr.follow("qBittorrent", closedAfterwards(SandboxQbit.start()));
        arr.grab(Release.of("Elsewhere").state("pausedDL").client("qBittorrent"), stalled.item());
        cycles(6);

        assertThat(stalled.blocklist()).hasSize(1);
    }

    @Test
    @DisplayName("Sonarr 3444, Radarr 5407: without a grab in history it is done, and never tried again")
    void aHandoffWithoutAGrabEnds() {
        Download stalled = arr.grab("Stalled").forgetHistory();
        start(HAND_OFF);
        assertThat(reasons(cycles(1), stalled)).containsExactly(Reason.ADDED_BY_HAND);
        assertUntouched(stalled);

        qbit.addTags(stalled.hash(), TAG);
        cycles(1);
        new Cleaner(qbit).run();
        settle();

        assertThat(home.handoff(stalled).reason()).isEqualTo(Reason.NO_GRAB);
        assertNotFollowedUp(stalled);
    }
}
