package io.github.handovarr.sandbox;

/**
 * An HTTP tracker on loopback, for the real qBittorrent to announce to. It knows no peers, and {@link #down} makes it
 * unreachable. The sandbox's qBittorrent announces nothing: use {@link SandboxTorrent#trackerRefuses} there.
 */
public final class SandboxTracker extends Server {
    private volatile String refusal = "";

    private SandboxTracker() {}

    /** Starts one that accepts every announce. */
    public static SandboxTracker start() {
        var tracker = new SandboxTracker();
        tracker.listen();
        return tracker;
    }

    /** The URL to give {@link Release#tracker}. */
    public String announceUrl() {
        return url() + "/announce";
    }

    /** Answers every announce with this ASCII failure reason. An empty one makes it accept them again. */
    public SandboxTracker refuses(String reason) {
        refusal = reason;
        return this;
    }

    @Override
    Reply handle(Request request) {
        String reason = refusal;
        return Reply.text(
                200,
                reason.isEmpty()
                        ? "d8:intervali1800e12:min intervali1e5:peers0:e"
                        : "d14:failure reason" + reason.length() + ":" + reason + "e");
    }
}
