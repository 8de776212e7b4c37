package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import io.github.handovarr.policy.TrackerHandling;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One job's finding about one download that has no handoff, and what would be done about it. */
final class Flag {
    final Download download;
    final JobPolicy job;
    final Verdict verdict;
    final Privacy privacy;
    /** What would be done in the end, if that is known. */
    final Optional<ResolvedAction> action;
    /** Why nothing would be, or why it is not known. */
    final Optional<Hold> obstacle;

    private final Pass pass;

    /** The handoff tag that the torrent has already, if this flag adopts it. */
    final Optional<String> adopts;

    Flag(Pass pass, Download download, JobPolicy job, Verdict verdict) {
        this(pass, download, job, verdict, Optional.empty());
    }

    Flag(Pass pass, Download download, JobPolicy job, Verdict verdict, Optional<String> adopts) {
        this.adopts = adopts;
        this.pass = pass;
        this.download = download;
        this.job = job;
        this.verdict = verdict;
        Reading<Privacy> reading = download.listed()
                .map(listed -> download.isWorthReading()
                        ? Privacies.of(pass, listed)
                        : Reading.of(listed.torrent().privacy()))
                .orElse(Reading.of(Privacy.UNKNOWN));
        this.privacy = reading.value().orElse(Privacy.UNKNOWN);
        this.obstacle = download.handsOff()
                .map(reason -> new Hold(reason, ""))
                .or(download::doubt)
                .or(() -> reading.value().isEmpty() ? Optional.of(Hold.unread("privacy", reading)) : Optional.empty())
                .or(() -> refusal(pass.policy, download, job, privacy));
        if (obstacle.isPresent()) {
            this.action = obstacle.get().reason().isHold() ? Optional.empty() : Optional.of(ResolvedAction.NOTHING);
        } else if (adopts.isPresent()) {
            this.action = Optional.of(new ResolvedAction(
                    ResolvedAction.Kind.HAND_OFF,
                    Tags.marked(adopts.get(), privacy),
                    job.blocklist() && job.deferredArrFollowup()));
        } else if (download.listed().isPresent()) {
            this.action = Optional.of(pass.policy.resolve(job, privacy));
        } else {
            this.action = Optional.of(new ResolvedAction(ResolvedAction.Kind.REMOVE, List.of(), job.blocklist()));
        }
    }

    /** Returns why the policy does nothing with this download, if it does nothing. */
    static Optional<Hold> refusal(Policy policy, Download download, JobPolicy job, Privacy privacy) {
        if (job.actionMode() == ActionMode.SKIP && job.job() != Job.MANUAL) {
            return Hold.of(Reason.SKIPPED_BY_MODE, "");
        }
        boolean removes = job.actionMode() == ActionMode.REMOVE;
        if (download.usenet()) {
            return removes ? Optional.empty() : Hold.of(Reason.USENET_HAS_NO_TAGS, "");
        }
        if (download.listed().isPresent()) {
            return policy.handling(privacy) == TrackerHandling.SKIP
                    ? Hold.of(Reason.SKIPPED_BY_HANDLING, "")
                    : Optional.empty();
        }
        boolean alike = policy.privateTrackerHandling() == policy.publicTrackerHandling();
        if (alike && policy.privateTrackerHandling() == TrackerHandling.SKIP) {
            return Hold.of(Reason.SKIPPED_BY_HANDLING, "");
        }
        if (alike && removes && policy.privateTrackerHandling() == TrackerHandling.REMOVE) {
            return Optional.empty();
        }
        String name = "'" + download.clientName().replace("'", "''") + "'";
        return Hold.of(
                Reason.CLIENT_NOT_CONFIGURED,
                "if it is a qBittorrent, add \"- {name: " + name + ", base_url: 'http://HOST:8080'}\" under"
                        + " download_clients.qbittorrent; else add " + name + " to general.ignored_download_clients,"
                        + " or, if you seed on no private tracker, set action_mode and both tracker handlings to remove");
    }

    /** Returns whether the job matches now and has more strikes than it allows. */
    boolean isDue() {
        return verdict.matches() && download.strikes(job.job()) > job.maxStrikes();
    }

    Instant firstStruck() {
        return Optional.ofNullable(download.watch().strikes().get(job.job()))
                .map(Strikes::first)
                .orElse(pass.now);
    }

    /** Makes this the decision that stands for the download until the next cycle. */
    void decide(Hold conclusion) {
        Decision decision = decision(conclusion);
        boolean same = download.watch()
                .decision()
                .filter(last -> last.reason() == decision.reason()
                        && last.job() == decision.job()
                        && last.strikes() == decision.strikes())
                .isPresent();
        if (!download.watch().decision().equals(Optional.of(decision))) {
            download.remember(download.watch().withDecision(decision));
        }
        pass.decide(decision.withChanged(!same));
    }

    Decision decision(Hold conclusion) {
        return Decision.builder()
                .download(download.id())
                .title(download.title())
                .job(job.job())
                .reason(conclusion.reason())
                .detail(conclusion.detail())
                .strikes(download.strikes(job.job()))
                .maxStrikes(job.maxStrikes())
                .privacy(privacy)
                .action(action.map(planned -> verdict.kind() == Verdict.Kind.LEFTOVER
                        ? new ResolvedAction(planned.kind(), planned.tags(), false)
                        : planned))
                .hold(foreseen(conclusion)
                        .map(Hold::reason)
                        .filter(reason -> reason.isHold() && reason != Reason.ACTION_LIMIT))
                .build();
    }

    /** Returns whether the user chose to have it replaced while it stays, which needs no tag. */
    boolean followsUpEarly() {
        return FollowUp.isEarly(job)
                && verdict.kind() == Verdict.Kind.MATCH
                && download.parentId().isPresent();
    }

    /** A plan must not promise an action that a hold will stop once the strikes are complete. */
    private Optional<Hold> foreseen(Hold conclusion) {
        if (conclusion.reason() != Reason.STRUCK) {
            return Optional.of(conclusion);
        }
        return obstacle.or(() -> download.listed()
                        .flatMap(listed -> pass.clients.crossSeeds().hold(pass, listed))
                        .filter(hold -> hold.reason() != Reason.CROSS_SEED || !followsUpEarly()))
                .or(() -> pass.replacements().hold(download));
    }
}
