package io.github.handovarr.model;

/**
 * A torrent in one client.
 *
 * @param client the client that owns it
 * @param id its ids
 */
public record TorrentRef(Service client, TorrentId id) {}
