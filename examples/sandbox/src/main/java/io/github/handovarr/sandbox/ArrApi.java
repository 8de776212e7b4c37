package io.github.handovarr.sandbox;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The checks that an *arr makes on each request, in its order, and its routes. */
final class ArrApi {
    private static final Pattern ENDPOINT = Pattern.compile("(.+?)(?:/(\\d{1,10}))?/?");

    private final ArrState arr;
    private final App app;

    ArrApi(ArrState arr) {
        this.arr = arr;
        app = arr.app;
    }

    Reply handle(Request request) {
        var settings = arr.settings;
        boolean based = request.path().startsWith(settings.urlBase + "/");
        String path =
                (based ? request.path().substring(settings.urlBase.length()) : request.path()).toLowerCase(Locale.ROOT);
        boolean api = path.equals("/api") || path.startsWith("/api/");
        String key = request.param("apikey")
                .or(() -> request.header("x-api-key"))
                .or(() -> request.header("authorization").map(value -> value.replace("Bearer ", "")))
                .orElse("");
        if (api && !key.equals(settings.apiKey)) {
            return Reply.empty(401);
        } else if (!based) {
            return Reply.empty(app.older ? 302 : 307).with("Location", settings.urlBase + request.target());
        } else if (settings.starting) {
            return Reply.json(
                    503, Json.object("errorMessage", app.appName + " is starting up, please try again later"));
        } else if (path.equals("/ping")) {
            return Reply.json(Json.object("status", "OK"));
        } else if (path.equals("/api")) {
            return Reply.json(
                    app == App.SONARR_5
                            ? Json.object("current", "v5", "deprecated", List.of("v3"))
                            : Json.object(
                                    "current", app.prefix().substring("/api/".length()), "deprecated", List.of()));
        } else if (!api) {
            // Any other path is a page of the web interface, which is what a wrong URL base gets.
            return Reply.text(200, "<!doctype html><title>" + app.appName + "</title>")
                    .with("Content-Type", "text/html");
        }
        var endpoint = ENDPOINT.matcher(
                path.startsWith(app.prefix() + "/")
                        ? path.substring(app.prefix().length() + 1)
                        : "");
        if (!endpoint.matches()) {
            return Reply.empty(404);
        }
        synchronized (arr) {
            var reply = route(
                    endpoint.group(1), Optional.ofNullable(endpoint.group(2)).map(Integer::valueOf), request);
            arr.settle();
            return reply;
        }
    }

    private Reply route(String name, Optional<Integer> id, Request request) {
        return switch (request.method() + " " + name + (id.isPresent() ? "/id" : "")) {
            case "GET queue" -> arr.queue.page(request);
            case "DELETE queue/id" -> {
                arr.failures.deleteRows(List.of(id.orElseThrow()), request);
                yield Reply.empty(200);
            }
            case "DELETE queue/bulk" -> {
                arr.failures.deleteRows(Json.ints(ArrHttp.body(request).path("ids")), request);
                yield Reply.json(Json.object());
            }
            case "GET history" -> arr.history.page(request);
            case "GET history/since" -> arr.history.since(request);
            case "POST history/failed/id" -> arr.failures.markFailed(id.orElseThrow());
            case "GET history/failed/id" -> Reply.empty(405);
            case "GET blocklist" -> arr.history.blocklistPage(request);
            case "GET blocklist/movie" -> app.isFlat() ? arr.history.movieBlocklist(request) : Reply.empty(404);
            case "POST command" -> arr.commands.post(ArrHttp.body(request));
            case "GET command", "GET command/id" -> arr.commands.get(id);
            case "GET wanted/missing", "GET wanted/cutoff" -> arr.library.wanted(name.endsWith("cutoff"), request);
            case "GET release" -> Releases.search(arr, request);
            case "GET parse" -> arr.library.parse(request);
            case "POST movie/bulk" ->
                app == App.WHISPARR_3 ? arr.library.bulk(Json.ints(ArrHttp.body(request)), false) : Reply.empty(404);
            default -> request.method().equals("GET") ? lookUp(name, id, request) : Reply.empty(404);
        };
    }

    private Reply lookUp(String name, Optional<Integer> id, Request request) {
        if (name.equals(app.media.parent)) {
            return arr.library.parents(id);
        } else if (name.equals(app.media.item)) {
            return arr.library.items(id, request);
        }
        return ArrInfo.get(arr, name).map(Reply::json).orElse(Reply.empty(404));
    }
}
