package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CROSS_SEED;
import static io.github.handovarr.ledger.Reason.DESELECTING;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.ledger.Reason.WRITE_FAILED;
import static io.github.handovarr.policy.Job.REMOVE_BAD_FILES;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code remove_bad_files}: flags a torrent with no acceptable file, and deselects the unwanted ones of others. */
class BadFilesTest extends Scenario {
    @BeforeEach
    void judgeFiles() {
        enable(REMOVE_BAD_FILES);
    }

    private static List<String> selected(Download download) {
        return download.files().stream()
                .filter(TorrentFile::selected)
                .map(file -> file.path().substring(download.name().length() + 1))
                .toList();
    }

    @Test
    @DisplayName("Decluttarr 323: a new torrent with one video and no peers is untouched")
    void noPeersIsNoBadFile() {
        Download show = stalled("Show");
        cycles(3);

        assertUntouched(show);
        assertThat(world.news()).isEmpty();
        assertThat(wire.calls(Op.FILES)).hasSize(1);
    }

    @Test
    @DisplayName("Decluttarr 226: a lone shortcut is flagged; beside a video, only the program is unwanted")
    void aFakeIsFlaggedAndAStowawayDeselected() {
        Download fake = world.grab("Fake").files("Show.mkv.lnk");
        Download mixed = world.grab("Mixed").files("Show.mkv", "Show.exe");
        cycle();
        assertDecided(mixed, DESELECTING, "1 file");
        assertThat(decision(mixed).action()).isEmpty();
        cycles(2);

        assertReplacedOnce(fake);
        assertThat(handoff(fake).cause()).isEqualTo("no acceptable file");
        assertThat(mixed.exists()).isTrue();
        assertThat(selected(mixed)).containsExactly("Show.mkv");
        assertThat(world.reasons(mixed)).containsExactly(DESELECTING);
        assertThat(wire.calls(Op.DESELECT_FILES)).hasSize(1);
    }

    @Test
    @DisplayName("Decluttarr 253: keep_archives keeps every part of an archive")
    void keepArchivesKeepsEveryPart() {
        enable(REMOVE_BAD_FILES, job -> job.keepArchives(true));
        Download clean = world.grab("Clean").files("x.rar", "x.r00", "x.7z.001");
        Download mixed = world.grab("Mixed").files("x.rar", "x.exe");
        Download fake = world.grab("Fake").files("x.exe");
        cycles(2);

        assertThat(clean.exists()).isTrue();
        assertThat(selected(clean)).hasSize(3);
        assertThat(decisions(clean)).isEmpty();
        assertThat(selected(mixed)).containsExactly("x.rar");
        assertThat(fake.exists()).isFalse();
    }

    @Test
    void otherwiseArchivesAreUnwanted() {
        enable(REMOVE_BAD_FILES, job -> job.keepArchives(false));
        Download packed = world.grab("Packed").files("x.rar");
        Download mixed = world.grab("Mixed").files("x.rar", "x.mkv", "x.srt", "x.r00");
        cycle();
        assertDecided(mixed, DESELECTING, "2 files");
        cycle();

        assertThat(packed.exists()).isFalse();
        assertThat(selected(mixed)).containsExactly("x.mkv", "x.srt");
        assertThat(wire.calls(Op.DESELECT_FILES)).hasSize(1);
    }

    @ParameterizedTest(name = "{0} under {1}")
    @CsvSource({"TAG_ONLY, REMOVE", "SKIP, REMOVE", "REMOVE, OBSOLETE_TAG", "REMOVE, SKIP"})
    void filesAreDeselectedOnlyWhereTheActionIsRemove(ActionMode mode, TrackerHandling handling) {
        enable(REMOVE_BAD_FILES, job -> job.actionMode(mode));
        handlings(handling, TrackerHandling.REMOVE);
        Download show = world.grab("Show").makePrivate().files("Show.mkv", "Show.exe");
        cycles(2);

        assertUntouched(show);
    }

    @Test
    void protectionStopsADeselectionThatFailed() {
        Download show = world.grab("Show").files("Show.mkv", "Show.exe");
        wire.failNext(Op.DESELECT_FILES, Fault.REJECTED);
        cycle();
        show.tag("Keep");
        cycle();

        assertThat(selected(show)).hasSize(2);
        assertThat(decisions(show)).isEmpty();
    }

    @Test
    void aCrossSeedOrAnUnreadPrivacyHoldsADeselection() {
        qbit.version(4);
        Download show = world.grab("Show").files("Show.mkv", "Show.exe");
        wire.failNext(Op.IS_PRIVATE, Fault.REJECTED);
        cycle();
        assertDecided(show, UNREAD, "privacy: HTTP 400");

        show.crossSeed();
        cycle();
        assertDecided(show, CROSS_SEED);
        assertThat(world.ledger().flagged()).hasSize(1);
        assertUntouched(show);
    }

    @Test
    void aDeselectionWithNoEffectIsTriedAgainWithBackOff() {
        Download show = world.grab("Show").files("Show.mkv", "Show.exe");
        wire.failNext(Op.DESELECT_FILES, Fault.NO_EFFECT, Fault.REJECTED);
        cycles(3);
        assertDecided(show, WRITE_FAILED, "deselect, attempt 2: HTTP 400");

        cycles(2);
        assertThat(selected(show)).containsExactly("Show.mkv");
        assertThat(world.ledger().watches().values())
                .allMatch(watch -> watch.deselecting().isEmpty());
    }

    @Test
    void aFileThatTheUserSelectsAgainStaysSelected() {
        Download show = world.grab("Show").files("Show.mkv", "Show.exe");
        cycles(2);
        show.files("Show.mkv", "Show.exe");
        cycles(2);

        assertThat(selected(show)).hasSize(2);
    }

    @Test
    void aMagnetAndAnEmptyListAreNotJudged() {
        Download magnet = world.grab("Magnet").files("x.exe").magnet().state(TorrentState.STALLED);
        world.grab("Empty").files(new String[0]);

        cycles(2);

        assertUntouched(magnet);
        assertThat(wire.calls(Op.FILES)).extracting(Call::target).doesNotContain(magnet.hash());
    }

    @Test
    void aFlaggedFakeIsNoBetterForHavingFinished() {
        enable(REMOVE_BAD_FILES, job -> job.maxStrikes(1));
        Download fake = world.grab("Fake").files("x.exe");
        cycle();
        fake.complete();
        cycle();

        assertThat(fake.exists()).isFalse();
    }

    @Test
    void anUnreadFileListHolds() {
        Download fake = world.grab("Fake").files("x.exe");
        wire.failAlways(Op.FILES, Fault.REJECTED);
        cycle();

        assertDecided(fake, UNREAD, "file list: HTTP 400");
        assertUntouched(fake);
    }

    @Test
    void turningTheJobOffStopsADeselectionThatFailed() {
        Download show = world.grab("Show").files("Show.mkv", "Show.exe");
        wire.failNext(Op.DESELECT_FILES, Fault.REJECTED);
        cycle();
        disableAllJobs();
        enable(REMOVE_STALLED);
        cycle();

        assertThat(selected(show)).hasSize(2);
    }

    @Test
    void anUnreadFileListHoldsASecondDeselection() {
        Download show = world.grab("Show").files("Show.mkv", "Show.exe");
        cycle();
        wire.failAlways(Op.FILES, Fault.REJECTED);
        cycle();

        assertDecided(show, UNREAD, "file list: HTTP 400");
        assertThat(writes()).containsExactly(Op.DESELECT_FILES);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource({
        "SEEDING, One.scr",
        "OTHER, One.scr",
        "SEEDING, two.scr two.srt",
        "DOWNLOADING, a.zipx",
        "DOWNLOADING, a.exe a.sfv a.par2"
    })
    @DisplayName("Decluttarr 278: a fake goes in any state, and subtitles or checksums do not save it")
    void aFakeGoesInAnyState(TorrentState state, String files) {
        Download fake = world.grab("Fake").files(files.split(" ")).complete().state(state);
        cycles(2);

        assertThat(fake.exists()).isFalse();
        assertReplacedOnce(fake);
    }

    @Test
    void aFileThatWasRenamedSinceItsListWasReadIsJudgedByItsNewName() {
        enable(REMOVE_BAD_FILES, job -> job.maxStrikes(2));
        Download show = world.grab("Show").files("a8f3k2");
        cycles(2);
        show.files("Show.mkv");
        cycles(3);

        assertUntouched(show);
        assertThat(strikes(show, REMOVE_BAD_FILES)).isZero();
    }

    @Test
    void aRenameWithdrawsAHandoff() {
        tagAtOnce(REMOVE_BAD_FILES);
        Download show = handOff(world.grab("Show").files("a8f3k2.lnk"));
        show.files("Show.mkv");
        cycle();

        assertWithdrawn(show, Reason.RECOVERED);
    }

    @Test
    void aNewContentPathHasTheListReadAgain() {
        Download show = world.grab("Show");
        cycle();
        show.files("Show.scr").listedAs(torrent -> torrent.withContentPath("/data/qbit/Show.scr"));
        cycle();

        assertThat(show.exists()).isFalse();
    }

    @ParameterizedTest(name = "{0} and {1}: removed {2}")
    @CsvSource({
        "*.lnk, Bonus.LNK, true",
        "*.SCR, extras/a.scr, true",
        "setup.exe, extras/Setup.exe, true",
        "*.lnk, a.lnk.nfo, false"
    })
    void oneBlockedFileFlagsTheDownloadEvenBesideAVideo(String glob, String file, boolean removed) {
        enable(Job.REMOVE_BAD_FILES, job -> job.addBlockedFiles(glob));
        Download show = world.grab("Show").files("a.mkv", file);
        cycle();
        assertThat(show.exists()).isEqualTo(!removed);
    }

    @Test
    void aGlobThatIsAddedLaterReachesADownloadWhoseFilesWereRead() {
        enable(Job.REMOVE_BAD_FILES);
        Download show = world.grab("Show").files("a.mkv", "a.lnk");
        cycles(2);
        enable(Job.REMOVE_BAD_FILES, job -> job.addBlockedFiles("*.lnk"));
        cycle();
        assertThat(show.exists()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"extras/*.exe, false", "blocked/extras/*, false", "other/*.exe, true"})
    void aBlockedPatternMayNameFolders(String pattern, boolean stays) {
        enable(Job.REMOVE_BAD_FILES, job -> job.addBlockedFiles(pattern));
        Download blocked = world.grab("Blocked").files("Blocked.mkv", "Extras/Codec.exe");
        cycle();

        assertThat(blocked.exists()).isEqualTo(stays);
    }

    @Test
    void aNewBlockedPatternReachesAListThatWasReadBefore() {
        enable(Job.REMOVE_BAD_FILES);
        Download blocked = world.grab("Blocked").files("Blocked.mkv", "Blocked.srt");
        cycle();
        enable(Job.REMOVE_BAD_FILES, job -> job.addBlockedFiles("*.srt"));
        cycle();

        assertThat(blocked.exists()).isFalse();
    }
}
