package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.flag.NewHandoff;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The stage that takes each handoff as far as this pass can. It is the one place that applies transitions. */
public final class HandoffStage {
    /** A write that fails for weeks must not grow the record without end. The first events and the last are kept. */
    private static final int MOST_EVENTS = 40;

    /** Far more than any handoff takes in one pass. Reaching it would be a bug, and must stop all writes. */
    private static final int MOST_TRANSITIONS = 50;

    private final Guards guards;
    private final Jobs jobs;
    private final StageResult.Builder changes = new StageResult.Builder();
    private final Map<Long, List<Event>> news = new HashMap<>();
    private final Set<String> blocklisted = new HashSet<>();
    private int actions;

    private HandoffStage(Guards guards, Jobs jobs) {
        this.guards = guards;
        this.jobs = jobs;
    }

    /** Reviews and advances the handoffs that the ledger holds. */
    public static StageResult advance(LedgerDraft draft, Guards guards, Jobs jobs) {
        HandoffStage stage = new HandoffStage(guards, jobs);
        LedgerDraft reviewed = draft.plus(stage.each(draft, draft.tracked, Lifecycle::review));
        LedgerDraft agreed = reviewed.plus(stage.each(reviewed, reviewed.tracked, Lifecycle::followSiblings));
        return stage.conclude(agreed, draft.tracked, agreed.tracked);
    }

    /** Gives new handoffs their first phase, and advances them. */
    public static StageResult begin(LedgerDraft draft, Guards guards, Jobs jobs, List<NewHandoff> openings) {
        HandoffStage stage = new HandoffStage(guards, jobs);
        DetailLookup lookup = new DetailLookup(draft);
        List<TrackedHandoff> begun = new ArrayList<>();
        for (NewHandoff opening : openings) {
            HandoffContext it = stage.situation(lookup, opening.tracked());
            TrackedHandoff first = new TrackedHandoff(stage.apply(it, Lifecycle.begin(it, opening)), it.download());
            begun.add(new TrackedHandoff(RecordUpdater.note(stage.situation(lookup, first)), it.download()));
        }
        return stage.conclude(
                draft.plus(new StageResult.Builder().handoffs(begun).build()), begun, begun);
    }

    private StageResult conclude(LedgerDraft draft, List<TrackedHandoff> before, List<TrackedHandoff> now) {
        List<TrackedHandoff> after =
                each(draft, now, it -> Optional.of(Lifecycle.advance(it))).handoffs();
        DetailLookup lookup = new DetailLookup(draft);
        for (int i = 0; i < after.size(); i++) {
            report(situation(lookup, after.get(i)), before.get(i).handoff().reason());
        }
        return changes.actions(actions).build();
    }

    /** Applies a function's transitions to each handoff, until one leaves it standing. Returns the handoffs. */
    private StageResult each(
            LedgerDraft draft, List<TrackedHandoff> handoffs, Function<HandoffContext, Optional<Transition>> next) {
        DetailLookup lookup = new DetailLookup(draft);
        StageResult.Builder moved = new StageResult.Builder();
        for (TrackedHandoff start : handoffs) {
            TrackedHandoff tracked = start;
            boolean goesOn = true;
            for (int count = 0; goesOn; count++) {
                if (count == MOST_TRANSITIONS) {
                    throw new IllegalStateException("Handoff " + start.handoff().id() + " does not come to rest");
                }
                HandoffContext it = situation(lookup, tracked);
                Optional<Transition> transition = next.apply(it);
                goesOn = transition.filter(Transition::goesOn).isPresent();
                tracked = transition
                        .map(step -> new TrackedHandoff(apply(it, step), start.download()))
                        .orElse(tracked);
            }
            moved.addHandoffs(tracked);
        }
        changes.addAllNeeds(lookup.needs());
        return moved.build();
    }

    private HandoffContext situation(DetailLookup lookup, TrackedHandoff tracked) {
        return new HandoffContext(
                tracked.handoff(),
                tracked.download(),
                lookup,
                guards,
                jobs,
                lookup.draft.actionsUsed + actions,
                Collections.unmodifiableSet(blocklisted));
    }

    private Handoff apply(HandoffContext it, Transition step) {
        Phase old = it.handoff().phase();
        Phase phase = step.phase().filter(next -> !next.equals(old)).orElse(old);
        Handoff handoff = step.record().orElse(it.handoff()).withPhase(phase);
        for (Hold event : step.events()) {
            handoff = withEvent(it, handoff, event);
        }
        for (NextStep.NamedWrite send : step.sends()) {
            handoff = withAttempt(it, handoff, send);
        }
        step.wakeAt().ifPresent(changes::addWakeUps);
        actions += step.usesAction() ? 1 : 0;
        Handoff next = handoff;
        // A busy service was skipped in this pass and may be well, so no outage is recorded while one is busy.
        return step.status()
                .filter(status -> status.reason().kind() != Reason.Kind.OUTAGE
                        || it.view().snapshot.busy().isEmpty())
                .map(status -> next.withReason(status.reason()).withDetail(status.detail()))
                .orElse(next);
    }

    /** Records an attempt, and has it sent once that record is saved. */
    private Handoff withAttempt(HandoffContext it, Handoff handoff, NextStep.NamedWrite send) {
        Write write = send.action().write();
        Attempts made = Retries.next(handoff.attemptsAt(write), it.now());
        Map<Write, Attempts> attempts = new TreeMap<>(handoff.attempts());
        attempts.put(write, made);
        String detail = made.count() == 1
                ? send.detail()
                : (send.detail().isEmpty() ? "" : send.detail() + "; ") + "attempt " + made.count();
        changes.addSteps(new Step(handoff.download(), OptionalLong.of(handoff.id()), send.action()));
        if (write == Write.BLOCKLIST) {
            blocklisted.add(handoff.hash());
        }
        return withEvent(
                it,
                handoff.withAttempts(attempts).withReason(send.reason()).withDetail(detail),
                new Hold(send.reason(), detail));
    }

    private Handoff withEvent(HandoffContext it, Handoff handoff, Hold line) {
        Event event = new Event(it.now(), line.reason(), line.detail());
        List<Event> events = new ArrayList<>(handoff.events());
        if (events.size() >= MOST_EVENTS) {
            events.remove(MOST_EVENTS / 2);
        }
        events.add(event);
        news.computeIfAbsent(handoff.id(), id -> new ArrayList<>()).add(event);
        return handoff.withEvents(events);
    }

    /** Adds a handoff to the stage's changes, with a decision for each new event and one for where it stands. */
    private void report(HandoffContext it, Reason before) {
        Handoff handoff = it.handoff();
        Reason reason = handoff.reason();
        boolean memorable = reason.kind() == Reason.Kind.FAILED
                || reason == Reason.BLOCKLIST_ATTEMPTS
                || (reason.kind() == Reason.Kind.GUARD && reason != Reason.ACTION_LIMIT);
        if (reason != before && memorable) {
            handoff = withEvent(it, handoff, new Hold(reason, handoff.detail()));
        }
        changes.addHandoffs(new TrackedHandoff(handoff, it.download()));
        List<Event> events = news.getOrDefault(handoff.id(), List.of());
        int strikes = it.lookup().draft.strikes(it.download(), handoff.job());
        // Ending a handoff resets the strikes, unless a cross-seed ended it: the download is then still bad.
        boolean ended = !handoff.state().isOpen() && events.stream().anyMatch(event -> event.reason() == reason);
        if (ended && reason != Reason.CROSS_SEED_APPEARED && reason != Reason.CROSS_SEED_LEFT) {
            changes.addWatches(it.lookup().draft.watch(it.download()).withStrikes(Map.of()));
            strikes = 0;
        }
        Decision standing = decision(it).withStrikes(strikes);
        events.forEach(event -> changes.addDecisions(
                standing.withReason(event.reason()).withDetail(event.detail()).withChanged(true)));
        if (handoff.state().isOpen()
                && (events.isEmpty() || events.get(events.size() - 1).reason() != reason)) {
            changes.addDecisions(standing.withChanged(reason != before));
        }
    }

    private static Decision decision(HandoffContext it) {
        Handoff handoff = it.handoff();
        boolean withdrawn =
                handoff.phase().isWithdrawnOrWithdrawing() || it.jobIfOn().isEmpty();
        boolean removes = handoff.direct() || handoff.attemptsAt(Write.REMOVE).isPresent();
        ResolvedAction.Kind kind = removes ? ResolvedAction.Kind.REMOVE : ResolvedAction.Kind.HAND_OFF;
        return Decision.builder()
                .download(handoff.download())
                .title(handoff.title())
                .job(handoff.job())
                .reason(handoff.reason())
                .detail(handoff.detail())
                .maxStrikes(it.jobIfOn().map(JobPolicy::maxStrikes).orElse(0))
                .privacy(handoff.privacy())
                .overrides(handoff.overrides())
                .action(
                        withdrawn
                                ? ResolvedAction.NOTHING
                                : new ResolvedAction(kind, removes ? List.of() : handoff.tags(), it.blocklists()))
                .state(handoff.state())
                .build();
    }
}
