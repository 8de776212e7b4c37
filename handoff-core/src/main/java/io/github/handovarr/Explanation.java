package io.github.handovarr;

import io.github.handovarr.job.Finding;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ReleaseFacts;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.JobPolicy;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Why a download is where it is, and what comes next.
 *
 * @param at when the services were read
 * @param download the download
 * @param torrent its torrent as its client lists it, if a configured one does
 * @param facts its size and progress
 * @param findings what each job that is on says of it, in order of precedence
 * @param next what a cycle would make of it now
 * @param ifReplaced what {@link Handovarr#replace} would make of it now
 */
public record Explanation(
        Instant at,
        KnownDownload download,
        Optional<Torrent> torrent,
        ReleaseFacts facts,
        List<Finding> findings,
        Outlook next,
        Outlook ifReplaced) {

    /**
     * What would happen to a download before the following cycle, if every write worked and nothing else changed.
     *
     * @param decisions what would be concluded and sent, in order
     * @param handoff its latest handoff afterwards, if it had one that was still watched, or would get one
     * @param settings the settings that this handoff follows, if its job is on
     * @param request the latest request about it afterwards
     */
    public record Outlook(
            List<Decision> decisions,
            Optional<Handoff> handoff,
            Optional<JobPolicy> settings,
            Optional<Request> request) {}
}
