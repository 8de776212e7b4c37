package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parents and items of an *arr, and the endpoints that list them. */
final class Library {
    /** Far from the parents' ids, so that mixing the two up fails. */
    private static final int FIRST_ITEM_ID = 100_001;

    private static final Instant RELEASED = Instant.parse("2020-01-01T00:00:00Z");
    private static final Duration UNRELEASED = Duration.ofDays(36_500);

    private static final ObjectNode QUALITY = Json.object(
            "languages",
            List.of(Json.object("id", 1, "name", "English")),
            "quality",
            Json.object(
                    "quality",
                    Json.object("id", 3, "name", "WEBDL-1080p", "source", "web", "resolution", 1080),
                    "revision",
                    Json.object("version", 1, "real", 0, "isRepack", false)),
            "customFormats",
            List.of());

    private final App app;
    private final ArrSettings settings;
    private final Map<Integer, Parent> parents = new LinkedHashMap<>();
    private final Map<Integer, Item> items = new LinkedHashMap<>();
    /** The release titles that parse to something in the library. */
    private final Map<String, List<Item>> titles = new HashMap<>();

    private int nextParentId = 1;
    private int nextItemId = FIRST_ITEM_ID;

    Library(App app, ArrSettings settings) {
        this.app = app;
        this.settings = settings;
    }

    Parent add(String title, int itemCount) {
        var parent = new Parent(nextParentId++, title);
        parents.put(parent.id(), parent);
        for (int number = 1; number <= (app.isFlat() ? 1 : itemCount); number++) {
            var item = new Item(app.isFlat() ? parent.id() : nextItemId++, parent, number, app.isFlat());
            parent.items.add(item);
            items.put(item.id(), item);
        }
        return parent;
    }

    void delete(Parent parent) {
        parent.deleted = true;
        parents.remove(parent.id());
        parent.items.forEach(item -> items.remove(item.id()));
    }

    void recognise(String title, List<Item> matched) {
        titles.put(title, matched);
    }

    List<Item> match(String title) {
        return titles.getOrDefault(title, List.of()).stream()
                .filter(item -> !item.parent().deleted)
                .toList();
    }

    /** What the title matches, added to the library if need be. */
    List<Item> itemsFor(Release release) {
        var matched = match(release.title);
        return matched.isEmpty() ? add(release.title, release.items).items() : matched;
    }

    Optional<Parent> parent(int id) {
        return Optional.ofNullable(parents.get(id));
    }

    Optional<Item> item(int id) {
        return Optional.ofNullable(items.get(id));
    }

    Reply parents(Optional<Integer> id) {
        return id.map(wanted -> Reply.json(json(parent(wanted).orElseThrow(ArrHttp::notFound))))
                .orElseGet(() ->
                        Reply.json(parents.values().stream().map(this::json).toList()));
    }

    Reply items(Optional<Integer> id, Request request) {
        if (id.isPresent()) {
            return Reply.json(json(item(id.get()).orElseThrow(ArrHttp::notFound), true));
        }
        var ids = ArrHttp.numbers(request, app.itemId() + "s");
        var parentIds = ArrHttp.numbers(request, app.parentId());
        if (!ids.isEmpty()) {
            return bulk(ids, ArrHttp.flag(request, "include" + App.capital(app.media.parent), false));
        } else if (parentIds.isEmpty() && app.media == App.Media.TV) {
            return Reply.json(400, Json.object("message", "seriesId or episodeIds must be provided"));
        }
        return Reply.json(items.values().stream()
                .filter(item ->
                        parentIds.isEmpty() || parentIds.contains(item.parent().id()))
                .filter(item ->
                        ArrHttp.numbers(request, "seasonNumber").stream().allMatch(number -> number == item.season))
                .map(item -> json(item, false))
                .toList());
    }

    Reply bulk(List<Integer> ids, boolean withParent) {
        var found = ids.stream().distinct().flatMap(id -> item(id).stream()).toList();
        if (found.size() != ids.size() && !app.isFlat()) {
            throw new IllegalStateException(
                    "Expected query to return " + ids.size() + " rows but returned " + found.size());
        }
        return Reply.json(found.stream().map(item -> json(item, withParent)).toList());
    }

    Reply wanted(boolean cutoff, Request request) {
        if (!settings.wantedEndpoints) {
            return Reply.empty(404);
        }
        boolean monitored = ArrHttp.flag(request, "monitored", true);
        String searchKey = app.media.item + "s.lastSearchTime";
        var paging = app.isSonarrOrRadarr()
                ? Paging.of(request, app.isFlat() ? "movieMetadata.sortTitle" : "episodes.airDateUtc", true)
                : Paging.of(request, "id", false);
        Comparator<Item> order = !app.older && paging.sortKey().equalsIgnoreCase(searchKey)
                ? Comparator.comparing(item ->
                        Objects.requireNonNullElse(item.lastSearchTime, settings.postgres ? Instant.MAX : Instant.MIN))
                : paging.sortKey().endsWith("sortTitle")
                        ? Comparator.comparing(item -> item.parent().title)
                        : Comparator.comparingInt(Item::id);
        var wanted = items.values().stream()
                .filter(item -> cutoff ? item.belowCutoff : !item.hasFile && (item.released || app.isFlat()))
                .filter(item -> (item.isMonitored() && item.parent().monitored) == monitored)
                .toList();
        boolean withParent = ArrHttp.flag(request, "include" + App.capital(app.media.parent), false);
        return paging.reply(wanted, order, item -> json(item, withParent));
    }

    Reply parse(Request request) {
        String title = request.param("title").orElse("");
        var matched = match(title);
        var json = Json.object("title", title);
        if (!matched.isEmpty()) {
            Json.put(
                    json,
                    "parsed" + App.capital(app.media.item) + "Info",
                    Json.object("releaseTitle", title),
                    app.media.parent,
                    json(matched.get(0).parent()),
                    app.media.item + "s",
                    app.isFlat()
                            ? null
                            : matched.stream().map(item -> json(item, false)).toList());
        }
        return Reply.json(json);
    }

    /** Adds what the video apps say of every release: its language, quality and custom formats. */
    ObjectNode withQuality(ObjectNode row) {
        return app.isSonarrOrRadarr() ? row.setAll(QUALITY) : row;
    }

    /** Adds the item's ids to a queue or history row, and whatever the request asks to have embedded. */
    void describe(ObjectNode row, Item item, Request request) {
        Json.put(row, app.parentId(), item.parent().id(), app.itemId(), item.id());
        if (ArrHttp.flag(request, "include" + App.capital(app.media.parent), false)) {
            row.set(app.media.parent, json(item.parent()));
        }
        if (ArrHttp.flag(request, "include" + App.capital(app.media.item), false)) {
            row.set(app.media.item, json(item, false));
        }
    }

    ObjectNode json(Parent parent) {
        var json = Json.object(
                "id",
                parent.id(),
                app.media.logsWholeImports() ? app.media.parent + "Name" : "title",
                parent.title,
                "monitored",
                parent.monitored,
                "path",
                parent.path.isEmpty() ? settings.rootFolder + "/" + parent.title : parent.path,
                "rootFolderPath",
                settings.rootFolder,
                "qualityProfileId",
                1,
                "tags",
                List.of());
        if (app.isFlat()) {
            var movie = parent.items.get(0);
            Json.put(
                    json,
                    "hasFile",
                    movie.hasFile,
                    "isAvailable",
                    movie.released,
                    "year",
                    2020,
                    "lastSearchTime",
                    lastSearchTime(movie));
        }
        return json;
    }

    private ObjectNode json(Item item, boolean withParent) {
        if (app.isFlat()) {
            return json(item.parent());
        }
        var date = item.released ? RELEASED : RELEASED.plus(UNRELEASED);
        var json = Json.object(
                "id",
                item.id(),
                app.parentId(),
                item.parent().id(),
                "title",
                App.capital(app.media.item) + " " + item.number,
                "monitored",
                item.isMonitored(),
                "lastSearchTime",
                lastSearchTime(item),
                app.media.parent,
                withParent ? json(item.parent()) : null);
        if (app.media != App.Media.TV) {
            return Json.put(
                    json,
                    "releaseDate",
                    date,
                    "statistics",
                    Json.object(
                            app.media.item.equals("album") ? "trackFileCount" : "bookFileCount", item.hasFile ? 1 : 0));
        }
        Json.put(json, "seasonNumber", item.season, "hasFile", item.hasFile);
        return app.isSonarr()
                ? Json.put(json, "episodeNumber", item.number, "airDateUtc", date)
                : Json.put(json, "releaseDate", date.toString().substring(0, 10));
    }

    private @Nullable Instant lastSearchTime(Item item) {
        return app.older ? null : item.lastSearchTime;
    }
}
