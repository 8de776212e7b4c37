package io.github.handovarr.simulation;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.time.Duration;
import java.util.Set;

/**
 * One step of a history. Every step can be played in every world, if only by doing nothing, so that shrinking may drop
 * any other. A number picks among what there is at that moment, counting from zero and starting over at the end.
 */
sealed interface Step {
    /** Time passes, the queues refresh unless they stay stale, and Handovarr runs a cycle. */
    record Cycle(Duration after, boolean staleQueues) implements Step {}

    /** Handovarr takes its look between two cycles. */
    record Look() implements Step {}

    /** The queues refresh. */
    record Refresh() implements Step {}

    /** A download is added. */
    record Grab(Cast.Start start, Set<Cast.Trait> traits, int client) implements Step {}

    /** The first release is replaced with another for the same items, which is just as bad. */
    record Replace() implements Step {}

    /** Something befalls a download: one with a handoff, if that is asked for and there is any. */
    record ToDownload(Change change, int download, boolean withHandoff, int arr) implements Step {}

    /** Something befalls a service. */
    record ToService(Outages.Kind kind, int service) implements Step {}

    /** The cleaner deletes what is tagged, but for the one that it overlooks. */
    record Clean(boolean evenProtected, int overlooks) implements Step {
        static final int NONE = -1;
    }

    record Restart() implements Step {}

    record Wait(Duration span) implements Step {}

    record ClockJump(Duration by) implements Step {}

    /** The user edits the configuration. */
    sealed interface Edit extends Step {}

    record SetHandling(boolean forPrivate, TrackerHandling handling) implements Edit {}

    /** The client is ignored from now on, or if one is already, none is. */
    record ToggleIgnored(String client) implements Edit {}

    record SetJob(Job job, Policies.JobSetting setting) implements Edit {}

    /** The job of an open handoff is set anew. */
    record SetBusyJob(int handoff, Policies.JobSetting setting) implements Edit {}

    record AddOverride(Overrides.Entry entry) implements Edit {}

    record DropOverrides() implements Edit {}

    record DisableJob(Job job) implements Edit {}

    record DisableBusyJob(int handoff) implements Edit {}

    /** Something that is set up now, and strikes while Handovarr runs. */
    sealed interface Ambush extends Step {}

    /** One call fails, after so many of its kind have been let through. */
    record FailOne(Ambushes.Calls of, int after, Fault fault) implements Ambush {}

    record FailNext(Op op, Fault fault) implements Ambush {}

    record FailAlways(Op op, Fault fault) implements Ambush {}

    /** A step comes between two passes of one cycle. One that cannot is a refresh of the queues. */
    record BetweenPasses(int after, Step step) implements Ambush {}

    /** A step comes between Handovarr's reading and its writing, which its last look must catch. */
    record AfterSave(int after, Step step) implements Ambush {}
}
