package io.github.handovarr.reconcile;

import io.github.handovarr.internal.flag.Flag;
import io.github.handovarr.internal.flag.NewHandoffStage;
import io.github.handovarr.internal.flag.RequestStage;
import io.github.handovarr.internal.flag.StrayTagStage;
import io.github.handovarr.internal.flag.StrikeStage;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.handoff.HandoffStage;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.upkeep.AttentionStage;
import io.github.handovarr.internal.upkeep.ClockJumps;
import io.github.handovarr.internal.upkeep.MissingItemStage;
import io.github.handovarr.internal.upkeep.NextLedger;
import io.github.handovarr.internal.upkeep.ProgressStage;
import io.github.handovarr.internal.upkeep.QueueSlotStage;
import io.github.handovarr.internal.upkeep.ReplacementTracker;
import io.github.handovarr.internal.upkeep.SearchJobStage;
import io.github.handovarr.internal.upkeep.ServiceMatcher;
import io.github.handovarr.internal.upkeep.StepResultRecorder;
import io.github.handovarr.internal.upkeep.UnseenWatchStage;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Rule;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Turns a policy, a ledger and a snapshot into a plan. The same inputs, in any order, give the same plan, and a settled world gives no step. */
public final class Reconciler {
    private final Guards guards;
    private final Jobs jobs;
    private final StageResult.Builder gathered = new StageResult.Builder();
    private LedgerDraft draft;

    private Reconciler(View view, List<Rule> rules) {
        draft = LedgerDraft.of(view);
        guards = new Guards(draft);
        jobs = new Jobs(guards, rules);
    }

    /** Returns the next ledger, the steps to send once it is saved, and the decisions behind them. */
    public static Plan reconcile(Policy policy, Ledger ledger, Snapshot snapshot) {
        return reconcile(policy, ledger, snapshot, List.of());
    }

    /** The same, with rules of your own for {@link Job#CUSTOM}. */
    public static Plan reconcile(Policy policy, Ledger ledger, Snapshot snapshot, List<Rule> rules) {
        Ledger current = ServiceMatcher.apply(ClockJumps.follow(ledger, snapshot.now(), policy.timer()), snapshot);
        return new Reconciler(new View(policy, StepResultRecorder.enter(current, snapshot.results()), snapshot), rules)
                .plan();
    }

    /** Calls the stages in order. Each reads the records as the earlier ones left them, and returns its changes. */
    private Plan plan() {
        View view = draft.view;
        Map<ItemId, Instant> searched = view.ledger.searches();
        // Open handoffs go first, so that new ones cannot use up max_actions_per_cycle before them.
        gather(HandoffStage.advance(draft, guards, jobs));
        RequestStage requests = RequestStage.run(draft);
        gather(requests.changes());
        begin(requests.due());
        gather(RequestStage.conclude(draft, requests.due()));
        if (view.snapshot.full()) {
            StrayTagStage strays = StrayTagStage.run(draft, guards);
            gather(strays.changes());
            gather(HandoffStage.begin(draft, guards, jobs, strays.openings()));

            StrikeStage judging = StrikeStage.run(draft, guards, jobs);
            gather(judging.changes());
            gather(UnseenWatchStage.run(draft, judging.subjects()));

            begin(judging.due());

            gather(QueueSlotStage.run(draft));
            gather(AttentionStage.run(draft, jobs));
            SearchJobStage searches = SearchJobStage.run(draft);
            searched = searches.searched();
            gather(searches.changes());
            gather(ProgressStage.run(draft, guards));
        } else {
            StrikeStage judging = StrikeStage.betweenCycles(draft, guards, jobs);
            gather(judging.changes());
            begin(judging.due());
        }
        // These two take turns, so that together they cost a steady cycle one request.
        ReplacementTracker replacements = ReplacementTracker.run(draft);
        gather(replacements.changes());
        MissingItemStage missing = MissingItemStage.run(draft, searched, !replacements.reads());
        gather(missing.changes());
        StageResult all = gathered.build();
        return new Plan(
                NextLedger.of(draft, guards, missing.searched(), replacements.handoffs(), all.requests())
                        .withMissingItems(missing.items()),
                all.steps(),
                // What is said of handoffs comes after what is said of the other downloads.
                all.decisions().stream()
                        .sorted(Comparator.comparing(
                                decision -> decision.state().isPresent()))
                        .toList(),
                all.needs().stream().distinct().toList(),
                all.wakeUps().stream().min(Comparator.naturalOrder()));
    }

    private void begin(List<Flag> due) {
        if (!due.isEmpty()) {
            NewHandoffStage beginning = NewHandoffStage.run(draft, guards, jobs, due);
            gather(beginning.changes());
            gather(HandoffStage.begin(draft, guards, jobs, beginning.openings()));
        }
    }

    private void gather(StageResult changes) {
        draft = draft.plus(changes);
        gathered.plus(changes);
    }
}
