package io.github.handovarr.reconcile;

import io.github.handovarr.internal.flag.Beginning;
import io.github.handovarr.internal.flag.Flag;
import io.github.handovarr.internal.flag.Judging;
import io.github.handovarr.internal.flag.Requests;
import io.github.handovarr.internal.flag.StrayTags;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.handoff.HandoffStage;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.upkeep.ClockJumps;
import io.github.handovarr.internal.upkeep.MissingItems;
import io.github.handovarr.internal.upkeep.NextLedger;
import io.github.handovarr.internal.upkeep.QueueSlots;
import io.github.handovarr.internal.upkeep.Recognition;
import io.github.handovarr.internal.upkeep.Results;
import io.github.handovarr.internal.upkeep.Sampling;
import io.github.handovarr.internal.upkeep.Searches;
import io.github.handovarr.internal.upkeep.Sequels;
import io.github.handovarr.internal.upkeep.Stuck;
import io.github.handovarr.internal.upkeep.UnseenWatches;
import io.github.handovarr.internal.view.Changes;
import io.github.handovarr.internal.view.Records;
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

/** Decides. The same inputs, in any order, give the same plan, and a settled world gives no step. */
public final class Reconciler {
    private final Guards guards;
    private final Jobs jobs;
    private final Changes.Builder gathered = new Changes.Builder();
    private Records records;

    private Reconciler(View view, List<Rule> rules) {
        records = Records.of(view);
        guards = new Guards(records);
        jobs = new Jobs(guards, rules);
    }

    /** Returns the next ledger, the steps to send once it is saved, and the decisions behind them. */
    public static Plan reconcile(Policy policy, Ledger ledger, Snapshot snapshot) {
        return reconcile(policy, ledger, snapshot, List.of());
    }

    /** The same, with rules of your own for {@link Job#CUSTOM}. */
    public static Plan reconcile(Policy policy, Ledger ledger, Snapshot snapshot, List<Rule> rules) {
        Ledger current = Recognition.apply(ClockJumps.follow(ledger, snapshot.now(), policy.timer()), snapshot);
        return new Reconciler(new View(policy, Results.enter(current, snapshot.results()), snapshot), rules).plan();
    }

    /** Calls the stages in order. Each reads the records as the earlier ones left them, and returns its changes. */
    private Plan plan() {
        View view = records.view;
        Map<ItemId, Instant> searched = view.ledger.searches();
        // Open handoffs go first, so that new ones cannot use up max_actions_per_cycle before them.
        gather(HandoffStage.advance(records, guards, jobs));
        Requests requests = Requests.run(records);
        gather(requests.changes());
        begin(requests.due());
        gather(Requests.conclude(records, requests.due()));
        if (view.snapshot.full()) {
            StrayTags strays = StrayTags.run(records, guards);
            gather(strays.changes());
            gather(HandoffStage.begin(records, guards, jobs, strays.openings()));

            Judging judging = Judging.run(records, guards, jobs);
            gather(judging.changes());
            gather(UnseenWatches.run(records, judging.subjects()));

            begin(judging.due());

            gather(QueueSlots.run(records));
            gather(Stuck.run(records, jobs));
            Searches searches = Searches.run(records);
            searched = searches.searched();
            gather(searches.changes());
            gather(Sampling.run(records, guards));
        } else {
            Judging judging = Judging.betweenCycles(records, guards, jobs);
            gather(judging.changes());
            begin(judging.due());
        }
        Sequels sequels = Sequels.run(records);
        gather(sequels.changes());
        MissingItems missing = MissingItems.run(records, searched);
        gather(missing.changes());
        Changes all = gathered.build();
        return new Plan(
                NextLedger.of(records, guards, missing.searched(), sequels.handoffs(), all.requests())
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
            Beginning beginning = Beginning.run(records, guards, jobs, due);
            gather(beginning.changes());
            gather(HandoffStage.begin(records, guards, jobs, beginning.openings()));
        }
    }

    private void gather(Changes changes) {
        records = records.plus(changes);
        gathered.plus(changes);
    }
}
