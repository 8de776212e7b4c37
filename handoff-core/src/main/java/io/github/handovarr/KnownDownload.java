package io.github.handovarr;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.port.RequestInbox;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A download that is in a queue or has a handoff, as the engine lists it.
 *
 * @param download the download
 * @param torrent its torrent, if a configured client lists it
 * @param title the release's title
 * @param handsOff why no job may touch it, if it was protected or ignored when it was listed
 */
public record KnownDownload(
        DownloadId download, Optional<TorrentRef> torrent, String title, Optional<Reason> handsOff) {

    /** Creates one that is not known to be protected or ignored. */
    public KnownDownload(DownloadId download, Optional<TorrentRef> torrent, String title) {
        this(download, torrent, title, Optional.empty());
    }
    /** Returns the torrent's hash in lower case, or the id of a usenet download. */
    public String hash() {
        return torrent.map(ref -> ref.id().hash()).orElseGet(() -> download.id().toLowerCase(Locale.ROOT));
    }

    /** Returns a new request about it, for a {@link RequestInbox}. */
    public Request request(Request.Kind kind, Instant now) {
        return Request.builder()
                .id(UUID.randomUUID().toString())
                .kind(kind)
                .download(download)
                .torrent(torrent)
                .title(title)
                .at(now)
                .build();
    }

    /** Returns one for each torrent, however many *arr queue it. */
    static List<KnownDownload> all(View view) {
        Map<String, KnownDownload> byHash = new LinkedHashMap<>();
        Map<Download, Handoff> handoffs = new HashMap<>();
        view.tracked().forEach(it -> handoffs.put(it.download(), it.handoff()));
        for (Download download : view.downloads()) {
            KnownDownload match = of(download, Optional.ofNullable(handoffs.get(download)));
            if (download.isQueued() || download.listed.isPresent() || download.locationHold.isPresent()) {
                byHash.putIfAbsent(
                        match.hash() + match.torrent().map(ref -> ref.id().addedOn()), match);
            }
        }
        return List.copyOf(byHash.values());
    }

    static KnownDownload of(Download download, Optional<Handoff> handoff) {
        return new KnownDownload(
                download.id,
                download.listed.map(Listed::ref).or(() -> handoff.flatMap(Handoff::torrent)),
                handoff.map(Handoff::title).orElseGet(download::title),
                download.handsOff);
    }
}
