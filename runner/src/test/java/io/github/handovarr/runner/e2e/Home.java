package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.SandboxArr;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One user's folder: a config file that lists the given services, and the state folder. */
final class Home {
    private final Path dir;
    private final Map<String, List<String>> instances = new TreeMap<>();
    private final List<String> clients = new ArrayList<>();
    private final List<String> otherClients = new ArrayList<>();

    Home(Path dir) {
        this.dir = dir;
    }

    /** Lists an *arr, from the next {@link #configure} on. */
    void arr(SandboxArr arr) {
        arr(arr, "base_url: '" + arr.url() + "'");
    }

    /** Lists an *arr with these keys, which must include its {@code base_url}. */
    void arr(SandboxArr arr, String keys) {
        String type = arr.app().name().toLowerCase(Locale.ROOT).replaceAll("_\\d", "");
        instances
                .computeIfAbsent(type, key -> new ArrayList<>())
                .add("{%s, api_key: '%s'}".formatted(keys, arr.apiKey()));
    }

    /** Lists a qBittorrent, from the next {@link #configure} on. */
    void client(String url) {
        clients.add("{base_url: '%s', username: %s, password: %s}".formatted(url, Qbit.USERNAME, Qbit.PASSWORD));
    }

    /** Lists the one client of another kind, with these keys, from the next {@link #configure} on. */
    void client(String kind, String keys) {
        otherClients.add("  %s: [{%s}]\n".formatted(kind, keys));
    }

    /** Writes the config file: this YAML, and then the services. */
    void configure(String yaml) {
        var text = new StringBuilder(yaml).append("\ninstances:\n");
        instances.forEach((type, entries) -> text.append("  %s: %s\n".formatted(type, entries)));
        text.append("download_clients:\n  qbittorrent: ").append(clients).append('\n');
        otherClients.forEach(text::append);
        try {
            Files.writeString(config(), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path config() {
        return dir.resolve("config.yaml");
    }

    Path state() {
        return dir.resolve("data");
    }

    /** The ledger as it is on disk. */
    Ledger ledger() {
        return SqliteLedgerStore.read(state());
    }

    /** The one handoff of this download. */
    Handoff handoff(Download download) {
        List<Handoff> found = ledger().handoffs().values().stream()
                .filter(handoff -> handoff.title().equals(download.title()))
                .toList();
        assertThat(found).as("handoffs of %s", download).hasSize(1);
        return found.get(0);
    }
}
