package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.Release;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way to be rid of a download, for every app on the oldest and the newest qBittorrent. */
class EveryAppTest extends InProcess {
    private static final String PROPER = "Good.Release";

    static Stream<Arguments> services() {
        return Arrays.stream(App.values())
                .flatMap(app ->
                        Stream.of(QbitVersion.V4_5, QbitVersion.V5_2).map(version -> Arguments.of(app, version)));
    }

    @ParameterizedTest(name = "Decluttarr 335, PR 336: {0}, qBittorrent {1}")
    @MethodSource("services")
    void handoffIsFollowedUpOnlyAfterTheCleanerHasDeleted(App app, QbitVersion version) {
        startServices(app, version);
        Download stalled =
                grabWithReplacement(Bait.release("Stalled").items(app == App.RADARR || app == App.WHISPARR_3 ? 1 : 3));
        start("jobs: {remove_stalled: {action_mode: tag_only}}");

        cycles(3);
        assertUntouched(stalled);
        restart();
        cycles(2);
        assertThat(stalled.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(qbit.writes()).hasSize(1);
        assertThat(arr.writes()).isEmpty();

        restart();
        new Cleaner(qbit).run();
        cycles(1);
        assertThat(arr.writes()).as("writes after one listing without it").isEmpty();
        settle();

        assertReplaced(stalled);
        assertThat(home.handoff(stalled).phase().removedBy()).contains(Reason.REMOVED_BY_OTHER);
    }

    @ParameterizedTest(name = "Decluttarr 269: {0}, qBittorrent {1}")
    @MethodSource("services")
    void directRemovalGoesThroughTheArrWithEveryFlagSpeltOut(App app, QbitVersion version) {
        startServices(app, version);
        Download stalled = grabWithReplacement(Bait.release("Stalled"));
        start("jobs: {remove_stalled: {max_strikes: 0}}");

        settle();

        assertThat(stalled.exists()).isFalse();
        assertReplaced(stalled);
        assertThat(qbit.writes()).isEmpty();
        assertThat(arr.writes())
                .singleElement()
                .satisfies(request -> assertThat(request.query())
                        .contains(
                                "removeFromClient=true",
                                "blocklist=true",
                                "skipRedownload=false",
                                "changeCategory=false"));
        assertThat(home.handoff(stalled).phase().removedBy()).contains(Reason.REMOVED_BY_HANDOVARR);
    }

    @ParameterizedTest(name = "Decluttarr 248, PR 381: {0}, qBittorrent {1}")
    @MethodSource("services")
    void onTaggedReplacesAPrivateFailedImportWhileItSeeds(App app, QbitVersion version) {
        startServices(app, version);
        Download owing = grabWithReplacement(Bait.release("Owing").privately()).failImport("Not an upgrade");
        var cleaner = new Cleaner(qbit).privateSeedingTime(Duration.ofDays(30));
        start("""
                general: {private_tracker_handling: remove}
                jobs:
                  remove_failed_imports: {action_mode: tag_only, followup_trigger: on_tagged, max_strikes: 0}
                """);

        cycles(2);
        arr.refresh();
        assertThat(cleaner.run()).isEmpty();
        assertThat(owing.tags()).contains(TAG, PRIVATE_TAG);
        assertThat(owing.rows()).isEmpty();
        assertReplaced(owing);

        arr.clearRequests();
        owing.torrent().seeded(Duration.ofDays(30));
        assertThat(cleaner.run()).hasSize(1);
        settle();
        assertThat(arr.writes()).isEmpty();
        assertThat(home.ledger().openHandoffs()).isEmpty();
    }

    @ParameterizedTest(name = "{0}, qBittorrent {1}")
    @MethodSource("services")
    void ensureSearchSearchesOnlyWhereTheArrDoesNot(App app, QbitVersion version) {
        startServices(app, version);
        arr.settings().redownloadInteractive(false);
        Download picked = grabWithReplacement(Bait.release("Picked").interactive());
        Download automatic = arr.grab("Automatic");
        start("jobs: {remove_stalled: {action_mode: tag_only, ensure_search: true, max_strikes: 0}}");

        cycles(1);
        new Cleaner(qbit).run();
        settle();

        assertReplaced(picked);
        assertFollowedUpOnce(automatic);
        assertThat(picked.searches().get(0).automatic()).isFalse();
        assertThat(automatic.searches().get(0).automatic()).isTrue();
    }

    private Download grabWithReplacement(Release release) {
        return arr.grab(release).offer(Bait.release(PROPER).complete());
    }

    private void assertReplaced(Download download) {
        assertFollowedUpOnce(download);
        assertThat(download.searches().get(0).grabbed())
                .extracting(Download::title)
                .containsExactly(PROPER);
        // One that was replaced early stays listed for as long as its torrent awaits the cleaner.
        assertThat(home.ledger().openHandoffs())
                .hasSize(download.exists() ? 1 : 0)
                .allMatch(known -> known.phase().replacedEarly());
    }
}
