package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Optional;

/** Says which downloads no job may touch: those with the protected tag, and those that a person has asked to keep. */
public final class Protection {
    public final Policy policy;

    private final List<Request> keeps;

    Protection(Policy policy, List<Request> requests) {
        this.policy = policy;
        this.keeps = requests.stream()
                .filter(request ->
                        request.kind() == Request.Kind.KEEP && (request.ended().isEmpty() || cameTooLate(request)))
                .toList();
    }

    /** Returns whether a request is about this download, or about its torrent in any *arr. */
    public static boolean isAbout(Request request, DownloadId id, Optional<TorrentId> torrent) {
        return (request.torrent().isPresent() && torrent.isPresent())
                ? request.torrent().get().id().sameAs(torrent.get())
                : request.download().id().equalsIgnoreCase(id.id());
    }

    /** Returns whether a keep found its torrent gone. It still protects that very torrent, in case it comes back. */
    public static boolean cameTooLate(Request keep) {
        return keep.reason() == Reason.NO_LONGER_THERE && keep.torrent().isPresent();
    }

    /** A request protects from the moment that it is saved, and for good where no tag can be put on. */
    boolean isKept(DownloadId id, Optional<TorrentId> torrent) {
        return !keeps.isEmpty()
                && keeps.stream()
                        .anyMatch(request ->
                                isAbout(request, id, torrent) && (torrent.isPresent() || !cameTooLate(request)));
    }
}
