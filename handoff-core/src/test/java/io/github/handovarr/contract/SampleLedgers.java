package io.github.handovarr.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.util.ArrayList;
import java.util.List;

/** Ledgers as the engine really writes them. */
final class SampleLedgers {
    private SampleLedgers() {}

    /** Returns every ledger that is saved from the first strike to the blocklisting, with a failed write on the way. */
    static List<Ledger> ofOneHandoff() {
        World world = new World(Policy.builder()
                .enable(
                        Job.REMOVE_STALLED,
                        job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(1))
                .build());
        List<Ledger> saved = new ArrayList<>();
        world.wire().afterEach(call -> {
            if (call.op() == Op.SAVE) {
                saved.add(world.ledger());
            }
        });
        world.client().add("Bystander").complete();
        Download show = world.grab("Amélie \"4K\" 🎬", 2).makePrivate().stall();
        world.wire().failNext(Op.ADD_TAGS, Fault.LOST_REQUEST);
        world.cycles(3);
        show.delete();
        world.cycles(2);

        assertThat(world.arr().blocklisted()).containsExactly(show.name());
        return saved;
    }
}
