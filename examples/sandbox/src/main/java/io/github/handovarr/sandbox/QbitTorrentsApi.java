package io.github.handovarr.sandbox;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The endpoints under {@code torrents/}. */
final class QbitTorrentsApi {
    /** qBittorrent leaves small replies uncompressed. */
    private static final int SMALL_LIST = 1;

    private static final Pattern MAGNET_HASH = Pattern.compile("^magnet:\\?.*xt=urn:btih:(\\p{XDigit}{40})");

    volatile SandboxQbit.TagCalls tagCalls = SandboxQbit.TagCalls.WORK;
    final Map<String, String> categoryActions = new ConcurrentHashMap<>();
    private final TorrentStore store;

    QbitTorrentsApi(TorrentStore store) {
        this.store = store;
    }

    Reply handle(String action, Request request) {
        synchronized (store) {
            return switch (action) {
                case "info" -> info(request);
                case "properties" -> Reply.json(QbitJson.properties(one(request)));
                case "files" -> Reply.json(QbitJson.files(one(request)));
                case "trackers" -> Reply.json(QbitJson.trackers(one(request)));
                case "tags" -> Reply.json(List.copyOf(store.allTags));
                case "categories" -> Reply.json(categories());
                case "add" -> add(request);
                case "addTags", "removeTags", "createTags", "deleteTags" ->
                    switch (tagCalls) {
                        case WORK -> write(request, () -> tag(action, request));
                        case NO_EFFECT -> Reply.empty(200);
                        case NOT_FOUND -> notFound();
                    };
                case "filePrio" -> write(request, () -> setPriority(request));
                case "delete" ->
                    write(request, () -> {
                        required(request, "deleteFiles");
                        many(request).forEach(store::delete);
                    });
                case "setCategory" ->
                    write(
                            request,
                            () -> many(request).forEach(torrent -> torrent.category(required(request, "category"))));
                case "setShareLimits" -> write(request, () -> setShareLimits(request));
                // It does not model the disk, so missing files stay missing.
                case "resume", "start" ->
                    action.equals("start") == store.version.atLeast(QbitVersion.V5_0)
                            ? write(request, () -> many(request))
                            : notFound();
                case "setUploadLimit" ->
                    write(request, () -> {
                        long limit = Math.max(0, Long.parseLong(required(request, "limit")));
                        many(request).forEach(torrent -> torrent.uploadLimit(limit));
                    });
                case "renameFile" -> write(request, () -> renameFile(request));
                default -> notFound();
            };
        }
    }

    static Reply notFound() {
        return Reply.text(404, "Not Found");
    }

    private Reply info(Request request) {
        var matches =
                param(request, "hashes")
                        .filter(hashes -> !hashes.isEmpty())
                        .map(this::lookUp)
                        .orElseGet(store::all)
                        .stream();
        var tag = param(request, "tag");
        if (tag.isPresent()) {
            matches = matches.filter(
                    torrent -> tag.get().isEmpty() ? torrent.tags.isEmpty() : torrent.tags.contains(tag.get()));
        }
        var category = param(request, "category");
        if (category.isPresent()) {
            matches = matches.filter(torrent -> torrent.view().category().equals(category.get()));
        }
        var filter = param(request, "filter");
        if (filter.isPresent()) {
            var states = Pattern.compile(states(filter.get())).asMatchPredicate();
            matches = matches.filter(torrent -> states.test(torrent.view().state()));
        }
        if (param(request, "sort").filter("added_on"::equals).isPresent()) {
            var oldestFirst = Comparator.comparing(
                    (SandboxTorrent torrent) -> torrent.view().addedOn());
            matches = matches.sorted(
                    param(request, "reverse").filter("true"::equals).isPresent()
                            ? oldestFirst.reversed()
                            : oldestFirst);
        }
        var all = matches.toList();
        int offset = param(request, "offset")
                .map(Integer::parseInt)
                .map(n -> n < 0 ? all.size() + n : n)
                .filter(n -> n >= 0 && n < all.size())
                .orElse(0);
        int limit = param(request, "limit")
                .map(Integer::parseInt)
                .filter(n -> n > 0)
                .orElse(all.size());
        var page = all.stream().skip(offset).limit(limit).toList();
        var reply = Reply.stream(json -> {
            json.writeStartArray();
            for (var torrent : page) {
                QbitJson.writeEntry(json, torrent, true);
            }
            json.writeEndArray();
        });
        return page.size() <= SMALL_LIST ? reply.buffered() : reply;
    }

    /** Every category that has a torrent or a share limit action. 5.2 added the limits. */
    private Map<String, Map<String, Object>> categories() {
        var names = new TreeSet<>(categoryActions.keySet());
        store.all().forEach(torrent -> names.add(torrent.view().category()));
        names.remove("");
        var categories = new TreeMap<String, Map<String, Object>>();
        for (String name : names) {
            var category = new TreeMap<String, Object>(Map.of("name", name, "savePath", ""));
            if (store.version.atLeast(QbitVersion.V5_2)) {
                List.of("ratio_limit", "seeding_time_limit", "inactive_seeding_time_limit")
                        .forEach(limit -> category.put(limit, -2));
                category.put("share_limit_action", categoryActions.getOrDefault(name, "Default"));
            }
            categories.put(name, category);
        }
        return categories;
    }

    /** The states that a filter selects. An unknown filter selects all, and 5.0 renamed {@code paused}. */
    private String states(String filter) {
        return switch (filter) {
            case "downloading" -> "downloading|.*DL";
            case "seeding" -> "uploading|(stalled|checking|queued|forced)UP";
            case "completed" -> "uploading|.*UP";
            case "stalled" -> "stalled..";
            case "stalled_downloading" -> "stalledDL";
            case "stalled_uploading" -> "stalledUP";
            case "errored" -> "error|missingFiles";
            case "paused", "stopped" -> store.version.spell(filter).equals(filter) ? filter + ".." : ".*";
            default -> ".*";
        };
    }

    /** Takes magnets only. */
    private Reply add(Request request) {
        requirePost(request);
        var releases = new ArrayList<Release>();
        for (String url : param(request, "urls").orElse("").lines().toList()) {
            var hash = MAGNET_HASH.matcher(url);
            if (hash.find() && store.find(hash.group(1)).isEmpty()) {
                var link = new Request("GET", "", url.substring("magnet:?".length()), "", Map.of());
                releases.add(Release.of(link.param("dn").orElse(hash.group(1)))
                        .magnet()
                        .hash(hash.group(1))
                        .tracker(link.param("tr").orElse(""))
                        .tags(Torrent.splitTags(param(request, "tags").orElse(""))
                                .toArray(String[]::new)));
            }
        }
        store.add(releases, param(request, "category").orElse(""), Release::inventedHash);
        return Reply.text(200, releases.isEmpty() ? "Fails." : "Ok.");
    }

    private void tag(String action, Request request) {
        var tags = Torrent.splitTags(
                action.equals("removeTags") ? param(request, "tags").orElse("") : required(request, "tags"));
        switch (action) {
            case "addTags" -> many(request).forEach(torrent -> torrent.addTags(tags));
            case "removeTags" -> many(request).forEach(torrent -> torrent.removeTags(tags));
            case "createTags" -> store.allTags.addAll(tags);
            default ->
                tags.forEach(tag -> {
                    store.allTags.remove(tag);
                    store.all().forEach(torrent -> torrent.tags.remove(tag));
                });
        }
    }

    /** 4.6 and 5.2 each added a required parameter, which earlier versions ignore. */
    private void setShareLimits(Request request) {
        double ratio = Double.parseDouble(required(request, "ratioLimit"));
        long seeding = Long.parseLong(required(request, "seedingTimeLimit"));
        long inactive = store.version.atLeast(QbitVersion.V4_6)
                ? Long.parseLong(required(request, "inactiveSeedingTimeLimit"))
                : -2;
        String action = store.version.atLeast(QbitVersion.V5_2) ? required(request, "shareLimitAction") : "Default";
        many(request)
                .forEach(torrent -> torrent.shareLimits(ratio, seeding)
                        .inactiveLimit(inactive)
                        .shareLimitAction(action));
        many(request).stream()
                .filter(torrent -> torrent.overrides.containsKey("share_limits_mode"))
                .forEach(torrent -> torrent.shareLimitsMode(required(request, "shareLimitsMode")));
    }

    private void renameFile(Request request) {
        var torrent = one(request);
        String oldPath = required(request, "oldPath");
        String newPath = required(request, "newPath");
        if (!torrent.filePaths().contains(oldPath) || torrent.filePaths().contains(newPath)) {
            throw Reply.text(409, "Conflict").refusal();
        }
        torrent.renameFile(oldPath, newPath);
    }

    private void setPriority(Request request) {
        String ids = required(request, "id");
        String priority = required(request, "priority");
        if (!priority.matches("[0167]")) {
            throw Reply.text(400, "Priority is not valid").refusal();
        }
        var torrent = one(request);
        if (!torrent.hasMetadata) {
            throw Reply.text(409, "Torrent's metadata has not yet downloaded").refusal();
        }
        if (!ids.matches("-?\\d+(\\|-?\\d+)*+")) {
            throw Reply.text(400, "File IDs must be integers").refusal();
        }
        var indexes = Arrays.stream(ids.split("\\|", -1)).map(Integer::valueOf).toList();
        if (indexes.stream().anyMatch(index -> index < 0 || index >= torrent.priorities.length)) {
            throw Reply.text(409, "File ID is not valid").refusal();
        }
        torrent.setPriority(indexes, Integer.parseInt(priority));
    }

    private Reply write(Request request, Runnable effect) {
        requirePost(request);
        effect.run();
        return Reply.empty(store.version.atLeast(QbitVersion.V5_2) ? 204 : 200);
    }

    private SandboxTorrent one(Request request) {
        return store.byId(required(request, "hash")).orElseThrow(notFound()::refusal);
    }

    private List<SandboxTorrent> many(Request request) {
        String hashes = required(request, "hashes");
        return hashes.equals("all") ? store.all() : lookUp(hashes);
    }

    private List<SandboxTorrent> lookUp(String hashes) {
        return Arrays.stream(hashes.split("\\|", -1))
                .flatMap(hash -> store.byId(hash).stream())
                .distinct()
                .toList();
    }

    private static void requirePost(Request request) {
        if (!request.method().equals("POST")) {
            throw Reply.text(405, "Method Not Allowed").refusal();
        }
    }

    /** A POST's query string is ignored. */
    private static Optional<String> param(Request request, String name) {
        return request.method().equals("POST") ? request.form(name) : request.param(name);
    }

    private static String required(Request request, String name) {
        return param(request, name).orElseThrow(Reply.text(400, "Bad Request")::refusal);
    }
}
