package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The configured services, with one port for each server. */
public final class Ports {
    /** A call to a port. */
    interface Call<T> {
        T call() throws ServiceException;
    }

    private final Map<Service, ClientPort> clients = new LinkedHashMap<>();
    private final Map<Service, ArrPort> arrs = new LinkedHashMap<>();
    private final Map<Service, Set<String>> clientNames = new HashMap<>();
    private final Map<Service, Set<Ability>> abilities = new HashMap<>();

    public Ports(List<ClientPort> clientPorts, List<ArrPort> arrPorts) {
        for (ClientPort client : clientPorts) {
            Service server = server(clients.keySet(), client.service());
            if (server.type().isArr()) {
                throw new IllegalArgumentException(server.label()
                        + " is given as a download client: its service needs the type of one, such as OTHER_CLIENT");
            }
            clients.putIfAbsent(server, client);
            abilities.putIfAbsent(server, client.abilities());
            clientNames
                    .computeIfAbsent(server, key -> new TreeSet<>())
                    .add(client.service().name());
        }
        arrPorts.forEach(arr -> arrs.putIfAbsent(server(arrs.keySet(), arr.service()), arr));
    }

    /** Returns the setup of an engine for these services. */
    public EngineSettings setup(EngineSettings.Mode mode, Policy policy, EngineSettings.Planner planner) {
        List<Service> services =
                Stream.concat(clients.keySet().stream(), arrs.keySet().stream()).toList();
        return new EngineSettings(mode, policy, planner, services, clientNames, abilities);
    }

    /** Makes a call. A port's own bug counts as its service's failure, so that the others go on. */
    static <T> T call(Call<T> call) throws ServiceException {
        try {
            return call.call();
        } catch (RuntimeException e) {
            // Its message could hold a secret.
            throw new ServiceException(
                    ServiceException.Kind.BAD_ANSWER,
                    "unexpected " + e.getClass().getName());
        }
    }

    static <T> Reading<T> read(Call<T> call) {
        try {
            return Reading.of(call(call));
        } catch (ServiceException e) {
            return Reading.unavailable(message(e));
        }
    }

    /** Returns whether further calls to the service would only wait or fail in the same way. */
    static boolean isSilence(ServiceException e) {
        return e.kind() == ServiceException.Kind.UNREACHABLE || e.kind() == ServiceException.Kind.NO_ANSWER;
    }

    static String message(ServiceException e) {
        return String.valueOf(e.getMessage());
    }

    ClientPort client(Service service) {
        return Objects.requireNonNull(clients.get(service));
    }

    ArrPort arr(Service service) {
        return Objects.requireNonNull(arrs.get(service));
    }

    private static Service server(Set<Service> known, Service service) {
        return known.stream()
                .filter(other -> other.type() == service.type() && other.url().equalsIgnoreCase(service.url()))
                .findFirst()
                .orElse(service);
    }
}
