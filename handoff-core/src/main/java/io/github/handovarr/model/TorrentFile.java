package io.github.handovarr.model;

import java.util.List;

/**
 * One file of a torrent.
 *
 * @param index the client's index for it
 * @param path its path below the save path, with forward slashes
 * @param size its size in bytes
 * @param selected whether the client is to download it
 * @param finished whether it is downloaded
 */
public record TorrentFile(int index, String path, long size, boolean selected, boolean finished) {
    /** Returns the names of the files and folders that these files make directly in the save path. */
    public static List<String> topLevel(List<TorrentFile> files) {
        return files.stream()
                .map(file -> file.path().split("/", 2)[0])
                .distinct()
                .toList();
    }
}
