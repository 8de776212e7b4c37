package io.github.handovarr.arr;

import io.github.handovarr.model.ServiceType;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A download client as an *arr has it set up, without its credentials.
 *
 * @param name its name, which queue rows carry
 * @param implementation its kind, such as {@code QBittorrent}
 * @param enabled whether the *arr uses it
 * @param torrent whether it downloads torrents
 * @param host its host as the *arr reaches it, or empty
 * @param port its port, or zero
 * @param removeCompletedDownloads whether the *arr deletes an imported torrent that has stopped at its share limit
 * @param removeFailedDownloads whether the *arr deletes a download that it considers failed
 */
public record DownloadClient(
        String name,
        String implementation,
        boolean enabled,
        boolean torrent,
        String host,
        int port,
        boolean removeCompletedDownloads,
        boolean removeFailedDownloads) {
    /** Returns whether it is a qBittorrent. */
    public boolean isQbittorrent() {
        return implementation.equalsIgnoreCase("QBittorrent");
    }

    /** Returns its type, if it is one that Handovarr has a client for. */
    public Optional<ServiceType> type() {
        return Stream.of(ServiceType.QBITTORRENT, ServiceType.TRANSMISSION, ServiceType.DELUGE)
                .filter(type -> type.label().equalsIgnoreCase(implementation))
                .findFirst();
    }
}
