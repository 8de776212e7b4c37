package io.github.handovarr.qbit;

import io.github.handovarr.http.Required;
import io.github.handovarr.http.TrackerMessages;
import io.github.handovarr.model.TrackerReply;

/** An entry of {@code torrents/trackers}. DHT, PeX and LSD are listed there too. */
record TrackerStatus(String url, int status, @Required String msg) {
    private static final int WORKING = 2;

    /** Before 5.2 this covers a refusal too, so only the message tells one from a network error. */
    private static final int NOT_WORKING = 4;

    private static final int REFUSED = 5;

    boolean isTracker() {
        return !url.startsWith("** [");
    }

    TrackerReply reply() {
        return status == NOT_WORKING || status == REFUSED
                ? TrackerMessages.ofFailure(msg)
                : TrackerReply.of(status == WORKING ? TrackerReply.Kind.WORKS : TrackerReply.Kind.SILENT);
    }
}
