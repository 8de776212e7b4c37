package io.github.handovarr.reconcile;

import io.github.handovarr.policy.JobPolicy;

/** How one job judges a download. A new job is one of these, a row in {@link Rules}, and its {@link Job} constant. */
interface Rule {
    /** Judges. The download may have no rows, or no torrent. */
    Verdict judge(Pass pass, Download download, JobPolicy job);

    /** Judges just before a write. A rule that remembers what it read reads it again here. */
    default Verdict confirm(Pass pass, Download download, JobPolicy job) {
        return judge(pass, download, job);
    }
}
