package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Job;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QbitVersion;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A cycle in which nothing is new reads the lists, and nothing about any one download. */
class SteadyCycleTest extends InProcess {
    static Stream<Arguments> situations() {
        return Stream.of(QbitVersion.V4_5, QbitVersion.V5_2)
                .flatMap(version -> Stream.of(
                        Arguments.of(version, "action_mode: tag_only", Reason.AWAITING_CLEANER),
                        Arguments.of(
                                version,
                                "action_mode: tag_only, followup_trigger: on_tagged",
                                Reason.AWAITING_REMOVAL_ONLY),
                        Arguments.of(version, "action_mode: tag_only, max_strikes: 100", Reason.STRUCK),
                        Arguments.of(version, "action_mode: skip", Reason.SKIPPED_BY_MODE)));
    }

    @ParameterizedTest(name = "qBittorrent {0}, {1}")
    @MethodSource("situations")
    void allNineQueueJobsMakeAtMostFourRequests(QbitVersion version, String keys, Reason standing) {
        startServices(App.SONARR, version);
        List<Job> jobs =
                Bait.removalJobs().filter(job -> job != Job.REMOVE_DONE_SEEDING).toList();
        qbit.addMany(10);
        qbit.keepUploading();
        jobs.forEach(job -> Bait.of(job, arr, qbit));
        arr.grab(Bait.release("Private").privately());
        arr.grab(Bait.release("Private.Magnet").privately().magnet());
        arr.grab(Bait.release("Private.Pack").privately().items(3)).failImport("Not an upgrade");
        arr.grab(Bait.release("Unmounted"))
                .failImport("No files found are eligible for import in /data/torrents/Unmounted");
        arr.grab(Bait.release("Protected").tags("Keep"));
        arr.grab(Bait.release("Ambiguous").state("pausedDL")).ambiguous(true);
        arr.grab(Bait.release("Mixed").files("Show.mkv", "Setup.exe"));
        Download original = arr.grab(Bait.release("Cross.Seeded")).failImport("Not an upgrade");
        qbit.torrent(qbit.add(Bait.release("Cross.Seed").complete()).hash()).shareFilesOf(original.torrent());
        start(jobs.stream()
                .map(job -> "%s: {patience: 0s, %s}".formatted(job.key(), keys))
                .collect(Collectors.joining(", ", "jobs: {", "}")));
        cycles(UNTIL_FLAGGED + 1);

        for (int cycle = 0; cycle < 2; cycle++) {
            qbit.clearRequests();
            arr.clearRequests();

            assertThat(cycles(1).decisions()).extracting(Decision::reason).contains(standing);
            assertThat(Stream.concat(qbit.requests().stream(), arr.requests().stream()))
                    .hasSizeLessThanOrEqualTo(4);
        }
    }
}
