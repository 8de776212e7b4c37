package io.github.handovarr;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When {@code run()} makes its cycles and looks. */
class ScheduleTest {
    private final World world = new World(Policy.builder().build());
    private final Duration start = world.network().elapsed();
    private final List<String> events = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private Handovarr engine;

    @Test
    void theFirstCycleIsAtOnceAndLooksFillTheGaps() {
        queueTakes(3, 3);
        run(ofSeconds(35), 7);
        assertThat(events)
                .containsExactly("cycle 0", "look 13", "look 23", "look 33", "cycle 35", "look 48", "look 58");
    }

    @Test
    void missedCyclesAreNotMadeUpFor() {
        queueTakes(95, 1, 1, 1);
        run(ofSeconds(10), 4);
        assertThat(events).containsExactly("cycle 0", "cycle 95", "cycle 105", "cycle 115");
    }

    @Test
    void aFailedCycleIsFollowedByTheNextAsUsual() {
        world.wire().failNext(Op.SAVE, Fault.REJECTED, Fault.REJECTED);
        run(ofSeconds(30), 4);
        assertThat(events).containsExactly("cycle 0", "cycle 30", "cycle 60", "look 70");
        assertThat(failures).containsExactly("the disk is full", "the disk is full");
    }

    @Test
    void aLookComesEarlyForWhatIsDue() {
        world.policy(Policy.builder()
                .confirmRemovalAfter(ofSeconds(14))
                .enable(
                        Job.REMOVE_STALLED,
                        job -> job.actionMode(ActionMode.TAG_ONLY).maxStrikes(0))
                .build());
        Download show = world.grab("Show").stall();
        world.refresh();
        world.cycleNow();
        show.delete();
        run(Duration.ofHours(1), 3);
        assertThat(events).containsExactly("cycle 0", "look 10", "look 14");
        assertThat(world.arr().blocklisted()).containsExactly("Show");
    }

    @Test
    void settingTheClockMovesNothing() {
        world.network().after(ofSeconds(5), () -> world.clock().jump(Duration.ofDays(-3)));
        run(ofSeconds(25), 4);
        assertThat(events).containsExactly("cycle 0", "look 10", "look 20", "cycle 25");
    }

    @Test
    void anyTimerWillDo() {
        run(Duration.ofDays(1_000_000), 3);
        assertThat(events).containsExactly("cycle 0", "look 10", "look 20");
    }

    @Test
    void aListenerThatThrowsKeepsNeitherTheOthersFromHearingNorTheEngineFromRunning() {
        List<String> uncaught = new ArrayList<>();
        Thread.UncaughtExceptionHandler before = Thread.currentThread().getUncaughtExceptionHandler();
        Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> uncaught.add(e.getMessage()));
        world.wire().failNext(Op.SAVE, Fault.REJECTED);
        try {
            run(ofSeconds(15), 3, new Listener() {
                @Override
                public void reported(CycleReport report) {
                    throw new IllegalStateException("reported");
                }

                @Override
                public void failed(RuntimeException failure) {
                    throw new NoClassDefFoundError("failed");
                }

                @Override
                public void idle() {
                    throw new IllegalStateException("idle");
                }
            });
        } finally {
            Thread.currentThread().setUncaughtExceptionHandler(before);
        }
        assertThat(events).containsExactly("cycle 0", "cycle 15", "look 25");
        assertThat(failures).containsExactly("the disk is full");
        assertThat(uncaught).containsExactly("failed", "reported", "idle", "idle");
    }

    private void queueTakes(Integer... seconds) {
        Deque<Integer> left = new ArrayDeque<>(List.of(seconds));
        world.network()
                .wayBack(calls -> ofSeconds(calls.get(0).op() == Op.QUEUE && !left.isEmpty() ? left.remove() : 0));
    }

    private void run(Duration timer, int count, Listener... others) {
        world.policy(Policy.builder().from(world.policy()).timer(timer).build());
        Handovarr.Builder builder = world.builder();
        List.of(others).forEach(builder::listener);
        engine = builder.listener(new Listener() {
                    private String event;

                    @Override
                    public void reported(CycleReport report) {
                        if (engine.ledger().cycleAt().orElseThrow().compareTo(report.at()) >= 0) {
                            event = "cycle "
                                    + (now()
                                            - Duration.between(
                                                            report.at(),
                                                            world.clock().instant())
                                                    .toSeconds());
                        }
                    }

                    @Override
                    public void failed(RuntimeException failure) {
                        failures.add(failure.getMessage());
                        event = "cycle " + now();
                        idle();
                    }

                    @Override
                    public void idle() {
                        events.add(event == null ? "look " + now() : event);
                        event = null;
                        if (events.size() == count) {
                            engine.stop();
                        }
                    }
                })
                .build();
        engine.run();
    }

    private long now() {
        return world.network().elapsed().minus(start).toSeconds();
    }
}
