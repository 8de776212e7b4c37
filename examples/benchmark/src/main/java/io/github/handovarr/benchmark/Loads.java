package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills a client and a queue. Only states that the real qBittorrent can be given are used. */
final class Loads {
    /** Large torrents of one size count as cross-seeds of each other. The real program's are too small to. */
    private static final AtomicLong NEXT_SIZE = new AtomicLong(1L << 30);

    private Loads() {}

    /** Returns a name as long as real ones are, since names and paths are most of what is kept of a torrent. */
    static String title(String kind, int number) {
        return String.format(
                Locale.ROOT, "%s.Show.%05d.S01E%02d.1080p.WEB-DL.DDP5.1.H.264-GROUP", kind, number, number % 24 + 1);
    }

    /** Nine rows in twenty are healthy or protected, and the others end as open handoffs. */
    static World mixed(Qbit qbit, int torrents, int rows) {
        var arr = SandboxArr.start(App.SONARR, qbit);
        int share = rows / 20;
        arr.grabAll(releases(qbit, "Finished", 4 * share, Release::complete));
        String paused = arr
                .grabAll(releases(qbit, "Paused", 4 * share, release -> release.files("Episode.mkv", "Episode.srt")))
                .stream()
                .map(download -> {
                    if (qbit instanceof SandboxQbit) {
                        download.torrent().state("pausedDL");
                    }
                    return download.hash();
                })
                .collect(Collectors.joining("|"));
        if (qbit instanceof RealQbit) {
            qbit.driver().change("torrents/pause", "hashes", paused);
            Await.until(
                    "the pause",
                    () -> qbit.driver().torrents("filter", "paused").size() == 4 * share);
        }
        arr.grabAll(releases(qbit, "Protected", share, release -> release.tags("Keep")));
        arr.grabAll(releases(qbit, "Stalled", 4 * share, release -> release));
        arr.grabAll(releases(qbit, "Private", 2 * share, Release::privately));
        arr.grabAll(releases(qbit, "Magnet", share, Release::magnet));
        arr.grabAll(releases(qbit, "Missing", share, Release::missingFiles));
        arr.grabAll(releases(
                        qbit,
                        "Unimportable",
                        2 * share,
                        release -> release.complete().privately()))
                .forEach(download -> download.failImport("Not a Custom Format upgrade for existing episode file(s)"));
        releases(qbit, "Orphan", share, release -> release).forEach(arr::addUnknown);
        arr.refresh();
        addLibrary(qbit, torrents - rows);
        return new World(qbit, arr, 11 * share);
    }

    /** Returns how many of a mixed world's handoffs are of stalled private torrents. */
    static int stalledPrivate(World mixed) {
        return mixed.handoffs() / 11 * 2;
    }

    /** Every row is a stalled download, every fourth of them private, and so ends as an open handoff. */
    static World stalled(Qbit qbit, int torrents, int rows) {
        var arr = SandboxArr.start(App.SONARR, qbit);
        arr.grabAll(releases(qbit, "Stalled", rows - rows / 4, release -> release));
        arr.grabAll(releases(qbit, "Private", rows / 4, Release::privately));
        if (qbit instanceof SandboxQbit sandbox) {
            // While nothing moves in a client, a stalled torrent that has a tracker is held for two hours.
            sandbox.keepUploading();
        }
        addLibrary(qbit, torrents - rows);
        return new World(qbit, arr, rows);
    }

    /** Adds torrents that seed and are in no queue. A tenth are private. */
    static void addLibrary(Qbit qbit, int count) {
        qbit.add(releases(qbit, "Seeding", count - count / 10, Release::complete), "library");
        qbit.add(
                releases(
                        qbit,
                        "Owed",
                        count / 10,
                        release -> release.complete().privately().tags("private")),
                "library");
    }

    private static List<Release> releases(Qbit qbit, String kind, int count, Function<Release, Release> shape) {
        return IntStream.range(0, count)
                .mapToObj(n -> shape.apply(Release.of(title(kind, n))))
                .map(release -> qbit instanceof SandboxQbit ? release.size(NEXT_SIZE.incrementAndGet()) : release)
                .toList();
    }
}
