package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a file list proves against a release, and what it does not. */
class FakesTest extends Scenario {
    @BeforeEach
    void judgeFiles() {
        enable(Job.REMOVE_BAD_FILES);
    }

    @ParameterizedTest(name = "{1} in {0}: removed {2}")
    @CsvSource({
        "Show.S01E04, a8f3k2, false",
        "Show.S01E04, a.xyz small.exe, false",
        "Show.S01E04, Show.H.264, false",
        "Show.S01E04, a.exe small.pak, true",
        "Show.S01E04, a.nfo a.url Sample/small.mkv, true",
        "Show.S01E04.1080p.WEB, Show.S01E04.1080p.WEB.iso, true",
        "Show.2026.05.01, a.img, true",
        "Show.S00E01, a.iso, false",
        "Show.S01.COMPLETE.BLURAY, disc1.iso, false",
        "Show.S01E04, a.r00 a.r01, true",
        "Show.S01E04, a.part1.rar a.part2.rar, false"
    })
    void onlyWhatShowsAFakeIsFlagged(String title, String files, boolean removed) {
        Download show = world.grab(title).files(files.split(" "));
        cycle();

        assertThat(show.exists()).isEqualTo(!removed);
    }

    @Test
    void aFilmsDiscImageStays() {
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        Download film = radarr.grab(qbit, "Film.2026.COMPLETE.BLURAY", radarr.newItems(1))
                .files("Film.iso");
        cycles(2);

        assertUntouched(film);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.rar a.nfo", "a.rar a.r00 a.r01"})
    @DisplayName("Cleanuparr 425: an archive that the client skips is replaced, also if that shows only as it finishes")
    void aSkippedArchiveAwaitsNoUnpacker(String files) {
        Download show = world.grab("Show").files(files.split(" "));
        cycle();
        assertUntouched(show);

        show.skip("a.rar").failImport(NOTHING_ELIGIBLE);
        cycles(3);
        assertReplacedOnce(show);
    }

    @Test
    void onlyProgramsAndSamplesAreDeselected() {
        Download film = world.grab("Film")
                .files(
                        "a.mkv",
                        "a.eac3",
                        "Fonts/a.ttf",
                        "BDMV/JAR/0.jar",
                        "CERTIFICATE/id.crt",
                        "a.nfo",
                        "a.exe",
                        "Sample/small.mkv");
        cycles(2);

        assertThat(film.files())
                .filteredOn(file -> !file.selected())
                .extracting(TorrentFile::path)
                .containsExactly("Film/a.exe", "Film/Sample/small.mkv");
    }

    @Test
    @DisplayName("Sonarr 5113: every dangerous fake goes, and from the sixth on no search follows")
    void theLoopGuardKeepsNoDangerousFake() {
        List<Long> episode = sonarr.newItems(1);
        for (int i = 1; i <= 7; i++) {
            Download fake = sonarr.grab(qbit, "Fake" + i, episode).files("a.mkv.lnk");
            cycles(3);
            assertThat(fake.exists()).isFalse();
            assertThat(attention()).isEqualTo(i < 6 ? List.of() : List.of(Reason.REPEATED_FAKES));
        }
        assertThat(sonarr.blocklisted()).hasSize(7);
        assertThat(sonarr.searches()).hasSize(5);

        sonarr.grab(qbit, "Good", episode);
        cycle();
        assertThat(attention()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"TAG_ONLY", "REMOVE"})
    @DisplayName("Decluttarr 264: with only remove_missing_files on, a release without media is blocklisted")
    void aReleaseWithoutMediaDoesNotComeBack(ActionMode mode) {
        disableAllJobs();
        enable(Job.REMOVE_MISSING_FILES, job -> job.actionMode(mode));
        Download show = world.grab("Show").files("a.nfo").failImport(NOTHING_ELIGIBLE);
        cycles(4);
        world.clean(TAG);
        cycles(2);

        assertReplacedOnce(show);
    }

    @Test
    void unlessTheUserSaidNotToBlocklist() {
        disableAllJobs();
        enable(Job.REMOVE_MISSING_FILES, job -> job.blocklist(false));
        Download show = world.grab("Show").files("a.nfo").failImport(NOTHING_ELIGIBLE);
        cycles(6);

        assertThat(show.exists()).isFalse();
        assertNothingBlocklisted();
    }
}
