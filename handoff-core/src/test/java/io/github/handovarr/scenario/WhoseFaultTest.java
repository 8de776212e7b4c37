package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stuck import goes only where the release is to blame. Every remove job is on, with its defaults. */
class WhoseFaultTest extends Scenario {
    private static final String HEADING =
            "One or more episodes expected in this release were not imported or missing from the release";
    private static final String IMPORTED = "Episode file already imported at 01/01/2026 00:00:00";

    @BeforeEach
    void judgeEverything() {
        enableAllRemoveJobs();
    }

    private Download stuck(String files, String... messages) {
        return world.grab("Show")
                .files(files.split(" "))
                .failImport(messages[0])
                .queuedAs(row -> row.withMessages(messages));
    }

    private void patterns(String... patterns) {
        enable(Job.REMOVE_FAILED_IMPORTS, job -> job.addMessagePatterns(patterns));
    }

    static Stream<String> systemTexts() {
        return Stream.of(
                "Not enough free space",
                "Failed to import episode",
                "Failed to import movie, Root folder missing.",
                "Failed to add missing artist",
                "File is still being unpacked",
                "Episode has a TBA title and recently aired",
                "Episode does not have a title and recently aired",
                "Episode does not have an absolute episode number and recently aired",
                "This show has individual episode mappings on TheXEM but none for this one",
                "Unable to determine if file is a sample",
                "[C:/x] is not a valid local path. Check the mapping",
                "Download doesn't contain intermediate path, Skipping.",
                "Import path is mapped to a series folder",
                "Destination folder /x is not in a Root Folder",
                "Unexpected error processing file",
                "FreeSpaceSpecification: oops",
                "Locked file, try again later");
    }

    @ParameterizedTest
    @MethodSource("systemTexts")
    @DisplayName("Sonarr 3086: a fault of the system is reported, and not even a catch-all pattern removes it")
    void theSystemsFaultIsNotTheReleases(String text) {
        Download show = stuck("a.mkv", text);
        cycles(2);
        assertThat(attention()).isEmpty();
        cycle();
        assertThat(world.ledger().attention())
                .singleElement()
                .extracting(Attention::cause)
                .isEqualTo(text);

        cycles(3);
        patterns("*", "?*", "[A-Za-z]*", "*e*");
        cycles(6);

        assertUntouched(show);
        assertThat(attention()).containsExactly(Reason.SYSTEM_FAULT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Not enough free space", "*free space*", "Not*"})
    void aPatternThatSpellsItOutDoes(String pattern) {
        patterns(pattern);
        Download show = stuck("a.mkv", "Not enough free space");
        cycles(144);
        assertUntouched(show);
        cycles(3);

        assertReplacedOnce(show);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Unknown Series",
                "A text from a later version",
                HEADING,
                "Episode has already been imported",
                "Not a Custom Format upgrade for existing episode file(s). AfterRename: lower"
            })
    void whatAPersonMustJudgeStaysUnlessTheirPatternTakesIt(String text) {
        Download show = stuck("a.mkv", text);
        cycles(6);
        assertThat(attention()).isEmpty();
        cycleAfter(Duration.ofDays(1));
        assertUntouched(show);
        assertThat(attention()).containsExactly(Reason.NEEDS_PERSON);

        patterns("*");
        cycles(4);
        assertReplacedOnce(show);
        assertThat(attention()).isEmpty();
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "a.mkv        | Not an upgrade for existing episode file(s)",
                "a.rar a.r00  | Not an upgrade for existing episode file(s)",
                "a.mkv        | Not a quality revision upgrade for existing movie file",
                "a.mkv        | Not a Custom Format upgrade for existing episode file(s)",
                "a.sample.mkv | Sample",
                "a.mkv        | No audio tracks detected",
                "a.exe a.txt  | Caution: Found executable file",
                "a.zipx       | Caution: Found potentially dangerous file with extension: .zipx",
                "a.txt        | No files found are eligible for import in /data/Show"
            })
    void aUselessReleaseGoes(String files, String text) {
        disableAllJobs();
        enable(Job.REMOVE_FAILED_IMPORTS);
        Download show = stuck(files, HEADING, text);
        cycles(3);

        assertThat(show.exists()).isFalse();
        cycle();
        assertReplacedOnce(show);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "a.rar a.r00 a.sfv              | Found archive file, might need to be extracted",
                "a.rar a.r00 a.sfv              | No files found are eligible for import in /data/Show",
                "a.rar a.r00 a.sfv a.sample.mkv | Sample",
                "a.rar a.r00 a.sfv unpack.bat   | Caution: Found executable file",
                "a.7z.001                       | Invalid video file, unsupported extension: '.001'"
            })
    @DisplayName(
            "Unpackerr 330, qBitrr 55: an archive awaits its unpacker, whatever the *arr says of the files beside it")
    void theFileListOutranksTheText(String files, String text) {
        Download show = stuck(files, text);
        cycles(6);
        patterns("*", "Sample", "Caution*");
        cycles(6);

        assertUntouched(show);
        assertThat(attention()).containsExactly(Reason.AWAITS_UNPACKER);
    }

    @Test
    void anArchiveThatIsDownloadingIsNeitherRemovedNorDeselected() {
        Download show = world.grab("Show").files("a.rar", "a.r00", "a.sfv");
        cycles(6);

        assertUntouched(show);
    }

    @Test
    void anExecutableBesideMediaThatTheArrCannotSeeIsForAPersonToJudge() {
        Download show = stuck("extras/a.mkv a.exe", "Caution: Found executable file");
        cycles(6);

        assertUntouched(show);
        assertDecided(show, Reason.NEEDS_PERSON);
    }

    @Test
    void aTorrentWhoseFilesAreUnknownMayHoldAnArchive() {
        handlings(TrackerHandling.REMOVE, TrackerHandling.REMOVE);
        qbit.configured(false);
        Download show = stuck("a.rar a.sample.mkv", "Sample");
        cycles(6);

        assertUntouched(show);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Not enough free space", "Single episode file contains all episodes in seasons"})
    void theGentlestMessageDecides(String gentle) {
        Download show = stuck("a.mkv b.mkv", HEADING, "Sample", gentle, IMPORTED);
        cycles(6);

        assertUntouched(show);
    }

    @Test
    void usenetHasNoFileListToShowThatTheReleaseIsEmpty() {
        Download show = sonarr.grab(world.addUsenetClient("sab"), "Show", sonarr.newItems(1))
                .failImport(NOTHING_ELIGIBLE);
        cycles(6);
        patterns("*");
        cycles(6);
        assertUntouched(show);
        assertThat(attention()).containsExactly(Reason.MOUNT_LOST);

        patterns("No files found are eligible*");
        cycles(147);
        assertReplacedOnce(show);
    }

    @ParameterizedTest
    @ValueSource(strings = {IMPORTED, "Has the same filesize as existing file"})
    void aLeftoverIsCleanedUpButNeverBlocklisted(String text) {
        Download show = stuck("a.mkv", NOT_AN_UPGRADE, text);
        cycle();
        assertThat(decision(show).action().orElseThrow().text()).isEqualTo("remove");
        cycles(4);

        assertThat(show.exists()).isFalse();
        assertDone(show, Reason.IMPORTED);
        assertNothingBlocklisted();
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE", "TAG_ONLY"})
    @DisplayName("Sonarr 3274, 8018: a pack that imported in part is never blocklisted")
    void aPackThatImportedInPart(ActionMode mode) {
        enable(Job.REMOVE_FAILED_IMPORTS, job -> job.actionMode(mode).followupTrigger(FollowupTrigger.ON_TAGGED));
        Download pack = world.grab("Pack", 10);
        pack.claim().importPart();
        cycles(4);
        world.clean(TAG);
        cycles(2);

        assertDone(pack, Reason.IMPORTED);
        assertNothingBlocklisted();
    }

    @Test
    void norByASecondHandoffAfterTheFirstWasWithdrawn() {
        tagAtOnce(Job.REMOVE_STALLED);
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS);
        Download pack = handOff(world.grab("Pack", 10).stall());
        pack.claim().importPart();
        cycle();
        assertWithdrawn(pack, Reason.RECOVERED);
        clean(handOff(pack));

        assertDone(pack, Reason.IMPORTED);
        assertNothingBlocklisted();
    }

    @Test
    void aHandoffIsWithdrawnOnceTheMessageBlamesTheSystem() {
        tagAtOnce(Job.REMOVE_FAILED_IMPORTS);
        Download show = handOff(world.grab("Show").failImport(NOT_AN_UPGRADE));
        show.failImport("Not enough free space");
        cycle();

        assertWithdrawn(show, Reason.NOT_AT_FAULT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sample", "Caution: Found executable file"})
    void aWordAboutAnotherFileDoesNotCondemnTheVideoBesideIt(String text) {
        Download show = stuck("a.mkv small.sample.mkv a.exe", text);
        cycles(6);
        assertThat(show.exists()).isTrue();
        assertDecided(show, Reason.NEEDS_PERSON);
    }

    @Test
    void anExecutableWithOnlyASampleBesideItGoes() {
        disableAllJobs();
        enable(Job.REMOVE_FAILED_IMPORTS);
        Download show = stuck("small.sample.mkv a.exe", "Sample", "Caution: Found executable file");
        cycles(5);
        assertReplacedOnce(show);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.strm", "a.m3u"})
    void whatTheArrWouldImportShowsThatAMountIsLost(String file) {
        disableAllJobs();
        enable(Job.REMOVE_FAILED_IMPORTS);
        Download show = stuck(file, NOTHING_ELIGIBLE);
        cycles(6);
        assertUntouched(show);
    }

    @Test
    void noPatternRemovesAVideoThatOnlyTheArrCannotSee() {
        enable(Job.REMOVE_FAILED_IMPORTS, job -> job.maxStrikes(0).messagePatterns(List.of("No files found*")));
        Download unseen = world.grab("Unseen").failImport(NOTHING_ELIGIBLE);
        cycles(2);

        assertUntouched(unseen);
        assertDecided(unseen, Reason.MOUNT_LOST);
    }
}
