package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.List;
import org.immutables.value.Value;

/** What one stage concluded. A stage changes nothing: the reconciler gathers what each returns. */
@Value.Immutable
@ValueStyle
public interface StageResult {
    /** Returns the watches to keep. Of two for one download, the later wins. */
    List<Watch> watches();

    /** Returns the downloads whose watches to forget. */
    List<DownloadId> forgotten();

    /** Returns the handoffs that are new or have changed. */
    List<TrackedHandoff> handoffs();

    /** Returns the requests that are new or have changed. */
    List<Request> requests();

    List<Step> steps();

    List<Decision> decisions();

    List<Need<?>> needs();

    /** Returns when another pass could take something further, even though no service changes. */
    List<Instant> wakeUps();

    /** Returns how much of {@code max_actions_per_cycle} it used. */
    @Value.Default
    default int actions() {
        return 0;
    }

    /** Builds {@link StageResult}. */
    final class Builder extends ImmutableStageResult.Builder {
        /** Adds all of the other's changes but its count of actions. */
        public Builder plus(StageResult other) {
            return addAllWatches(other.watches())
                    .addAllForgotten(other.forgotten())
                    .addAllHandoffs(other.handoffs())
                    .addAllRequests(other.requests())
                    .addAllSteps(other.steps())
                    .addAllDecisions(other.decisions())
                    .addAllNeeds(other.needs())
                    .addAllWakeUps(other.wakeUps());
        }
    }
}
