package io.github.handovarr.arr;

import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.util.List;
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
        boolean failDownloads) {
    static List<Indexer> read(Json json) throws IOException, ServiceException {
        return Provider.list(
                json,
                indexer -> new Indexer(
                        indexer.name(),
                        indexer.row().text("implementation"),
                        indexer.row().flag("enableRss")
                                || indexer.row().flag("enableAutomaticSearch")
                                || indexer.row().flag("enableInteractiveSearch"),
                        indexer.torrent(),
                        indexer.settings().find("rejectBlocklistedTorrentHashesWhileGrabbing", Boolean.class),
                        !indexer.settings().list("failDownloads", Object.class).isEmpty()),
                "enableRss",
                "enableAutomaticSearch",
                "enableInteractiveSearch");
    }
}
