package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport.ServiceStatus;
import io.github.handovarr.model.Service;
import java.util.List;

/**
 * Names each service as briefly as tells it from the others.
 *
 * @param configured all the services
 */
public record ServiceNames(List<ServiceStatus> configured) {
    /** Returns its name or its type, and its address too if another service has the same. */
    public String of(Service service) {
        String name = Phrases.service(service);
        boolean shared = configured.stream()
                .map(ServiceStatus::service)
                .anyMatch(other ->
                        !other.equals(service) && Phrases.service(other).equals(name));
        return shared ? name + " at " + service.url().replaceFirst("^https?://", "") : name;
    }
}
