package io.github.handovarr.model;

/**
 * One file of a torrent.
 *
 * @param index the client's index for it
 * @param path its path below the save path, with forward slashes
 * @param size its size in bytes
 * @param selected whether the client is to download it
 * @param finished whether it is downloaded
 */
public record TorrentFile(int index, String path, long size, boolean selected, boolean finished) {}
