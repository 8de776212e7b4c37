package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.guard.ActionLimitGuard;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.job.ManualJobSettings;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the lifecycle's parts are given: one handoff, its download as this pass sees it, and the holds that they share.
 *
 * @param handoff its record
 * @param download its download
 * @param lookup the way to the details
 * @param guards the guards
 * @param jobs the jobs
 * @param actionsUsed how much of {@code max_actions_per_cycle} is used
 * @param blocklisted the hashes that another handoff blocklists in this pass
 */
record HandoffContext(
        Handoff handoff,
        Download download,
        DetailLookup lookup,
        Guards guards,
        Jobs jobs,
        int actionsUsed,
        Set<String> blocklisted) {
    /** Where a handoff's download is. */
    enum Whereabouts {
        /** The service that could tell does not answer. */
        UNKNOWN,
        ABSENT,
        /** The same hash is listed, but was added at another time. */
        ADDED_ANEW,
        PRESENT
    }

    View view() {
        return lookup.view;
    }

    Policy policy() {
        return view().policy;
    }

    Instant now() {
        return view().now;
    }

    Service service() {
        return download.id.service();
    }

    /** Returns its job's settings with the overrides that last applied to it, unless the job is off. */
    Optional<JobPolicy> jobIfOn() {
        return policy().job(handoff.job())
                .map(job -> policy().forDownload(job, handoff.overrides()))
                .map(job -> handoff.followUp().lacksMedia() ? job.forUselessRelease() : job)
                .map(job -> handoff.wish()
                        .map(wish -> ManualJobSettings.settings(
                                job, wish, handoff.privacy(), handoff.origin().usenet()))
                        .orElse(job));
    }

    /** Returns its job's settings with the overrides that apply now, unless the job is off. */
    Optional<Reading<JobPolicy>> settingsNow() {
        return policy().job(handoff.job()).map(job -> lookup.settings(job, download, Optional.of(handoff)));
    }

    /** Returns its job's settings. A handoff whose job is off is withdrawn before anything asks. */
    JobPolicy job() {
        return jobIfOn().orElseThrow();
    }

    Facts facts() {
        return new Facts(lookup, download, job(), Optional.of(handoff), false);
    }

    Torrent torrent() {
        return download.torrent.orElseThrow();
    }

    TorrentRef ref() {
        return handoff.torrent().orElseThrow();
    }

    /** Returns the tag that the cleaner acts on. */
    String mainTag() {
        return handoff.tags().get(0);
    }

    boolean hasTag() {
        return !handoff.tags().isEmpty() && tags().contains(mainTag());
    }

    /** Returns its torrent's tags. In a client that stores none, the handoff's own stand in until it is withdrawn. */
    List<String> tags() {
        if (download.clientCan(Ability.TAG)) {
            return torrent().tags();
        }
        return handoff.phase().isWithdrawnOrWithdrawing() ? List.of() : handoff.tags();
    }

    /** Returns whether the *arr was told to ignore it. It then never imports it, however well it goes on. */
    boolean isIgnored() {
        return !download.isQueued() && handoff.sent(Write.IGNORE) > 0;
    }

    /** For a download with no queue row: returns whether its history may have news. */
    boolean isHistoryWorthReading() {
        return lookup.draft.unqueued.isWorthReading(lookup, handoff, download);
    }

    Whereabouts whereabouts() {
        if (whyUnknown().isPresent()) {
            return Whereabouts.UNKNOWN;
        } else if (handoff.torrent().isEmpty()) {
            return download.isQueued() ? Whereabouts.PRESENT : Whereabouts.ABSENT;
        }
        return download.torrent
                .map(listed -> listed.id().sameAs(ref().id()) ? Whereabouts.PRESENT : Whereabouts.ADDED_ANEW)
                .orElse(Whereabouts.ABSENT);
    }

    /** Returns why it is not known where the download is. Without a torrent, only the queue can tell. */
    Optional<Hold> whyUnknown() {
        return download.locationHold.or(() -> handoff.torrent().isEmpty() ? outage() : Optional.empty());
    }

    /** Returns the hold that is due if its *arr does not answer. */
    Optional<Hold> outage() {
        return view().services.outage(service());
    }

    Optional<Hold> actionLimit() {
        return ActionLimitGuard.check(policy(), actionsUsed);
    }

    /** Returns the hold that is due if an earlier attempt at this write had no effect, and the next is not due yet. */
    Optional<Hold> backOff(Write write) {
        return Retries.backOff(view(), write, handoff.attemptsAt(write));
    }

    /** The same for a write that keeps the cleaner from doing harm, which is tried again in every cycle. */
    Optional<Hold> briefBackOff(Write write) {
        return view().snapshot.full() ? Optional.empty() : backOff(write);
    }

    /** Returns the attempts at this write, if the last of them had this outcome. */
    Optional<Attempts> attempts(Write write, Outcome outcome) {
        return handoff.attemptsAt(write).filter(made -> made.outcome() == outcome);
    }

    /** Waits for a write whose outcome is unknown, for as long as it may still have its effect. */
    Optional<NextStep> awaitOutcome(Optional<Attempts> unknown) {
        return unknown.filter(made -> !view().hasSurelyPassed(Retries.SETTLING, made.last()))
                .map(made -> NextStep.waitUntil(
                        view().whenSure(made.last().plus(Retries.SETTLING)),
                        new Hold(Reason.AWAITING_OUTCOME, made.error())));
    }

    /** Returns its record without the attempts at these writes, which have had their effect. */
    Handoff withoutAttempts(Write... writes) {
        if (Stream.of(writes).noneMatch(handoff.attempts()::containsKey)) {
            return handoff;
        }
        Map<Write, Attempts> attempts = new TreeMap<>(handoff.attempts());
        Stream.of(writes).forEach(attempts::remove);
        return handoff.withAttempts(attempts);
    }

    /** Returns the hold on any write that could cost the torrent: unknown settings or privacy, or a cross-seed. */
    Optional<Hold> safetyHold() {
        return settingsNow()
                .flatMap(Hold::ifUnknown)
                .or(() -> download.listed.flatMap(
                        listed -> Hold.ifUnread("privacy", view().privacies.of(lookup, listed, handoff))
                                .or(() -> handoff.besideCrossSeed()
                                        ? Optional.empty()
                                        : guards.crossSeed.check(facts().beforeWrite()))));
    }

    /**
     * Returns the hold on deleting a torrent that its own *arr has let go of: a {@link #safetyHold}, or that another *arr
     * may want it. No job is asked again, since a job needs the queue row.
     */
    Optional<Hold> deletionHold() {
        return safetyHold().or(() -> guards.sharing.check(facts()));
    }

    /** Returns the hold on tagging it, removing it or taking it out of the queue: those above, or that its job no longer matches. */
    Optional<Hold> actionHold() {
        return outage().or(() ->
                        download.hasArr() && !download.isQueued() ? Hold.of(Reason.NOT_QUEUED, "") : Optional.empty())
                .or(this::deletionHold)
                .or(() -> {
                    Verdict verdict = jobs.judge(facts().beforeWrite());
                    if (download.isImporting()) {
                        return Hold.of(Reason.MATCH_UNCONFIRMED, "it is being imported");
                    }
                    return verdict.matches()
                            ? guards.alternative.check(facts())
                            : Optional.of(Hold.insteadOfMatch(verdict));
                });
    }

    /** Returns whether its *arr is to be told. {@code deferred_arr_followup: false} stops that only where a cleaner deletes. */
    boolean tellsArr() {
        return download.hasArr() && (handoff.direct() || job().deferredArrFollowup());
    }

    /** Returns whether there is anything to tell the *arr. */
    boolean hasFollowUp() {
        return tellsArr() && (job().blocklist() || job().ensureSearch());
    }

    boolean blocklists() {
        return tellsArr() && job().blocklist() && !handoff.followUp().leftover();
    }
}
