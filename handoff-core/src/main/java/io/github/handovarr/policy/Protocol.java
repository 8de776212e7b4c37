package io.github.handovarr.policy;

/** How a download arrives. */
public enum Protocol {
    /** By BitTorrent. Whatever is not known to be one of the others counts as this, since it may owe seeding. */
    TORRENT,
    /** From a news server. */
    USENET,
    /** Through one of {@link Policy#debridClients()}. */
    DEBRID
}
