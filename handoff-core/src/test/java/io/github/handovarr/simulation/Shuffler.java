package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Promise.DETERMINISTIC;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Details;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.reconcile.Plan;
import io.github.handovarr.reconcile.Reconciler;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Server;
import io.github.handovarr.world.World;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls the reconciler on the world as it is, twice, with every list and map in another order. */
final class Shuffler {
    private final World world;
    private final Dice dice;
    private final boolean full;

    Shuffler(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
        this.full = dice.percent(80);
    }

    void check(Judge judge) {
        Plan first = plan();
        Plan second = plan();
        judge.require(
                DETERMINISTIC,
                first.equals(second),
                "the order of the inputs changes the plan",
                List.of(first, second));
    }

    private Plan plan() {
        Policy policy = Policy.builder()
                .from(world.policy())
                .jobs(shuffled(world.policy().jobs()))
                .build();
        Ledger saved = world.ledger();
        Ledger ledger = Ledger.builder()
                .from(saved)
                .services(shuffled(saved.services()))
                .watches(shuffled(saved.watches()))
                .handoffs(shuffled(saved.handoffs()))
                .searches(shuffled(saved.searches()))
                .build();
        Snapshot snapshot = snapshot();
        Plan plan = Reconciler.reconcile(policy, ledger, snapshot);
        while (!plan.needs().isEmpty()) {
            snapshot = snapshot.withDetails(snapshot.details()
                    .plus(dice.shuffled(plan.needs()).stream().map(this::answer).toList()));
            plan = Reconciler.reconcile(policy, ledger, snapshot);
        }
        return plan;
    }

    /** Returns what the services show now. */
    Snapshot snapshot() {
        Snapshot.Builder snapshot =
                Snapshot.builder().now(world.clock().instant()).full(full);
        for (FakeClient client : dice.shuffled(world.clients())) {
            if (client.isConfigured()) {
                Listing listing = client.listing();
                List<Torrent> torrents = dice.shuffled(listing.torrents()).stream()
                        .map(torrent -> torrent.withTags(dice.shuffled(torrent.tags())))
                        .toList();
                snapshot.putAbilities(
                        client.service(),
                        Stream.of(Ability.values()).filter(client::can).collect(Collectors.toSet()));
                snapshot.putListings(client.service(), reading(client, new Listing(torrents, listing.transfer())));
            }
        }
        for (FakeArr arr : dice.shuffled(world.arrs())) {
            if (arr.isConfigured()) {
                snapshot.putQueues(arr.service(), reading(arr, dice.shuffled(arr.rows(true))));
            }
        }
        return snapshot.build();
    }

    /** Returns what the services answer now. */
    Details answer(Need<?> asked) {
        Need<?> need = asked.plain();
        if (need instanceof Need.IsPrivate it) {
            Download torrent = torrent(it.service(), it.hash());
            return Details.of(
                    it, torrent.hasMetadata() ? Reading.of(torrent.isFlagged()) : Reading.unavailable("no metadata"));
        } else if (need instanceof Need.Trackers it) {
            return Details.of(it, Reading.of(torrent(it.service(), it.hash()).trackerReply()));
        } else if (need instanceof Need.KnownFiles it) {
            return list(it, torrent(it.service(), it.hash()).files());
        } else if (need instanceof Need.FileList it) {
            return list(it, torrent(it.service(), it.hash()).files());
        } else if (need instanceof Need.TopLevel it) {
            return list(it, List.of(torrent(it.service(), it.hash()).name()));
        }
        FakeArr arr = find(world.arrs(), need.service());
        if (need instanceof Need.Category it) {
            return Details.of(it, Reading.of("tv-" + arr));
        } else if (need instanceof Need.History it) {
            return list(it, arr.history(it.downloadId()));
        } else if (need instanceof Need.ItemHistory it) {
            return list(it, arr.itemHistory(it.itemId()));
        } else if (need instanceof Need.Blocklist it) {
            return list(it, arr.blocklist(it.parentId()));
        } else if (need instanceof Need.Releases it) {
            return Details.of(it, Reading.of(arr.releases(it.downloadId(), it.itemIds())));
        } else if (need instanceof Need.ItemStates it) {
            return list(it, arr.items(it.itemIds()));
        } else if (need instanceof Need.Items it) {
            return list(it, arr.items(it.itemIds()));
        } else if (need instanceof Need.WantedItems it) {
            ItemPage page = arr.wantedPage(it.list(), it.page(), it.size());
            return Details.of(it, Reading.of(new ItemPage(dice.shuffled(page.items()), page.last())));
        } else if (need instanceof Need.NewestImports it) {
            return Details.of(it, Reading.of(Optional.of(dice.shuffled(arr.newestImports(it.count())))));
        }
        return Details.of((Need.RedownloadSetting) need, Reading.of(arr.redownload()));
    }

    private <T> Details list(Need<List<T>> need, List<T> values) {
        return Details.of(need, Reading.of(dice.shuffled(values)));
    }

    private Download torrent(Service client, String hash) {
        return find(world.clients(), client).find(hash).orElseThrow();
    }

    private <K, V> Map<K, V> shuffled(Map<K, V> map) {
        Map<K, V> result = new LinkedHashMap<>();
        dice.shuffled(map.keySet()).forEach(key -> result.put(key, map.get(key)));
        return result;
    }

    private static <T extends Server> T find(List<T> servers, Service service) {
        return servers.stream()
                .filter(server -> server.service().equals(service))
                .findFirst()
                .orElseThrow();
    }

    private static <T> Reading<T> reading(Server server, T value) {
        return server.isUp() ? Reading.of(value) : Reading.unavailable("connection refused");
    }
}
