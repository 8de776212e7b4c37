package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.policy.Job;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.RowKind;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of queue row that running apps were seen to give, under all removal jobs with their defaults. */
class RecordedRowsTest extends InProcess {
    private enum End {
        REPLACED,
        CLEANED_UP,
        LISTED
    }

    private static End endOf(RowKind kind) {
        return switch (kind) {
            case SAMPLE_ONLY, EXECUTABLE, SHORTCUT, ZIPX, TEXT_ONLY, NOT_AN_UPGRADE -> End.REPLACED;
            case PACK_ONE_NOT_AN_UPGRADE, PACK_ONE_MISSING -> End.CLEANED_UP;
            case CORRUPT_VIDEO,
                    ARCHIVE,
                    ARCHIVE_WITH_SAMPLE,
                    ARCHIVE_WITH_SCRIPT,
                    DISC_IMAGE,
                    PATH_UNSEEN,
                    LIBRARY_FULL,
                    LIBRARY_READ_ONLY,
                    LIBRARY_GONE,
                    MISLABELLED,
                    PACK_ONE_UNPARSEABLE,
                    PACK_ONE_CORRUPT,
                    ADDED_BY_HAND,
                    TRANSMISSION_NO_SEEDER,
                    DELUGE_NO_SEEDER -> End.LISTED;
        };
    }

    static Stream<Arguments> rows() {
        return Stream.of(App.SONARR, App.SONARR_5, App.RADARR)
                .flatMap(app -> Stream.of(RowKind.values())
                        .filter(kind -> kind.occursIn(app))
                        .map(kind -> Arguments.of(app, kind)));
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("rows")
    void onlyWhatIsBadOrLeftOverGoes(App app, RowKind kind) {
        startServices(app, QbitVersion.V4_5);
        Download download = kind.addTo(arr, "Quiet.Valley.1080p.WEB-DL");
        start(Bait.removalJobs()
                .map(job -> job.key() + (job == Job.REMOVE_DONE_SEEDING ? ": {target_tags: [Obsolete]}" : ": true"))
                .collect(Collectors.joining(", ", "jobs: {", "}")));

        cycles(UNTIL_FLAGGED);
        settle();
        clock.advance(Duration.ofDays(1));
        settle();

        var listed = home.ledger().attention().stream().map(Attention::title).toList();
        if (endOf(kind) == End.LISTED) {
            assertUntouched(download);
            assertThat(qbit.writes()).isEmpty();
            assertThat(arr.writes()).isEmpty();
            assertThat(listed).as("the attention list").containsExactly(download.title());
            return;
        }
        assertThat(download.exists())
                .as("it exists; listed are %s", home.ledger().attention())
                .isFalse();
        assertThat(download.rows()).isEmpty();
        assertThat(listed).isEmpty();
        if (endOf(kind) == End.REPLACED) {
            assertFollowedUpOnce(download);
        } else {
            assertThat(download.blocklist()).isEmpty();
        }
    }
}
