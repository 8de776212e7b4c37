package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffOrigin;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Job;
import java.util.Optional;

/**
 * A handoff that is to begin.
 *
 * @param tracked its record. The lifecycle gives it its first phase
 * @param adopted whether its torrent has the handoff tag already
 * @param withdrawnFor the cause, if it begins only to take that tag off
 */
public record NewHandoff(TrackedHandoff tracked, boolean adopted, Optional<Reason> withdrawnFor) {
    /** Returns a record with what any handoff knows of its download. */
    static Handoff.Builder record(LedgerDraft draft, long id, Download download, Job job, String cause) {
        return Handoff.builder()
                .id(id)
                .download(download.id)
                .title(download.title())
                .job(job)
                .cause(cause)
                .torrent(download.listed.map(Listed::ref))
                .facts(download.facts())
                .privacy(Privacy.UNKNOWN)
                .origin(origin(download).build())
                .phase(new Phase.Tagging(false))
                .reason(Reason.STRUCK)
                .since(draft.view.now);
    }

    /** Returns what the queue shows of where a download came from. */
    static HandoffOrigin.Builder origin(Download download) {
        return HandoffOrigin.builder()
                .usenet(download.isUsenet())
                .downloadClient(download.clientName())
                .parentId(download.parentId())
                .historyMark(0)
                .url(download.id.service().url());
    }
}
