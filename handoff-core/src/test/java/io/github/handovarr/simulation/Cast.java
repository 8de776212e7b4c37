package io.github.handovarr.simulation;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.World;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets up the services of a history, and makes its downloads. */
final class Cast {
    private static final List<ServiceType> ARR_TYPES =
            List.of(ServiceType.SONARR, ServiceType.SONARR, ServiceType.RADARR, ServiceType.LIDARR);
    private static final String LIBRARY = "Library";

    private Cast() {}

    static World world(Dice dice, List<Happening> theme) {
        World world = new World(Policies.random(dice), dice.pick(ARR_TYPES));
        if (dice.percent(25) || theme.contains(Happening.SHARE)) {
            world.addArr(dice.pick(ARR_TYPES), "second");
        }
        if (theme.contains(Happening.COPY_TO_OTHER_CLIENT)) {
            world.addClient("other");
        } else if (dice.percent(25)) {
            world.addClient("other").configured(dice.percent(40));
        }
        for (FakeClient client : world.clients()) {
            client.version(dice.percent(50) ? 4 : 5).uploadSpeed(dice.percent(35) ? 0 : 50_000);
            for (int i = dice.pick(List.of(0, 1, 1, 1, 3)); i > 0; i--) {
                Download bystander = client.add(LIBRARY + i).complete();
                if (dice.percent(50)) {
                    bystander.makePrivate();
                }
            }
        }
        if (dice.percent(10)) {
            world.client().alias("seedbox");
        }
        if (dice.percent(15)) {
            world.addUsenetClient("sab");
        }
        for (FakeArr arr : world.arrs()) {
            arr.redownload(dice.percent(75), dice.percent(50));
            arr.interactive(dice.percent(20));
        }
        return world;
    }

    /** Returns whether it is one of the torrents that no job has any cause to touch. */
    static boolean isLibrary(Download download) {
        return download.name().startsWith(LIBRARY);
    }

    static String describe(World world) {
        return Stream.concat(world.arrs().stream(), world.clients().stream())
                .map(server ->
                        server + " (" + server.service().type() + (server.isConfigured() ? ")" : ", not configured)"))
                .collect(Collectors.joining(", "));
    }

    /** Adds a download for these items, or with none an unknown item. Most are bad from the start. */
    static Download download(World world, FakeArr arr, List<Long> itemIds, Dice dice) {
        FakeClient client = dice.pick(world.clients());
        String title = "Release" + world.downloads().size();
        Download download = itemIds.isEmpty() || dice.percent(6)
                ? arr.claim(client.add(title), itemIds).download()
                : arr.grab(client, title, itemIds);
        if (client.isUsenet()) {
            return dice.percent(50) ? download.state(TorrentState.ERROR) : download.failImport("Not an upgrade");
        }
        if (dice.percent(35)) {
            download.makePrivate();
        }
        switch (dice.below(14)) {
            case 0, 1 -> download.magnet();
            case 2 -> download.files("a.mkv.lnk");
            case 3 -> download.files("a.mkv", "b.exe");
            case 4, 5 -> download.failImport("Not an upgrade");
            case 6 -> download.downloadAt(5_000);
            case 7 -> download.resume();
            default -> download.stall();
        }
        if (dice.percent(6)) {
            download.crossSeed();
        }
        return dice.percent(download.hasMetadata() ? 10 : 40) ? download.hybrid() : download;
    }
}
