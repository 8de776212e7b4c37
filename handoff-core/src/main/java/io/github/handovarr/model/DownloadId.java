package io.github.handovarr.model;

/**
 * One download, however many queue rows it has.
 *
 * @param service the *arr that queues it, or the client for a torrent that {@code remove_done_seeding} looks at
 * @param id the queue's {@code downloadId} exactly as the *arr wrote it, or the torrent's hash
 */
public record DownloadId(Service service, String id) implements Comparable<DownloadId> {
    @Override
    public int compareTo(DownloadId other) {
        int byService = service.compareTo(other.service);
        return byService != 0 ? byService : id.compareTo(other.id);
    }
}
