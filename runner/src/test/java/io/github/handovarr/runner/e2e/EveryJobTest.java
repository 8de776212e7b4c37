package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Request;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each job that removes, with its defaults, under each action mode and switched off. */
class EveryJobTest extends InProcess {
    private static final String JOBS = "io.github.handovarr.runner.e2e.Bait#removalJobs";
    private static final Set<Job> BLOCKLISTING = Set.of(
            Job.REMOVE_BAD_FILES,
            Job.REMOVE_FAILED_IMPORTS,
            Job.REMOVE_METADATA_MISSING,
            Job.REMOVE_SLOW,
            Job.REMOVE_STALLED);

    private Download healthy;

    @BeforeEach
    void grabAHealthyDownload() {
        startServices();
        healthy = arr.grab(Bait.release("Healthy").complete());
    }

    @AfterEach
    void theHealthyDownloadIsUntouched() {
        assertUntouched(healthy);
    }

    @ParameterizedTest(name = "Decluttarr 326: {0}")
    @MethodSource(JOBS)
    void removeDeletesAndBlocklistsAsTheJobSays(Job job) {
        Download bait = flag(job, "remove");
        settle();

        assertEnded(job, bait);
        assertThat(home.handoff(bait).phase().removedBy()).contains(Reason.REMOVED_BY_HANDOVARR);
    }

    @ParameterizedTest(name = "Decluttarr 335: {0}")
    @MethodSource(JOBS)
    void tagOnlyLeavesTheDeletionToTheCleaner(Job job) {
        Download bait = flag(job, "tag_only");
        assertThat(bait.tags()).contains(TAG);
        assertThat(qbit.writes())
                .filteredOn(write -> !write.path().matches(".*/(resume|start)"))
                .hasSize(1);
        assertThat(arr.writes()).isEmpty();

        new Cleaner(qbit).run();
        settle();

        assertEnded(job, bait);
        assertThat(home.handoff(bait).phase().removedBy()).contains(Reason.REMOVED_BY_OTHER);
    }

    @ParameterizedTest(name = "Decluttarr 335: {0}")
    @MethodSource(JOBS)
    void skipOnlySaysWhatItSaw(Job job) {
        Download bait = flag(job, "skip");

        assertThat(reasons(cycle(), bait)).containsExactly(Reason.SKIPPED_BY_MODE);
        assertUntouched(bait);
        assertThat(qbit.writes()).isEmpty();
        assertThat(arr.writes()).isEmpty();
    }

    @ParameterizedTest(name = "Decluttarr 226: {0}")
    @CsvSource({"remove, 0", "tag_only, 1", "skip, 1"})
    void onlyRemoveDeselectsAnUnwantedFile(String mode, int priority) {
        Download mixed = arr.grab(Bait.release("Mixed").files("Show.mkv", "Setup.exe"));
        start("jobs: {remove_bad_files: {action_mode: %s}}".formatted(mode));

        cycles(2);

        assertUntouched(mixed);
        assertThat(qbit.filePriorities(mixed.hash()))
                .isEqualTo(Map.of("Mixed/Show.mkv", 1, "Mixed/Setup.exe", priority));
    }

    static Stream<Arguments> waysToBeOff() {
        return Job.configurable().stream()
                .flatMap(job -> Stream.of(
                        Arguments.of(job, Named.of("absent", "")),
                        Arguments.of(job, Named.of("false", job.key() + ": false")),
                        Arguments.of(job, Named.of("enabled: false", job.key() + ": {enabled: false}"))));
    }

    @ParameterizedTest(name = "Decluttarr 329, 318: {0} is {1}")
    @MethodSource("waysToBeOff")
    void aJobThatIsOffMakesNoneOfItsRequests(Job job, String line) {
        arr.addItem("Missing");
        arr.addItem("Poor").belowCutoff();
        if (!job.isSearch()) {
            Bait.of(job, arr, qbit);
        }
        // Another job is on, and has no strikes to spare, as this one would have none either.
        String other = job == Job.REMOVE_FAILED_DOWNLOADS ? "remove_failed_imports" : "remove_failed_downloads";
        start("""
                job_defaults: {max_strikes: 0}
                jobs:
                  %s: true
                  %s
                """.formatted(other, line));

        CycleReport last = cycles(3);

        assertThat(last.decisions()).isEmpty();
        // The first listing that has a torrent without a tracker reads whether the DHT is on.
        assertThat(qbit.requests())
                .filteredOn(request -> request.path().endsWith("app/preferences"))
                .hasSizeLessThan(2);
        assertThat(qbit.requests())
                .extracting(Request::target)
                .filteredOn(target -> !target.endsWith("app/preferences"))
                .containsOnly(
                        "/api/v2/auth/login", "/api/v2/app/version", "/api/v2/torrents/info", "/api/v2/transfer/info");
        assertThat(arr.requests()).extracting(Request::path).containsOnly("/api/v3/system/status", "/api/v3/queue");
        assertThat(arr.requests())
                .allSatisfy(
                        request -> assertThat(request.param("includeEpisode")).isEmpty());
    }

    private Download flag(Job job, String mode) {
        Download bait = Bait.of(job, arr, qbit);
        start("jobs: {%s: {action_mode: %s, patience: 0s}}".formatted(job.key(), mode));
        cycles(UNTIL_FLAGGED);
        return bait;
    }

    private void assertEnded(Job job, Download bait) {
        assertThat(bait.exists()).isFalse();
        assertThat(home.handoff(bait).state()).isEqualTo(HandoffState.DONE);
        if (BLOCKLISTING.contains(job)) {
            assertFollowedUpOnce(bait);
        } else {
            assertNotFollowedUp(bait);
        }
    }
}
