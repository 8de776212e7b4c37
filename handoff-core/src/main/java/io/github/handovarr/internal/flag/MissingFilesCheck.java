package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Has a client look again for a torrent's missing files before they count as gone. A client that started before a disk
 * was mounted goes on showing them as missing until it is told to look.
 */
final class MissingFilesCheck {
    private static final Duration BETWEEN_LOOKS = Duration.ofHours(6);

    private MissingFilesCheck() {}

    /** Returns the hold of a flag that is due, unless the client looked as late as in the cycle before this one. */
    static Optional<Hold> hold(View view, Flag flag, Watch watch) {
        Optional<Attempts> made = watch.lookingForFiles();
        if (!appliesTo(flag)
                || made.filter(last -> isRecent(view, last) && view.halfTimerHasPassed(last.last()))
                        .isPresent()) {
            return Optional.empty();
        } else if (!flag.download().clientCan(Ability.LOOK_FOR_FILES)) {
            return Hold.of(Reason.FILES_NOT_LOOKED_FOR, "");
        }
        return Optional.of(made.filter(last -> !last.error().isEmpty())
                .map(last -> new Hold(Reason.WRITE_FAILED, "looking for its files: " + last.error()))
                .orElse(new Hold(Reason.LOOKING_FOR_FILES, "")));
    }

    /**
     * Returns the watch with a new attempt if one is due, and adds its step. The first two cycles catch a late mount. Then they are rare, but the last one is made just before the job acts.
     */
    static Watch look(View view, Flag flag, Watch watch, boolean isLast, StageResult.Builder changes) {
        Download download = flag.download();
        Optional<Attempts> made = watch.lookingForFiles();
        if (!appliesTo(flag)) {
            return watch.withLookingForFiles(Optional.empty());
        }
        boolean allowed = download.isWorthReading()
                && download.clientCan(Ability.LOOK_FOR_FILES)
                && flag.hold().map(hold -> hold.reason().isHold()).orElse(true);
        boolean isTime = made.map(last -> view.halfTimerHasPassed(last.last())
                        && (last.outcome() == Outcome.ACCEPTED
                                ? isLast || last.count() == 1 || view.hasPassed(BETWEEN_LOOKS, last.last())
                                : Retries.backOff(view, Write.LOOK_FOR_FILES, made)
                                        .isEmpty()))
                .orElse(true);
        if (!allowed || !isTime) {
            return watch;
        }
        changes.addSteps(new Step(
                download.id,
                OptionalLong.empty(),
                new Action.LookForFiles(download.listed.orElseThrow().ref())));
        return watch.withLookingForFiles(Retries.next(made, view.now));
    }

    private static boolean isRecent(View view, Attempts made) {
        // Cycles may come sooner than the timer says, as under cron.
        return made.outcome() == Outcome.ACCEPTED
                && (!made.last().isBefore(view.ledger.cycleAt().orElse(view.now))
                        || !view.hasPassed(view.policy.timer(), made.last()));
    }

    private static boolean appliesTo(Flag flag) {
        return flag.job().job() == Job.REMOVE_MISSING_FILES
                && flag.verdict().matches()
                && !flag.adopts()
                && flag.download().isIn(TorrentState.MISSING_FILES);
    }
}
