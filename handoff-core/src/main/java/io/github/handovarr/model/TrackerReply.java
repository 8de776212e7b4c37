package io.github.handovarr.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a torrent last heard from its trackers or, if it has none, from the DHT.
 *
 * @param kind what it heard
 * @param message the tracker's words, without any secret, if it refuses the user. Otherwise empty
 */
public record TrackerReply(Kind kind, String message) {
    /** The answers, from the one that shows most against the release to the one that shows least. */
    public enum Kind {
        /** A tracker does not know this torrent. That proves both the line and the tracker to work. */
        REFUSES_TORRENT,
        /** The last announce worked, or the DHT has nodes. A client goes on saying so for a while after the line drops. */
        WORKS,
        /** A tracker turns away the user's client, passkey or account, and so every torrent of theirs. */
        REFUSES_USER,
        /** It has no tracker, and the DHT is on but is not known to have any nodes. */
        DHT_EMPTY,
        /** No tracker answers. */
        SILENT
    }

    /** A large client lists thousands of torrents, which share these. */
    private static final List<TrackerReply> PLAIN =
            Stream.of(Kind.values()).map(kind -> new TrackerReply(kind, "")).toList();

    /** Returns one without a message. */
    public static TrackerReply of(Kind kind) {
        return PLAIN.stream().filter(reply -> reply.kind == kind).findFirst().orElseThrow();
    }

    /** Returns the one of several trackers' replies that counts. */
    public static TrackerReply best(Stream<TrackerReply> replies) {
        return replies.min(Comparator.comparing(TrackerReply::kind)).orElse(of(Kind.SILENT));
    }

    /** Returns whether it is evidence that the torrent could download, if only it had peers. */
    public boolean showsAWayToPeers() {
        return kind == Kind.WORKS || kind == Kind.REFUSES_TORRENT;
    }
}
