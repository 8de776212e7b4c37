package io.github.handovarr.arr;

import java.util.Optional;

/**
 * An indexer as an *arr has it set up, without its address or key.
 *
 * @param name its name
 * @param implementation its kind, such as {@code Torznab}
 * @param enabled whether it serves RSS or any search
 * @param torrent whether it lists torrents
 * @param rejectsBlocklistedHashes whether a blocklisted torrent is refused when grabbed under another listing; empty
 *     where the app or the indexer has no such setting
 * @param failDownloads whether the *arr fails, and may then delete, a download with an executable or dangerous file
 */
public record Indexer(
        String name,
        String implementation,
        boolean enabled,
        boolean torrent,
        Optional<Boolean> rejectsBlocklistedHashes,
        boolean failDownloads) {}
