package io.github.handovarr.job;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Instant;
import java.util.Optional;

/**
 * What one job that is on says of one download.
 *
 * @param settings the job's settings for it, with the overrides that apply
 * @param verdict the job's answer, unless it does not look at such a download
 * @param strikes how many strikes the last cycle left it with
 * @param maxStrikes how many the job allows it
 * @param privacy its privacy, as far as the job knows it
 * @param action what the job does if it acts, if that is known
 * @param hold why the job would not act, even once the strikes are out
 * @param dueAt the earliest that the job acts, if it matches and that goes on
 */
public record Finding(
        JobPolicy settings,
        Optional<Verdict> verdict,
        int strikes,
        int maxStrikes,
        Privacy privacy,
        Optional<ResolvedAction> action,
        Optional<Reason> hold,
        Optional<Instant> dueAt) {}
