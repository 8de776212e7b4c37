package io.github.handovarr.ledger;

import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** What a person asked for, and what has come of it. It is remembered for 90 days after it has ended, and a keep for as long as it stands. */
@Value.Immutable
@ValueStyle
public interface Request extends WithRequest {
    /** What can be asked for. */
    enum Kind {
        /** Protect the download, withdraw its handoff and clear its strikes. */
        KEEP,
        /** Take a keep back, so that the jobs judge the download again. */
        UNKEEP,
        /** Treat the download as bad, and blocklist and search now. */
        REPLACE
    }

    /**
     * What a person wants done with a download. A command, the page and a tag that was put on by hand all come to this.
     *
     * @param kind what they want
     * @param handoffTag the handoff tag, if they asked for a replacement by putting that on. The cleaner then deletes first
     */
    record Wish(Kind kind, Optional<String> handoffTag) {
        /** Returns the wish of a command, a button or a call. */
        public static Wish of(Kind kind) {
            return new Wish(kind, Optional.empty());
        }

        /** Returns the wish of someone who put this handoff tag on. */
        public static Wish byTag(String handoffTag) {
            return new Wish(Kind.REPLACE, Optional.of(handoffTag));
        }

        /** Returns whether it asks for a replacement now, without waiting for the cleaner. */
        public boolean replacesAtOnce() {
            return kind == Kind.REPLACE && handoffTag.isEmpty();
        }
    }

    /** Returns what makes it unique. A second request with the same id is the same request. */
    String id();

    /** Returns what is asked for. */
    Wish wish();

    /** Returns the download. */
    DownloadId download();

    /** Returns its torrent, if a configured client lists it. The same hash added anew is not meant. */
    Optional<TorrentRef> torrent();

    /** Returns the release's title. */
    String title();

    /** Returns when it was asked for. */
    Instant at();

    /** Returns where it stands. A keep that has ended says how. */
    @Value.Default
    default Reason reason() {
        return Reason.REQUEST_WAITS;
    }

    /** Returns the particulars of the reason, or empty. */
    @Value.Default
    default String detail() {
        return "";
    }

    /** Returns the attempts to put the protected tag on, or to take it off. */
    Optional<Attempts> attempts();

    /** Returns since when its download has been missing, if it is. */
    Optional<Instant> missingSince();

    /** Returns when nothing more was to be done. A request to keep what cannot be tagged stands while the download lasts. */
    Optional<Instant> ended();

    /** Returns the kind of its wish. */
    default Kind kind() {
        return wish().kind();
    }

    /** Returns whether it is a keep that was carried out, and has not ended since. */
    default boolean stillKeeps() {
        return reason() == Reason.KEPT;
    }

    /** Returns whether it was carried out and, if it is a keep, still stands. */
    default boolean granted() {
        return reason() == Reason.KEPT || reason() == Reason.UNKEPT || reason() == Reason.REQUESTED;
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
    final class Builder extends ImmutableRequest.Builder {
        /** Sets the wish to that of a command of this kind. */
        public Builder kind(Kind kind) {
            return wish(Wish.of(kind));
        }
    }
}
