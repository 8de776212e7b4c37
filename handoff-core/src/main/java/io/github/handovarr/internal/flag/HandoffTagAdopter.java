package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Flags a queued torrent whose handoff tag no handoff accounts for: a person put it on, or the ledger was lost. */
final class HandoffTagAdopter {
    private HandoffTagAdopter() {}

    static Optional<Flag> flag(
            DetailLookup lookup, Download download, Map<JobPolicy, Verdict> verdicts, Predicate<JobPolicy> isDue) {
        return download.torrent
                .filter(torrent -> download.isQueued() && download.isWorthReading())
                .flatMap(lookup.view::handoffTagOn)
                .filter(tag -> lookup.draft.handoffs(download).isEmpty())
                // An *arr that cannot match it leaves it to one that can.
                .filter(tag -> download.hasParent()
                        || lookup.view.queuing(download).stream().noneMatch(Download::hasParent))
                .map(tag -> flag(lookup, download, verdicts, isDue, tag))
                .filter(flag -> flag.hold().map(hold -> hold.reason().isHold()).orElse(true));
    }

    /**
     * A bare tag is a person's wish for another release. With its privacy tag it is likely Handovarr's own, so a job that
     * matches takes the handoff, and withdraws it if the download recovers. So does one that was about to put the tag on.
     */
    private static Flag flag(
            DetailLookup lookup,
            Download download,
            Map<JobPolicy, Verdict> verdicts,
            Predicate<JobPolicy> isDue,
            String tag) {
        boolean bare = Tags.familyOn(download.torrent.orElseThrow(), tag).size() == 1;
        for (Map.Entry<JobPolicy, Verdict> entry : verdicts.entrySet()) {
            JobPolicy job = entry.getKey();
            Verdict verdict = entry.getValue();
            // A job that waits for a detail may match in a moment, so the adoption waits with it.
            boolean waits = verdict.awaitsDetail();
            boolean matches = verdict.matches() && (!bare || (job.blocklist() && isDue.test(job)));
            if (job.actionMode() == ActionMode.TAG_ONLY && job.handoffTag().equals(tag) && (matches || waits)) {
                return Flag.of(Facts.of(lookup, download, job), verdict, Optional.of(tag));
            }
        }
        return WishFlagger.flag(lookup, download, Wish.byTag(tag), Optional.of(tag));
    }
}
