package io.github.handovarr.arr;

import io.github.handovarr.model.ServiceType;
import java.util.List;
import java.util.Optional;

/**
 * All that differs between the apps. Each names its fields, flags and endpoints after its parent and its item.
 *
 * @param refreshField the id field of the parent's refresh. Under any other name, the whole library is refreshed
 */
record App(String apiVersion, String parent, String item, String refreshField, boolean filtersBlocklist) {
    /** Returns the app of this type and version. The version matters only for Whisparr. */
    static App of(ServiceType type, String version) {
        return switch (type) {
            case SONARR -> new App("v3", "series", "episode", "seriesIds", true);
            case RADARR -> new App("v3", "movie", "movie", "movieIds", true);
            case LIDARR -> new App("v1", "artist", "album", "artistIds", false);
            case READARR -> new App("v1", "author", "book", "authorId", false);
            case WHISPARR ->
                version.matches("[0-2]\\..*")
                        ? new App("v3", "series", "episode", "seriesIds", false)
                        : new App("v3", "movie", "movie", "movieIds", false);
            case QBITTORRENT, TRANSMISSION, DELUGE, OTHER_CLIENT ->
                throw new IllegalArgumentException(type.label() + " is not an *arr");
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

    /** Returns the numbers of the history's import events: that of a file and, in the v1 apps, that of a whole download. */
    List<Integer> importEvents() {
        return apiVersion.equals("v1") ? List.of(3, 8) : List.of(3);
    }

    /** Returns the key that sorts a wanted list by its items' last search. Readarr has none. */
    Optional<String> lastSearchKey() {
        return item.equals("book") ? Optional.empty() : Optional.of(item + "s.lastSearchTime");
    }

    String searchCommand() {
        return itemsHaveParents() ? capital(item) + "Search" : "MoviesSearch";
    }

    String refreshCommand() {
        return "Refresh" + capital(parent);
    }

    /** Returns whether this command searches for all items of a parent, or of one of its seasons. */
    boolean isParentSearch(String command) {
        return command.equals("SeasonSearch") || command.equals(capital(parent) + "Search");
    }

    private static String capital(String noun) {
        return Character.toUpperCase(noun.charAt(0)) + noun.substring(1);
    }
}
