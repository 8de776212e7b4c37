package io.github.handovarr.qbit;

import io.github.handovarr.http.Required;
import io.github.handovarr.http.TrackerMessages;

/** An entry of {@code torrents/trackers}. DHT, PeX and LSD are listed there too. */
record TrackerStatus(String url, int status, @Required String msg) {
    private static final int WORKING = 2;

    /** Before 5.2 this covers a refusal too, so only the message tells one from a network error. */
    private static final int NOT_WORKING = 4;

    private static final int REFUSED = 5;

    /** Returns whether it is a tracker that works, or one that refuses this torrent in particular. */
    boolean answers() {
        boolean refused = (status == NOT_WORKING || status == REFUSED) && TrackerMessages.refusesTheTorrent(msg);
        return !url.startsWith("** [") && (status == WORKING || refused);
    }
}
