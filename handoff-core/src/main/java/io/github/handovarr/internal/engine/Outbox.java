package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.view.Protection;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.reconcile.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps that are saved and have no result yet. Each service gets its own in order, whatever the others do. */
record Outbox(List<Entry> entries) {
    static final Outbox EMPTY = new Outbox(List.of());

    enum Stage {
        WAITING,
        RECHECKING,
        RECHECKED,
        SENDING
    }

    /** A step, with the ledger that its plan saved. */
    record Entry(Step step, Ledger planned, Stage stage) {
        Service service() {
            return step.action().service();
        }

        boolean isUnderWay() {
            return stage == Stage.RECHECKING || stage == Stage.SENDING;
        }

        /** Returns whether no person and no later pass has withdrawn the step. Protecting and undoing always stand. */
        boolean stands(Ledger now) {
            Write write = step.action().write();
            boolean protects = write == Write.TAG && step.handoff().isEmpty();
            if (protects || write == Write.UNTAG || write == Write.RESTORE_LIMITS) {
                return true;
            }
            boolean kept = now.requests().stream()
                    .filter(request -> request.kind() == Request.Kind.KEEP
                            && Protection.isAbout(
                                    request,
                                    step.download(),
                                    step.action().recheck().map(TorrentRef::id)))
                    .anyMatch(request -> planned.requests().stream()
                            .noneMatch(known -> known.id().equals(request.id())));
            Handoff handoff = step.handoff().isEmpty()
                    ? null
                    : now.handoffs().get(step.handoff().getAsLong());
            return !kept
                    && (handoff == null
                            || !handoff.phase().isWithdrawnOrWithdrawing()
                            || handoff.equals(planned.handoffs().get(handoff.id())));
        }
    }

    Outbox plus(Plan plan) {
        Stream<Entry> added = plan.steps().stream().map(step -> new Entry(step, plan.ledger(), Stage.WAITING));
        return new Outbox(Stream.concat(entries.stream(), added).toList());
    }

    /** Returns the first step of each service, unless a call for it is under way. */
    List<Entry> next() {
        Set<Service> seen = new HashSet<>();
        return entries.stream()
                .filter(entry -> seen.add(entry.service()) && !entry.isUnderWay())
                .toList();
    }

    /** Returns whether another step is removing this torrent, so that a recheck now could be out of date at once. */
    boolean isRemoving(TorrentRef torrent) {
        return entries.stream()
                .anyMatch(entry -> entry.stage() != Stage.WAITING
                        && entry.step().action().write() == Write.REMOVE
                        && entry.step().action().recheck().equals(Optional.of(torrent)));
    }

    Outbox with(Step step, Stage stage) {
        return new Outbox(entries.stream()
                .map(entry -> entry.step().equals(step) ? new Entry(step, entry.planned(), stage) : entry)
                .toList());
    }

    Outbox without(Predicate<Entry> ended) {
        return new Outbox(entries.stream().filter(ended.negate()).toList());
    }

    Stream<Service> services() {
        return entries.stream().map(Entry::service);
    }
}
