package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.engine.Outbox.Entry;
import io.github.handovarr.internal.engine.Outbox.Stage;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.port.ServiceException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The part of the loop that sends the saved steps, each at most once. A worker comes back to the loop before each write,
 * and gets it only if it still stands.
 */
final class StepSender {
    private StepSender() {}

    /** Gives each service its next step. */
    static void advance(LoopTurn turn) {
        if (turn.state.stopped() || turn.round().failure().isPresent()) {
            refuse(turn, entry -> !entry.isUnderWay(), turn.state.stopped() ? "stopping" : "the cycle has failed");
        }
        for (boolean again = true; again; ) {
            again = false;
            for (Entry entry : turn.state.outbox().next()) {
                if (entry.stands(turn.state.ledger())) {
                    hand(turn, entry);
                } else {
                    refuse(turn, other -> other.step().equals(entry.step()), "it was withdrawn meanwhile");
                    again = true;
                }
            }
        }
    }

    private static void hand(LoopTurn turn, Entry entry) {
        Step step = entry.step();
        Optional<TorrentRef> recheck = step.action().recheck();
        ServiceCall send = new ServiceCall.Send(step);
        if (entry.stage() == Stage.WAITING && recheck.isPresent()) {
            if (!turn.state.outbox().isRemoving(recheck.get())) {
                turn.call(List.of(new ServiceCall.Recheck(step, recheck.get())));
                turn.state = turn.state.withOutbox(turn.state.outbox().with(step, Stage.RECHECKING));
            }
        } else if (turn.state.calls().isIdle(send.worker())) {
            turn.start(send);
            turn.state = turn.state.withOutbox(turn.state.outbox().with(step, Stage.SENDING));
        }
    }

    static void rechecked(LoopTurn turn, CallResult.Rechecked answer) {
        if (answer.torrent().isEmpty()) {
            refuse(turn, sameWrite(answer.step()), Reading.Cause.TORRENT_LEFT.text());
        } else if (turn.setup.policy().protects(answer.torrent().get().tags())) {
            refuse(turn, sameWrite(answer.step()), "the torrent is protected now");
        } else {
            turn.state = turn.state.withOutbox(turn.state.outbox().with(answer.step(), Stage.RECHECKED));
        }
    }

    static void accepted(LoopTurn turn, Step step) {
        end(turn, sameWrite(step), Outcome.ACCEPTED, "");
    }

    static void failed(LoopTurn turn, Service service, CallResult.StepFailed answer) {
        ServiceException.Kind kind = answer.failure().kind();
        String why = Ports.message(answer.failure());
        if (answer.sent()) {
            boolean unknown = kind == ServiceException.Kind.NO_ANSWER || kind == ServiceException.Kind.BAD_ANSWER;
            end(turn, sameWrite(answer.step()), unknown ? Outcome.UNKNOWN : Outcome.REFUSED, why);
        } else {
            refuse(turn, sameWrite(answer.step()), why);
        }
        if (Ports.isSilence(answer.failure())) {
            refuse(turn, entry -> entry.stage() == Stage.WAITING && involves(entry, service), why);
        }
        // A row or a torrent that left meanwhile is no fault. The read-back shows it if the write was still needed.
        if (kind != ServiceException.Kind.NOT_FOUND) {
            turn.problem(service, why, false);
        }
    }

    /** Many handoffs can want the same refresh, and those of one torrent the same tags. One call serves them all. */
    private static Predicate<Entry> sameWrite(Step step) {
        return entry -> entry.step().action().equals(step.action());
    }

    private static boolean involves(Entry entry, Service service) {
        return entry.service().equals(service)
                || entry.step()
                        .action()
                        .recheck()
                        .filter(ref -> ref.client().equals(service))
                        .isPresent();
    }

    private static void refuse(LoopTurn turn, Predicate<Entry> which, String why) {
        end(turn, which, Outcome.REFUSED, "not sent: " + why);
    }

    private static void end(LoopTurn turn, Predicate<Entry> which, Outcome outcome, String error) {
        LoopState state = turn.state;
        List<Entry> ended = state.outbox().entries().stream().filter(which).toList();
        List<StepResult> results = ended.stream()
                .map(entry -> new StepResult(entry.step(), outcome, error))
                .toList();
        Outbox left = state.outbox().without(which);
        turn.state = state.withOutbox(left)
                .withResults(Stream.concat(state.results().stream(), results.stream())
                        .toList());
        turn.round(round -> round.found(findings -> findings.addAllResults(results)));
        for (Entry entry : ended) {
            // The next cycle may delete a torrent whose client has looked for its files, so a plan must know that it
            // has.
            boolean mustBeSaved =
                    entry.step().handoff().isPresent() || entry.step().action().write() == Write.LOOK_FOR_FILES;
            if ((mustBeSaved || outcome == Outcome.REFUSED) && PassRunner.mayGoOn(turn)) {
                boolean wasLast = left.services().noneMatch(entry.service()::equals);
                turn.round(round -> round.wanting(wasLast ? Round.Wanted.SOON : Round.Wanted.READ_BACK));
            }
        }
    }
}
