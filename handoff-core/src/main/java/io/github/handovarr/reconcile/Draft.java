package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** One handoff while a pass works on it: its changes, its events and the writes sent for it. */
final class Draft {
    /** A write that fails for weeks must not grow the record without end. The first events and the last are kept. */
    private static final int MOST_EVENTS = 40;

    final Download download;

    private final Pass pass;
    private final Reason reasonBefore;
    private final List<Event> news = new ArrayList<>(0);
    private Handoff handoff;

    Draft(Pass pass, Handoff handoff, Download download) {
        this.pass = pass;
        this.download = download;
        this.handoff = handoff.download().equals(download.id()) ? handoff : handoff.withDownload(download.id());
        this.reasonBefore = handoff.reason();
    }

    Handoff get() {
        return handoff;
    }

    void set(Handoff next) {
        handoff = next;
    }

    Service service() {
        return handoff.download().service();
    }

    /** Returns its job's settings. A handoff whose job is off is withdrawn before anything asks. */
    JobPolicy job() {
        return pass.policy.job(handoff.job()).orElseThrow();
    }

    Optional<Attempts> attempts(Write write) {
        return Optional.ofNullable(handoff.attempts().get(write));
    }

    void forgetAttempts(Write write) {
        if (handoff.attempts().containsKey(write)) {
            Map<Write, Attempts> attempts = new TreeMap<>(handoff.attempts());
            attempts.remove(write);
            handoff = handoff.withAttempts(attempts);
        }
    }

    /** Says where it stands. */
    void status(Reason reason, String detail) {
        handoff = handoff.withReason(reason).withDetail(detail);
    }

    void hold(Hold hold) {
        status(hold.reason(), hold.detail());
    }

    /** Adds a line to its history. */
    void event(Reason reason, String detail) {
        Event event = new Event(pass.now, reason, detail);
        List<Event> events = new ArrayList<>(handoff.events());
        if (events.size() >= MOST_EVENTS) {
            events.remove(MOST_EVENTS / 2);
        }
        events.add(event);
        handoff = handoff.withEvents(events);
        news.add(event);
    }

    /** Records an attempt, and has it sent once that record is saved. */
    void send(Action action, Reason reason, String detail) {
        Map<Write, Attempts> attempts = new TreeMap<>(handoff.attempts());
        Attempts made = Retries.next(attempts(action.write()), pass.now);
        attempts.put(action.write(), made);
        handoff = handoff.withAttempts(attempts);
        String said = made.count() == 1 ? detail : (detail.isEmpty() ? "" : detail + "; ") + "attempt " + made.count();
        status(reason, said);
        event(reason, said);
        pass.send(new Step(handoff.download(), OptionalLong.of(handoff.id()), action));
    }

    /** Returns whether this write is due. If it is not, the earlier one had no effect, and the status says so. */
    boolean mayTry(Write write) {
        if (Retries.isDue(pass, attempts(write))) {
            return true;
        }
        status(Reason.WRITE_FAILED, Retries.describe(write, attempts(write).orElseThrow()));
        return false;
    }

    /** The same without back-off, for a write that keeps the cleaner from deleting what it should not. */
    boolean mayTryUrgently(Write write) {
        return pass.snapshot.full() || mayTry(write);
    }

    /** Returns whether its job matches now. If it does not, the status says so. */
    boolean stillMatches() {
        Verdict verdict = Rules.confirm(pass, download, job());
        if (download.isImporting()) {
            status(Reason.MATCH_UNCONFIRMED, "it is being imported");
            return false;
        }
        if (!verdict.matches()) {
            hold(verdict.hold());
        }
        return verdict.matches();
    }

    /** Returns whether its *arr answers. If it does not, the status says so. */
    boolean serviceAnswers() {
        Optional<Hold> outage = pass.outage(service());
        outage.ifPresent(this::hold);
        return outage.isEmpty();
    }

    /** Returns a detail. If it could not be read, the status says so. */
    <T> Optional<T> require(String what, Reading<T> reading) {
        if (reading.value().isEmpty()) {
            hold(Hold.unread(what, reading));
        }
        return reading.value();
    }

    Reading<History> history() {
        return History.read(pass, service(), download);
    }

    /** Ends it: withdrawn or done, as the reason says. */
    void end(Reason reason) {
        end(reason, "");
    }

    void end(Reason reason, String detail) {
        boolean withdrawn = reason.kind() == Reason.Kind.WITHDRAWN;
        boolean present = download.torrent()
                .flatMap(torrent -> handoff.torrent().filter(ref -> ref.id().sameAs(torrent.id())))
                .isPresent();
        boolean replacedEarly = present && !withdrawn && !handoff.tags().isEmpty();
        handoff = handoff.withReplacedEarly(replacedEarly)
                .withState(withdrawn ? HandoffState.WITHDRAWN : HandoffState.DONE)
                .withEnded(pass.now)
                .withOverdue(replacedEarly && handoff.overdue())
                .withWithdrawing(Optional.empty())
                .withLingering(present && (!withdrawn || reason == Reason.TAG_TAKEN_OFF));
        status(reason, detail);
        event(reason, detail);
        // A cross-seed that comes or goes makes the download no better, so its strikes stay.
        if (reason != Reason.CROSS_SEED_APPEARED && reason != Reason.CROSS_SEED_LEFT) {
            download.remember(download.watch().withStrikes(Map.of()));
        }
    }

    /** For a handoff that has ended: its torrent is gone, or can no longer be watched. */
    void stopLingering() {
        handoff = handoff.withLingering(false)
                .withReplacedEarly(false)
                .withOverdue(handoff.state().isOpen() && handoff.overdue());
    }

    /** Enters it in the next ledger, and says what was concluded. */
    void commit() {
        Reason reason = handoff.reason();
        boolean open = handoff.state().isOpen();
        boolean changed = reason != reasonBefore;
        boolean memorable = reason.kind() == Reason.Kind.FAILED
                || reason == Reason.BLOCKLIST_ATTEMPTS
                || (reason.kind() == Reason.Kind.GUARD && reason != Reason.ACTION_LIMIT);
        if (changed && memorable) {
            event(reason, handoff.detail());
        }
        pass.handoffs.put(handoff.id(), handoff);
        news.forEach(event -> pass.decide(decision(event.reason(), event.detail(), true)));
        if (open && (news.isEmpty() || news.get(news.size() - 1).reason() != reason)) {
            pass.decide(decision(reason, handoff.detail(), changed));
        }
    }

    private Decision decision(Reason reason, String detail, boolean changed) {
        Optional<JobPolicy> job = pass.policy.job(handoff.job());
        boolean calledOff = handoff.withdrawing().isPresent() || handoff.state() == HandoffState.WITHDRAWN;
        boolean removes = handoff.direct() || attempts(Write.REMOVE).isPresent();
        ResolvedAction.Kind kind = removes ? ResolvedAction.Kind.REMOVE : ResolvedAction.Kind.HAND_OFF;
        return Decision.builder()
                .download(handoff.download())
                .title(handoff.title())
                .job(handoff.job())
                .reason(reason)
                .detail(detail)
                .strikes(download.strikes(handoff.job()))
                .maxStrikes(job.map(JobPolicy::maxStrikes).orElse(0))
                .privacy(handoff.privacy())
                .action(
                        calledOff || job.isEmpty()
                                ? ResolvedAction.NOTHING
                                : new ResolvedAction(
                                        kind, removes ? List.of() : handoff.tags(), FollowUp.blocklists(this)))
                .state(handoff.state())
                .changed(changed)
                .build();
    }
}
