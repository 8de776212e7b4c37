package io.github.handovarr.sandbox;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Everything that one *arr knows. Its lock guards all of the parts. */
final class ArrState {
    final App app;
    final ArrSettings settings;
    final List<ClientEntry> clients = new ArrayList<>();
    final Library library;
    final History history;
    final DownloadQueue queue;
    final Commands commands;
    final Failures failures;
    Instant started = Instant.now();

    ArrState(App app) {
        this.app = app;
        settings = new ArrSettings(app);
        library = new Library(app, settings);
        history = new History(app, settings, library);
        queue = new DownloadQueue(this, app);
        commands = new Commands(this, app);
        failures = new Failures(this, app);
    }

    synchronized <T> T get(Supplier<T> read) {
        return read.get();
    }

    /** Makes a change, and then runs the commands that it queued. */
    synchronized void change(Runnable change) {
        change.run();
        settle();
    }

    void settle() {
        if (!settings.holdCommands) {
            commands.runWaiting();
        }
    }

    ClientEntry client(String name) {
        return clients.stream()
                .filter(entry -> name.isEmpty() || entry.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("This *arr has no download client " + name));
    }

    ClientEntry clientFor(Release release) {
        return client(release.client);
    }

    /** Sends the releases to their clients, and records a grab for each. The snapshot stays as it is. */
    List<Download> grab(List<Release> releases, Function<Release, List<Item>> itemsOf) {
        var downloads = add(releases, itemsOf);
        for (var download : downloads) {
            var data = new TreeMap<>(Map.of(
                    "indexer",
                    ArrSettings.INDEXER,
                    "publishedDate",
                    settings.now().toString(),
                    "releaseSource",
                    download.release.interactive ? "InteractiveSearch" : "Search",
                    "downloadUrl",
                    "https://indexer.example/download?apikey=secret-indexer-key",
                    "downloadClient",
                    download.client.implementation,
                    "downloadClientName",
                    download.client.name,
                    "protocol",
                    download.client.isUsenet() ? "1" : "2"));
            if (!download.client.isUsenet()) {
                data.put("torrentInfoHash", download.grabId().toLowerCase(Locale.ROOT));
            }
            data.put("guid", Releases.guid(download.release));
            if (download.title().contains("-")) {
                data.put(
                        "releaseGroup",
                        download.title().substring(download.title().lastIndexOf('-') + 1));
            }
            download.items().forEach(item -> item.grabbed.add(download.release));
            history.add("grabbed", download.grabId(), download.title(), download.items(), data);
            history.hiddenLog.put(download.grabId(), History.Stage.DOWNLOADING);
            queue.importProblems.remove(download.client.downloadId(download.added.hash()));
        }
        return downloads;
    }

    /** Adds the releases to their clients, one call for each client, in the *arr's category. */
    List<Download> add(List<Release> releases, Function<Release, List<Item>> itemsOf) {
        var torrents = new HashMap<Release, Torrent>();
        releases.stream().collect(Collectors.groupingBy(this::clientFor)).forEach((entry, batch) -> {
            var added = entry.client.add(batch, entry.category);
            IntStream.range(0, batch.size()).forEach(i -> torrents.put(batch.get(i), added.get(i)));
        });
        return releases.stream()
                .map(release -> {
                    var items = itemsOf.apply(release);
                    library.recognise(release.title, items);
                    return new Download(
                            this, clientFor(release), release, requireNonNull(torrents.get(release)), items);
                })
                .toList();
    }
}
