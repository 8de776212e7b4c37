package io.github.handovarr.sandbox;

import java.util.List;

/** A download client that is not qBittorrent. It has no API: only the *arr sees it. */
final class OtherClient implements DownloadClient {
    final TorrentStore store = new TorrentStore(QbitVersion.V4_5);
    private final boolean usenet;

    OtherClient(boolean usenet) {
        this.usenet = usenet;
    }

    @Override
    public String url() {
        return usenet ? "http://sabnzbd.example:8085" : "http://transmission.example:9091";
    }

    @Override
    public boolean isReachable() {
        return true;
    }

    @Override
    public List<Torrent> torrents() {
        return store.views();
    }

    @Override
    public List<Torrent> add(List<Release> releases, String category) {
        if (!usenet) {
            return store.add(releases, category, Release::inventedHash);
        }
        releases.stream().filter(release -> release.state.isEmpty()).forEach(release -> release.state("downloading"));
        return store.add(
                releases,
                category,
                release -> "SABnzbd_nzo_" + release.inventedHash().substring(0, 12));
    }

    @Override
    public void delete(String hash) {
        store.delete(hash);
    }

    @Override
    public void setCategory(String hash, String category) {
        store.setCategory(hash, category);
    }
}
