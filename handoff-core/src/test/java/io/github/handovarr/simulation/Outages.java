package io.github.handovarr.simulation;

import io.github.handovarr.model.TorrentState;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Server;
import io.github.handovarr.world.World;
import java.util.ArrayList;
import java.util.List;

/** What befalls whole services. Each method returns what it did it to, or null if it did nothing. */
final class Outages {
    private final World world;
    private final Dice dice;
    private final List<Server> servers = new ArrayList<>();
    private final List<Server> removed = new ArrayList<>();
    private final List<FakeClient> torrentClients;
    /** With siblings, a server keeps its name or its URL, since nothing could tell them apart otherwise. */
    private final boolean namesStay;

    private int edits;
    private boolean clientsStay;

    Outages(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
        this.torrentClients =
                world.clients().stream().filter(client -> !client.isUsenet()).toList();
        this.namesStay = dice.percent(50);
        servers.addAll(world.arrs());
        servers.addAll(torrentClients);
    }

    Object renameOrMove() {
        Server server = dice.pick(servers);
        if (!server.isConfigured() || (clientsStay && server instanceof FakeClient)) {
            return null;
        }
        boolean alone = siblings(server).isEmpty();
        String name = server.service().name();
        String url = server.service().url();
        if (alone ? dice.percent(60) : !namesStay) {
            name = dice.percent(50) ? "" : server + "-" + ++edits;
        }
        if (alone ? dice.percent(60) : namesStay) {
            url = "http://" + server + "-" + ++edits + ".test";
        }
        server.configureAs(name, url);
        return server + " to " + server.service();
    }

    /** A server leaves only while its siblings are known, or the next one added would pass for it, moved. */
    Object removeOrAdd() {
        Server server = dice.pick(removed.isEmpty() ? servers : removed);
        if (!server.isConfigured()) {
            removed.remove(server);
            server.configured(true);
            return server + " is added";
        }
        if ((clientsStay && server instanceof FakeClient)
                || !siblings(server).stream()
                        .allMatch(other -> other.isConfigured()
                                && world.ledger().services().containsKey(other.service()))) {
            return null;
        }
        removed.add(server);
        server.configured(false);
        return server + " is removed";
    }

    /**
     * Returns whether every client is configured under the name that the *arr uses, and if so keeps it that way.
     * Nothing else tells two torrents of one hash apart.
     */
    boolean keepClients() {
        clientsStay = torrentClients.stream()
                .allMatch(client ->
                        client.isConfigured() && client.service().name().equals(client.toString()));
        return clientsStay;
    }

    void configureAgain() {
        removed.forEach(server -> server.configured(true));
        removed.clear();
    }

    Server takeDown() {
        Server server = dice.pick(servers);
        server.up(false);
        return server;
    }

    FakeClient disconnect() {
        FakeClient client = dice.pick(torrentClients);
        client.connected(false);
        return client;
    }

    FakeClient cutTheLine() {
        FakeClient client = dice.pick(torrentClients);
        client.lineCut(true);
        return client;
    }

    FakeClient loseDisk() {
        FakeClient client = dice.pick(torrentClients);
        for (Download download : client.downloads()) {
            if (download.hasMetadata()) {
                download.state(TorrentState.MISSING_FILES);
            }
        }
        return client;
    }

    FakeClient loseResumeStore() {
        FakeClient client = dice.pick(torrentClients);
        client.loseResumeStore();
        return client;
    }

    FakeArr restartArr() {
        FakeArr arr = dice.pick(world.arrs());
        arr.restart();
        return arr;
    }

    Object mend() {
        servers.forEach(server -> server.up(true));
        for (FakeClient client : torrentClients) {
            client.connected(true);
            client.lineCut(false);
            client.restoreResumeStore();
            client.downloads().stream().filter(Cast::isLibrary).forEach(Download::complete);
        }
        return "every service";
    }

    private List<Server> siblings(Server server) {
        return servers.stream()
                .filter(other -> !other.equals(server)
                        && other.service().type() == server.service().type())
                .toList();
    }
}
