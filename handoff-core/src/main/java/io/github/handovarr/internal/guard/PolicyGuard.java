package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Says why the configuration does nothing with a download that a job has flagged. */
public final class PolicyGuard {
    private PolicyGuard() {}

    public static Optional<Hold> check(Facts facts, Privacy privacy) {
        Policy policy = facts.view().policy;
        JobPolicy job = facts.settings();
        Download download = facts.download();
        if (job.actionMode() == ActionMode.SKIP) {
            return Hold.of(Reason.SKIPPED_BY_MODE, "");
        }
        boolean removes = job.actionMode() == ActionMode.REMOVE;
        if (download.isUsenet()) {
            return removes ? Optional.empty() : Hold.of(Reason.USENET_HAS_NO_TAGS, "");
        }
        // A torrent that no configured client lists may be private or public, so both handlings must agree on it.
        Set<TrackerHandling> handlings = download.listed.isPresent()
                ? EnumSet.of(policy.handling(job, privacy))
                : EnumSet.of(policy.handling(job, Privacy.PRIVATE), policy.handling(job, Privacy.PUBLIC));
        if (handlings.equals(Set.of(TrackerHandling.SKIP))) {
            return Hold.of(Reason.SKIPPED_BY_HANDLING, "");
        }
        if (download.listed.isPresent() || (removes && handlings.equals(Set.of(TrackerHandling.REMOVE)))) {
            return Optional.empty();
        }
        String name = "'" + download.clientName().replace("'", "''") + "'";
        return Hold.of(
                Reason.CLIENT_NOT_CONFIGURED,
                "add \"- {name: " + name + ", base_url: 'http://HOST:PORT'}\" with its login under"
                        + " download_clients.qbittorrent, .transmission or .deluge; for a debrid client, add " + name
                        + " to general.debrid_clients; for any other client, add " + name
                        + " to general.ignored_download_clients,"
                        + " or, if you seed on no private tracker, set action_mode and both tracker handlings to remove");
    }
}
