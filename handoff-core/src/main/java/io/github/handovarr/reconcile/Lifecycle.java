package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes each handoff as far as this pass can: it finds out where the download is, and passes it on accordingly. */
final class Lifecycle {

    private Lifecycle() {}

    static void advanceAll(Pass pass) {
        List<Draft> drafts = pass.downloads().drafts();
        List<Draft> present = new ArrayList<>();
        for (Draft draft : drafts) {
            if (observe(pass, draft)) {
                present.add(draft);
                Withdrawal.consider(pass, draft);
            }
        }
        // Only now, since the handoffs of one torrent share its tags and so are withdrawn together.
        present.forEach(draft -> Withdrawal.followSiblings(pass, draft));
        Set<Draft> isPresent = new HashSet<>(present);
        for (Draft draft : drafts) {
            boolean open = draft.get().state().isOpen();
            if (isPresent.contains(draft)) {
                if (open) {
                    Waiting.advance(pass, draft);
                } else if (draft.get().state() == HandoffState.DONE
                        && !draft.get().tags().isEmpty()) {
                    Waiting.afterEarlyFollowUp(pass, draft);
                }
            } else if (open && isAbsent(pass, draft) && Gone.confirm(pass, draft)) {
                FollowUp.afterRemoval(pass, draft);
            }
        }
    }

    /** Brings the record up to date with what was seen. Returns whether the download is known to be still there. */
    private static boolean observe(Pass pass, Draft draft) {
        Handoff handoff = draft.get();
        Download download = draft.download;
        boolean open = handoff.state().isOpen();
        Optional<Hold> doubt = doubt(pass, draft);
        if (doubt.isPresent()) {
            if (open) {
                draft.hold(doubt.get());
                Waiting.noteOverdue(pass, draft, true);
            }
            return false;
        }
        if (isAbsent(pass, draft)) {
            if (!open && Gone.confirm(pass, draft)) {
                draft.stopLingering();
            }
            return false;
        }
        if (handoff.torrent().isPresent()) {
            Listed listed = download.listed().orElseThrow();
            if (!listed.torrent().id().sameAs(handoff.torrent().get().id())) {
                draft.stopLingering();
                if (open) {
                    draft.end(Reason.SUPERSEDED);
                }
                return false;
            }
            refresh(draft, listed);
        }
        if (handoff.missingSince().isPresent()) {
            comeBack(draft);
        }
        return true;
    }

    /** Without a torrent, only the queue can tell where the download is. */
    private static Optional<Hold> doubt(Pass pass, Draft draft) {
        return draft.download
                .doubt()
                .or(() -> draft.get().torrent().isEmpty() ? pass.outage(draft.service()) : Optional.empty());
    }

    private static boolean isAbsent(Pass pass, Draft draft) {
        return doubt(pass, draft).isEmpty()
                && (draft.get().torrent().isPresent()
                        ? draft.download.listed().isEmpty()
                        : draft.download.rows().isEmpty());
    }

    private static void refresh(Draft draft, Listed listed) {
        if (!draft.get().torrent().equals(Optional.of(listed.ref()))) {
            draft.set(draft.get().withTorrent(listed.ref()));
        }
        CleanerLimits.observe(draft);
    }

    private static void comeBack(Draft draft) {
        Handoff handoff = draft.get();
        draft.set(handoff.withMissingSince(Optional.empty()).withRemoval(Optional.empty()));
        if (handoff.removal().isPresent()) {
            draft.set(draft.get().withState(HandoffState.WAITING));
            draft.event(Reason.CAME_BACK, "");
        }
    }
}
