package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Set;

/** The apps that {@link SandboxArr} can play, and how they differ. */
public enum App {
    SONARR("Sonarr", "4.0.19.2979", Media.TV, "importBlocked", false),
    SONARR_5("Sonarr", "5.0.0.1", Media.TV, "importBlocked", false),
    RADARR("Radarr", "6.0.3.10276", Media.FILM, "importBlocked", false),
    LIDARR("Lidarr", "2.14.5.4836", Media.MUSIC, "importFailed", false),
    READARR("Readarr", "0.3.21.2475", Media.BOOKS, "importFailed", true),
    WHISPARR_2("Whisparr", "2.0.0.548", Media.TV, "importPending", true),
    WHISPARR_3("Whisparr", "3.0.0.695", Media.FILM, "importPending", true);

    /** What an app keeps, which names its ids, flags, commands and events. */
    enum Media {
        TV("/api/v3", "series", "episode", "tv", "EpisodeSearch", "failedPending", "downloadFolderImported", 7),
        FILM("/api/v3", "movie", "movie", "movie", "MoviesSearch", "failedPending", "downloadFolderImported", 9),
        MUSIC("/api/v1", "artist", "album", "music", "AlbumSearch", "downloadFailedPending", "trackFileImported", 10),
        BOOKS("/api/v1", "author", "book", "music", "BookSearch", "downloadFailedPending", "bookFileImported", 10);

        final String prefix;
        final String parent;
        final String item;
        final String categoryField;
        final String itemSearch;
        final String failedPending;
        final String fileImported;
        final int ignoredEvent;

        Media(
                String prefix,
                String parent,
                String item,
                String categoryField,
                String itemSearch,
                String failedPending,
                String fileImported,
                int ignoredEvent) {
            this.prefix = prefix;
            this.parent = parent;
            this.item = item;
            this.categoryField = categoryField;
            this.itemSearch = itemSearch;
            this.failedPending = failedPending;
            this.fileImported = fileImported;
            this.ignoredEvent = ignoredEvent;
        }

        /** Whether history also has an event for the download as a whole. */
        boolean logsWholeImports() {
            return this == MUSIC || this == BOOKS;
        }

        String parentSearch() {
            return this == TV ? "SeasonSearch" : capital(parent) + "Search";
        }

        Set<String> otherCommands() {
            return switch (this) {
                case TV -> Set.of("RefreshSeries", "RescanSeries");
                case FILM -> Set.of("RefreshMovie", "RescanMovie");
                case MUSIC, BOOKS -> Set.of("Refresh" + capital(parent), "Refresh" + capital(item), "RescanFolders");
            };
        }

        int eventNumber(String event) {
            return switch (event) {
                case "grabbed" -> 1;
                case "downloadFailed" -> 4;
                case "downloadImported" -> 8;
                case "downloadIgnored" -> ignoredEvent;
                default -> event.endsWith("ImportIncomplete") ? 7 : 3;
            };
        }
    }

    final String appName;
    final String version;
    final Media media;
    final String blockedImport;
    /** Readarr and both Whisparrs were forked early, and lack later changes. */
    final boolean older;

    App(String appName, String version, Media media, String blockedImport, boolean older) {
        this.appName = appName;
        this.version = version;
        this.media = media;
        this.blockedImport = blockedImport;
        this.older = older;
    }

    /** Where its API is, such as {@code /api/v3}. */
    public String prefix() {
        return media.prefix;
    }

    /** The field for a parent's id, such as {@code seriesId}. */
    public String parentId() {
        return media.parent + "Id";
    }

    /** The field for an item's id, such as {@code episodeId}. For movies it is the parent's. */
    public String itemId() {
        return media.item + "Id";
    }

    /** The queue flag without which unknown items are hidden. */
    public String unknownItemsFlag() {
        return "includeUnknown" + capital(media.parent) + "Items";
    }

    boolean isFlat() {
        return media == Media.FILM;
    }

    boolean isSonarrOrRadarr() {
        return isSonarr() || this == RADARR;
    }

    boolean isSonarr() {
        return this == SONARR || this == SONARR_5;
    }

    /** The entry that leads a list of files that were not imported. Readarr has none. */
    String importHeading() {
        return switch (media) {
            case TV -> "One or more episodes expected in this release were not imported or missing from the release";
            case FILM -> "One or more movies expected in this release were not imported or missing";
            case MUSIC -> "One or more tracks expected in this release were not imported or missing from the release";
            case BOOKS -> "";
        };
    }

    /** Whether it gives this text about a whole folder as an entry's title, with no messages. */
    boolean saysAsTitle(String text) {
        return !isSonarrOrRadarr()
                && this != READARR
                && text.matches(
                        "Caution: Found executable file|Found archive file.*|Import path is mapped to.*|Unknown (Series|Artist)");
    }

    /** The answer to an invalid operation, which may come after the call took effect. Only Sonarr 5 gives 400. */
    Reply.Refusal invalidOperation(String message) {
        return Reply.json(
                        this == SONARR_5 ? 400 : 500,
                        Json.object("message", message, "description", "System.InvalidOperationException: " + message))
                .refusal();
    }

    boolean translates() {
        return isSonarrOrRadarr() || this == WHISPARR_3;
    }

    boolean showsAdded() {
        return this != READARR && this != WHISPARR_2;
    }

    String missingFilesText() {
        return switch (this) {
            case SONARR, SONARR_5, RADARR -> "qBittorrent is reporting missing files";
            case WHISPARR_3 -> "DownloadClientQbittorrentTorrentStateMissingFiles";
            default -> "The download is missing files";
        };
    }

    String defaultCategory() {
        return isSonarr() ? "tv-sonarr" : name().toLowerCase(Locale.ROOT).replace("_", "");
    }

    /** The id of a queue row, which survives restarts and re-grabs. An unmatched download has item 0. */
    int rowId(int clientId, String downloadId, int itemId) {
        String suffix = isFlat() ? "" : "-" + (media == Media.TV ? "ep" : media.item) + itemId;
        byte[] digest = Hashes.sha1(("trackedDownload-" + clientId + "-" + downloadId + suffix).getBytes(UTF_8));
        return ByteBuffer.wrap(digest).order(ByteOrder.LITTLE_ENDIAN).getInt() & Integer.MAX_VALUE;
    }

    static String capital(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
