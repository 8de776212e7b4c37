package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Step;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What one pass concluded. Save {@link #ledger()} before sending any step: it records each attempt, so that a crash
 * can never lead to a second one unawares. Do not edit it afterwards; report how the steps went in the next snapshot.
 *
 * @param ledger the next ledger
 * @param steps the writes to send, in order, each at most once
 * @param decisions what was concluded, and why
 * @param needs the details that the snapshot lacked. The plan is safe without them, but holds where they matter
 * @param wakeAt when a read-back pass could take a handoff further even though no service changes
 */
public record Plan(
        Ledger ledger, List<Step> steps, List<Decision> decisions, List<Need<?>> needs, Optional<Instant> wakeAt) {}
