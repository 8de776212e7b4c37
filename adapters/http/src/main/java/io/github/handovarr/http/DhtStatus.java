package io.github.handovarr.http;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ServiceException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** Tells the torrents that have no tracker whether the DHT can find them peers. It is safe to share between threads. */
public final class DhtStatus {
    /** No nodes may mean that the DHT is off. The setting costs a request, and seldom changes. */
    private static final Duration SETTING_LASTS = Duration.ofHours(1);

    /** Reads whether the client's DHT is turned on. */
    public interface Setting {
        boolean isOn() throws ServiceException;
    }

    private final InstantSource clock;
    private final Setting setting;
    private boolean on = true;
    private Instant readAt = Instant.MIN;

    public DhtStatus(InstantSource clock, Setting setting) {
        this.clock = clock;
        this.setting = setting;
    }

    /** Returns the torrents, with the DHT's reply for each that is downloading and has no other way to peers. */
    public synchronized List<Torrent> addTo(List<Torrent> torrents, long nodes) throws ServiceException {
        on |= nodes > 0;
        if (torrents.stream().noneMatch(DhtStatus::hasOnlyTheDht)) {
            return torrents;
        }
        if (on && nodes == 0 && readAt.plus(SETTING_LASTS).isBefore(clock.instant())) {
            on = setting.isOn();
            readAt = clock.instant();
        }
        TrackerReply reply = TrackerReply.of(
                nodes > 0 ? TrackerReply.Kind.WORKS : on ? TrackerReply.Kind.DHT_EMPTY : TrackerReply.Kind.SILENT);
        return torrents.stream()
                .map(torrent -> hasOnlyTheDht(torrent) ? torrent.withTrackerReply(reply) : torrent)
                .toList();
    }

    private static boolean hasOnlyTheDht(Torrent torrent) {
        return torrent.trackerHosts().isEmpty()
                && torrent.state().isFreeToDownload()
                && torrent.privacy() != Privacy.PRIVATE;
    }
}
