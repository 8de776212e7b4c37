package io.github.handovarr.internal.engine;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether to start a pass when a service that was down answers again.
 *
 * @param missedByCycle the services that the last cycle could not read, and that have not been made up for
 * @param tried those that answer a look, and whose pass has failed all the same. They wait for the next cycle
 */
record OutageMonitor(Set<Service> missedByCycle, Set<Service> tried) {
    static final OutageMonitor START = new OutageMonitor(Set.of(), Set.of());

    /** Returns the services that are down, and could be back. */
    Stream<Service> awaited(EngineSettings setup, Ledger ledger) {
        return setup.services().stream()
                .filter(service -> ledger.outages().containsKey(service) && !tried.contains(service));
    }

    /** Until a cycle has read a service, it has missed it. */
    static OutageMonitor inNewCycle(EngineSettings setup) {
        return new OutageMonitor(Set.copyOf(setup.services()), Set.of());
    }

    OutageMonitor after(Snapshot snapshot, Ledger saved) {
        Predicate<Service> isDown = saved.outages()::containsKey;
        return new OutageMonitor(snapshot.full() ? only(missedByCycle, isDown) : missedByCycle, only(tried, isDown));
    }

    OutageMonitor answered(Service service) {
        return new OutageMonitor(
                only(missedByCycle, other -> !other.equals(service)),
                Stream.concat(tried.stream(), Stream.of(service)).collect(Collectors.toSet()));
    }

    OutageMonitor silent(Service service) {
        return new OutageMonitor(missedByCycle, only(tried, other -> !other.equals(service)));
    }

    private static Set<Service> only(Set<Service> services, Predicate<Service> kept) {
        return services.stream().filter(kept).collect(Collectors.toSet());
    }
}
