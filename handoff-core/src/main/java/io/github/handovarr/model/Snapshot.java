package io.github.handovarr.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.immutables.value.Value;

/** Everything that one pass saw. Every configured service is in it, whether it answered or not. */
@Value.Immutable
@ValueStyle
public interface Snapshot extends WithSnapshot {
    /** Returns the time at which the listings and queues had been read. */
    Instant now();

    /** Returns the time just before they were read. */
    @Value.Default
    default Instant readFrom() {
        return now();
    }

    /** Returns true for the pass that begins a cycle, and false for a read-back pass, which only advances handoffs. */
    @Value.Default
    default boolean full() {
        return true;
    }

    /** Returns the new torrents that {@code remove_bad_files} is to judge in a read-back pass, rather than wait for a cycle. */
    Set<TorrentRef> arrivals();

    /** Returns the services that are unavailable only because they were not asked. That is no outage to tell of. */
    Set<Service> busy();

    /** Returns each client's listing. */
    Map<Service, Reading<Listing>> listings();

    /** Returns the names under which the queues may know each client, beside the client's own name. */
    Map<Service, Set<String>> clientNames();

    /** Returns what each client can do. One that is not named here can do everything. */
    Map<Service, Set<Ability>> abilities();

    /** Returns each *arr's whole queue, unknown items included. */
    Map<Service, Reading<List<QueueRow>>> queues();

    /** Returns the details fetched so far. */
    @Value.Default
    default Details details() {
        return Details.NONE;
    }

    /** Returns how the previous plan's steps went. A step that is missing here has an unknown outcome. */
    List<StepResult> results();

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Snapshot}. */
    final class Builder extends ImmutableSnapshot.Builder {}
}
