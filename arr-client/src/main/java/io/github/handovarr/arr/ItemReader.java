package io.github.handovarr.arr;

import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads episodes, movies, albums and books. */
final class ItemReader {
    private static final int IDS_IN_A_URL = 100;

    /** More than an item takes beside its title. */
    private static final int ITEM_BYTES = 800;

    private final Session session;
    private final App app;

    ItemReader(Session session) throws ServiceException {
        this.session = session;
        app = session.app();
    }

    List<Item> wanted(Wanted list) throws ServiceException {
        List<Item> items = new ArrayList<>();
        Page.stream(session.read(session.api.wanted(path(list), withParent())), (entry, bytes) -> {
            Item item = entry.item(app, List.of());
            if (item.monitored()) {
                items.add(item);
            }
            return ITEM_BYTES + (long) Character.BYTES * item.title().length();
        });
        return items;
    }

    ItemPage wantedPage(Wanted list, int page, int size) throws ServiceException {
        Optional<String> key = app.lastSearchKey();
        Page<ItemRecord> reply;
        try {
            reply = session.read(
                    session.api.wantedPage(path(list), page, size, key.orElse(null), "ascending", withParent()));
        } catch (ServiceException e) {
            // Newer versions ignore a sort key that they lack. Older ones pass it to their database, and answer 500.
            if (e.kind() != Kind.BAD_ANSWER || key.isEmpty()) {
                throw e;
            }
            reply = session.read(session.api.wantedPage(path(list), page, size, null, "ascending", withParent()));
        }
        boolean last = (long) page * size >= reply.totalRecords();
        List<ItemRecord> records = new ArrayList<>();
        if (page == 1 && !last && key.isPresent() && session.sortsNullsLast) {
            // Those that were never searched for belong on the first page, and here they lead only the reverse order.
            session
                    .read(session.api.wantedPage(path(list), 1, size, key.get(), "descending", withParent()))
                    .records()
                    .stream()
                    .filter(entry -> entry.lastSearchTime().isEmpty())
                    .forEach(records::add);
        }
        records.addAll(reply.records());
        return new ItemPage(
                records.stream()
                        .map(entry -> entry.item(app, List.of()))
                        .filter(Item::monitored)
                        .distinct()
                        .toList(),
                last);
    }

    private static String path(Wanted list) {
        return list == Wanted.MISSING ? "missing" : "cutoff";
    }

    /** The parent is embedded for its title: an episode's own, such as "Pilot", tells the user nothing. */
    private Map<String, Boolean> withParent() {
        return app.itemsHaveParents() ? Map.of(app.embedParentFlag(), true) : Map.of();
    }

    List<Item> items(List<Long> itemIds) throws ServiceException {
        // Commands are read first, so that a search that ends between the two reads shows in lastSearchTime.
        List<ArrApi.Command> commands = commands();
        return records(itemIds).stream().map(entry -> entry.item(app, commands)).toList();
    }

    List<Item> states(List<Long> itemIds) throws ServiceException {
        return records(itemIds).stream()
                .map(entry -> entry.item(app, List.of()))
                .toList();
    }

    List<ItemRecord> records(List<Long> itemIds) throws ServiceException {
        List<Long> ids = itemIds.stream().distinct().toList();
        List<ItemRecord> items = new ArrayList<>();
        for (int from = 0; from < ids.size(); from += IDS_IN_A_URL) {
            items.addAll(existing(ids.subList(from, Math.min(from + IDS_IN_A_URL, ids.size()))));
        }
        return items;
    }

    /** The list only helps to see a search whose reply was lost, so a server without it must not stop the search. */
    private List<ArrApi.Command> commands() throws ServiceException {
        try {
            return session.read(session.api.commands());
        } catch (ServiceException e) {
            if (e.kind() == Kind.NO_ANSWER || e.kind() == Kind.BAD_ANSWER) {
                throw e;
            }
            return List.of();
        }
    }

    private List<ItemRecord> existing(List<Long> ids) throws ServiceException {
        // Radarr reads several movies only by listing all of them.
        if (!app.itemsHaveParents()) {
            return oneByOne(ids);
        }
        try {
            return session.read(
                    switch (app.item()) {
                        case "album" -> session.api.albums(ids);
                        case "book" -> session.api.books(ids);
                        default -> session.api.episodes(ids);
                    });
        } catch (ServiceException e) {
            // One deleted id fails the bulk form with a 500.
            if (e.kind() != Kind.BAD_ANSWER && e.kind() != Kind.NOT_FOUND) {
                throw e;
            }
            return oneByOne(ids);
        }
    }

    private List<ItemRecord> oneByOne(List<Long> ids) throws ServiceException {
        List<ItemRecord> found = new ArrayList<>();
        for (long id : ids) {
            try {
                found.add(session.read(session.api.item(app.item(), id)));
            } catch (ServiceException e) {
                if (e.kind() != Kind.NOT_FOUND) {
                    throw e;
                }
            }
        }
        return found;
    }
}
