package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides when a download that is not listed is really gone. */
final class Gone {
    /**
     * How long a queue may lack a live download. After an outage an *arr skips a client for up to an hour, and shows
     * an empty queue meanwhile.
     */
    static final Duration LONGEST_QUEUE_GAP = Duration.ofHours(2);

    private Gone() {}

    /** For a download that this pass does not list: returns whether it is gone. If not, an open handoff says why. */
    static boolean confirm(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        if (handoff.removal().isPresent()) {
            return true;
        }
        Instant since = handoff.missingSince().orElse(pass.now);
        draft.set(handoff.withMissingSince(since));
        Optional<Hold> hold = handoff.torrent()
                .flatMap(ref -> pass.clients.get(ref.client()))
                .filter(client -> Vanishing.holds(pass, client, since))
                .map(client -> new Hold(Reason.MASS_VANISHING, client.service.label()));
        if (hold.isEmpty()) {
            Instant due = since.plus(waitFor(pass, draft));
            // Measured to the start of this read, since a slow service may have delayed its end.
            if (handoff.missingSince().isEmpty() || pass.snapshot.readFrom().isBefore(due)) {
                hold = Hold.of(Reason.CONFIRMING_REMOVAL, "");
                if (handoff.state().isOpen()) {
                    pass.wakeAt(due);
                }
            }
        }
        if (hold.isPresent()) {
            if (handoff.state().isOpen()) {
                draft.hold(hold.get());
            }
            return false;
        }
        Reason removal = removedByHandovarr(pass, draft) ? Reason.REMOVED_BY_HANDOVARR : Reason.REMOVED_BY_OTHER;
        draft.set(draft.get().withRemoval(removal).withOverdue(false));
        if (handoff.state() != HandoffState.WITHDRAWN) {
            draft.event(removal, "");
        }
        return true;
    }

    private static Duration waitFor(Pass pass, Draft draft) {
        Duration usual = pass.policy.confirmRemovalAfter();
        boolean shown = draft.get().torrent().isPresent()
                || draft.attempts(Write.REMOVE)
                        .filter(made -> made.outcome() == Outcome.ACCEPTED)
                        .isPresent()
                || draft.history()
                        .value()
                        .filter(history -> hasEnded(history, draft.get().historyMark()))
                        .isPresent();
        return shown || usual.compareTo(LONGEST_QUEUE_GAP) > 0 ? usual : LONGEST_QUEUE_GAP;
    }

    private static boolean hasEnded(History history, long mark) {
        return history.has(HistoryRow.Type.FAILED, mark) || history.importedAfter(mark);
    }

    /** Another record of the torrent may have done it: another *arr's, or that of {@code remove_done_seeding}. */
    private static boolean removedByHandovarr(Pass pass, Draft draft) {
        Optional<TorrentId> id = draft.get().torrent().map(TorrentRef::id);
        // One that saw its own removal confirmed belongs to an earlier life of a torrent that came back.
        Stream<Handoff> others = Stream.concat(
                pass.downloads().everDraftsOf(draft.download).stream().map(Draft::get),
                pass.handoffs.values().stream()
                        .filter(other -> other.state() == HandoffState.DONE
                                && other.removal().isEmpty()));
        return Retries.sent(draft.attempts(Write.REMOVE)) > 0
                || others.filter(other -> other.torrent()
                                .flatMap(ref -> id.filter(ref.id()::sameAs))
                                .isPresent())
                        .anyMatch(other -> Retries.sent(
                                        Optional.ofNullable(other.attempts().get(Write.REMOVE)))
                                > 0);
    }
}
