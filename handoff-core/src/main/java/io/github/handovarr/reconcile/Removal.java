package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Write;
import java.util.Optional;

/** Handovarr as the cleaner: a direct removal, or {@code on_timeout: remove}. Nothing else deletes. */
final class Removal {
    private Removal() {}

    static void advance(Pass pass, Draft draft) {
        if (!draft.mayTry(Write.REMOVE) || !draft.serviceAnswers()) {
            return;
        }
        Handoff handoff = draft.get();
        // A direct removal passed these guards when it began.
        boolean anew = !handoff.direct() && draft.attempts(Write.REMOVE).isEmpty();
        if (anew) {
            Optional<Hold> guard = pass.replacements().hold(draft.download).or(pass::actionLimit);
            if (guard.isPresent()) {
                draft.hold(guard.get());
                return;
            }
        }
        action(pass, draft).ifPresent(action -> {
            if (anew) {
                pass.useAction();
            }
            draft.send(action, Reason.REMOVING, handoff.direct() ? handoff.cause() : "overdue");
        });
    }

    private static Optional<Action> action(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        if (!draft.service().type().isArr()) {
            return Waiting.mayAct(pass, draft)
                    ? Optional.of(new Action.DeleteTorrent(handoff.torrent().orElseThrow()))
                    : Optional.empty();
        }
        boolean queued = !draft.download.rows().isEmpty();
        if (queued && !(Waiting.mayAct(pass, draft) && isTheOnlyCopy(pass, draft))) {
            return Optional.empty();
        }
        return FollowUp.historyWhileItStays(pass, draft)
                .flatMap(history ->
                        queued ? Optional.of(removeRow(draft, history)) : deleteUnqueued(pass, draft, history));
    }

    /**
     * The *arr deletes in the client that it knows by the row's name. Unless that name is the one of the client that
     * was judged, one that did not answer may hold the real torrent, protected.
     */
    private static boolean isTheOnlyCopy(Pass pass, Draft draft) {
        Download download = draft.download;
        Optional<Hold> silent = download.listed()
                .filter(listed -> !listed.client().isNamed(download.clientName()))
                .flatMap(listed -> pass.clients.all().stream()
                        .flatMap(client -> pass.outage(client.service).stream())
                        .findFirst());
        silent.ifPresent(draft::hold);
        return silent.isEmpty();
    }

    private static Action removeRow(Draft draft, History history) {
        // Without a grab the *arr blocklists nothing, and Sonarr 5 answers with an error after deleting.
        boolean blocklist = FollowUp.blocklists(draft)
                && history.newestGrab().isPresent()
                && !history.failedSinceGrab()
                && Retries.sent(draft.attempts(Write.BLOCKLIST)) == 0;
        return new Action.RemoveRow(
                draft.service(),
                draft.download.rows().get(0).id(),
                blocklist,
                draft.get().torrent());
    }

    /**
     * The *arr hides for good a download that it has failed or ignores. That leaves only the client to ask, as when
     * qBittorrent crashed just after the removal and has the torrent again.
     */
    private static Optional<Action> deleteUnqueued(Pass pass, Draft draft, History history) {
        long mark = draft.get().historyMark();
        boolean hidden = (Retries.sent(draft.attempts(Write.REMOVE)) > 0 && history.has(HistoryRow.Type.FAILED, mark))
                || (Retries.sent(draft.attempts(Write.IGNORE)) > 0 && history.has(HistoryRow.Type.IGNORED, mark));
        Optional<Hold> hold = hidden
                ? Waiting.doubt(pass, draft).or(() -> Sharing.undecided(pass, draft.download))
                : Hold.of(Reason.NOT_QUEUED, "");
        hold.ifPresent(draft::hold);
        return hold.isEmpty() ? draft.get().torrent().map(Action.DeleteTorrent::new) : Optional.empty();
    }
}
