package io.github.handovarr;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.StepResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers what the passes of one cycle concluded and met with. Services' threads report to it side by side. */
final class Cycle {
    /** A cycle that had to read again this often stops making way, or it might never end. */
    private static final int MOST_OVERTAKINGS = 10;

    private final Instant at;
    private final Ports ports;
    private final Set<Service> busy;
    private final Predicate<Set<Service>> meanwhile;
    private final Set<Service> overtaken = new HashSet<>();
    private final Map<Service, String> unavailable = new ConcurrentHashMap<>();
    private final Map<Service, String> problems = new ConcurrentHashMap<>();
    private final List<Decision> news = new ArrayList<>();
    private final Map<DownloadId, Decision> standing = new LinkedHashMap<>();
    private final Set<DownloadId> inTheNews = new HashSet<>();
    private final List<Attention> attention = new ArrayList<>();
    private final List<StepResult> results = new ArrayList<>();
    private int timesOvertaken;

    /**
     * Begins one.
     *
     * @param busy the services that another pass is waiting for, which are not called
     * @param meanwhile is given the services that take long, and returns whether it made a pass for the others
     */
    Cycle(Instant at, Ports ports, Set<Service> busy, Predicate<Set<Service>> meanwhile) {
        this.at = at;
        this.ports = ports;
        this.busy = busy;
        this.meanwhile = meanwhile;
        busy.forEach(service -> unavailable.put(service, "it has yet to answer an earlier request"));
    }

    Set<Service> busy() {
        return busy;
    }

    /** Runs the work for each service at the same time, and lets other passes go on while some take long. */
    void sideBySide(Collection<Service> services, Consumer<Service> work) {
        ports.sideBySide(services, work, slow -> {
            Set<Service> all = new HashSet<>(busy);
            all.addAll(slow);
            if (timesOvertaken < MOST_OVERTAKINGS && meanwhile.test(all)) {
                ports.services().stream()
                        .filter(service -> !all.contains(service))
                        .forEach(overtaken::add);
            }
        });
    }

    /** Returns the services that another pass has used since the last call, so that what was read of them is out of date. */
    Set<Service> takeOvertaken() {
        Set<Service> taken = Set.copyOf(overtaken);
        overtaken.clear();
        timesOvertaken += taken.isEmpty() ? 0 : 1;
        return taken;
    }

    /** Returns why a service could not be read earlier in this cycle. It is not waited for a second time. */
    Optional<String> unavailable(Service service) {
        return Optional.ofNullable(unavailable.get(service));
    }

    void unavailable(Service service, String problem) {
        unavailable.put(service, problem);
        problems.put(service, problem);
    }

    void problem(Service service, String problem) {
        problems.putIfAbsent(service, problem);
    }

    void concluded(List<Decision> decisions) {
        for (Decision decision : decisions) {
            if (decision.changed()) {
                news.add(decision);
                inTheNews.add(decision.download());
                standing.remove(decision.download());
            } else if (!inTheNews.contains(decision.download())) {
                standing.put(decision.download(), decision);
            }
        }
    }

    /** Notes the entries that a pass put on the attention list, or that are there for another reason now. */
    void listed(Ledger before, Ledger after) {
        Map<DownloadId, Reason> earlier = new HashMap<>();
        before.attention().forEach(entry -> earlier.put(entry.download(), entry.reason()));
        after.attention().stream()
                .filter(entry -> entry.reason() != earlier.get(entry.download()))
                .forEach(attention::add);
    }

    void sent(List<StepResult> sent) {
        results.addAll(sent);
    }

    /** A service that was left out as busy keeps the status that it had in the last report. */
    CycleReport report(List<CycleReport.ServiceStatus> last) {
        return new CycleReport(
                at,
                Stream.concat(news.stream(), standing.values().stream()).toList(),
                ports.services().stream()
                        .map(service -> busy.contains(service)
                                ? last.stream()
                                        .filter(status -> status.service().equals(service))
                                        .findFirst()
                                        .orElse(new CycleReport.ServiceStatus(service, true, Optional.empty()))
                                : new CycleReport.ServiceStatus(
                                        service,
                                        !unavailable.containsKey(service),
                                        Optional.ofNullable(problems.get(service))))
                        .toList(),
                List.copyOf(results),
                List.copyOf(attention));
    }
}
