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

    /** Hands it to the receiver's method for its case. */
    <E extends Exception> void sendTo(Receiver<E> receiver) throws E;

    /**
     * One method for each case, so that the compiler finds a case that was left out.
     *
     * @param <E> what a write may throw
     */
    interface Receiver<E extends Exception> {
        void addTags(AddTags action) throws E;

        void removeTags(RemoveTags action) throws E;

        void setShareLimits(SetShareLimits action) throws E;

        void deselectFiles(DeselectFiles action) throws E;

        void lookForFiles(LookForFiles action) throws E;

        void sendToBack(SendToBack action) throws E;

        void deleteTorrent(DeleteTorrent action) throws E;

        void removeRow(RemoveRow action) throws E;

        void ignoreRow(IgnoreRow action) throws E;

        void refreshQueue(RefreshQueue action) throws E;

        void markFailed(MarkFailed action) throws E;

        void search(Search action) throws E;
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

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.addTags(this);
        }
    }

    /** Takes tags off, in one call. The list is never empty, which would clear all tags. */
    record RemoveTags(TorrentRef torrent, List<String> tags) implements OnTorrent {
        @Override
        public Write write() {
            return Write.UNTAG;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.removeTags(this);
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
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.setShareLimits(this);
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

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.deselectFiles(this);
        }
    }

    /** Has the client look again for a torrent's missing files. */
    record LookForFiles(TorrentRef torrent) implements OnTorrent {
        @Override
        public Write write() {
            return Write.LOOK_FOR_FILES;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.lookForFiles(this);
        }
    }

    /** Sends a torrent to the back of its client's queue. */
    record SendToBack(TorrentRef torrent) implements OnTorrent {
        @Override
        public Write write() {
            return Write.SEND_TO_BACK;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.sendToBack(this);
        }
    }

    /** Deletes a torrent and its data in the client. */
    record DeleteTorrent(TorrentRef torrent) implements OnTorrent {
        @Override
        public Write write() {
            return Write.REMOVE;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.deleteTorrent(this);
        }
    }

    /** Deletes a queue row with {@code removeFromClient=true}, and so the download and its data. A blocklisting makes the *arr search, unless told to skip that. */
    record RemoveRow(Service service, long rowId, boolean blocklist, boolean skipSearch, Optional<TorrentRef> recheck)
            implements Action {
        @Override
        public Write write() {
            return Write.REMOVE;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.removeRow(this);
        }
    }

    /** Deletes a queue row with every flag false: the one form that can never make the *arr delete a torrent. */
    record IgnoreRow(Service service, long rowId, Optional<TorrentRef> recheck) implements Action {
        @Override
        public Write write() {
            return Write.IGNORE;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.ignoreRow(this);
        }
    }

    /** Asks the *arr to read its clients again. */
    record RefreshQueue(Service service) implements Action {
        @Override
        public Write write() {
            return Write.REFRESH;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.refreshQueue(this);
        }
    }

    /** Posts {@code history/failed} for a grab, which is not idempotent. */
    record MarkFailed(Service service, long historyId, Optional<TorrentRef> recheck) implements Action {
        @Override
        public Write write() {
            return Write.BLOCKLIST;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.markFailed(this);
        }
    }

    /** Searches for items. */
    record Search(Service service, List<Long> itemIds) implements Action {
        @Override
        public Write write() {
            return Write.SEARCH;
        }

        @Override
        public <E extends Exception> void sendTo(Receiver<E> receiver) throws E {
            receiver.search(this);
        }
    }
}
