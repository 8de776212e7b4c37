package io.github.handovarr.model;

import java.util.List;
import java.util.Optional;

/**
 * One write to one service. It is sent at most once, and only after the plan's ledger is saved. It is done when a
 * later read shows its effect.
 */
public sealed interface Action {
    /** Returns the service to send it to. */
    Service service();

    /** Returns its kind. */
    Write write();

    /** Returns the torrent that must be looked at once more, just before sending: still there, and not protected. */
    default Optional<TorrentRef> recheck() {
        return Optional.empty();
    }

    /** A write to the client that owns a torrent. */
    sealed interface OnTorrent extends Action {
        /** Returns the torrent. */
        TorrentRef torrent();

        @Override
        default Service service() {
            return torrent().client();
        }

        @Override
        default Optional<TorrentRef> recheck() {
            return Optional.of(torrent());
        }
    }

    /** Adds tags, in one call. */
    record AddTags(TorrentRef torrent, List<String> tags) implements OnTorrent {
        @Override
        public Write write() {
            return Write.TAG;
        }
    }

    /** Takes tags off, in one call. The list is never empty, which would clear all tags. */
    record RemoveTags(TorrentRef torrent, List<String> tags) implements OnTorrent {
        @Override
        public Write write() {
            return Write.UNTAG;
        }

        @Override
        public Optional<TorrentRef> recheck() {
            return Optional.empty();
        }
    }

    /** Puts back the share limits that a cleaner overwrote. */
    record SetShareLimits(TorrentRef torrent, ShareLimits limits) implements OnTorrent {
        @Override
        public Write write() {
            return Write.RESTORE_LIMITS;
        }

        @Override
        public Optional<TorrentRef> recheck() {
            return Optional.empty();
        }
    }

    /** Stops files from downloading. */
    record DeselectFiles(TorrentRef torrent, List<Integer> indexes) implements OnTorrent {
        @Override
        public Write write() {
            return Write.DESELECT;
        }
    }

    /** Deletes a torrent and its data in the client. */
    record DeleteTorrent(TorrentRef torrent) implements OnTorrent {
        @Override
        public Write write() {
            return Write.REMOVE;
        }
    }

    /** Deletes a queue row with {@code removeFromClient=true}, and so the download and its data. */
    record RemoveRow(Service service, long rowId, boolean blocklist, Optional<TorrentRef> recheck) implements Action {
        @Override
        public Write write() {
            return Write.REMOVE;
        }
    }

    /** Deletes a queue row with every flag false: the one form that can never make the *arr delete a torrent. */
    record IgnoreRow(Service service, long rowId, Optional<TorrentRef> recheck) implements Action {
        @Override
        public Write write() {
            return Write.IGNORE;
        }
    }

    /** Asks the *arr to read its clients again. */
    record RefreshQueue(Service service) implements Action {
        @Override
        public Write write() {
            return Write.REFRESH;
        }
    }

    /** Posts {@code history/failed} for a grab, which is not idempotent. */
    record MarkFailed(Service service, long historyId, Optional<TorrentRef> recheck) implements Action {
        @Override
        public Write write() {
            return Write.BLOCKLIST;
        }
    }

    /** Searches for items. */
    record Search(Service service, List<Long> itemIds) implements Action {
        @Override
        public Write write() {
            return Write.SEARCH;
        }
    }
}
