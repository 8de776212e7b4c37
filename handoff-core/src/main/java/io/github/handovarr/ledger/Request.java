package io.github.handovarr.ledger;

import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** What a person asked for, and what has come of it. It is kept for 90 days after it has ended. */
@Value.Immutable
@ValueStyle
public interface Request extends WithRequest {
    /** What can be asked for. */
    enum Kind {
        /** Protect the download, withdraw its handoff and clear its strikes. */
        KEEP,
        /** Treat the download as bad, and blocklist and search now. */
        REPLACE
    }

    /** Returns what makes it unique. A second request with the same id is the same request. */
    String id();

    /** Returns what is asked for. */
    Kind kind();

    /** Returns the download. */
    DownloadId download();

    /** Returns its torrent, if a configured client lists it. The same hash added anew is not meant. */
    Optional<TorrentRef> torrent();

    /** Returns the release's title. */
    String title();

    /** Returns when it was asked for. */
    Instant at();

    /** Returns the handoff tag, if the person asked by putting that on a torrent which could not keep it. */
    Optional<String> tag();

    /** Returns where it stands: {@link Reason#KEPT} or {@link Reason#REQUESTED} once it is carried out. */
    @Value.Default
    default Reason reason() {
        return Reason.REQUEST_WAITS;
    }

    /** Returns the particulars of the reason, or empty. */
    @Value.Default
    default String detail() {
        return "";
    }

    /** Returns the attempts to put the protected tag on. */
    Optional<Attempts> attempts();

    /** Returns since when its download has been missing, if it is. */
    Optional<Instant> missingSince();

    /** Returns when nothing more was to be done. A request to keep what cannot be tagged stands while the download lasts. */
    Optional<Instant> ended();

    /** Returns whether it was carried out. */
    default boolean granted() {
        return reason() == Reason.KEPT || reason() == Reason.REQUESTED;
    }

    /** Returns the reason and its particulars in words. */
    default String text() {
        return reason().text(detail());
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Request}. */
    final class Builder extends ImmutableRequest.Builder {}
}
