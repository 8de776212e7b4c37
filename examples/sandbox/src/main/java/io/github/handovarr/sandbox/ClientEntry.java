package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One entry in an *arr's list of download clients. Each method changes a setting and returns this object. */
public final class ClientEntry {
    final int id;
    final String implementation;
    final DownloadClient client;
    volatile String name;
    volatile String category;
    volatile String importedCategory = "";
    volatile boolean enabled = true;
    volatile boolean removeCompleted = true;
    volatile boolean removeFailed = true;
    volatile boolean dht = true;
    private volatile URI address;

    ClientEntry(int id, String name, String implementation, DownloadClient client, String category) {
        this.id = id;
        this.name = name;
        this.implementation = implementation;
        this.client = client;
        this.category = category;
        address = URI.create(client.url());
    }

    /** Renames it. */
    public ClientEntry name(String newName) {
        name = newName;
        return this;
    }

    /** Shows this address in {@code downloadclient}, as when the *arr knows the client by another host name. */
    public ClientEntry address(String url) {
        address = URI.create(url);
        return this;
    }

    /** Sets the category that it adds to and watches. */
    public ClientEntry category(String value) {
        category = value;
        return this;
    }

    /** Sets the category given after an import. */
    public ClientEntry importedCategory(String value) {
        importedCategory = value;
        return this;
    }

    /** A disabled client's downloads leave the queue at the next refresh. */
    public ClientEntry enabled(boolean on) {
        enabled = on;
        return this;
    }

    /** Sets {@code removeCompletedDownloads}. */
    public ClientEntry removeCompleted(boolean on) {
        removeCompleted = on;
        return this;
    }

    /** Sets {@code removeFailedDownloads}. */
    public ClientEntry removeFailed(boolean on) {
        removeFailed = on;
        return this;
    }

    /** Whether the *arr believes that the client has DHT on, which changes its text for a magnet. */
    public ClientEntry dht(boolean on) {
        dht = on;
        return this;
    }

    boolean isUsenet() {
        return implementation.equals("Sabnzbd");
    }

    String protocol() {
        return isUsenet() ? "usenet" : "torrent";
    }

    boolean isOtherTorrentClient() {
        return client instanceof RealDaemon || (client instanceof OtherClient && !isUsenet());
    }

    /** The id in the queue, and in every history row but a hybrid's grab. */
    String downloadId(String hash) {
        return isUsenet() ? hash : hash.toUpperCase(Locale.ROOT);
    }

    Optional<SandboxTorrent> live(String hash) {
        if (client instanceof SandboxQbit qbit) {
            return qbit.store.find(hash);
        }
        return client instanceof OtherClient other ? other.store.find(hash) : Optional.empty();
    }

    /** Its state now, without listing a client that lives in memory. */
    Optional<Torrent> current(String hash) {
        return live(hash)
                .map(SandboxTorrent::view)
                .or(() -> client.torrents().stream()
                        .filter(torrent -> torrent.isKnownAs(hash))
                        .findFirst());
    }

    ObjectNode json(App app) {
        var fields = ArrInfo.fields(
                "host",
                address.getHost(),
                "port",
                address.getPort(),
                "useSsl",
                "https".equals(address.getScheme()),
                "urlBase",
                address.getPath().isEmpty() ? null : address.getPath(),
                "username",
                Qbit.USERNAME,
                "password",
                app == App.READARR ? Qbit.PASSWORD : "********",
                app.media.categoryField + "Category",
                category,
                app.media.categoryField + "ImportedCategory",
                importedCategory.isEmpty() ? null : importedCategory);
        return Json.object(
                "id",
                id,
                "name",
                name,
                "enable",
                enabled,
                "protocol",
                protocol(),
                "priority",
                1,
                "implementation",
                implementation,
                "configContract",
                implementation + "Settings",
                "removeCompletedDownloads",
                removeCompleted,
                "removeFailedDownloads",
                removeFailed,
                "fields",
                fields,
                "tags",
                List.of());
    }
}
