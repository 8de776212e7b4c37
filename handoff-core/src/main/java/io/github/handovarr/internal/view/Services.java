package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.TorrentRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The configured services, whether each answered, and which client a torrent is in. */
public final class Services {
    private final Snapshot snapshot;
    private final List<Service> arrs;
    private final Map<Service, Client> clients = new LinkedHashMap<>();

    /** Where a torrent is. With neither a torrent nor a hold, it is in a client that is not configured. */
    record Location(Optional<Listed> listed, Optional<Hold> hold) {
        static final Location NOWHERE = new Location(Optional.empty(), Optional.empty());

        static Location of(Listed listed) {
            return new Location(Optional.of(listed), Optional.empty());
        }

        static Location held(Reason reason, String detail) {
            return new Location(Optional.empty(), Hold.of(reason, detail));
        }
    }

    Services(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.arrs = snapshot.queues().keySet().stream().sorted().toList();
        new TreeMap<>(snapshot.listings())
                .forEach((service, listing) -> clients.put(
                        service,
                        new Client(
                                service,
                                listing,
                                snapshot.clientNames().getOrDefault(service, Set.of()),
                                snapshot.abilities().getOrDefault(service, EnumSet.allOf(Ability.class)))));
    }

    public List<Service> arrs() {
        return arrs;
    }

    public Collection<Client> clients() {
        return clients.values();
    }

    public Optional<Client> client(Service service) {
        return Optional.ofNullable(clients.get(service));
    }

    public boolean isConfigured(Service service) {
        return snapshot.queues().containsKey(service) || clients.containsKey(service);
    }

    /** Returns the hold that is due if this service cannot be used now. */
    public Optional<Hold> outage(Service service) {
        Reading<?> reading = service.type().isArr()
                ? snapshot.queues().get(service)
                : snapshot.listings().get(service);
        if (reading == null) {
            return Hold.of(Reason.SERVICE_NOT_CONFIGURED, service.label());
        }
        return reading.value().isPresent()
                ? Optional.empty()
                : Hold.of(service.type().isArr() ? Reason.ARR_UNAVAILABLE : Reason.CLIENT_UNAVAILABLE, service.label());
    }

    /** Returns each client's torrent that has one of these ids. */
    public List<Listed> find(List<String> hashes) {
        List<Listed> found = new ArrayList<>(1);
        clients().forEach(client -> client.find(hashes).ifPresent(found::add));
        return found;
    }

    /** Finds a torrent in its own client. */
    public Optional<Listed> find(TorrentRef ref) {
        return client(ref.client()).flatMap(client -> client.find(ref.id().hashes()));
    }

    /** Finds a queued torrent by its hash. The client's name only breaks a tie, or says who else may own it. */
    Location locate(String hash, String clientName, Optional<TorrentRef> lastSeen) {
        List<Listed> found = find(List.of(hash));
        List<Listed> named = found.stream()
                .filter(listed -> listed.client().isNamed(clientName))
                .toList();
        if (named.size() == 1) {
            return Location.of(named.get(0));
        }
        Optional<Client> owner = lastSeen.flatMap(ref -> client(ref.client()));
        for (Client client : clients()) {
            boolean mayOwn = found.isEmpty() || client.isNamed(clientName) || owner.equals(Optional.of(client));
            if (!client.available && mayOwn) {
                return Location.held(Reason.CLIENT_UNAVAILABLE, client.service.label());
            }
        }
        if (found.size() > 1) {
            return Location.held(
                    Reason.CLIENT_TIE,
                    found.stream().map(listed -> listed.service().label()).collect(Collectors.joining(", ")));
        }
        // A queue row stays for a minute after its torrent is deleted. Meanwhile it must not be taken for the row of a
        // copy in another client.
        boolean stale = found.isEmpty()
                ? owner.isPresent() || clients().stream().anyMatch(client -> client.isNamed(clientName))
                : owner.filter(client -> client.isNamed(clientName)).isPresent();
        if (stale) {
            return Location.held(Reason.NOT_LISTED, clientName);
        }
        return found.isEmpty() ? Location.NOWHERE : Location.of(found.get(0));
    }

    /** Finds a handoff's torrent, or one that has taken its place. Only its own client can say that it is gone. */
    Location locate(Handoff handoff, TorrentRef ref) {
        List<Listed> copies = find(ref.id().hashes());
        Optional<Hold> outage = outage(ref.client());
        Predicate<Listed> inOwnClient = copy -> copy.service().equals(ref.client());
        // If its client is configured under another name and URL now, the handoff's tag shows which torrent it is.
        Predicate<Listed> moved = copy -> copy.torrent().id().sameAs(ref.id())
                && !isConfigured(ref.client())
                && !Collections.disjoint(copy.torrent().tags(), handoff.tags());
        Predicate<Listed> addedAnew = copy -> outage.isEmpty()
                && copy.torrent().id().addedOn().isAfter(handoff.since())
                && !copy.torrent().id().sameAs(ref.id());
        Optional<Listed> listed = Stream.of(inOwnClient, moved, addedAnew)
                .flatMap(test -> copies.stream().filter(test))
                .findFirst();
        return new Location(listed, listed.isPresent() ? Optional.empty() : outage);
    }
}
