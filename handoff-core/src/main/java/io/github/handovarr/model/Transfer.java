package io.github.handovarr.model;

/**
 * The state of a client's line. Speeds are in bytes a second.
 *
 * @param connected false only where the client reports that it is disconnected
 * @param downloadSpeed the total download speed
 * @param uploadSpeed the total upload speed
 * @param downloadLimit the limit in effect, which may be the alternative one; zero for none
 */
public record Transfer(boolean connected, long downloadSpeed, long uploadSpeed, long downloadLimit) {
    /** Connected, unlimited, and moving nothing. */
    public static final Transfer IDLE = new Transfer(true, 0, 0, 0);
}
