package io.github.handovarr.arr;

import io.github.handovarr.model.ServiceType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All that differs between the apps. Each names its fields, flags and endpoints after its parent and its item. */
enum App {
    SONARR("v3", "series", "episode", "EpisodeSearch", "seriesIds", true),
    RADARR("v3", "movie", "movie", "MoviesSearch", "movieIds", true),
    LIDARR("v1", "artist", "album", "AlbumSearch", "artistIds", false),
    READARR("v1", "author", "book", "BookSearch", "authorId", false),
    WHISPARR_2("v3", "series", "episode", "EpisodeSearch", "seriesIds", false),
    WHISPARR_3("v3", "movie", "movie", "MoviesSearch", "movieIds", false);

    final String apiVersion;
    final String parent;
    final String item;
    final String searchCommand;

    /** The id field of the parent's refresh. Under any other name, the whole library is refreshed. */
    final String refreshField;

    final boolean filtersBlocklist;
    final String parentId;
    final String itemId;
    final String itemIds;

    App(
            String apiVersion,
            String parent,
            String item,
            String searchCommand,
            String refreshField,
            boolean filtersBlocklist) {
        this.apiVersion = apiVersion;
        this.parent = parent;
        this.item = item;
        this.searchCommand = searchCommand;
        this.refreshField = refreshField;
        this.filtersBlocklist = filtersBlocklist;
        parentId = parent + "Id";
        itemId = item + "Id";
        itemIds = item + "Ids";
    }

    /** Returns the app of this type and version. The version matters only for Whisparr. */
    static App of(ServiceType type, String version) {
        return switch (type) {
            case SONARR -> SONARR;
            case RADARR -> RADARR;
            case LIDARR -> LIDARR;
            case READARR -> READARR;
            case WHISPARR -> version.matches("[0-2]\\..*") ? WHISPARR_2 : WHISPARR_3;
            case QBITTORRENT -> throw new IllegalArgumentException("qBittorrent is not an *arr: use QbitClient");
        };
    }

    /** Returns false for movies, each of which is its own parent. */
    boolean itemsHaveParents() {
        return !item.equals(parent);
    }

    String unknownItemsFlag() {
        return "includeUnknown" + capital(parent) + "Items";
    }

    String embedItemFlag() {
        return "include" + capital(item);
    }

    String embedParentFlag() {
        return "include" + capital(parent);
    }

    String parentTitle() {
        return parent.equals("series") ? "title" : parent + "Name";
    }

    String refreshCommand() {
        return "Refresh" + capital(parent);
    }

    /** Returns whether this command searches for all items of a parent, or of one of its seasons. */
    boolean isParentSearch(String command) {
        return command.equals("SeasonSearch") || command.equals(capital(parent) + "Search");
    }

    /** Returns these field names, and those that are particular to this app. */
    Set<String> fields(String... common) {
        Set<String> names = new HashSet<>(List.of(common));
        names.addAll(List.of(parentId, itemId));
        return names;
    }

    private static String capital(String noun) {
        return Character.toUpperCase(noun.charAt(0)) + noun.substring(1);
    }
}
