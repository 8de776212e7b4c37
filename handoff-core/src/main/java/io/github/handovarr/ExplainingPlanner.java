package io.github.handovarr;

import io.github.handovarr.internal.engine.EngineSettings;
import io.github.handovarr.internal.engine.PreviewPasses;
import io.github.handovarr.internal.flag.JobFindings;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.upkeep.ServiceMatcher;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Rule;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Stands in for the reconciler in a preview, so that the engine fetches the details that an explanation needs. */
final class ExplainingPlanner implements EngineSettings.Planner {

    private final EngineSettings.Planner reconciler;
    private final List<Rule> rules;
    private final Request replace;
    private Optional<Explanation> explanation = Optional.empty();

    /** Creates one for the download of a request to replace, which is only rehearsed. */
    ExplainingPlanner(EngineSettings.Planner reconciler, List<Rule> rules, Request replace) {
        this.reconciler = reconciler;
        this.rules = rules;
        this.replace = replace;
    }

    /** Returns the explanation from the last pass, which had the most details. */
    Optional<Explanation> explanation() {
        return explanation;
    }

    @Override
    public Plan plan(Policy policy, Ledger saved, Snapshot snapshot) {
        View view = new View(policy, ServiceMatcher.apply(saved, snapshot), snapshot);
        List<Need<?>> needs = view.downloads().stream()
                .filter(it -> it.isSubjectOf(replace))
                .min(Comparator.comparing(it -> !it.id.equals(replace.download())))
                .map(it -> explain(view, it))
                .orElse(List.of());
        return new Plan(saved, List.of(), List.of(), needs, Optional.empty());
    }

    /** Notes the explanation, and returns the details that it lacks. */
    private List<Need<?>> explain(View view, Download download) {
        DetailLookup lookup = new DetailLookup(LedgerDraft.of(view));
        Jobs jobs = new Jobs(new Guards(lookup.draft), rules);
        Ledger asked = view.ledger.withRequests(Stream.concat(view.ledger.requests().stream(), Stream.of(replace))
                .toList());
        PreviewPasses cycle = PreviewPasses.of(reconciler, view.policy, view.ledger, view.snapshot);
        PreviewPasses replaced = PreviewPasses.of(reconciler, view.policy, asked, view.snapshot.withFull(false));
        Optional<Handoff> handoff = lookup.draft.handoff(download);
        explanation = Optional.of(new Explanation(
                view.now,
                KnownDownload.of(download, handoff),
                download.torrent,
                download.facts(),
                JobFindings.of(lookup, jobs, download),
                outlook(cycle, view, download, handoff),
                outlook(replaced, view, download, handoff)));
        return Stream.of(lookup.needs(), cycle.plan().needs(), replaced.plan().needs())
                .<Need<?>>flatMap(List::stream)
                .distinct()
                .toList();
    }

    private static Explanation.Outlook outlook(PreviewPasses run, View view, Download download, Optional<Handoff> own) {
        // Its torrent has decisions of its own where remove_done_seeding judges it.
        Predicate<DownloadId> meant = id -> id.equals(download.id)
                || (!id.service().type().isArr() && download.hashes().contains(id.id()));
        Optional<Handoff> handoff = run.outcome().handoffs().values().stream()
                .filter(it -> meant.test(it.download()))
                .filter(it -> !view.ledger.handoffs().containsKey(it.id())
                        || own.filter(before -> before.id() == it.id()).isPresent())
                .max(Comparator.comparingLong(Handoff::id));
        return new Explanation.Outlook(
                run.plan().decisions().stream()
                        .filter(it -> !it.job().isSearch() && meant.test(it.download()))
                        .toList(),
                handoff,
                handoff.flatMap(
                        it -> view.policy.job(it.job()).map(job -> view.policy.forDownload(job, it.overrides()))),
                run.outcome().requests().stream().filter(download::isSubjectOf).reduce((earlier, later) -> later));
    }
}
