package io.github.handovarr.qbit;

import io.github.handovarr.http.AnnounceUrls;
import io.github.handovarr.http.Streamed;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one reply of {@code torrents/info}. Its torrents share the strings that repeat. */
final class TorrentReader {
    /** About what a torrent takes beside its texts. */
    private static final int TORRENT_BYTES = 400;

    private static final long NO_DATE = 0xFFFF_FFFFL;

    /** What a shared string takes beside its text, in characters. */
    private static final int SHARING_COST = 40;

    private final Map<String, String> strings = new HashMap<>();
    private final Map<String, List<String>> tagLists = new HashMap<>();
    private final Map<ShareLimits, ShareLimits> limits = new HashMap<>(Map.of(ShareLimits.GLOBAL, ShareLimits.GLOBAL));
    private final AnnounceUrls announceUrls = new AnnounceUrls();

    /** How many characters the shared strings have grown by since the last torrent. */
    private long newlyShared;

    private record Trackers(List<String> hosts, boolean hasPasskey) {}

    private TorrentReader() {}

    static List<Torrent> read(Streamed<TorrentEntry> reply) throws ServiceException {
        var reader = new TorrentReader();
        List<Torrent> torrents = new ArrayList<>();
        reply.read(Streamed.Entries.class, (entry, bytes) -> {
            Torrent torrent = reader.torrent(entry);
            torrents.add(torrent);
            return reader.bytes(torrent);
        });
        return torrents;
    }

    private Torrent torrent(TorrentEntry entry) {
        Trackers trackers = trackers(announceUrls.of(entry.magnetUri(), entry.tracker()));
        return Torrent.builder()
                .id(new TorrentId(
                        entry.hash(),
                        entry.infohashV1(),
                        entry.infohashV2(),
                        Instant.ofEpochMilli(entry.addedOn() * 1000)))
                .name(entry.name())
                .state(entry.torrentState())
                .tags(tagLists.computeIfAbsent(entry.tags(), this::tags))
                .trackerHosts(trackers.hosts())
                .hasPasskey(trackers.hasPasskey())
                // The list names a tracker even while its announces fail, so it gives no trackerReply.
                .category(share(entry.category()))
                .hasMetadata(entry.knowsFiles())
                .privacy(entry.privacy())
                .complete(entry.complete())
                .checking(entry.state().startsWith("checking"))
                .size(Math.max(0, entry.totalSize().orElse(0)))
                .bytesLeft(Math.max(0, entry.amountLeft()))
                .completedBytes(entry.completed())
                .hasEverDownloaded(entry.downloaded().orElse(1) > 0)
                .waitsForSlot(entry.state().equals("queuedDL"))
                .queuePosition(entry.priority())
                .downloadSpeed(entry.dlspeed())
                .downloadLimit(entry.dlLimit())
                .uploadSpeed(entry.upspeed())
                .savePath(share(entry.folder()))
                .contentPath(entry.content())
                .ratio(entry.ratio() < 0 ? Double.POSITIVE_INFINITY : entry.ratio())
                .ratioLimit(entry.maxRatio().orElse(-1))
                .seedingSeconds(entry.seedingTime())
                // For an unfinished torrent, older versions give -1 as an unsigned number.
                .finishedSecond(entry.completionOn() >= NO_DATE ? 0 : Math.max(0, entry.completionOn()))
                .seedingLimitSeconds(Math.max(-1, entry.maxSeedingTime().orElse(-1) * 60))
                .lastActiveSecond(Math.max(0, entry.lastActivity()))
                .inactiveLimitSeconds(
                        Math.max(-1, entry.maxInactiveSeedingTime().orElse(-1) * 60))
                .needsAllLimits(entry.needsAllLimits())
                .shareLimits(limits.computeIfAbsent(entry.ownLimits(), own -> own))
                .build();
    }

    /** Estimates what a torrent adds to memory. Its magnet link, often the longest text of an entry, is not kept. */
    private long bytes(Torrent torrent) {
        TorrentId id = torrent.id();
        long characters = newlyShared
                + id.hash().length()
                + id.v1().length()
                + id.v2().length()
                + torrent.name().length()
                + torrent.contentPath().length();
        newlyShared = 0;
        long references = torrent.tags().size() + (long) torrent.trackerHosts().size();
        return TORRENT_BYTES + Character.BYTES * characters + Integer.BYTES * references;
    }

    private Trackers trackers(List<AnnounceUrls.Tracker> trackers) {
        List<String> hosts = new ArrayList<>(trackers.size());
        boolean hasPasskey = false;
        Set<String> seen = new HashSet<>();
        for (AnnounceUrls.Tracker tracker : trackers) {
            hasPasskey |= tracker.hasPasskey();
            if (!tracker.host().isEmpty() && seen.add(tracker.host())) {
                hosts.add(share(tracker.host()));
            }
        }
        return new Trackers(hosts, hasPasskey);
    }

    private List<String> tags(String joined) {
        // Both the joined text and the list stay in memory, and the list is never larger than the text.
        newlyShared += 2L * joined.length() + SHARING_COST;
        return Arrays.stream(joined.split(",", -1))
                .map(String::trim)
                .filter(tag -> !tag.isEmpty())
                .map(this::share)
                .toList();
    }

    private String share(String text) {
        String shared = strings.putIfAbsent(text, text);
        if (shared != null) {
            return shared;
        }
        newlyShared += text.length() + SHARING_COST;
        return text;
    }
}
