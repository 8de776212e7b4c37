package io.github.handovarr;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.port.LedgerException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private final List<String> events = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final Deque<Duration> due = new ArrayDeque<>();
    private long nanos = Long.MAX_VALUE - 5;
    private final long start = nanos;

    @Test
    void theFirstCycleIsAtOnceAndLooksFillTheGaps() {
        run(Duration.ofSeconds(70), 7, cycle -> pass(5));
        assertThat(events)
                .containsExactly("cycle 0", "look 25", "look 45", "look 65", "cycle 70", "look 95", "look 115");
    }

    @Test
    void missedCyclesAreNotMadeUpFor() {
        run(Duration.ofSeconds(10), 4, cycle -> pass(cycle == 0 ? 95 : 1));
        assertThat(events).containsExactly("cycle 0", "cycle 95", "cycle 105", "cycle 115");
    }

    @Test
    void aFailedCycleIsFollowedByTheNextAsUsual() {
        run(Duration.ofSeconds(30), 4, cycle -> {
            if (cycle < 2) {
                throw cycle == 0 ? new LedgerException("the disk is full", null) : new IllegalStateException("a bug");
            }
        });
        assertThat(events).containsExactly("cycle 0", "cycle 30", "cycle 60", "look 80");
        assertThat(failures).containsExactly("the disk is full", "a bug");
    }

    @Test
    void aLookComesEarlyForWhatIsDueButNeverWithoutAPause() {
        due.addAll(List.of(Duration.ofSeconds(4), Duration.ofSeconds(-9), Duration.ofMinutes(5)));
        run(Duration.ofHours(1), 5, cycle -> {});
        assertThat(events).containsExactly("cycle 0", "look 4", "look 5", "look 25", "look 45");
    }

    @Test
    void anyTimerWillDo() {
        run(Duration.ofDays(1_000_000), 3, cycle -> {});
        assertThat(events).containsExactly("cycle 0", "look 20", "look 40");
    }

    @Test
    void stopEndsTheWait() throws Exception {
        var schedule = new Schedule(Duration.ofHours(1), Duration.ofHours(1));
        var ran = new CountDownLatch(1);
        var running = CompletableFuture.runAsync(() -> schedule.run(work(ran::countDown, () -> events.add("look"))));
        assertThat(ran.await(30, TimeUnit.SECONDS)).isTrue();
        schedule.stop();
        running.get(30, TimeUnit.SECONDS);
        assertThat(events).isEmpty();
    }

    private void run(Duration timer, int count, IntConsumer inCycle) {
        Schedule.Time time = new Schedule.Time() {
            @Override
            public long nanos() {
                return nanos;
            }

            @Override
            public boolean await(CountDownLatch stopped, long wait) {
                nanos += Math.max(0, wait);
                return events.size() >= count;
            }
        };
        int[] cycles = {0};
        Runnable cycle = () -> {
            note("cycle");
            inCycle.accept(cycles[0]++);
        };
        new Schedule(timer, Duration.ofSeconds(20), time).run(work(cycle, () -> note("look")));
    }

    private void note(String event) {
        events.add(event + " " + TimeUnit.NANOSECONDS.toSeconds(nanos - start));
    }

    private void pass(int seconds) {
        nanos += TimeUnit.SECONDS.toNanos(seconds);
    }

    private Schedule.Work work(Runnable cycle, Runnable look) {
        return new Schedule.Work() {
            @Override
            public void cycle() {
                cycle.run();
            }

            @Override
            public void look() {
                look.run();
            }

            @Override
            public Optional<Duration> untilDue() {
                return Optional.ofNullable(due.poll());
            }

            @Override
            public void failed(RuntimeException failure) {
                failures.add(failure.getMessage());
            }
        };
    }
}
