package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport.ServiceStatus;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Service;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Names each service as briefly as tells it from the others. */
public final class ServiceNames {
    private final Set<Service> all;

    /** Creates one for the services that a cycle has read. */
    public ServiceNames(List<ServiceStatus> configured) {
        all = configured.stream().map(ServiceStatus::service).collect(Collectors.toSet());
    }

    /** Creates one for the services that a ledger knows. */
    ServiceNames(Ledger ledger) {
        all = ledger.services().keySet();
    }

    /** Returns its name or its type, and its address too if another service has the same. */
    public String of(Service service) {
        String name = Phrases.service(service);
        boolean shared = all.stream()
                .anyMatch(other ->
                        !other.equals(service) && Phrases.service(other).equals(name));
        return shared ? name + " at " + service.url().replaceFirst("^https?://", "") : name;
    }

    /** Returns its name only if there are several of its type, for a column that is otherwise left out. */
    String ifSeveral(Service service) {
        return all.stream().anyMatch(other -> other.type() == service.type() && !other.equals(service))
                ? of(service)
                : "";
    }
}
