package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.CLEARED;
import static io.github.handovarr.ledger.Reason.MOUNT_LOST;
import static io.github.handovarr.ledger.Reason.STRUCK;
import static io.github.handovarr.ledger.Reason.UNREAD;
import static io.github.handovarr.policy.Job.REMOVE_BAD_FILES;
import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_MISSING_FILES;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.List;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code remove_failed_imports}, and {@code remove_missing_files} where the *arr finds nothing to import. */
class ImportsTest extends Scenario {
    @ParameterizedTest(name = "{0}, {1}: {2} strikes")
    @CsvSource({"COMPLETED, STUCK, 1", "COMPLETED, RUNNING, 0", "COMPLETED, NONE, 0", "DOWNLOADING, STUCK, 0"})
    @DisplayName("Decluttarr PR 117, 120: an import that is stuck matches, and one that is running does not")
    void onlyAStuckImportMatches(QueueRow.Status status, QueueRow.Import state, int strikes) {
        enable(REMOVE_FAILED_IMPORTS);
        Download show = world.grab("Show").failImport(NOT_AN_UPGRADE);
        show.queuedAs(row -> row.withStatus(status).withImportState(state));
        cycle();

        assertThat(strikes(show, REMOVE_FAILED_IMPORTS)).isEqualTo(strikes);
    }

    @Test
    void oneRunningImportSparesThePack() {
        enable(REMOVE_FAILED_IMPORTS);
        Download pack = world.grab("Pack", 2).failImport(NOT_AN_UPGRADE);
        pack.queuedAs(row -> row.itemId().orElseThrow() == 2 ? row.withImportState(QueueRow.Import.RUNNING) : row);
        cycle();

        assertThat(decisions(pack)).isEmpty();
    }

    @Test
    void aMessageMustFitAPattern() {
        enable(REMOVE_FAILED_IMPORTS, job -> job.messagePatterns(List.of("Sample", "Not an upgrade*")));
        Download fits = world.grab("Fits")
                .failImport("Locked")
                .queuedAs(row -> row.withMessages("No audio tracks detected", NOT_AN_UPGRADE));
        Download other = world.grab("Other").failImport("No audio tracks detected");
        Download doubtful = world.grab("Doubtful")
                .failImport("Sample")
                .queuedAs(row -> row.withMessages("Sample", "Invalid season or episode"));
        cycle();

        assertDecided(fits, STRUCK, NOT_AN_UPGRADE);
        assertThat(decisions(other)).isEmpty();
        assertDecided(doubtful, Reason.NEEDS_PERSON, "Invalid season or episode");
    }

    @Test
    void otherMessagesAreNotMissingFiles() {
        removeAtOnce(REMOVE_MISSING_FILES);
        Download show = world.grab("Show").failImport(NOT_AN_UPGRADE);
        cycle();

        assertThat(decisions(show)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE_FAILED_IMPORTS", "REMOVE_MISSING_FILES"})
    void aFinishedMediaFileThatTheArrCannotSeeIsALostMount(Job job) {
        removeAtOnce(job);
        Download show = world.grab("Show").failImport(NOTHING_ELIGIBLE);
        cycles(3);

        assertDecided(show, MOUNT_LOST);
        assertUntouched(show);
        assertThat(wire.calls(Op.FILES)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE_FAILED_IMPORTS", "REMOVE_MISSING_FILES"})
    void withNoMediaFileThereReallyIsNothingToImport(Job job) {
        enable(job);
        Download show = world.grab("Show").files("Show.exe", "Show.srt").failImport(NOTHING_ELIGIBLE);
        cycles(2);

        assertDecided(show, STRUCK, NOTHING_ELIGIBLE);
        assertThat(wire.calls(Op.FILES)).hasSize(1);
    }

    @Test
    void aFileListFromBeforeTheEndIsReadAgain() {
        enable(REMOVE_BAD_FILES);
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = world.grab("Show");
        cycle();
        show.failImport(NOTHING_ELIGIBLE);
        cycle();

        assertDecided(show, MOUNT_LOST);
    }

    @Test
    void anUnreadFileListHolds() {
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = world.grab("Show").files("Show.exe").failImport(NOTHING_ELIGIBLE);
        wire.failAlways(Op.FILES, Fault.REJECTED);
        cycle();

        assertDecided(show, UNREAD, "file list: HTTP 400");
        assertUntouched(show);
    }

    @Test
    void anImportClearsMissingFiles() {
        enable(REMOVE_MISSING_FILES);
        Download show = world.grab("Show").state(TorrentState.MISSING_FILES);
        cycle();
        show.queuedAs(row -> row.withImportState(QueueRow.Import.DONE));
        cycle();

        assertDecided(show, CLEARED);
    }

    @Test
    void aProtectedTorrentIsNotReportedAsUnread() {
        enable(REMOVE_FAILED_IMPORTS);
        Download show = world.grab("Show").failImport(NOTHING_ELIGIBLE).tag("Keep");
        cycle();

        assertThat(decisions(show)).isEmpty();
    }
}
