package io.github.handovarr;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Service;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The configured services, one port for each server, and the means to call them side by side. */
final class Ports {
    /** A call to a port. */
    interface Call<T> {
        T call() throws ServiceException;
    }

    final Map<Service, ClientPort> clients = new LinkedHashMap<>();
    final Map<Service, ArrPort> arrs = new LinkedHashMap<>();
    final Map<Service, Set<String>> clientNames = new HashMap<>();

    final Map<Service, Set<Ability>> abilities = new HashMap<>();
    private final Executor executor;
    private final Duration patience;
    private final Map<Service, Object> locks = new ConcurrentHashMap<>();

    Ports(List<ClientPort> clientPorts, List<ArrPort> arrPorts, Executor executor, Duration patience) {
        this.executor = executor;
        this.patience = patience;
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

    static void onNewThread(Runnable task) {
        Thread thread = new Thread(task, "handovarr-call");
        thread.setDaemon(true);
        thread.start();
    }

    /** Makes a call, one at a time to each port. A port's own bug counts as its service's failure, so that the others go on. */
    <T> T call(Service service, Call<T> call) throws ServiceException {
        try {
            synchronized (locks.computeIfAbsent(service, key -> new Object())) {
                return call.call();
            }
        } catch (RuntimeException e) {
            // Its message could hold a secret.
            throw new ServiceException(
                    ServiceException.Kind.BAD_ANSWER,
                    "unexpected " + e.getClass().getName());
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

    List<Service> services() {
        return Stream.concat(clients.keySet().stream(), arrs.keySet().stream()).toList();
    }

    /** Runs the work for each service at the same time. Whenever patience runs out, it names those that are not done. */
    void sideBySide(Collection<Service> services, Consumer<Service> work, Consumer<List<Service>> whileSlow) {
        Map<Service, CompletableFuture<Void>> running = new LinkedHashMap<>();
        services.forEach(
                service -> running.put(service, CompletableFuture.runAsync(() -> work.accept(service), executor)));
        CompletableFuture<Boolean> all = CompletableFuture.allOf(
                        running.values().toArray(CompletableFuture<?>[]::new))
                .handle((none, failure) -> true);
        try {
            while (!all.copy()
                    .completeOnTimeout(false, patience.toNanos(), TimeUnit.NANOSECONDS)
                    .join()) {
                whileSlow.accept(running.entrySet().stream()
                        .filter(each -> !each.getValue().isDone())
                        .map(Map.Entry::getKey)
                        .toList());
            }
        } finally {
            // Even after a failure, no call may be left under way, or the next pass could repeat a write.
            all.join();
        }
        try {
            running.values().forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        }
    }

    private static Service server(Set<Service> known, Service service) {
        return known.stream()
                .filter(other -> other.type() == service.type() && other.url().equalsIgnoreCase(service.url()))
                .findFirst()
                .orElse(service);
    }
}
