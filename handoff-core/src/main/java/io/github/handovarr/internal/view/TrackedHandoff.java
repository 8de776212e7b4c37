package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.Service;

/** A handoff, and its download as this pass sees it. */
public record TrackedHandoff(Handoff handoff, Download download) {
    public Service service() {
        return handoff.download().service();
    }

    /** Returns whether it is open, or has ended but still keeps the jobs away from its torrent. */
    public boolean isLive() {
        return handoff.state().isOpen() || handoff.phase().lingering();
    }
}
