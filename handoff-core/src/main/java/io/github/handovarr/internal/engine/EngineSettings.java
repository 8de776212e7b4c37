package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What stays the same for as long as an engine runs.
 *
 * @param mode whether it may save and send
 * @param policy the user's settings
 * @param planner what decides
 * @param services the clients, and then the *arr
 * @param clientNames the names under which the queues may know each client
 * @param abilities what each client can do
 */
public record EngineSettings(
        Mode mode,
        Policy policy,
        Planner planner,
        List<Service> services,
        Map<Service, Set<String>> clientNames,
        Map<Service, Set<Ability>> abilities) {
    /** What becomes of a plan. */
    public enum Mode {
        /** It is saved, and its steps are sent. */
        LIVE,
        /** It is reported, and its strikes are kept in memory. */
        TEST_RUN,
        /** It is only reported. */
        PREVIEW
    }

    /** The reconciler, with the user's own rules. */
    public interface Planner {
        Plan plan(Policy policy, Ledger ledger, Snapshot snapshot);
    }

    EngineSettings asPreview() {
        return new EngineSettings(Mode.PREVIEW, policy, planner, services, clientNames, abilities);
    }

    boolean isLive() {
        return mode == Mode.LIVE;
    }
}
