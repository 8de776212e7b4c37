package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.StepResult;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.List;
import org.immutables.value.Value;

/** Collects the decisions, writes and failures of some passes, for their report. */
@Value.Immutable
@ValueStyle
public interface ReportDraft {
    /** Returns when they began. */
    Instant at();

    /** Returns the decisions of each pass in turn. */
    List<Decision> decisions();

    /** Returns the entries that are new on the attention list. */
    List<Attention> attention();

    /** Returns how the steps went. */
    List<StepResult> results();

    /** Returns what failed, in order. */
    List<Problem> problems();

    /** A failed call. It is an outage if it was for the service's listing or queue. */
    record Problem(Service service, String text, boolean outage) {}

    default ReportDraft plus(ReportDraft later) {
        return new Builder().from(this).from(later).at(at()).build();
    }

    /** Builds {@link ReportDraft}. */
    final class Builder extends ImmutableReportDraft.Builder {}
}
