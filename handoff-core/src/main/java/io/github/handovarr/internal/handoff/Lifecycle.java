package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.flag.NewHandoff;
import io.github.handovarr.internal.guard.PolicyGuard;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Privacy;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The whole life of a handoff. Every change of phase that is saved is chosen in this file.
 *
 * <pre>
 * Tagging -&gt; Waiting -&gt; Missing -&gt; Gone -&gt; FollowingUp -&gt; Done
 *               |-&gt; Replacing -&gt; Replaced -&gt; Missing -&gt; Done
 *               |-&gt; Untagging -&gt; Withdrawn, or Vetoed
 * Removing -&gt; Missing
 * </pre>
 *
 * <p>There are two ways back. A download that is listed again returns to the phase that it had, and a vetoed handoff
 * whose tag is put back returns to Waiting.
 *
 * <p>Each pass first has every handoff {@linkplain #review reviewed}, and then {@linkplain #advance advanced}. Both
 * return one transition at a time, and change nothing.
 */
final class Lifecycle {
    /** How long a handoff that has ended keeps watching a torrent whose client is no longer configured. */
    private static final Duration LONGEST_UNWATCHED = Duration.ofDays(90);

    private Lifecycle() {}

    /** Returns the first phase of a handoff. */
    static Transition begin(HandoffContext it, NewHandoff opening) {
        Handoff handoff = it.handoff();
        Phase waiting = new Phase.Waiting(false);
        if (opening.withdrawnFor().isPresent()) {
            return Transition.to(new Phase.Untagging(opening.withdrawnFor().get(), waiting));
        } else if (handoff.besideCrossSeed()) {
            return Transition.to(waiting).withEvent(Reason.BESIDE_CROSS_SEED, handoff.cause());
        } else if (opening.adopted()) {
            return Transition.to(waiting)
                    .withEvent(Reason.HANDED_OFF, handoff.cause() + "; it had the tag " + it.mainTag());
        }
        return Transition.to(handoff.direct() ? new Phase.Removing() : new Phase.Tagging(false));
    }

    /** For a download that is there: returns what has happened to it that its handoff must follow. It sends nothing. */
    static Optional<Transition> review(HandoffContext it) {
        if (it.whereabouts() != HandoffContext.Whereabouts.PRESENT) {
            return Optional.empty();
        }
        Handoff handoff = it.handoff();
        Phase seen = handoff.phase().lastSeen();
        Handoff updated = RecordUpdater.note(it);
        if (!updated.equals(handoff)) {
            return Optional.of(carryOut(it, new NextStep.Note(updated)));
        } else if (handoff.phase().removedBy().isPresent()) {
            return Optional.of(Transition.to(seen instanceof Phase.Replacing ? new Phase.Waiting(false) : seen)
                    .withEvent(Reason.CAME_BACK, ""));
        } else if (handoff.phase() instanceof Phase.Missing) {
            return Optional.of(Transition.to(seen));
        } else if (seen instanceof Phase.Vetoed && isAskedFor(it)) {
            // A person now asks for a replacement. The veto ends here, so that their request can open a new handoff.
            return Optional.of(over(it, Optional.empty()).withWakeAt(it.now()));
        } else if (seen instanceof Phase.Vetoed
                || handoff.phase().withdrawing().equals(Optional.of(Reason.TAG_TAKEN_OFF))) {
            return Optional.of(Transition.to(new Phase.Waiting(false))
                            .withRecord(handoff.withSince(it.now()))
                            .withEvent(Reason.RESUMED, ""))
                    .filter(resume -> it.hasTag());
        }
        if (handoff.state().isOpen()
                && handoff.phase().withdrawing().isEmpty()
                && !handoff.requested()
                && !handoff.direct()
                && it.download().hasArr()
                && isAskedFor(it)) {
            // It keeps its job, whose settings may ask for a longer seeding time than the defaults do.
            return Optional.of(Transition.to(seen)
                    .withRecord(handoff.withWish(Wish.of(Request.Kind.REPLACE)))
                    .withEvent(Reason.REQUESTED, ""));
        }
        Handoff reread = RecordUpdater.withPrivacy(it);
        if (!reread.equals(handoff)) {
            return Optional.of(
                    WithdrawalCauses.isHandledOtherwise(it, reread.privacy())
                            ? withdraw(it, Reason.CONFIG_CHANGED).withRecord(reread)
                            : carryOut(it, new NextStep.Note(reread)));
        }
        return WithdrawalCauses.cause(it)
                .filter(cause -> !handoff.phase().withdrawing().equals(Optional.of(cause)))
                .map(cause -> withdraw(it, cause))
                .or(() -> LateFinish.isOnlyCopy(it)
                        .map(only -> (only ? withdraw(it, Reason.FINISHED_AFTER_ALL) : Transition.to(seen))
                                .withRecord(handoff.updateFollowUp(notes -> notes.withLateFinishWeighed(true)))));
    }

    /** Returns whether a person wants it replaced now, and the configuration lets them. */
    private static boolean isAskedFor(HandoffContext it) {
        Download download = it.download();
        return download.handsOff.isEmpty()
                && it.view()
                        .replaceRequest(download)
                        .filter(request -> request.wish().replacesAtOnce())
                        .isPresent()
                && it.lookup()
                        .settings(it.policy().manual(), download)
                        .value()
                        .filter(job -> PolicyGuard.check(
                                        Facts.of(it.lookup(), download, job),
                                        it.handoff().privacy())
                                .isEmpty())
                        .isPresent();
    }

    /** The handoffs of one torrent share its tags, so all are withdrawn once the review has withdrawn one. */
    static Optional<Transition> followSiblings(HandoffContext it) {
        return it.whereabouts() == HandoffContext.Whereabouts.PRESENT
                ? WithdrawalCauses.siblingsCause(it).map(cause -> withdraw(it, cause))
                : Optional.empty();
    }

    /** Returns a handoff's next step. */
    static Transition advance(HandoffContext it) {
        Phase phase = it.handoff().phase();
        boolean open = phase.state().isOpen();
        Transition step = switch (it.whereabouts()) {
            case UNKNOWN -> open ? timeout(it, true).orElseGet(() -> outOfSight(it)) : unwatched(it);
            case ADDED_ANEW -> open ? finish(it, Reason.SUPERSEDED, "") : over(it, Optional.empty());
            case ABSENT -> phase instanceof Phase.Absent absent ? absent.accept(new WhileAbsent(it)) : missed(it);
            // The review has already given a download that is back the phase that it had before.
            case PRESENT ->
                phase instanceof Phase.Present present ? present.accept(new WhilePresent(it)) : Transition.none();
        };
        return step.status()
                .flatMap(hold -> RemovalConfirmation.nextRead(it, hold))
                .map(step::withWakeAt)
                .orElse(step);
    }

    /** Turns what a part wants into a transition. */
    private static Transition carryOut(HandoffContext it, NextStep wanted) {
        return wanted.accept(new NextStep.Visitor<>() {
            @Override
            public Transition waitFor(NextStep.Wait step) {
                return stay(step.hold()).withWakeAt(step.wakeAt());
            }

            @Override
            public Transition send(NextStep.Send step) {
                return new Transition.Builder()
                        .sends(step.writes())
                        .usesAction(step.usesAction())
                        .record(step.record())
                        .status(step.hold())
                        .build();
            }

            @Override
            public Transition finish(NextStep.Finish step) {
                return Lifecycle.finish(it, step.ending(), step.detail());
            }

            @Override
            public Transition withdraw(NextStep.Withdraw step) {
                return it.whereabouts() == HandoffContext.Whereabouts.PRESENT
                        ? Lifecycle.withdraw(it, step.cause())
                        : endWithdrawal(it, step.cause(), "");
            }

            @Override
            public Transition note(NextStep.Note step) {
                return Transition.none().withRecord(step.record()).withGoesOn(true);
            }
        });
    }

    /** Holds a handoff whose download cannot be seen. */
    private static Transition outOfSight(HandoffContext it) {
        Hold hold = it.whyUnknown().orElseThrow();
        boolean unconfigured = it.handoff()
                .torrent()
                .filter(ref -> !it.view().services.isConfigured(ref.client()))
                .isPresent();
        return stay(hold)
                .withRecord(it.handoff().updateTagging(tagging -> tagging.withClientWasUnconfigured(unconfigured)));
    }

    /** Leaves the handoff in its phase until a later pass. */
    private static Transition stay(Hold hold) {
        return Transition.none().withStatus(hold);
    }

    /** The next step in each phase, while the download is there. */
    private record WhilePresent(HandoffContext it) implements Phase.Present.PresentVisitor<Transition> {
        @Override
        public Transition tagging(Phase.Tagging phase) {
            Handoff handoff = it.handoff();
            String how = (handoff.tagging().added().isEmpty() ? "; it had the tag " : "; tagged ")
                    + String.join(" and ", handoff.tags());
            String said =
                    it.download().clientCan(Ability.TAG) ? how : "; its client has no tags, so only Handovarr knows";
            return keepTagged()
                    .orElseGet(() -> Transition.to(new Phase.Waiting(phase.overdue()))
                            .withEvent(Reason.HANDED_OFF, handoff.cause() + said));
        }

        @Override
        public Transition removing(Phase.Removing phase) {
            return carryOut(it, BuiltInCleaner.next(it));
        }

        @Override
        public Transition waiting(Phase.Waiting phase) {
            return awaitCleaner(() -> EarlyFollowUp.hold(it)
                    .map(Lifecycle::stay)
                    .orElseGet(() -> takeTurn(it, new Phase.Replacing(phase.overdue()))));
        }

        @Override
        public Transition replacing(Phase.Replacing phase) {
            // If the job no longer matches, it goes back to Waiting. That is safe, since the row is still queued and so
            // nothing has been sent to the *arr.
            return awaitCleaner(() -> EarlyFollowUp.hold(it)
                    .map(hold -> hold.reason() == Reason.MATCH_UNCONFIRMED ? rest().withStatus(hold) : stay(hold))
                    .orElseGet(() -> {
                        NextStep step = EarlyFollowUp.next(it);
                        // With no grab to blocklist it goes back to Waiting too, since its torrent still awaits the
                        // cleaner.
                        return step.equals(NextStep.finish(Reason.NO_GRAB)) ? rest() : carryOut(it, step);
                    }));
        }

        /** Keeps the tags right, and waits, unless the settings ask for a removal or an early follow-up by now. */
        private Transition awaitCleaner(Supplier<Transition> followUpEarly) {
            return keepTagged().orElseGet(() -> {
                if (BuiltInCleaner.isDue(it)) {
                    return carryOut(it, BuiltInCleaner.next(it));
                }
                return removeIfSeeded().orElseGet(() -> EarlyFollowUp.isDue(it) ? followUpEarly.get() : rest());
            });
        }

        /** A tag that never stuck means that no cleaner was ever asked, so nothing goes further until the tags are right. */
        private Optional<Transition> keepTagged() {
            return timeout(it, it.download().isComplete())
                    .or(() -> Tagger.next(it).map(step -> carryOut(it, step)));
        }

        private Optional<Transition> removeIfSeeded() {
            return BuiltInCleaner.afterSeeding(it).map(step -> carryOut(it, step));
        }

        private Transition rest() {
            return stay(EarlyFollowUp.whyItWaits(it))
                    .withPhase(new Phase.Waiting(it.handoff().phase().overdue()));
        }

        @Override
        public Transition untagging(Phase.Untagging phase) {
            return WithdrawalWrites.next(it, phase.cause())
                    .map(step -> carryOut(it, step))
                    .orElseGet(() -> endWithdrawal(it, phase.cause(), WithdrawalWrites.leftToUser(it))
                            .withRecord(WithdrawalWrites.tidied(it)));
        }

        /** Its status stays that of its follow-up, whatever is sent to keep its tags right. */
        @Override
        public Transition replaced(Phase.Replaced phase) {
            boolean awaits = (it.hasTag() || it.handoff().tagging().lost())
                    && WithdrawalCauses.handsOff(it).isEmpty();
            if (awaits != phase.awaitsCleaner()) {
                return Transition.to(new Phase.Replaced(phase.ended(), awaits, awaits && phase.overdue()));
            }
            Transition step = Transition.none();
            if (awaits) {
                step = keepTagged().or(this::removeIfSeeded).orElse(step);
            } else if (!it.hasTag() && !it.handoff().tags().isEmpty()) {
                step = WithdrawalWrites.next(it, Reason.TAG_TAKEN_OFF)
                        .map(write -> carryOut(it, write))
                        .orElseGet(() -> Transition.none().withRecord(WithdrawalWrites.tidied(it)));
            }
            return step.withStatus(new Hold(it.handoff().reason(), it.handoff().detail()));
        }

        @Override
        public Transition vetoed(Phase.Vetoed phase) {
            return Transition.none();
        }
    }

    /** The first listing that lacks a download only begins the wait for a second. */
    private static Transition missed(HandoffContext it) {
        Phase phase = it.handoff().phase();
        return phase instanceof Phase.Over
                ? Transition.none()
                : quietIfEnded(it, RemovalConfirmation.next(it, it.now(), true).orElseThrow())
                        .withPhase(new Phase.Missing(it.now(), phase));
    }

    /** For a handoff that has ended, drops the status and the wake-up: users should still see how it ended. */
    private static Transition quietIfEnded(HandoffContext it, NextStep step) {
        return it.handoff().state().isOpen() ? carryOut(it, step) : Transition.none();
    }

    /** The next step in each phase, while the download stays unlisted. */
    private record WhileAbsent(HandoffContext it) implements Phase.Absent.AbsentVisitor<Transition> {
        @Override
        public Transition missing(Phase.Missing phase) {
            return RemovalConfirmation.next(it, phase.since(), false)
                    .map(step -> quietIfEnded(it, step))
                    .orElseGet(() -> {
                        Reason removal = RemovalConfirmation.remover(it);
                        Phase seen = withOverdue(phase.lastSeen(), false);
                        if (!phase.state().isOpen()) {
                            Transition over = over(it, Optional.of(removal));
                            return seen instanceof Phase.Vetoed ? over : over.withEvent(removal, "");
                        }
                        Phase next = seen instanceof Phase.Replacing
                                ? new Phase.FollowingUp(phase.since(), removal, seen)
                                : new Phase.Gone(phase.since(), removal, seen);
                        return Transition.to(next).withEvent(removal, "");
                    });
        }

        @Override
        public Transition gone(Phase.Gone phase) {
            return FollowUp.needless(it).map(ending -> carryOut(it, ending)).orElseGet(() -> {
                // It vanished before its tags were seen to be off, so it is gone like any other.
                if (phase.lastSeen() instanceof Phase.Untagging untagging) {
                    return Transition.to(new Phase.Gone(phase.since(), phase.removal(), untagging.before()));
                }
                return it.outage()
                        .map(Lifecycle::stay)
                        .orElseGet(() ->
                                takeTurn(it, new Phase.FollowingUp(phase.since(), phase.removal(), phase.lastSeen())));
            });
        }

        @Override
        public Transition followingUp(Phase.FollowingUp phase) {
            return FollowUp.needless(it)
                    .map(ending -> carryOut(it, ending))
                    .or(() -> it.outage().map(Lifecycle::stay))
                    .orElseGet(() -> carryOut(it, FollowUp.next(it)));
        }
    }

    /** Begins a follow-up, if the cycle has an action left. What was counted as a handoff or a removal is not counted again. */
    private static Transition takeTurn(HandoffContext it, Phase following) {
        Handoff handoff = it.handoff();
        Instant cycleAt = it.view().snapshot.full()
                ? it.now()
                : it.view().ledger.cycleAt().orElse(it.now());
        boolean counted = handoff.phase().removedBy().equals(Optional.of(Reason.REMOVED_BY_HANDOVARR))
                || !handoff.since().isBefore(cycleAt);
        return it.actionLimit()
                .filter(limit -> !counted)
                .map(Lifecycle::stay)
                .orElseGet(() -> Transition.to(following).withUsesAction(!counted));
    }

    /** Begins to withdraw the handoff of a download that is still there. */
    private static Transition withdraw(HandoffContext it, Reason cause) {
        Phase phase = it.handoff().phase();
        Phase before = phase instanceof Phase.Untagging already ? already.before() : withOverdue(phase, false);
        boolean followedUp = before instanceof Phase.Replacing || before instanceof Phase.Replaced;
        return Transition.to(new Phase.Untagging(cause, followedUp ? new Phase.Waiting(false) : before));
    }

    /** Ends it as withdrawn, now that its tags are off or its download is gone. */
    private static Transition endWithdrawal(HandoffContext it, Reason cause, String detail) {
        // A download that the *arr ignores is in no queue, so without its handoff nothing would watch it.
        boolean watched = cause == Reason.TAG_TAKEN_OFF
                || ((cause == Reason.CROSS_SEED_APPEARED || cause == Reason.FINISHED_AFTER_ALL) && it.isIgnored());
        Phase next = torrentStays(it) && watched
                ? new Phase.Vetoed(it.now())
                : new Phase.Withdrawn(it.now(), it.handoff().phase().removedBy());
        return end(next, new Hold(cause, detail));
    }

    /** Ends it as done. A torrent that is still there stays watched. */
    private static Transition finish(HandoffContext it, Reason ending, String detail) {
        Handoff handoff = it.handoff();
        boolean awaits = !handoff.tags().isEmpty();
        Phase next = torrentStays(it)
                ? new Phase.Replaced(it.now(), awaits, awaits && handoff.phase().overdue())
                : new Phase.Done(it.now(), handoff.phase().removedBy());
        return end(next, new Hold(ending, detail));
    }

    private static boolean torrentStays(HandoffContext it) {
        return it.handoff().torrent().isPresent() && it.whereabouts() == HandoffContext.Whereabouts.PRESENT;
    }

    private static Transition end(Phase last, Hold why) {
        return stay(why).withPhase(last).withEvents(why);
    }

    /** For a handoff that has ended: its torrent no longer needs watching. */
    private static Transition over(HandoffContext it, Optional<Reason> removal) {
        Instant ended = it.handoff().phase().endedAt().orElseThrow();
        return Transition.none()
                .withPhase(
                        it.handoff().state() == HandoffState.DONE
                                ? new Phase.Done(ended, removal)
                                : new Phase.Withdrawn(ended, removal));
    }

    private static Transition unwatched(HandoffContext it) {
        boolean forGood = it.view().snapshot.full()
                && it.handoff()
                        .torrent()
                        .filter(ref -> !it.view().services.isConfigured(ref.client()))
                        .isPresent()
                && it.view()
                        .hasPassed(
                                LONGEST_UNWATCHED,
                                it.handoff().phase().endedAt().orElseThrow());
        return forGood ? over(it, Optional.empty()) : Transition.none();
    }

    /** Notes that the handoff's timeout has passed, or no longer has. */
    private static Optional<Transition> timeout(HandoffContext it, boolean complete) {
        Handoff handoff = it.handoff();
        return it.jobIfOn().flatMap(job -> {
            // Once a private torrent is replaced nothing waits for its deletion, and it may owe any length of seeding.
            boolean awaited = handoff.state().isOpen() || handoff.privacy() != Privacy.PRIVATE;
            boolean overdue = awaited && it.view().hasSurelyPassed(job.timeoutFor(complete), handoff.since());
            Phase next = withOverdue(handoff.phase(), overdue);
            // While its client is down, only the longer timeout is known to apply, so it cannot stop being overdue.
            if (next.equals(handoff.phase())
                    || (!overdue && it.download().listed.isEmpty())) {
                return Optional.empty();
            }
            Transition step = Transition.to(next);
            String setting = "on_timeout is " + job.onTimeout().name().toLowerCase(Locale.ROOT);
            return Optional.of(overdue && !handoff.besideCrossSeed() ? step.withEvent(Reason.OVERDUE, setting) : step);
        });
    }

    /** Only a handoff that waits for a cleaner can be overdue. */
    private static Phase withOverdue(Phase phase, boolean overdue) {
        if (phase instanceof Phase.Tagging) {
            return new Phase.Tagging(overdue);
        } else if (phase instanceof Phase.Waiting) {
            return new Phase.Waiting(overdue);
        } else if (phase instanceof Phase.Replacing) {
            return new Phase.Replacing(overdue);
        }
        return phase instanceof Phase.Replaced it && it.awaitsCleaner()
                ? new Phase.Replaced(it.ended(), true, overdue)
                : phase;
    }
}
