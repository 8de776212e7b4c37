package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Inquiry;
import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import java.util.Map;
import java.util.Optional;

/** Flags a queued torrent whose handoff tag no handoff accounts for: a person put it on, or the ledger was lost. */
final class Adoption {
    private Adoption() {}

    static Optional<Flag> flag(Inquiry inquiry, Download download, Map<JobPolicy, Verdict> verdicts) {
        return download.torrent
                .filter(torrent -> download.isQueued() && download.isWorthReading())
                .flatMap(inquiry.view::handoffTagOn)
                .filter(tag -> inquiry.records.handoffs(download).isEmpty())
                // An *arr that cannot match it leaves it to one that can.
                .filter(tag -> download.hasParent()
                        || inquiry.view.queuing(download).stream().noneMatch(Download::hasParent))
                .map(tag -> flag(inquiry, download, verdicts, tag))
                .filter(flag ->
                        flag.obstacle().map(hold -> hold.reason().isHold()).orElse(true));
    }

    /**
     * A job that would have put this tag on takes the handoff, and so withdraws it if the download recovers. A bare tag
     * is a person's wish for another release, though, which only a job that blocklists fulfils.
     */
    private static Flag flag(Inquiry inquiry, Download download, Map<JobPolicy, Verdict> verdicts, String tag) {
        boolean bare = Tags.familyOn(download.torrent.orElseThrow(), tag).size() == 1;
        for (Map.Entry<JobPolicy, Verdict> entry : verdicts.entrySet()) {
            JobPolicy job = entry.getKey();
            Verdict verdict = entry.getValue();
            boolean fits = job.actionMode() == ActionMode.TAG_ONLY
                    && job.handoffTag().equals(tag)
                    && (job.blocklist() || !bare);
            // A job that waits for a detail may match in a moment, so the adoption waits with it.
            if (fits && (verdict.matches() || verdict.note().equals(Optional.of(Reason.UNREAD)))) {
                return Flag.of(Facts.of(inquiry, download, job), verdict, Optional.of(tag));
            }
        }
        return Flag.of(Facts.of(inquiry, download, inquiry.view.policy.manual()), Jobs.ASKED, Optional.of(tag));
    }
}
