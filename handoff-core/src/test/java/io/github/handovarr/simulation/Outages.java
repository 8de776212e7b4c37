package io.github.handovarr.simulation;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Server;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What befalls whole services. */
final class Outages {
    enum Kind {
        RENAME,
        CLEAR_NAME,
        MOVE,
        RENAME_AND_MOVE,
        CLEAR_NAME_AND_MOVE,
        REMOVE_OR_ADD,
        TAKE_DOWN,
        DISCONNECT,
        CUT_THE_LINE,
        THROTTLE,
        REFUSE_THE_CLIENT,
        LOSE_DISK,
        LOSE_RESUME_STORE,
        LOSE_TAGS,
        RESTART_ARR,
        MEND_ALL
    }

    private final World world;
    private final List<Server> servers = new ArrayList<>();
    private final List<Server> removed = new ArrayList<>();
    private final List<FakeClient> torrentClients;
    private final boolean namesStay;

    private int edits;
    private boolean clientsStay;

    Outages(World world, boolean namesStay) {
        this.world = world;
        this.torrentClients =
                world.clients().stream().filter(client -> !client.isUsenet()).toList();
        this.namesStay = namesStay;
        servers.addAll(world.arrs());
        servers.addAll(torrentClients);
    }

    /** Returns what it befell, or null if it did nothing. */
    Object play(Step.ToService step) {
        Server server = Cast.pick(servers, step.service());
        FakeClient client = Cast.pick(torrentClients, step.service());
        FakeArr arr = Cast.pick(world.arrs(), step.service());
        return switch (step.kind()) {
            case RENAME, CLEAR_NAME, MOVE, RENAME_AND_MOVE, CLEAR_NAME_AND_MOVE -> renameOrMove(server, step.kind());
            case REMOVE_OR_ADD -> removeOrAdd(removed.isEmpty() ? server : Cast.pick(removed, step.service()));
            case TAKE_DOWN -> after(server, () -> server.up(false));
            case DISCONNECT -> after(client, () -> client.connected(false));
            case CUT_THE_LINE -> after(client, () -> client.lineCut(true));
            case THROTTLE -> after(client, () -> client.downloadLimit(1024));
            case REFUSE_THE_CLIENT ->
                after(client, () -> client.tracker("private.test", FakeClient.Tracker.REFUSES_CLIENT));
            case LOSE_DISK -> after(client, () -> loseDisk(client));
            case LOSE_RESUME_STORE -> after(client, client::loseResumeStore);
            case LOSE_TAGS ->
                client.can(Ability.KEEP_TAGS_THROUGH_A_CRASH)
                        ? null
                        : after(client, () -> {
                            world.advance(Duration.ofSeconds(1));
                            client.crashAndLoseTags();
                        });
            case RESTART_ARR -> after(arr, arr::restart);
            case MEND_ALL -> after("", this::mend);
        };
    }

    private static Object after(Object subject, Runnable change) {
        change.run();
        return subject;
    }

    private Object renameOrMove(Server server, Kind kind) {
        if (!server.isConfigured() || (clientsStay && server instanceof FakeClient)) {
            return null;
        }
        boolean alone = siblings(server).isEmpty();
        String name = server.service().name();
        String url = server.service().url();
        if (alone ? kind != Kind.MOVE : !namesStay) {
            name = kind == Kind.CLEAR_NAME || kind == Kind.CLEAR_NAME_AND_MOVE ? "" : server + "-" + ++edits;
        }
        if (alone ? kind != Kind.RENAME && kind != Kind.CLEAR_NAME : namesStay) {
            url = "http://" + server + "-" + ++edits + ".test";
        }
        server.configureAs(name, url);
        return server + " to " + server.service();
    }

    /** A server leaves only while its siblings are known, or the next one added would pass for it, moved. */
    private Object removeOrAdd(Server server) {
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

    private static void loseDisk(FakeClient client) {
        for (Download download : client.downloads()) {
            if (download.hasMetadata()) {
                download.state(TorrentState.MISSING_FILES);
            }
        }
    }

    void mend() {
        servers.forEach(server -> server.up(true));
        for (FakeClient client : torrentClients) {
            client.connected(true);
            client.lineCut(false);
            client.downloadLimit(0);
            client.tracker("private.test", FakeClient.Tracker.WORKS);
            client.restoreResumeStore();
            client.downloads().stream().filter(Cast::isLibrary).forEach(Download::complete);
        }
    }

    private List<Server> siblings(Server server) {
        return servers.stream()
                .filter(other -> !other.equals(server)
                        && other.service().type() == server.service().type())
                .toList();
    }
}
