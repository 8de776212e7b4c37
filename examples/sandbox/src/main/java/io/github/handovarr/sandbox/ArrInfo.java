package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The endpoints that only show an *arr's settings and health. */
final class ArrInfo {
    private ArrInfo() {}

    static Optional<Object> get(ArrState arr, String endpoint) {
        var app = arr.app;
        var settings = arr.settings;
        return Optional.ofNullable(
                switch (endpoint) {
                    case "system/status" ->
                        Json.object(
                                "appName",
                                app.appName,
                                "instanceName",
                                settings.instanceName,
                                "version",
                                settings.version,
                                "urlBase",
                                settings.urlBase,
                                "startTime",
                                arr.started,
                                "databaseType",
                                settings.postgres ? "postgreSQL" : "sqLite",
                                "isProduction",
                                true,
                                "isDocker",
                                true,
                                "branch",
                                "main");
                    case "config/ui" -> Json.object("id", 1, "uiLanguage", settings.uiLanguage);
                    case "config/downloadclient" ->
                        Json.object(
                                "id",
                                1,
                                "downloadClientWorkingFolders",
                                "_UNPACK_|_FAILED_",
                                "enableCompletedDownloadHandling",
                                settings.completedDownloadHandling,
                                "autoRedownloadFailed",
                                settings.redownload,
                                "autoRedownloadFailedFromInteractiveSearch",
                                settings.redownloadInteractive,
                                "checkForFinishedDownloadInterval",
                                app.isFlat() ? Integer.valueOf(1) : null);
                    case "downloadclient" ->
                        arr.clients.stream().map(entry -> entry.json(app)).toList();
                    case "indexer" -> List.of(indexer(app, settings));
                    case "rootfolder" ->
                        List.of(Json.object(
                                "id", 1, "path", settings.rootFolder, "accessible", true, "freeSpace", 1L << 40));
                    case "health" ->
                        arr.queue.unreachable.stream()
                                .map(name -> Json.object(
                                        "source",
                                        "DownloadClientCheck",
                                        "type",
                                        "error",
                                        "message",
                                        "Unable to communicate with " + name))
                                .toList();
                    default -> null;
                });
    }

    private static ObjectNode indexer(App app, ArrSettings settings) {
        var fields = fields(
                "baseUrl",
                "https://indexer.example",
                "apiKey",
                "********",
                "rejectBlocklistedTorrentHashesWhileGrabbing",
                settings.rejectBlocklistedHashes);
        if (app.isSonarrOrRadarr()) {
            fields.add(Json.object("order", fields.size(), "name", "failDownloads", "value", settings.failDownloads));
        }
        return Json.object(
                "id",
                1,
                "name",
                ArrSettings.INDEXER,
                "implementation",
                "Torznab",
                "configContract",
                "TorznabSettings",
                "protocol",
                "torrent",
                "enableRss",
                true,
                "enableAutomaticSearch",
                true,
                "enableInteractiveSearch",
                true,
                "priority",
                25,
                "fields",
                fields,
                "tags",
                List.of());
    }

    /** A provider's {@code fields}, from alternating names and values. A field that is not set has no value. */
    static ArrayNode fields(@Nullable Object... pairs) {
        var fields = Json.MAPPER.createArrayNode();
        for (int i = 0; i < pairs.length; i += 2) {
            fields.add(Json.object("order", i / 2, "name", pairs[i], "value", pairs[i + 1]));
        }
        return fields;
    }
}
