package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Promise.DETERMINISTIC;
import static io.github.handovarr.simulation.Promise.NOT_LOST;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One run of the real engine through a {@link History}, and then through calm until the world settles. */
final class Simulation {
    private static final int MOST_CALM_CYCLES = 30;

    private final History history;
    private final Judge judge;
    private final Trace trace;
    private final World world;
    private final Story story;
    private final Ambushes ambushes;
    private final Witness witness;
    private final WriteChecks writeChecks;
    private final LedgerChecks ledgerChecks;
    private final Delays delays;
    private final Dice orders;
    private final Set<Reason> reached = EnumSet.noneOf(Reason.class);
    private boolean betweenPasses;
    private int writes;

    private Simulation(History history, int pace, Set<Promise> promises, Trace trace) {
        this.history = history;
        this.judge = new Judge(promises);
        this.trace = trace;
        this.world = Cast.world(history.setting());
        this.story = new Story(world, history.setting(), trace);
        this.ambushes = new Ambushes(world.wire());
        this.witness = new Witness(world);
        this.writeChecks = new WriteChecks(world, witness, judge);
        this.ledgerChecks = new LedgerChecks(world, witness, judge, reached);
        this.delays = new Delays(world, story, trace, pace);
        this.orders = new Dice(history.setting().shuffle());
    }

    /** Plays a history, and returns the reasons that it reached. If it breaks one of these promises, it is told. */
    static Set<Reason> check(History history, Set<Promise> promises) {
        return check(history, Delays.NONE, promises);
    }

    /** The same, with the order and the delay of every answer drawn from a seed. */
    static Set<Reason> check(History history, int pace, Set<Promise> promises) {
        try {
            return new Simulation(history, pace, promises, Trace.OFF).run();
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError(tell(history, pace, promises), failure);
        }
    }

    /** Returns what happens in a history, in words, down to the failure if it has one. */
    static String tell(History history, int pace, Set<Promise> promises) {
        Trace trace = Trace.on();
        try {
            new Simulation(history, pace, promises, trace).run();
            return "No promise is broken.\n" + trace;
        } catch (RuntimeException | AssertionError failure) {
            return (failure instanceof Violation ? failure.getMessage() : failure) + "\n" + trace;
        }
    }

    /** Plays a history without judging it, and returns its world once the faults have stopped. */
    static World worldAfter(History history) {
        Simulation simulation = new Simulation(history, Delays.NONE, Set.of(), Trace.OFF);
        history.steps().forEach(simulation::play);
        simulation.story.calm();
        simulation.ambushes.callOff();
        return simulation.world;
    }

    private Set<Reason> run() {
        world.wire().beforeEach(this::beforeCall);
        world.wire().afterEach(this::afterCall);
        try {
            history.steps().forEach(this::play);
            settle();
        } catch (Violation violation) {
            if (judge.watched().contains(violation.promise)) {
                throw violation;
            }
        }
        return reached;
    }

    private void play(Step step) {
        if (step instanceof Step.Cycle cycle) {
            cycle(cycle.after(), !cycle.staleQueues());
        } else if (step instanceof Step.Look) {
            trace.note(() -> "look");
            witness.beginRun();
            ended(world.look());
        } else if (step instanceof Step.Ambush ambush) {
            ambushes.set(ambush);
        } else {
            story.play(step);
        }
    }

    private Optional<CycleReport> cycle(Duration after, boolean refresh) {
        world.advance(after);
        if (refresh) {
            world.refresh();
        }
        trace.note(() -> "cycle at " + world.clock().instant() + (refresh ? "" : ", on stale queues"));
        if (history.setting().shuffle() != 0) {
            new Shuffler(world, orders).check(judge);
        }
        witness.beginRun();
        Optional<CycleReport> report = world.cycleNow();
        ended(report);
        if (report.isPresent()) {
            ledgerChecks.cycleEnded();
        }
        return report;
    }

    private void ended(Optional<CycleReport> report) {
        if (report.isPresent()) {
            witness.remember();
            for (Decision decision : report.orElseThrow().decisions()) {
                reached.add(decision.reason());
                trace.note(() -> "    = " + decision.title() + " "
                        + decision.job().key() + " " + decision.reason() + " " + decision.detail());
            }
        }
        world.wire().calls().clear();
        betweenPasses = false;
    }

    /** Waits longer and longer, so as to outlast every guard and back-off within a few cycles. */
    private void settle() {
        story.calm();
        ambushes.callOff();
        delays.end();
        if (cleanerHasWork() && history.setting().has(Setting.Quirk.CLEANER_COMES_LATE)) {
            cycle(Duration.ofHours(2), true);
            ledgerChecks.cleanerArrives();
        }
        for (int round = 0; ; round++) {
            Policies.TAGS.forEach(world::clean);
            int writesBefore = writes;
            Map<Long, Handoff> before = handoffs();
            Duration wait = round < 3 ? world.policy().timer() : Duration.ofHours(round == 8 ? 31 * 24 : 25);
            CycleReport report = cycle(wait, true).orElseThrow();
            List<Case> owed =
                    witness.cases().values().stream().filter(Simulation::isOwed).toList();
            // Progress shows only between two samples, and a clock that went back costs one of them.
            boolean quiet = round > (world.clock().hasJumped() ? 1 : 0)
                    && writes == writesBefore
                    && before.equals(handoffs())
                    && report.decisions().stream().noneMatch(Decision::changed);
            if (quiet && owed.isEmpty() && !cleanerHasWork()) {
                break;
            }
            judge.require(
                    NOT_LOST, round < MOST_CALM_CYCLES || owed.isEmpty(), "still open long after the faults", owed);
            judge.requireToGoOn(DETERMINISTIC, round < MOST_CALM_CYCLES, "the world never settles", report.decisions());
        }
        ledgerChecks.settled();
        int writesBefore = writes;
        Map<Long, Handoff> settled = handoffs();
        world.restart();
        cycle(Duration.ZERO, true);
        judge.require(DETERMINISTIC, writes == writesBefore, "a settled world gives an action", "");
        judge.require(DETERMINISTIC, settled.equals(handoffs()), "a settled world changes a handoff", "");
    }

    private static boolean isOwed(Case it) {
        // A row that stays can stand for the same hash elsewhere: added anew out of sight, or in another client.
        boolean standsIn = it.arr != null
                && it.arr.queued().stream()
                        .anyMatch(queued -> Rules.names(queued.downloadId(), it.download)
                                && !queued.claim().download().equals(it.download));
        return it.isOpen() && !standsIn && (!it.download.exists() || it.handoff.state() == HandoffState.FOLLOWING_UP);
    }

    private boolean cleanerHasWork() {
        return world.downloads().stream()
                .anyMatch(download -> download.exists() && !Collections.disjoint(download.tags(), Policies.TAGS));
    }

    private void beforeCall(Call call) {
        if (betweenPasses && (call.op() == Op.QUEUE || call.op() == Op.LISTING)) {
            betweenPasses = false;
            ambushes.dueBetweenPasses().filter(step -> delays.allowsRace()).ifPresent(story::interrupt);
        }
        if (call.op().isWrite() || call.fault() != Fault.NONE) {
            trace.note(() -> "    > " + call);
        }
        if (call.op().isWrite()) {
            // A search that is tried again comes with time alone, also in a world that has settled.
            writes += writeChecks.isRetry(call) ? 0 : 1;
            witness.remember();
            writeChecks.sent(call);
        }
    }

    private void afterCall(Call call) {
        if (call.op() == Op.SAVE) {
            witness.remember();
            ledgerChecks.saved();
            betweenPasses = true;
            ambushes.dueAfterSave().filter(step -> delays.allowsLastMoment()).ifPresent(story::play);
        } else if (call.op().isWrite()) {
            writeChecks.tookEffect(call);
        } else {
            witness.heard(call);
        }
    }

    /** Returns the handoffs without their progress, since a download here may go on for ever. */
    private Map<Long, Handoff> handoffs() {
        Map<Long, Handoff> all = new HashMap<>(world.ledger().handoffs());
        all.replaceAll((id, handoff) -> handoff.withFacts(Optional.empty()));
        return all;
    }
}
