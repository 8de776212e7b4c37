package io.github.handovarr.simulation;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.simulation.Setting.ArrQuirk;
import io.github.handovarr.simulation.Setting.ClientQuirk;
import io.github.handovarr.simulation.Setting.Quirk;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.World;
import java.util.List;
import java.util.Set;

/** Sets up the services of a history, and makes its downloads. */
final class Cast {
    private static final String LIBRARY = "Library";

    /** How a torrent begins. Most are bad from the start. */
    enum Start {
        STALLED(6),
        MAGNET(2),
        NOT_AN_UPGRADE(2),
        ONLY_A_BAD_FILE(1),
        WITH_A_BAD_FILE(1),
        SLOW(1),
        HEALTHY(1);

        final int weight;

        Start(int weight) {
            this.weight = weight;
        }
    }

    /** What sets a download apart from the first *arr's grab of one public episode. */
    enum Trait {
        PRIVATE(35),
        OF_SECOND_ARR(50),
        PACK(20),
        UNKNOWN_ITEM(8),
        NEVER_GRABBED(6),
        CROSS_SEEDED(6),
        HAS_DATA(25),
        ONLY_RELEASE(20),
        HYBRID(10),
        HYBRID_IF_MAGNET(33),
        SHARED(19),
        SHARED_AS_UNKNOWN_ITEM(7);

        final int percent;

        Trait(int percent) {
            this.percent = percent;
        }
    }

    private Cast() {}

    static World world(Setting setting) {
        World world = new World(Policies.of(setting), setting.arrs().get(0).type());
        if (setting.arrs().size() > 1) {
            world.addArr(setting.arrs().get(1).type(), "second");
        }
        if (setting.clients().size() > 1) {
            world.addClient("other").configured(!setting.has(Quirk.SECOND_CLIENT_NOT_CONFIGURED));
        }
        for (int i = 0; i < setting.clients().size(); i++) {
            setUp(world.clients().get(i), setting.clients().get(i));
        }
        if (setting.has(Quirk.CLIENT_CONFIGURED_TWICE)) {
            world.client().alias("seedbox");
        }
        if (setting.has(Quirk.USENET_CLIENT)) {
            world.addUsenetClient("sab");
        }
        for (int i = 0; i < setting.arrs().size(); i++) {
            FakeArr arr = world.arrs().get(i);
            Set<ArrQuirk> quirks = setting.arrs().get(i).quirks();
            arr.redownload(
                    !quirks.contains(ArrQuirk.NO_REDOWNLOAD),
                    !quirks.contains(ArrQuirk.NO_REDOWNLOAD_AFTER_INTERACTIVE_SEARCH));
            arr.interactive(quirks.contains(ArrQuirk.INTERACTIVE_GRABS));
        }
        return world;
    }

    private static void setUp(FakeClient client, Set<ClientQuirk> quirks) {
        client.useDht();
        client.version(quirks.contains(ClientQuirk.VERSION_4) ? 4 : 5)
                .uploadSpeed(quirks.contains(ClientQuirk.NO_UPLOADS) ? 0 : 50_000);
        if (quirks.contains(ClientQuirk.NO_TAGS)) {
            client.without(Ability.TAG);
        } else if (quirks.contains(ClientQuirk.LABELS)) {
            client.without(Ability.KEEP_TAGS_THROUGH_A_CRASH, Ability.TAG_APART_FROM_CATEGORY);
        }
        int bystanders = (quirks.contains(ClientQuirk.A_BYSTANDER) ? 1 : 0)
                + (quirks.contains(ClientQuirk.TWO_MORE_BYSTANDERS) ? 2 : 0);
        for (int i = 0; i < bystanders; i++) {
            Download bystander = client.add(LIBRARY + i).complete();
            if (i != 1 && quirks.contains(ClientQuirk.PRIVATE_BYSTANDERS)) {
                bystander.makePrivate();
            }
        }
    }

    /** Returns the choice of this number, starting over at the end. */
    static <T> T pick(List<T> choices, int number) {
        return choices.get(number % choices.size());
    }

    /** Returns whether it is one of the torrents that no job has any cause to touch. */
    static boolean isLibrary(Download download) {
        return download.name().startsWith(LIBRARY);
    }

    static Download download(World world, Step.Grab grab) {
        Set<Trait> traits = grab.traits();
        FakeArr arr = pick(world.arrs(), traits.contains(Trait.OF_SECOND_ARR) ? 1 : 0);
        List<Long> itemIds =
                traits.contains(Trait.UNKNOWN_ITEM) ? List.of() : arr.newItems(traits.contains(Trait.PACK) ? 3 : 1);
        FakeClient client = pick(world.clients(), grab.client());
        String title = "Release" + world.downloads().size();
        Download download = itemIds.isEmpty() || traits.contains(Trait.NEVER_GRABBED)
                ? arr.claim(client.add(title), itemIds).download()
                : arr.grab(client, title, itemIds);
        if (client.isUsenet()) {
            return grab.start() == Start.STALLED
                    ? download.state(TorrentState.ERROR)
                    : download.failImport("Not an upgrade");
        }
        if (traits.contains(Trait.PRIVATE)) {
            download.makePrivate();
        }
        switch (grab.start()) {
            case STALLED -> download.stall();
            case MAGNET ->
                (download.isPrivate() || !traits.contains(Trait.PACK) ? download : download.trackerless()).magnet();
            case NOT_AN_UPGRADE -> download.failImport("Not an upgrade");
            case ONLY_A_BAD_FILE -> download.files("a.mkv.lnk");
            case WITH_A_BAD_FILE -> download.files("a.mkv", "b.exe");
            case SLOW -> download.downloadAt(5_000);
            case HEALTHY -> download.resume();
        }
        if (traits.contains(Trait.ONLY_RELEASE)) {
            itemIds.forEach(arr::offer);
        }
        if (traits.contains(Trait.HAS_DATA) && download.hasMetadata()) {
            download.gain(5 << 20);
        }
        if (traits.contains(Trait.CROSS_SEEDED)) {
            download.crossSeed();
        }
        boolean hybrid =
                traits.contains(Trait.HYBRID) || (!download.hasMetadata() && traits.contains(Trait.HYBRID_IF_MAGNET));
        return hybrid ? download.hybrid() : download;
    }
}
