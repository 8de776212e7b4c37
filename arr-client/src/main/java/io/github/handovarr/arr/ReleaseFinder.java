package io.github.handovarr.arr;

import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.port.ServiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Searches for a download's items by hand, and keeps what the *arr's own search after a blocklisting would take. */
final class ReleaseFinder {
    private final Session session;
    private final App app;

    /** One search, the items that it is for, and whether the *arr's own would take a pack of a whole season. */
    private record Query(Map<String, Long> scope, List<Long> itemIds, boolean takesSeasons) {}

    ReleaseFinder(Session session) throws ServiceException {
        this.session = session;
        app = session.app();
    }

    ReleaseSearch find(String downloadId, List<Long> itemIds) throws ServiceException {
        List<ItemRecord> all = new ItemReader(session).records(itemIds);
        List<ItemRecord> wanted = all.stream()
                .filter(item -> item.monitored() && item.isAvailable().orElse(true))
                .toList();
        Set<Long> automatic = session.read(session.api.indexers()).stream()
                .filter(Provider::enableAutomaticSearch)
                .map(Provider::id)
                .collect(Collectors.toSet());
        List<HistoryRecord> grabs = session.read(session.api.history(Map.of("downloadId", downloadId)))
                .whole();
        Set<String> guids = grabs.stream()
                .filter(row -> row.downloadId().equals(downloadId))
                .flatMap(row -> row.data().map(HistoryRecord.Data::guid).stream())
                .filter(guid -> !guid.isEmpty())
                .collect(Collectors.toSet());
        Set<String> titles = grabs.stream()
                .filter(row -> row.downloadId().equals(downloadId))
                .map(HistoryRecord::sourceTitle)
                .collect(Collectors.toSet());
        List<ReleaseSearch.Offer> offers = new ArrayList<>();
        for (Query query : automatic.isEmpty() ? List.<Query>of() : queries(wanted)) {
            for (ReleaseRecord release : session.read(session.slowApi.releases(query.scope()))) {
                boolean grabbed = guids.contains(release.guid()) || titles.contains(release.title());
                // The download's own listing is passed on whatever it is rejected for, since it names the release.
                if (grabbed || (release.wouldBeGrabbed() && automatic.contains(release.indexerId()))) {
                    offers.add(new ReleaseSearch.Offer(
                            release.title(), release.infoHash(), grabbed, covered(release, query)));
                }
            }
        }
        return new ReleaseSearch(ids(wanted), offers);
    }

    /** Several episodes take one search for their season, and several albums or books one for their maker. */
    private List<Query> queries(List<ItemRecord> wanted) throws ServiceException {
        if (wanted.size() == 1 || !app.itemsHaveParents()) {
            return wanted.stream()
                    .map(item -> new Query(Map.of(app.item() + "Id", item.id()), List.of(item.id()), false))
                    .toList();
        }
        List<Query> queries = new ArrayList<>();
        for (List<ItemRecord> group : wanted.stream()
                .collect(Collectors.groupingBy(ItemRecord::seasonNumber, TreeMap::new, Collectors.toList()))
                .values()) {
            ItemRecord first = group.get(0);
            if (app.item().equals("episode")) {
                boolean whole = session.read(session.api.season(first.parentId(), first.seasonNumber()))
                                .size()
                        == wanted.size();
                queries.add(new Query(
                        Map.of("seriesId", first.parentId(), "seasonNumber", (long) first.seasonNumber()),
                        ids(group),
                        whole));
            } else {
                queries.add(new Query(Map.of(app.parent() + "Id", first.parentId()), ids(group), false));
            }
        }
        return queries;
    }

    private static List<Long> covered(ReleaseRecord release, Query query) {
        if (release.fullSeason()) {
            return query.takesSeasons() ? query.itemIds() : List.of();
        }
        // Only Sonarr says which items a release holds. The others reject one that is for another than the item asked
        // for.
        return release.mappedEpisodeInfo()
                .map(episodes ->
                        episodes.stream().map(ReleaseRecord.Episode::id).toList())
                .orElse(query.itemIds().size() == 1 || release.discography() ? query.itemIds() : List.of());
    }

    private static List<Long> ids(List<ItemRecord> items) {
        return items.stream().map(ItemRecord::id).toList();
    }
}
