package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Action;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Server;
import io.github.handovarr.world.World;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** After a cycle in full sight, nothing that cannot be read leads to a write that full sight would not. */
class BlindnessTest {
    private static final Set<Write> COSTLY =
            EnumSet.of(Write.TAG, Write.REMOVE, Write.DESELECT, Write.IGNORE, Write.BLOCKLIST);

    @Provide
    Arbitrary<History> histories() {
        return new Histories().pressing(Promise.UNKNOWN_HOLDS);
    }

    @Property(seed = "19", tries = 400, edgeCases = EdgeCasesMode.NONE, afterFailure = AfterFailureMode.RANDOM_SEED)
    void blindnessNeverAddsAWrite(@ForAll("histories") History history, @ForAll long seed) {
        Dice dice = new Dice(seed);
        World world = seenInFull(history, dice);
        // Some downloads go bad only now, so that no guard has had cause to look at them.
        world.downloads().stream()
                .filter(download -> download.exists()
                        && !download.claims().isEmpty()
                        && !download.isComplete()
                        && download.hasMetadata()
                        && dice.percent(50))
                .forEach(Download::stall);
        world.advance(world.policy().timer());
        world.refresh();

        Shuffler services = new Shuffler(world, dice);
        Snapshot all = services.snapshot().withFull(true);
        Set<Need<?>> asked = new LinkedHashSet<>();
        Set<Action> allowed = writes(world, all, need -> {
            asked.add(need);
            return services.answer(need);
        });
        for (Service client : all.listings().keySet()) {
            assertThat(writes(world, all.withListings(unread(all.listings(), client)), services::answer))
                    .as("without %s", client)
                    .isSubsetOf(allowed);
        }
        for (Service arr : all.queues().keySet()) {
            assertThat(writes(world, all.withQueues(unread(all.queues(), arr)), services::answer))
                    .as("without %s", arr)
                    .isSubsetOf(allowed);
        }
        for (Need<?> hidden : asked) {
            assertThat(writes(
                            world,
                            all,
                            need -> need.equals(hidden)
                                    ? Details.of(need, Reading.unavailable("timed out"))
                                    : services.answer(need)))
                    .as("without %s", hidden)
                    .isSubsetOf(allowed);
        }
    }

    /** Plays a history without its faults, gives some torrents a cross-seed in any client, and ends with a cycle. */
    private static World seenInFull(History history, Dice dice) {
        World world = Cast.world(history.setting());
        Story story = new Story(world, history.setting(), Trace.OFF);
        for (Step step : history.steps()) {
            if (step instanceof Step.Cycle) {
                world.cycle();
            } else if (!(step instanceof Step.Look || step instanceof Step.Ambush)) {
                story.play(step);
            }
        }
        story.calm();
        List<FakeClient> clients =
                world.clients().stream().filter(Server::isConfigured).toList();
        List.copyOf(world.downloads()).stream()
                .filter(download -> download.exists()
                        && download.hasMetadata()
                        && !download.client().isUsenet()
                        && dice.percent(25))
                .forEach(download -> download.crossSeedIn(dice.pick(clients)));
        // With a limit on actions, holding one download would give another its turn.
        world.policy(
                Policy.builder().from(world.policy()).maxActionsPerCycle(100).build());
        world.cycle();
        return world;
    }

    private static Set<Action> writes(World world, Snapshot seen, Function<Need<?>, Details> answer) {
        Snapshot snapshot = seen;
        Plan plan = Reconciler.reconcile(world.policy(), world.ledger(), snapshot);
        while (!plan.needs().isEmpty()) {
            snapshot = snapshot.withDetails(
                    snapshot.details().plus(plan.needs().stream().map(answer).toList()));
            plan = Reconciler.reconcile(world.policy(), world.ledger(), snapshot);
        }
        return plan.steps().stream()
                .map(step -> step.action())
                .filter(action -> COSTLY.contains(action.write()))
                .collect(Collectors.toSet());
    }

    private static <T> Map<Service, Reading<T>> unread(Map<Service, Reading<T>> readings, Service service) {
        Map<Service, Reading<T>> blind = new HashMap<>(readings);
        blind.put(service, Reading.unavailable("connection refused"));
        return blind;
    }
}
