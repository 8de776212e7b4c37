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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One seeded run of the real engine: a stretch of trouble, then calm until the world settles. */
final class History {
    private static final int MOST_CALM_CYCLES = 30;
    private static final List<Fault> FAULTS = List.of(
            Fault.UNREACHABLE,
            Fault.REJECTED,
            Fault.LOST_REQUEST,
            Fault.LOST_REPLY,
            Fault.LOST_REPLY,
            Fault.NO_EFFECT,
            Fault.CRASH_BEFORE,
            Fault.CRASH_AFTER);

    private final Dice dice;
    private final Trace trace;
    private final Promise pressed;
    /** The few happenings that this history is full of, so that rare ones meet. */
    private final List<Happening> theme;

    private final World world;
    private final Story story;
    private final Witness witness;
    private final WriteChecks writeChecks;
    private final LedgerChecks ledgerChecks;
    private final Set<Reason> reached = EnumSet.noneOf(Reason.class);
    private final int faultPercent;
    private boolean racing = true;
    private boolean betweenPasses;
    private int writes;

    private History(long seed, Trace trace) {
        this.dice = new Dice(seed);
        this.trace = trace;
        this.pressed = Promise.pressedBy(seed);
        this.theme = dice.shuffled(List.of(Happening.values())).subList(0, dice.percent(30) ? 0 : 5);
        this.world = Cast.world(dice, theme);
        this.story = new Story(world, dice, trace);
        this.witness = new Witness(world);
        this.writeChecks = new WriteChecks(world, witness);
        this.ledgerChecks = new LedgerChecks(world, witness, reached);
        this.faultPercent = dice.pick(List.of(0, 10, 20, 40));
    }

    /** Runs a history, and returns the reasons that it reached. A failure gives the seed and tells the history. */
    static Set<Reason> check(long seed) {
        try {
            return new History(seed, Trace.OFF).run();
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError(replay(seed), failure);
        }
    }

    /** Returns a history in words, down to the failure if it has one. */
    static String replay(long seed) {
        Trace trace = Trace.on();
        try {
            new History(seed, trace).run();
            return "Seed " + seed + " keeps every promise.\n" + trace;
        } catch (RuntimeException | AssertionError failure) {
            String headline = "Seed " + seed + ": " + failure.getMessage();
            return headline + "\n" + trace + headline + "\nReplay it with -Dsimulation.seed=" + seed;
        }
    }

    private Set<Reason> run() {
        trace.note(() -> Cast.describe(world) + "\n" + Policies.describe(world.policy()));
        world.wire().beforeEach(this::beforeCall);
        world.wire().afterEach(this::afterCall);
        world.wire().failBy(this::fault);
        for (int i = dice.below(3); i >= 0; i--) {
            story.play(Happening.GRAB);
        }
        if (dice.percent(20)) {
            story.play(Happening.BREAK_A_WRITE);
        }
        if (dice.percent(2)) {
            replaceAgainAndAgain();
        }
        for (int round = 3 + dice.below(dice.percent(15) ? 20 : 7); round > 0; round--) {
            runOnce();
            for (int i = dice.below(4); i > 0; i--) {
                story.play(next());
            }
        }
        settle();
        return reached;
    }

    private Happening next() {
        return !theme.isEmpty() && dice.percent(50) ? dice.pick(theme) : Happening.draw(pressed, dice);
    }

    /** Chance alone would hardly ever replace one item five times. */
    private void replaceAgainAndAgain() {
        for (int i = 0; i < 7; i++) {
            story.replace();
            cycle(world.policy().timer(), true);
            story.play(Happening.CLEAN);
        }
    }

    private void runOnce() {
        int roll = dice.below(10);
        if (roll < 2) {
            trace.note(() -> "look");
            witness.beginRun();
            ended(world.look());
        } else {
            cycle(roll < 3 ? Duration.ofSeconds(35) : world.policy().timer(), dice.percent(80));
        }
    }

    private Optional<CycleReport> cycle(Duration after, boolean refresh) {
        world.advance(after);
        if (refresh) {
            world.refresh();
        }
        trace.note(() -> "cycle at " + world.clock().instant() + (refresh ? "" : ", on stale queues"));
        if (pressed == DETERMINISTIC && dice.percent(30)) {
            new Shuffler(world, dice).check();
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
        racing = false;
        if (cleanerHasWork() && dice.percent(60)) {
            cycle(Duration.ofHours(2), true);
            ledgerChecks.cleanerArrives();
        }
        for (int round = 0; ; round++) {
            Policies.TAGS.forEach(world::clean);
            int writesBefore = writes;
            Map<Long, Handoff> before = world.ledger().handoffs();
            Duration wait = round < 3 ? world.policy().timer() : Duration.ofHours(round == 8 ? 31 * 24 : 25);
            CycleReport report = cycle(wait, true).orElseThrow();
            List<Case> owed =
                    witness.cases().values().stream().filter(History::isOwed).toList();
            // Progress shows only between two samples, and a clock that went back costs one of them.
            boolean quiet = round > (world.clock().hasJumped() ? 1 : 0)
                    && writes == writesBefore
                    && before.equals(world.ledger().handoffs())
                    && report.decisions().stream().noneMatch(Decision::changed);
            if (quiet && owed.isEmpty() && !cleanerHasWork()) {
                break;
            }
            NOT_LOST.require(round < MOST_CALM_CYCLES || owed.isEmpty(), "still open long after the faults", owed);
            DETERMINISTIC.require(round < MOST_CALM_CYCLES, "the world never settles", report.decisions());
        }
        int writesBefore = writes;
        Map<Long, Handoff> settled = world.ledger().handoffs();
        world.restart();
        cycle(Duration.ZERO, true);
        DETERMINISTIC.require(writes == writesBefore, "a settled world gives an action", "");
        DETERMINISTIC.require(settled.equals(world.ledger().handoffs()), "a settled world changes a handoff", "");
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

    /** Reads and saves fail less often than writes, or few cycles would get as far as a write. */
    private Fault fault(Op op) {
        if (dice.below(op.isWrite() ? 100 : 500) >= faultPercent) {
            return Fault.NONE;
        }
        if (op == Op.MARK_FAILED && dice.percent(30)) {
            return dice.percent(50) ? Fault.LATE : Fault.HALF_EFFECT;
        }
        Fault fault = dice.pick(FAULTS);
        return Story.possible(op, fault);
    }

    private void beforeCall(Call call) {
        if (betweenPasses && (call.op() == Op.QUEUE || call.op() == Op.LISTING)) {
            betweenPasses = false;
            if (racing && dice.percent(20)) {
                story.interrupt(next());
            }
        }
        if (call.op().isWrite() || call.fault() != Fault.NONE) {
            trace.note(() -> "    > " + call);
        }
        if (call.op().isWrite()) {
            writes++;
            witness.remember();
            writeChecks.sent(call);
        }
    }

    private void afterCall(Call call) {
        if (call.op() == Op.SAVE) {
            witness.remember();
            ledgerChecks.saved();
            betweenPasses = true;
            if (racing && dice.percent(3)) {
                story.race();
            }
        } else if (call.op().isWrite()) {
            writeChecks.tookEffect(call);
        } else {
            witness.heard(call);
        }
    }
}
