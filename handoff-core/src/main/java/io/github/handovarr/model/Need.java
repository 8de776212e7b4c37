package io.github.handovarr.model;

import java.util.List;
import java.util.Optional;

/**
 * A costly detail, which is fetched only when the reconciler asks for it.
 *
 * @param <T> the answer
 */
public sealed interface Need<T> {
    /** The reason to give when a detail is unavailable because its torrent has left the client since the listing. */
    String TORRENT_LEFT = "the torrent is no longer listed";

    /** Returns the service that can answer. */
    Service service();

    /** Returns the answer of the reader's method for its case. */
    <E extends Exception> T readFrom(Reader<E> reader) throws E;

    /**
     * One method for each case, so that the compiler finds a case that was left out.
     *
     * @param <E> what a read may throw
     */
    interface Reader<E extends Exception> {
        Boolean isPrivate(IsPrivate need) throws E;

        Boolean trackerAnswers(TrackerAnswers need) throws E;

        List<TorrentFile> fileList(FileList need) throws E;

        List<HistoryRow> history(History need) throws E;

        List<HistoryRow> itemHistory(ItemHistory need) throws E;

        Optional<List<HistoryRow>> newestImports(NewestImports need) throws E;

        List<BlocklistEntry> blocklist(Blocklist need) throws E;

        Redownload redownloadSetting(RedownloadSetting need) throws E;

        List<Item> items(Items need) throws E;

        String category(Category need) throws E;

        ItemPage wantedItems(WantedItems need) throws E;
    }

    /** Whether a torrent that has metadata is private. The answer never changes. */
    record IsPrivate(Service service, String hash) implements Need<Boolean> {
        @Override
        public <E extends Exception> Boolean readFrom(Reader<E> reader) throws E {
            return reader.isPrivate(this);
        }
    }

    /** Whether one of a torrent's trackers answers, if only to refuse it. */
    record TrackerAnswers(Service service, String hash) implements Need<Boolean> {
        @Override
        public <E extends Exception> Boolean readFrom(Reader<E> reader) throws E {
            return reader.trackerAnswers(this);
        }
    }

    /** A torrent's files, where an answer from an earlier cycle will do. */
    record KnownFiles(Service service, String hash) implements Need<List<TorrentFile>> {
        @Override
        public <E extends Exception> List<TorrentFile> readFrom(Reader<E> reader) throws E {
            return reader.fileList(new FileList(service, hash));
        }
    }

    /** A torrent's files as they are now. */
    record FileList(Service service, String hash) implements Need<List<TorrentFile>> {
        @Override
        public <E extends Exception> List<TorrentFile> readFrom(Reader<E> reader) throws E {
            return reader.fileList(this);
        }
    }

    /** The first part of each file's path, for a torrent without a folder of its own. An earlier answer will do. */
    record TopLevel(Service service, String hash) implements Need<List<String>> {
        @Override
        public <E extends Exception> List<String> readFrom(Reader<E> reader) throws E {
            return TorrentFile.topLevel(reader.fileList(new FileList(service, hash)));
        }
    }

    /** All history under one {@code downloadId}, which is case-sensitive. */
    record History(Service service, String downloadId) implements Need<List<HistoryRow>> {
        @Override
        public <E extends Exception> List<HistoryRow> readFrom(Reader<E> reader) throws E {
            return reader.history(this);
        }
    }

    /** All history of one episode, movie, album or book. */
    record ItemHistory(Service service, long itemId) implements Need<List<HistoryRow>> {
        @Override
        public <E extends Exception> List<HistoryRow> readFrom(Reader<E> reader) throws E {
            return reader.itemHistory(this);
        }
    }

    /** This many of the history's newest import rows, or nothing if the *arr cannot list them. */
    record NewestImports(Service service, int count) implements Need<Optional<List<HistoryRow>>> {
        @Override
        public <E extends Exception> Optional<List<HistoryRow>> readFrom(Reader<E> reader) throws E {
            return reader.newestImports(this);
        }
    }

    /** The blocklist of one series, movie, artist or author. */
    record Blocklist(Service service, long parentId) implements Need<List<BlocklistEntry>> {
        @Override
        public <E extends Exception> List<BlocklistEntry> readFrom(Reader<E> reader) throws E {
            return reader.blocklist(this);
        }
    }

    /** Whether the *arr searches by itself after a failure. */
    record RedownloadSetting(Service service) implements Need<Redownload> {
        @Override
        public <E extends Exception> Redownload readFrom(Reader<E> reader) throws E {
            return reader.redownloadSetting(this);
        }
    }

    /** Those of some items that still exist. */
    record Items(Service service, List<Long> itemIds) implements Need<List<Item>> {
        @Override
        public <E extends Exception> List<Item> readFrom(Reader<E> reader) throws E {
            return reader.items(this);
        }
    }

    /** One page of a list of wanted items, counted from 1. */
    record WantedItems(Service service, Wanted list, int page, int size) implements Need<ItemPage> {
        @Override
        public <E extends Exception> ItemPage readFrom(Reader<E> reader) throws E {
            return reader.wantedItems(this);
        }
    }

    /** The category that the *arr gives its downloads in the client of this name, or an empty string. */
    record Category(Service service, String downloadClient) implements Need<String> {
        @Override
        public <E extends Exception> String readFrom(Reader<E> reader) throws E {
            return reader.category(this);
        }
    }
}
