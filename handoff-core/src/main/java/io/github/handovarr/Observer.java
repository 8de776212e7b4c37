package io.github.handovarr;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Reads the services into a snapshot, and fetches the details that the reconciler asks for. */
final class Observer {
    /** One detail that always hangs must not starve the others, and a service that hangs must not be asked for all. */
    private static final int MOST_SILENCES_IN_A_ROW = 2;

    private final Policy policy;
    private final Ports ports;
    private final Clock clock;
    private final Remembered remembered = new Remembered();

    Observer(Policy policy, Ports ports, Clock clock) {
        this.policy = policy;
        this.ports = ports;
        this.clock = clock;
    }

    Snapshot observe(Cycle cycle, boolean full) {
        Snapshot empty = Snapshot.builder()
                .now(clock.instant())
                .readFrom(clock.instant())
                .full(full)
                .busy(cycle.busy())
                .clientNames(ports.clientNames)
                .abilities(ports.abilities)
                .build();
        Snapshot snapshot = read(empty, ports.services(), cycle);
        if (full) {
            remembered.age(snapshot.listings());
        }
        return snapshot.withDetails(remembered.all());
    }

    /** Reads again each service that another pass has used since the snapshot was taken. */
    Snapshot upToDate(Snapshot old, Cycle cycle) {
        Snapshot snapshot = old;
        for (Set<Service> stale = cycle.takeOvertaken(); !stale.isEmpty(); stale = cycle.takeOvertaken()) {
            snapshot = read(snapshot, stale, cycle)
                    .withDetails(
                            remembered.all().plus(List.of(snapshot.details().without(stale))));
        }
        return snapshot;
    }

    private Snapshot read(Snapshot old, Collection<Service> services, Cycle cycle) {
        Map<Service, Reading<Listing>> listings = new ConcurrentHashMap<>(old.listings());
        Map<Service, Reading<List<QueueRow>>> queues = new ConcurrentHashMap<>(old.queues());
        boolean withMonitored = policy.job(Job.REMOVE_UNMONITORED).isPresent();
        cycle.sideBySide(services, service -> {
            if (service.type().isArr()) {
                queues.put(
                        service, read(cycle, service, () -> ports.arr(service).queue(withMonitored)));
            } else {
                listings.put(service, read(cycle, service, ports.client(service)::listing));
            }
        });
        return old.withNow(clock.instant()).withListings(listings).withQueues(queues);
    }

    Snapshot withDetails(Snapshot snapshot, List<Need<?>> needs, Cycle cycle) {
        Map<Service, List<Need<?>>> byService =
                needs.stream().collect(Collectors.groupingBy(Need::service, TreeMap::new, Collectors.toList()));
        List<Details> answers = Collections.synchronizedList(new ArrayList<>());
        cycle.sideBySide(byService.keySet(), service -> {
            Fetcher fetcher = new Fetcher(service, cycle);
            byService.getOrDefault(service, List.of()).forEach(need -> answers.add(fetcher.fetch(need)));
        });
        Details details = snapshot.details().plus(answers);
        remembered.keep(needs, details);
        return snapshot.withDetails(details);
    }

    private <T> Reading<T> read(Cycle cycle, Service service, Ports.Call<T> call) {
        Optional<String> earlier = cycle.unavailable(service);
        if (earlier.isPresent()) {
            return Reading.unavailable(earlier.get());
        }
        try {
            return Reading.of(ports.call(service, call));
        } catch (ServiceException e) {
            cycle.unavailable(service, Ports.message(e));
            return Reading.unavailable(Ports.message(e));
        }
    }

    /** Fetches one service's details, one after the other. */
    private final class Fetcher {
        private final Service service;
        private final Cycle cycle;
        private int silences;
        private String lastProblem = "";

        Fetcher(Service service, Cycle cycle) {
            this.service = service;
            this.cycle = cycle;
        }

        <T> Details fetch(Need<T> need) {
            if (silences < MOST_SILENCES_IN_A_ROW) {
                try {
                    T value = ports.call(service, () -> need.readFrom(new PortReader(ports)));
                    silences = 0;
                    return Details.of(need, Reading.of(value));
                } catch (ServiceException e) {
                    silences = Ports.isSilence(e) ? silences + 1 : 0;
                    lastProblem = Ports.message(e);
                    // A torrent may vanish between two calls, which is no fault of its client.
                    if (e.kind() == ServiceException.Kind.NOT_FOUND
                            && !service.type().isArr()) {
                        return Details.of(need, Reading.unavailable(Need.TORRENT_LEFT));
                    }
                    cycle.problem(service, lastProblem);
                }
            }
            return Details.of(need, Reading.unavailable(lastProblem));
        }
    }
}
