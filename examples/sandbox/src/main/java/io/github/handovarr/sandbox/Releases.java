package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The interactive search, which lists the items' offers and whatever is queued for them. */
final class Releases {
    private Releases() {}

    static Reply search(ArrState arr, Request request) {
        var app = arr.app;
        var itemIds = ArrHttp.numbers(request, app.itemId());
        var parentIds = ArrHttp.numbers(request, app.parentId());
        var seasons = ArrHttp.numbers(request, "seasonNumber");
        List<Item> items;
        if (!itemIds.isEmpty()) {
            items = List.of(
                    arr.library.item(itemIds.get(0)).orElseThrow(() -> new IllegalStateException("No such item")));
        } else if (!parentIds.isEmpty() && (app.media != App.Media.TV || !seasons.isEmpty())) {
            items = arr
                    .library
                    .parent(parentIds.get(0))
                    .orElseThrow(() -> new IllegalStateException("No such parent"))
                    .items()
                    .stream()
                    .filter(item -> seasons.isEmpty() || seasons.contains(item.season))
                    .toList();
        } else {
            // The real apps answer with their indexers' RSS feeds.
            return Reply.json(List.of());
        }
        items.forEach(item -> item.lastSearchTime(arr.settings.now()));
        return Reply.json(items.stream()
                .flatMap(item -> Stream.concat(item.grabbed.stream(), item.offers.stream()))
                .distinct()
                .map(release -> json(arr, release, items, itemIds.isEmpty()))
                .toList());
    }

    static String guid(Release release) {
        return "https://indexer.example/details/" + release.inventedHash() + "?apikey=secret-indexer-key";
    }

    private static ObjectNode json(ArrState arr, Release release, List<Item> asked, boolean forParent) {
        var siblings = asked.get(0).parent().items();
        var covered = siblings.stream()
                .filter(item -> item.offers.contains(release) || item.grabbed.contains(release))
                .toList();
        boolean tv = arr.app.media == App.Media.TV;
        boolean whole = covered.size() > 1 && covered.size() == siblings.size();
        var rejections = new ArrayList<String>();
        if (arr.history.blocks(release, covered.get(0))) {
            rejections.add("Release is blocklisted");
        }
        if (tv && whole && !forParent) {
            rejections.add("Full season pack");
        }
        if (covered.stream().anyMatch(item -> !item.grabbed.isEmpty())) {
            rejections.add((arr.app.isFlat() ? "Quality for release" : "Release")
                    + " in queue already meets cutoff: WEBDL-1080p v1");
        }
        return Json.object(
                "guid",
                guid(release),
                "title",
                release.title,
                "indexerId",
                1,
                "indexer",
                ArrSettings.INDEXER,
                "protocol",
                "torrent",
                "downloadUrl",
                "https://indexer.example/download?apikey=secret-indexer-key",
                "rejections",
                rejections,
                "approved",
                rejections.isEmpty(),
                "rejected",
                !rejections.isEmpty(),
                "downloadAllowed",
                true,
                tv ? "fullSeason" : "discography",
                arr.app.isFlat() ? null : Boolean.valueOf(whole),
                "mappedEpisodeInfo",
                tv ? covered.stream().map(item -> Json.object("id", item.id())).toList() : null);
    }
}
