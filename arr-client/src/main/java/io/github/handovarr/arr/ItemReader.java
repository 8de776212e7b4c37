package io.github.handovarr.arr;

import io.github.handovarr.model.Item;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads episodes, movies, albums and books. */
final class ItemReader {
    private static final int IDS_IN_A_URL = 100;

    private final Session session;
    private final App app;
    private final Set<String> keep;

    ItemReader(Session session) throws ServiceException {
        this.session = session;
        app = session.app();
        keep = app.fields(
                "id",
                "title",
                "monitored",
                "lastSearchTime",
                "isAvailable",
                app.parent,
                app.parentTitle(),
                "seasonNumber",
                "episodeNumber");
    }

    List<Item> wanted(Wanted list) throws ServiceException {
        Map<String, Boolean> flags = new HashMap<>(Map.of("monitored", true));
        if (app.itemsHaveParents()) {
            // An episode's own title, such as "Pilot", tells the user nothing.
            flags.put(app.embedParentFlag(), true);
        }
        return session.wholePage(
                list == Wanted.MISSING ? "wanted/missing" : "wanted/cutoff",
                flags,
                keep,
                row -> Optional.of(item(row, List.of())).filter(Item::monitored));
    }

    List<Item> items(List<Long> itemIds) throws ServiceException {
        // Commands first: one that ends in between has set its items' lastSearchTime by then.
        List<Fields> commands = commands();
        List<Long> ids = itemIds.stream().distinct().toList();
        List<Item> items = new ArrayList<>();
        for (int from = 0; from < ids.size(); from += IDS_IN_A_URL) {
            for (Fields row : existing(ids.subList(from, Math.min(from + IDS_IN_A_URL, ids.size())))) {
                items.add(item(row, commands));
            }
        }
        return items;
    }

    /** The list only helps to see a search whose reply was lost, so a server without it must not stop the search. */
    private List<Fields> commands() throws ServiceException {
        Set<String> fields = app.fields("name", "queued", "body", app.itemIds, "seasonNumber");
        try {
            return session.get("command", json -> json.list(fields, command -> command));
        } catch (ServiceException e) {
            if (e.kind() == Kind.NO_ANSWER || e.kind() == Kind.BAD_ANSWER) {
                throw e;
            }
            return List.of();
        }
    }

    private List<Fields> existing(List<Long> ids) throws ServiceException {
        // Radarr reads several movies only by listing all of them.
        if (!app.itemsHaveParents()) {
            return oneByOne(ids);
        }
        String query = ids.stream().map(id -> app.itemIds + "=" + id).collect(Collectors.joining("&"));
        try {
            return session.get(app.item + "?" + query, json -> json.list(keep, row -> row));
        } catch (ServiceException e) {
            // One deleted id fails the bulk form with a 500.
            if (e.kind() != Kind.BAD_ANSWER && e.kind() != Kind.NOT_FOUND) {
                throw e;
            }
            return oneByOne(ids);
        }
    }

    private List<Fields> oneByOne(List<Long> ids) throws ServiceException {
        List<Fields> rows = new ArrayList<>();
        for (long id : ids) {
            try {
                rows.add(session.get(app.item + "/" + id, json -> json.object(keep)));
            } catch (ServiceException e) {
                if (e.kind() != Kind.NOT_FOUND) {
                    throw e;
                }
            }
        }
        return rows;
    }

    private Item item(Fields row, List<Fields> commands) throws ServiceException {
        List<Instant> searches = new ArrayList<>();
        row.time("lastSearchTime").ifPresent(searches::add);
        for (Fields command : commands) {
            if (searchesFor(command, row)) {
                command.time("queued").ifPresent(searches::add);
            }
        }
        return new Item(
                row.id(),
                title(row),
                row.require("monitored", Boolean.class),
                searches.stream().max(Comparator.naturalOrder()),
                row.find("isAvailable", Boolean.class).orElse(true));
    }

    private boolean searchesFor(Fields command, Fields item) throws ServiceException {
        String name = command.text("name");
        Fields body = command.child("body");
        if (name.equals(app.searchCommand)) {
            long id = item.id();
            return body.list(app.itemIds, Number.class).stream().anyMatch(listed -> listed.longValue() == id);
        }
        String season = body.word("seasonNumber");
        return app.isParentSearch(name)
                && body.reference(app.parentId).equals(item.reference(app.parentId))
                && (season.isEmpty() || season.equals(item.word("seasonNumber")));
    }

    private String title(Fields item) throws ServiceException {
        String parent = item.child(app.parent).text(app.parentTitle());
        int episode = item.number("episodeNumber", 0).intValue();
        if (parent.isEmpty()) {
            return item.text("title");
        }
        return episode == 0
                ? parent + ": " + item.text("title")
                : String.format(
                        Locale.ROOT,
                        "%s S%02dE%02d",
                        parent,
                        item.number("seasonNumber", 0).intValue(),
                        episode);
    }
}
