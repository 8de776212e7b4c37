package io.github.handovarr.arr;

import io.github.handovarr.http.Required;
import java.util.List;
import java.util.Optional;

/** An entry of {@code release}. Its links are not read. The guid can be one too, so it is only compared. */
record ReleaseRecord(
        @Required String title,
        String guid,
        String infoHash,
        long indexerId,
        @Required List<String> rejections,
        boolean downloadAllowed,
        boolean fullSeason,
        boolean discography,
        Optional<List<Episode>> mappedEpisodeInfo) {
    /** These are never translated, and go when the download leaves the queue. */
    private static final List<String> DUE_TO_THE_QUEUE = List.of(
            "Release in queue",
            "Quality for release in queue",
            "Another release is queued",
            "Proper downloading is disabled");

    record Episode(long id) {}

    boolean wouldBeGrabbed() {
        return downloadAllowed
                && rejections.stream()
                        .allMatch(text -> DUE_TO_THE_QUEUE.stream().anyMatch(text::startsWith));
    }

    @Override
    public String toString() {
        return title;
    }
}
