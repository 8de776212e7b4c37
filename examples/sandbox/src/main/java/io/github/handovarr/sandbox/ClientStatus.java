package io.github.handovarr.sandbox;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue row's {@code status} and {@code errorMessage}, as an *arr derives them from a qBittorrent state. */
record ClientStatus(String status, @Nullable String message) {
    private static final String STALLED = "The download is stalled with no connections";
    private static final String METADATA = "qBittorrent is downloading metadata";
    private static final String NO_DHT = "qBittorrent cannot resolve magnet link with DHT disabled";
    private static final String ERROR = "qBittorrent is reporting an error";
    private static final Map<String, String> GERMAN = Map.of(
            STALLED,
            "Der Download steht ohne Verbindungen still",
            METADATA,
            "qBittorrent holt Metadaten",
            NO_DHT,
            "Ohne DHT kann qBittorrent den Magnet-Link nicht laden",
            ERROR,
            "qBittorrent meldet einen Fehler",
            App.SONARR.missingFilesText(),
            "qBittorrent meldet fehlende Dateien");

    static ClientStatus of(App app, ClientEntry client, Torrent torrent) {
        if (client.client instanceof RealDaemon daemon) {
            return requireNonNull(daemon.statuses.get(torrent.hash()));
        }
        String state = torrent.state();
        var unknown = new ClientStatus("downloading", "Unknown download state: " + state);
        if (app.older && state.startsWith("stopped")) {
            return unknown;
        }
        return switch (app.older && state.equals("forcedMetaDL") ? "downloading" : state) {
            case "downloading", "forcedDL", "moving" -> new ClientStatus("downloading", null);
            // Only for qBittorrent does the *arr say that a torrent has stalled.
            case "stalledDL" ->
                client.isOtherTorrentClient()
                        ? new ClientStatus("downloading", null)
                        : new ClientStatus("warning", STALLED);
            case "metaDL", "forcedMetaDL" ->
                client.dht ? new ClientStatus("queued", METADATA) : new ClientStatus("warning", NO_DHT);
            case "error" -> new ClientStatus("warning", ERROR);
            case "missingFiles" -> new ClientStatus("warning", app.missingFilesText());
            case "pausedDL", "stoppedDL" -> new ClientStatus("paused", null);
            case "queuedDL", "checkingDL", "checkingUP", "checkingResumeData" -> new ClientStatus("queued", null);
            case "uploading", "stalledUP", "queuedUP", "forcedUP", "pausedUP", "stoppedUP" ->
                torrent.contentPath().equals(torrent.savePath())
                        ? new ClientStatus("warning", "Unable to Import. Path matches client base download directory")
                        : new ClientStatus("completed", null);
            case "failed" ->
                client.client instanceof OtherClient ? new ClientStatus("failed", "The download has failed") : unknown;
            default -> unknown;
        };
    }

    boolean is(String wanted) {
        return status.equals(wanted);
    }

    ClientStatus translated() {
        return message == null ? this : new ClientStatus(status, GERMAN.getOrDefault(message, message));
    }
}
