package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.guard.CrossSeedGuard;
import io.github.handovarr.internal.guard.MultiArrGuard;
import io.github.handovarr.internal.guard.PolicyGuard;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import io.github.handovarr.policy.TrackerHandling;
import java.util.Optional;

/** Finds the cause to withdraw a handoff, if there is one. */
final class WithdrawalCauses {
    private WithdrawalCauses() {}

    /** Returns the cause to withdraw the handoff of a download that is still there. */
    static Optional<Reason> cause(HandoffContext it) {
        Handoff handoff = it.handoff();
        if (handoff.state() == HandoffState.DONE) {
            // Its follow-up is over, but the tag can still cost the user a torrent that they now want.
            return handsOff(it)
                    .or(() -> crossSeed(it))
                    .filter(cause -> it.hasTag()
                            && !(it.download().clientCan(Ability.TAG)
                                    && WithdrawalWrites.removableTags(it, cause).isEmpty()));
        }
        return handsOff(it)
                .or(() -> handoff.phase().withdrawing())
                .or(() -> handoff.tagged() && !it.hasTag() && !handoff.tagging().lost()
                        ? Optional.of(Reason.TAG_TAKEN_OFF)
                        : Optional.empty())
                .or(() -> crossSeed(it))
                .or(() -> recovery(it))
                .or(() -> isWantedElsewhere(it) ? Optional.of(Reason.NOW_SHARED) : Optional.empty());
    }

    /** Returns the cause that follows from another *arr's handoff of the same torrent being withdrawn. */
    static Optional<Reason> siblingsCause(HandoffContext it) {
        Handoff handoff = it.handoff();
        if (handoff.phase().withdrawing().isPresent()
                || !(handoff.state().isOpen() || (handoff.state() == HandoffState.DONE && it.hasTag()))) {
            return Optional.empty();
        }
        return it.lookup().draft.liveHandoffs(it.download()).stream()
                // That remove_done_seeding lets go of a torrent says nothing about its download.
                .filter(other -> other.download().hasArr())
                .flatMap(other -> other.handoff().phase().withdrawing().stream())
                .filter(cause -> cause != Reason.TAG_TAKEN_OFF)
                .findFirst()
                .map(cause -> it.download().hasArr() ? Reason.NOW_SHARED : cause);
    }

    /** Returns whether it has turned out to have another privacy, for which the configuration asks for something else. */
    static boolean isHandledOtherwise(HandoffContext it, Privacy privacy) {
        Handoff handoff = it.handoff();
        return privacy != handoff.privacy()
                && (handoff.wish().isEmpty() || handoff.direct())
                && !handoff.besideCrossSeed()
                && it.jobIfOn()
                        .flatMap(job -> it.policy().resolve(job, privacy).tags().stream()
                                .findFirst())
                        .filter(handoff.tags()::contains)
                        .isEmpty();
    }

    /** Returns why Handovarr may no longer touch it. */
    static Optional<Reason> handsOff(HandoffContext it) {
        Handoff handoff = it.handoff();
        if (it.download().handsOff.equals(Optional.of(Reason.PROTECTED))) {
            return Optional.of(Reason.NOW_PROTECTED);
        }
        boolean changed = it.download().handsOff.isPresent()
                || isLeftAlone(it)
                || (handoff.direct() && !stillRemoves(it))
                || (handoff.besideCrossSeed() && !it.job().followsUpEarly() && !it.isIgnored());
        return changed ? Optional.of(Reason.CONFIG_CHANGED) : Optional.empty();
    }

    /** Returns whether the configuration, as it is now, would not have touched it. */
    static boolean isLeftAlone(HandoffContext it) {
        Handoff handoff = it.handoff();
        return it.jobIfOn().filter(job -> job.actionMode() != ActionMode.SKIP).isEmpty()
                || it.policy().ignores(handoff.origin().downloadClient())
                || (!handoff.origin().usenet()
                        && it.policy().handling(it.job(), handoff.privacy()) == TrackerHandling.SKIP);
    }

    private static boolean stillRemoves(HandoffContext it) {
        Privacy privacy = it.handoff().privacy();
        // A handoff without a torrent began while its client was not configured. If that client lists it now, the
        // handoff gives way to a new one, which can take its tags and privacy into account.
        return it.handoff().torrent().isPresent()
                ? it.policy().resolve(it.job(), privacy).kind() == ResolvedAction.Kind.REMOVE
                : it.download().listed.isEmpty()
                        && PolicyGuard.check(it.facts(), privacy).isEmpty();
    }

    private static Optional<Reason> crossSeed(HandoffContext it) {
        Optional<Hold> hold = it.guards().crossSeed.check(it.lookup(), it.download());
        if (it.handoff().besideCrossSeed()) {
            return hold.isEmpty() && it.handoff().state().isOpen() && !it.isIgnored()
                    ? Optional.of(Reason.CROSS_SEED_LEFT)
                    : Optional.empty();
        }
        return CrossSeedGuard.isCertain(hold) ? Optional.of(Reason.CROSS_SEED_APPEARED) : Optional.empty();
    }

    private static Optional<Reason> recovery(HandoffContext it) {
        Download download = it.download();
        Verdict verdict = it.isIgnored() ? Verdict.NO_EVIDENCE : it.jobs().unguarded(it.facts());
        if (verdict.note().filter(Reason::sparesRelease).isPresent() || (verdict.matches() && wasMisjudged(it))) {
            return Optional.of(Reason.NOT_AT_FAULT);
        }
        // An imported download leaves the queue, but so does every download when the *arr restarts. History tells
        // which.
        boolean recovered = download.isImported()
                || verdict.clears()
                || (!download.isQueued()
                        && download.hasArr()
                        && it.view().snapshot.full()
                        && it.isHistoryWorthReading()
                        && it.lookup()
                                .history(download)
                                .value()
                                .filter(history -> history.importedAfter(
                                        it.handoff().origin().historyMark()))
                                .isPresent());
        return recovered ? Optional.of(Reason.RECOVERED) : Optional.empty();
    }

    /** A disk may be seen to be lost only after a handoff has begun. And release 0.1.0 did not ask who chose a download. */
    private static boolean wasMisjudged(HandoffContext it) {
        Handoff handoff = it.handoff();
        boolean mayBeChosen = handoff.origin()
                .grab()
                .map(grab -> grab.interactive() && handoff.job() == Job.REMOVE_UNMONITORED)
                .orElse(true);
        return (handoff.job() == Job.REMOVE_MISSING_FILES
                        && it.guards().lostDisk.check(it.facts()).isPresent())
                || (mayBeChosen
                        && it.download().hasParent()
                        && Jobs.chosenByPerson(new Facts(it.lookup(), it.download(), it.job(), Optional.empty(), false))
                                .filter(Verdict::clears)
                                .isPresent());
    }

    /** Returns whether another *arr has come to queue its torrent, and finds nothing wrong with it. */
    private static boolean isWantedElsewhere(HandoffContext it) {
        return MultiArrGuard.undecided(it.lookup().draft, it.download())
                .filter(other -> !other.id.service().equals(it.service()))
                .anyMatch(other -> other.handsOff.isPresent()
                        || Jobs.on(it.policy(), other).stream().noneMatch(job -> suspects(it, other, job)));
    }

    private static boolean suspects(HandoffContext it, Download other, JobPolicy job) {
        Verdict verdict = it.jobs().judge(it.lookup(), other, job).getValue();
        return verdict.matches()
                || (verdict.isHeld()
                        && verdict.note().filter(Reason::sparesRelease).isEmpty())
                || (!verdict.clears() && it.lookup().draft.strikes(other, job.job()) > 0);
    }
}
