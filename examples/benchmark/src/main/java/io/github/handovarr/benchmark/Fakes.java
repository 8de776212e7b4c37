package io.github.handovarr.benchmark;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.DownloadClient;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealDeluge;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.RealTransmission;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** How long a fake stays in each real client under the packaged jar, if it is grabbed just after a look. */
final class Fakes {
    /** How long a real *arr takes to show a grab in its queue. */
    private static final int QUEUE_LAG_SECONDS = 5;

    private static final int MANY_FAKES = 20;
    private static final int MANY_OTHERS = 80;

    private Fakes() {}

    static void measure(Results results) throws IOException {
        String password = "password: " + Qbit.PASSWORD;
        String login = "username: " + Qbit.USERNAME + ", " + password;
        try (var qbit = RealQbit.start()) {
            measure("qbittorrent", qbit, login, results);
        }
        try (var transmission = RealTransmission.start()) {
            measure("transmission", transmission, login, results);
        }
        try (var deluge = RealDeluge.start()) {
            measure("deluge", deluge, password, results);
        }
    }

    private static void measure(String kind, DownloadClient client, String login, Results results) throws IOException {
        try (var arr = SandboxArr.start(App.SONARR)) {
            arr.follow(kind, client);
            arr.grabAll(Release.many("Earlier", 3));
            String entry = "%s: [{base_url: '%s', %s}]".formatted(kind, client.url(), login);
            try (var home = new Home(arr, entry, "timer: 10", "enabled: false").removing();
                    Child jar = home.jar("run")) {
                results.atMost(
                        kind + ": from the grab of a fake to its removal", seconds(arr, client, jar, 1, 0), "s", 30);
                results.atMost(
                        kind + ": the last of " + MANY_FAKES + ", among " + (MANY_FAKES + MANY_OTHERS) + " grabs",
                        seconds(arr, client, jar, MANY_FAKES, MANY_OTHERS),
                        "s",
                        30);
            }
        }
    }

    private static double seconds(SandboxArr arr, DownloadClient client, Child jar, int fakes, int others)
            throws IOException {
        List<Release> releases = new ArrayList<>(Release.many("Fake.Of" + fakes, fakes));
        releases.forEach(release -> release.files("Show.mkv.lnk"));
        releases.addAll(Release.many("Genuine", others));
        var looked = new AtomicBoolean();
        arr.on("GET", "history/since").once().after(() -> looked.set(true));
        jar.await("a look", looked::get);
        List<Download> grabbed = arr.grabAll(releases);
        long start = System.nanoTime();
        // This empties the queue, which in a real *arr lags behind the history.
        arr.restart();
        CompletableFuture.delayedExecutor(QUEUE_LAG_SECONDS, SECONDS).execute(arr::refresh);
        jar.await(
                "the blocklist",
                () -> grabbed.subList(0, fakes).stream()
                        .noneMatch(fake -> fake.blocklist().isEmpty()));
        jar.await(
                "the removal",
                () -> client.torrents().stream()
                        .noneMatch(torrent -> torrent.name().startsWith("Fake")));
        double seconds = (System.nanoTime() - start) / 1e9;
        if (client.torrents().stream()
                        .filter(torrent -> torrent.name().startsWith("Genuine"))
                        .count()
                != others) {
            throw jar.failure("removed a genuine release");
        }
        return seconds;
    }
}
