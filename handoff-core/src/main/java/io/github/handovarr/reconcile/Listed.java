package io.github.handovarr.reconcile;

import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentRef;

/** A torrent that a client lists now. */
record Listed(Client client, Torrent torrent) {
    TorrentRef ref() {
        return new TorrentRef(client.service, torrent.id());
    }

    String hash() {
        return torrent.id().hash();
    }
}
