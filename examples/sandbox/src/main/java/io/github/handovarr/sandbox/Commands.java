package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An *arr's command queue, and the searches that it runs. */
final class Commands {
    /** Bounds what a long soak keeps: the real apps forget finished commands too. */
    private static final int KEPT = 10_000;

    private static final String REFRESH = "RefreshMonitoredDownloads";

    private record Command(int id, JsonNode body, boolean automatic, Instant queued) {}

    final List<Search> searches = new ArrayList<>();
    private final TreeMap<Integer, Command> all = new TreeMap<>();
    private final List<Command> waiting = new ArrayList<>();
    private final Set<Integer> orphaned = new HashSet<>();
    private final ArrState arr;
    private final App app;
    private int nextId = 1;

    Commands(ArrState arr, App app) {
        this.arr = arr;
        this.app = app;
    }

    Reply post(JsonNode body) {
        String posted = body.path("name").asText();
        String name = names().filter(posted::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> app.invalidOperation("Sequence contains no matching element"));
        return Reply.json(201, json(push(body.<ObjectNode>deepCopy().put("name", name), false)));
    }

    Reply get(Optional<Integer> id) {
        return id.map(wanted ->
                        Reply.json(json(Optional.ofNullable(all.get(wanted)).orElseThrow(ArrHttp::notFound))))
                .orElseGet(
                        () -> Reply.json(all.values().stream().map(this::json).toList()));
    }

    List<JsonNode> posted() {
        return all.values().stream()
                .filter(command -> !command.automatic())
                .map(Command::body)
                .toList();
    }

    /** The search after a failure. Several items that make up a whole season, artist or author get one parent search. */
    void searchAgain(List<Item> items) {
        var first = items.get(0);
        boolean whole = items.size() > 1
                && items.size()
                        == first.parent().items.stream()
                                .filter(item -> item.season == first.season)
                                .count();
        push(
                whole
                        ? Json.object(
                                "name",
                                app.media.parentSearch(),
                                app.parentId(),
                                first.parent().id(),
                                "seasonNumber",
                                app.media == App.Media.TV ? Integer.valueOf(first.season) : null)
                        : Json.object(
                                "name",
                                app.media.itemSearch,
                                app.itemId() + "s",
                                items.stream().map(Item::id).toList()),
                true);
    }

    void runWaiting() {
        while (!waiting.isEmpty()) {
            run(waiting.remove(0));
        }
    }

    void restart() {
        waiting.forEach(command -> orphaned.add(command.id()));
        waiting.clear();
    }

    private Stream<String> names() {
        var parentSearches = app.isFlat()
                ? Stream.<String>empty()
                : Stream.of(app.media.parentSearch(), App.capital(app.media.parent) + "Search");
        return Stream.of(Stream.of(REFRESH, app.media.itemSearch), parentSearches, app.media.otherCommands().stream())
                .flatMap(names -> names);
    }

    private Command push(JsonNode body, boolean automatic) {
        return waiting.stream()
                .filter(command -> command.body().equals(body))
                .findFirst()
                .orElseGet(() -> {
                    var command = new Command(nextId++, body, automatic, arr.settings.now());
                    all.put(command.id(), command);
                    all.remove(command.id() - KEPT);
                    waiting.add(command);
                    return command;
                });
    }

    private void run(Command command) {
        var body = command.body();
        String name = body.path("name").asText();
        if (name.equals(REFRESH)) {
            arr.queue.refresh();
        } else if (name.equals(app.media.itemSearch)) {
            search(
                    command,
                    Json.ints(body.path(app.itemId() + "s")).stream()
                            .flatMap(id -> arr.library.item(id).stream())
                            .filter(item -> item.isMonitored() || !command.automatic() || !app.isFlat()));
        } else if (name.endsWith("Search")) {
            search(
                    command,
                    arr.library.parent(body.path(app.parentId()).asInt()).stream()
                            .flatMap(parent -> parent.items.stream())
                            .filter(item -> item.isMonitored()
                                    && (!name.equals("SeasonSearch")
                                            || item.season
                                                    == body.path("seasonNumber").asInt())));
        }
    }

    private void search(Command command, Stream<Item> wanted) {
        var items = wanted.toList();
        var open = new ArrayList<>(
                items.stream().filter(item -> !arr.queue.holds(item)).toList());
        boolean wasted = open.size() < items.size();
        var grabbed = new ArrayList<Download>();
        while (!open.isEmpty()) {
            var item = open.remove(0);
            item.offers.stream()
                    .filter(release -> !arr.history.blocks(release, item)
                            && arr.clientFor(release).client.isReachable())
                    .findFirst()
                    .ifPresent(release -> {
                        var covered = item.parent().items.stream()
                                .filter(other -> other.offers.contains(release))
                                .toList();
                        open.removeAll(covered);
                        grabbed.addAll(arr.grab(List.of(release), ignored -> covered));
                    });
        }
        if (arr.settings.updateLastSearchTime) {
            items.forEach(item -> item.lastSearchTime(arr.settings.now()));
        }
        searches.add(new Search(
                command.body().path("name").asText(),
                items.stream().map(Item::id).toList(),
                command.automatic(),
                wasted,
                List.copyOf(grabbed)));
    }

    private ObjectNode json(Command command) {
        String status =
                waiting.contains(command) ? "queued" : orphaned.contains(command.id()) ? "orphaned" : "completed";
        String name = command.body().path("name").asText();
        return Json.object(
                "id",
                command.id(),
                "name",
                name,
                "commandName",
                name,
                "body",
                command.body(),
                "priority",
                "normal",
                "status",
                status,
                "result",
                status.equals("completed") ? "successful" : "unknown",
                "queued",
                command.queued(),
                "trigger",
                command.automatic() ? "unspecified" : "manual");
    }
}
