package io.github.handovarr.setup;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.TypedValues;
import io.github.handovarr.setup.Questions.Choice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Settles what becomes of each download client that an *arr lists, and asks only for what the *arr does not give. */
final class ClientQuestions {
    /** qBittorrent bans an address at the fifth failed login, and an *arr may share that address. */
    private static final int MOST_LOGINS = 3;

    private enum Remedy {
        TRY_AGAIN,
        KEEP,
        IGNORE,
        DEBRID
    }

    final Set<ClientConfig> clients = new LinkedHashSet<>();
    final Set<String> debrid = new LinkedHashSet<>();
    final Set<String> ignored = new LinkedHashSet<>();

    private final Questions user;
    private final Function<ClientConfig, ClientPort> connect;

    /** What was settled, by the address that an *arr gave, so that a client of several *arr is asked about once. */
    private final Map<String, Settled> byAddress = new HashMap<>();

    private final Map<ClientConfig, Set<TorrentId>> torrents = new LinkedHashMap<>();

    private record Settled(Remedy remedy, ClientConfig client) {}

    ClientQuestions(Questions user, Function<ClientConfig, ClientPort> connect) {
        this.user = user;
        this.connect = connect;
    }

    void settle(FoundArr arr) {
        for (ArrsClient listed : arr.clients()) {
            if (!listed.enable() || listed.isUsenet()) {
                continue;
            }
            Optional<ServiceType> type = listed.type();
            if (type.isEmpty()) {
                if (ignored.add(listed.name())) {
                    user.say("The downloads of '" + listed.name()
                            + "' will be left alone: only qBittorrent, Transmission and Deluge can be read.");
                }
                continue;
            }
            String address = listed.address(arr.config().baseUrl());
            Settled settled = byAddress.computeIfAbsent(address, unseen -> ask(type.get(), listed, address));
            switch (settled.remedy()) {
                case IGNORE -> ignored.add(listed.name());
                case DEBRID -> debrid.add(listed.name());
                case KEEP, TRY_AGAIN -> clients.add(named(settled.client(), listed.name()));
            }
        }
    }

    private Settled ask(ServiceType type, ArrsClient listed, String address) {
        user.say("");
        ClientConfig client = withoutLogin(type, usable(address, listed));
        String label = type.label() + " '" + listed.name() + "'";
        int logins = 0;
        while (true) {
            String where = label + " at " + client.service().url();
            try {
                ClientConfig server = reach(client);
                user.say(where + " answers.");
                return new Settled(Remedy.KEEP, server);
            } catch (ServiceException e) {
                String problem = String.valueOf(e.getMessage());
                // Every such failure is of one kind, so only its words tell a missing login from a wrong address.
                if (client.password().isEmpty()
                        && problem.matches("(it asks for a login|the password was refused).*")) {
                    user.say(where + " asks for a login.");
                    client = withLogin(client, listed.username());
                    logins++;
                    continue;
                }
                user.say(where + ": " + problem + ".");
            }
            Remedy remedy = user.choose(remedies(type, logins < MOST_LOGINS));
            if (remedy != Remedy.TRY_AGAIN) {
                return new Settled(remedy, client);
            }
            String shown = client.service().url();
            String typed = user.ask("Its address", shown, TypedValues::baseUrl);
            client = withoutLogin(type, typed.equals(shown) ? client.baseUrl() : typed);
        }
    }

    private String usable(String address, ArrsClient listed) {
        try {
            return TypedValues.baseUrl(address);
        } catch (IllegalArgumentException e) {
            return user.ask("The address of '" + listed.name() + "'", TypedValues::baseUrl);
        }
    }

    /** Tests it. If it is a known server under another address, returns that one: listed twice, each torrent would tie. */
    private ClientConfig reach(ClientConfig client) throws ServiceException {
        Set<TorrentId> ids = connect.apply(client).listing().torrents().stream()
                .map(Torrent::id)
                .collect(Collectors.toSet());
        for (var known : torrents.entrySet()) {
            if (known.getKey().type() == client.type() && !ids.isEmpty() && ids.equals(known.getValue())) {
                return known.getKey();
            }
        }
        torrents.put(client, ids);
        return client;
    }

    private static List<Choice<Remedy>> remedies(ServiceType type, boolean mayTryAgain) {
        List<Choice<Remedy>> choices = new ArrayList<>();
        if (mayTryAgain) {
            choices.add(new Choice<>("Try again, with this address or another", Remedy.TRY_AGAIN));
        }
        choices.add(new Choice<>("Write it as it is, to be corrected in the file", Remedy.KEEP));
        choices.add(new Choice<>("Leave its downloads alone", Remedy.IGNORE));
        if (type == ServiceType.QBITTORRENT) {
            choices.add(new Choice<>(
                    "It is a debrid client, such as rdt-client or decypharr, and seeds nothing", Remedy.DEBRID));
        }
        return choices;
    }

    private ClientConfig withLogin(ClientConfig client, String usernameInTheArr) {
        Optional<String> username = client.type() == ServiceType.DELUGE
                ? Optional.empty()
                : Optional.of(user.ask("Username", usernameInTheArr, TypedValues::username));
        String password = user.askSecret("Password", TypedValues::password);
        return entry(client.type(), "", client.baseUrl(), username, Optional.of(password));
    }

    private static ClientConfig withoutLogin(ServiceType type, String baseUrl) {
        return entry(type, "", baseUrl, Optional.empty(), Optional.empty());
    }

    private static ClientConfig named(ClientConfig client, String name) {
        return entry(client.type(), name, client.baseUrl(), client.username(), client.password());
    }

    private static ClientConfig entry(
            ServiceType type, String name, String baseUrl, Optional<String> username, Optional<String> password) {
        return new ClientConfig(type, name, baseUrl, username, password, Optional.empty(), FoundArr.TIMEOUT);
    }
}
