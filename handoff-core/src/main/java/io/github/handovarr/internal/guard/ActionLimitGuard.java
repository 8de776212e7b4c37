package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.Policy;
import java.util.Optional;

/** Bounds the harm of one cycle, whatever misleads it. */
public final class ActionLimitGuard {
    private ActionLimitGuard() {}

    public static Optional<Hold> check(Policy policy, int actionsUsed) {
        return actionsUsed < policy.maxActionsPerCycle() ? Optional.empty() : Hold.of(Reason.ACTION_LIMIT, "");
    }
}
