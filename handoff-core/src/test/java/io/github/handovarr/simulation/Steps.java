package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Draw.below;
import static io.github.handovarr.simulation.Draw.percent;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Combinators.combine;

import io.github.handovarr.policy.Job;
import io.github.handovarr.simulation.Ambushes.Calls;
import io.github.handovarr.simulation.Cast.Start;
import io.github.handovarr.simulation.Cast.Trait;
import io.github.handovarr.simulation.Outages.Kind;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/** Draws single steps. A choice that is listed twice is twice as likely, and each shrinks to the first of its list. */
final class Steps {
    static final Duration TIMER = Duration.ofMinutes(10);

    private static final List<Duration> SPANS = List.of(
            Duration.ofSeconds(25),
            Duration.ofMinutes(6),
            Duration.ofHours(7),
            Duration.ofHours(25),
            Duration.ofDays(4));
    private static final List<Fault> FAULTS = List.of(
            Fault.UNREACHABLE,
            Fault.REJECTED,
            Fault.LOST_REQUEST,
            Fault.LOST_REPLY,
            Fault.LOST_REPLY,
            Fault.NO_EFFECT,
            Fault.CRASH_BEFORE,
            Fault.CRASH_AFTER);

    private Steps() {}

    /** Draws a cycle or a look. */
    static Arbitrary<Step> runs() {
        Arbitrary<Step> cycles = combine(percent(12), percent(20))
                .as((early, stale) -> new Step.Cycle(early ? Duration.ofSeconds(35) : TIMER, stale));
        return Draw.weighted(List.of(Tuple.of(4, cycles), Tuple.of(1, just(new Step.Look()))));
    }

    /** Draws the failure of one call. Most calls are reads, so a read fails less often than a write does. */
    static Arbitrary<Step> faults() {
        Arbitrary<Step> ofBlocklisting =
                Arbitraries.of(Fault.LATE, Fault.HALF_EFFECT).map(fault -> new Step.FailNext(Op.MARK_FAILED, fault));
        return Draw.weighted(List.of(
                Tuple.of(12, failOne(Calls.READS, 16)),
                Tuple.of(4, failOne(Calls.SAVES, 4)),
                Tuple.of(9, failOne(Calls.WRITES, 4)),
                Tuple.of(1, ofBlocklisting)));
    }

    /** Draws something that happens while a cycle runs. */
    static Arbitrary<Step> races(Arbitrary<Step> happenings) {
        Arbitrary<Step> lastMoment =
                Draw.oneOf(List.of(steps(Happening.PROTECT), steps(Happening.PROTECT), steps(Happening.DELETE)));
        Arbitrary<Step> between = combine(below(3), happenings).as(Step.BetweenPasses::new);
        return Draw.oneOf(
                List.of(between, between, combine(below(4), lastMoment).as(Step.AfterSave::new)));
    }

    static Arbitrary<Step> steps(Happening happening) {
        return switch (happening) {
            case GRAB -> grabs();
            case STALL -> to(Change.STALL);
            case RECOVER -> to(Change.RECOVER);
            case CHANGE_STATE ->
                to(
                        Change.COMPLETE,
                        Change.TRICKLE,
                        Change.GAIN_A_LITTLE_AND_STALL,
                        Change.LOSE_FILES,
                        Change.ERROR,
                        Change.PAUSE,
                        Change.PAUSE);
            case FAIL_IMPORT -> to(Change.NOT_AN_UPGRADE, Change.NOTHING_TO_IMPORT, Change.NO_SPACE_TO_IMPORT);
            case IMPORT -> to(Change.IMPORT);
            case IMPORT_PART -> to(Change.IMPORT_PART);
            case FINISH_SEEDING -> to(Change.FINISH_SEEDING, Change.FINISH_SEEDING_IN_TARGET_CATEGORY);
            case UNMONITOR ->
                to(Change.UNMONITOR, Change.UNMONITOR, Change.UNMONITOR, Change.UNMONITOR_FIRST_ITEM, Change.MONITOR);
            case DELETE_PARENT -> to(Change.DELETE_PARENT);
            case MARK_FAILED -> to(Change.MARK_FAILED);
            case ADD_AGAIN ->
                to(
                        Change.ADD_AGAIN,
                        Change.ADD_AGAIN,
                        Change.ADD_AGAIN_AND_DELETE,
                        Change.GRAB_AGAIN,
                        Change.GRAB_AGAIN,
                        Change.GRAB_AGAIN,
                        Change.GRAB_AGAIN_AND_DELETE,
                        Change.GRAB_AGAIN_AND_DELETE);
            case CLEAN ->
                combine(
                                percent(20),
                                Arbitraries.of(
                                        Step.Clean.NONE, Step.Clean.NONE, Step.Clean.NONE, Step.Clean.NONE, 0, 1))
                        .as(Step.Clean::new);
            case DELETE -> to(Change.DELETE);
            case COME_BACK -> to(Change.COME_BACK);
            case CROSS_SEED -> to(Change.CROSS_SEED, Change.CROSS_SEED, Change.CROSS_SEED, Change.DELETE_CROSS_SEED);
            case SHARE -> to(Change.SHARE, Change.SHARE, Change.SHARE, Change.SHARE_AS_UNKNOWN_ITEM);
            case COPY_TO_OTHER_CLIENT -> to(Change.COPY_TO_OTHER_CLIENT);
            case PROTECT ->
                to(
                        Change.TOGGLE_PROTECTED_TAG,
                        Change.TOGGLE_PROTECTED_TAG,
                        Change.TOGGLE_PROTECTED_TAG,
                        Change.TOGGLE_TAG_THAT_HOLDS_THE_PROTECTED_TAG);
            case EDIT_TAGS ->
                to(
                        Change.TOGGLE_HANDOFF_TAG,
                        Change.TOGGLE_HANDOFF_TAG,
                        Change.TOGGLE_HANDOFF_TAG,
                        Change.TOGGLE_PRIVACY_TAG,
                        Change.TOGGLE_PRIVACY_TAG,
                        Change.TOGGLE_CLEANUP_READY,
                        Change.TOGGLE_BIN,
                        Change.TOGGLE_OBSOLETE,
                        Change.TOGGLE_MINE);
            case ASK_TO_KEEP -> to(Change.ASK_TO_KEEP);
            case ASK_TO_REPLACE -> to(Change.ASK_TO_REPLACE);
            case CLAIM_FOR_A_GROUP -> to(Change.CLAIM_FOR_A_GROUP);
            case EDIT_POLICY -> edits();
            case RENAME_OR_MOVE ->
                to(Kind.RENAME, Kind.CLEAR_NAME, Kind.MOVE, Kind.RENAME_AND_MOVE, Kind.CLEAR_NAME_AND_MOVE);
            case REMOVE_OR_ADD_SERVICE -> to(Kind.REMOVE_OR_ADD);
            case OUTAGE -> to(Kind.TAKE_DOWN);
            case DISCONNECT -> to(Kind.DISCONNECT);
            case CUT_THE_LINE -> to(Kind.CUT_THE_LINE, Kind.CUT_THE_LINE, Kind.THROTTLE, Kind.REFUSE_THE_CLIENT);
            case LOSE_DISK -> to(Kind.LOSE_DISK);
            case LOSE_RESUME_STORE -> to(Kind.LOSE_RESUME_STORE);
            case MEND -> to(Kind.MEND_ALL);
            case RESTART_ARR -> to(Kind.RESTART_ARR);
            case LOSE_TAGS -> to(Kind.LOSE_TAGS);
            case REFRESH -> just(new Step.Refresh());
            case RESTART_HANDOVARR -> just(new Step.Restart());
            case BREAK_A_WRITE ->
                combine(
                                percent(50),
                                Arbitraries.of(Stream.of(Op.values())
                                        .filter(Op::isWrite)
                                        .toList()),
                                Arbitraries.of(Fault.REJECTED, Fault.NO_EFFECT, Fault.LOST_REQUEST))
                        .as((other, op, fault) -> new Step.FailAlways(other ? op : Op.MARK_FAILED, fault));
            case WAIT -> Arbitraries.of(SPANS).map(Step.Wait::new);
            case CLOCK_JUMP ->
                combine(Arbitraries.of(SPANS), percent(50))
                        .as((span, back) -> new Step.ClockJump(back ? span.negated() : span));
        };
    }

    private static Arbitrary<Step> grabs() {
        Arbitrary<Start> starts = Arbitraries.frequency(
                Stream.of(Start.values()).map(it -> Tuple.of(it.weight, it)).toList());
        return combine(starts, Draw.someOf(Trait.class, trait -> trait.percent), below(6))
                .as(Step.Grab::new);
    }

    private static Arbitrary<Step> edits() {
        Arbitrary<Job> jobs = Arbitraries.of(Job.configurable());
        return Draw.weighted(List.of(
                Tuple.of(10, combine(percent(50), Policies.handlings()).as(Step.SetHandling::new)),
                Tuple.of(5, Arbitraries.of("QBIT", "other", "sab").map(Step.ToggleIgnored::new)),
                Tuple.of(8, combine(jobs, Policies.jobSettings()).as(Step.SetJob::new)),
                Tuple.of(16, combine(below(6), Policies.jobSettings()).as(Step.SetBusyJob::new)),
                Tuple.of(8, Overrides.entries().map(Step.AddOverride::new)),
                Tuple.of(2, just(new Step.DropOverrides())),
                Tuple.of(2, jobs.map(Step.DisableJob::new)),
                Tuple.of(4, below(6).map(Step.DisableBusyJob::new))));
    }

    private static Arbitrary<Step> failOne(Calls calls, int within) {
        return combine(below(within), Arbitraries.of(FAULTS))
                .as((after, fault) -> new Step.FailOne(calls, after, fault));
    }

    private static Arbitrary<Step> to(Change... changes) {
        return combine(Arbitraries.of(changes), below(24), percent(50), below(2))
                .as(Step.ToDownload::new);
    }

    private static Arbitrary<Step> to(Kind... kinds) {
        return combine(Arbitraries.of(kinds), below(12)).as(Step.ToService::new);
    }
}
