package io.github.handovarr.model;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * A costly detail, which is fetched only when the reconciler asks for it. It says how old its answer may be, and which
 * budget its reads come out of. The engine's cache does the rest.
 *
 * @param <T> the answer
 */
public sealed interface Need<T> {
    /** Returns the service that can answer. */
    Service service();

    /** Returns how old its answer may be. By default it is read in the pass that uses it. */
    default Duration maxAge() {
        return Duration.ZERO;
    }

    /** Returns the budget that its reads come out of. By default there is no limit. */
    default Optional<Budget> budget() {
        return Optional.empty();
    }

    /** Returns it as a routine check, which comes out of a budget and may have an answer of this age. */
    default Need<T> inTurn(Budget budget, Duration maxAge) {
        return new InTurn<>(this, maxAge, budget);
    }

    /** Returns what is read for it, whatever its age and budget. */
    default Need<T> plain() {
        return this;
    }

    /** Returns whether it is read in the background. */
    default boolean isSlow() {
        return budget().filter(budget -> budget.kind() == Budget.Kind.SLOW).isPresent();
    }

    /**
     * How many reads of one sort a service gets in a cycle. The need whose answer is oldest goes first.
     *
     * @param name what tells it from other budgets
     * @param perCycle how many reads it allows
     * @param kind what becomes of the other needs
     */
    record Budget(String name, int perCycle, Kind kind) {
        private static final Budget FILE_LISTS = new Budget("file lists", 1, Kind.RENEWALS);

        /** What a budget limits. */
        public enum Kind {
            /** It limits only reading again. A need with no answer is read at once, and the others keep their old one. */
            RENEWALS,
            /** It limits all reads. The other needs are unavailable, with {@link Reading.Cause#NOT_ITS_TURN}. */
            READS,
            /**
             * The same, for reads that may take minutes or spend a quota. A second worker makes them one at a time, and
             * no pass waits. Each answer starts a pass, and is kept for its {@link Need#maxAge()}, even a failure.
             */
            SLOW
        }
    }

    /** Returns the answer of the reader's method for its case. */
    <E extends Exception> T readFrom(Reader<E> reader) throws E;

    /**
     * One method for each case, so that the compiler finds a case that was left out.
     *
     * @param <E> what a read may throw
     */
    interface Reader<E extends Exception> {
        Boolean isPrivate(IsPrivate need) throws E;

        TrackerReply trackers(Trackers need) throws E;

        List<TorrentFile> fileList(FileList need) throws E;

        List<HistoryRow> history(History need) throws E;

        List<HistoryRow> itemHistory(ItemHistory need) throws E;

        Optional<List<HistoryRow>> newestImports(NewestImports need) throws E;

        List<BlocklistEntry> blocklist(Blocklist need) throws E;

        Redownload redownloadSetting(RedownloadSetting need) throws E;

        List<Item> items(Items need) throws E;

        String category(Category need) throws E;

        ReleaseSearch releases(Releases need) throws E;

        List<Item> itemStates(ItemStates need) throws E;

        ItemPage wantedItems(WantedItems need) throws E;
    }

    /** Another need, where it is only a routine check and can wait for its turn. */
    record InTurn<T>(Need<T> need, Duration maxAge, Budget from) implements Need<T> {
        @Override
        public Service service() {
            return need.service();
        }

        @Override
        public Need<T> plain() {
            return need;
        }

        @Override
        public Optional<Budget> budget() {
            return Optional.of(from);
        }

        @Override
        public <E extends Exception> T readFrom(Reader<E> reader) throws E {
            return need.readFrom(reader);
        }
    }

    /** Whether a torrent that has metadata is private. The answer never changes. */
    record IsPrivate(Service service, String hash) implements Need<Boolean> {
        @Override
        public Duration maxAge() {
            return ChronoUnit.FOREVER.getDuration();
        }

        @Override
        public <E extends Exception> Boolean readFrom(Reader<E> reader) throws E {
            return reader.isPrivate(this);
        }
    }

    /** What a torrent last heard from its trackers . */
    record Trackers(Service service, String hash) implements Need<TrackerReply> {
        @Override
        public <E extends Exception> TrackerReply readFrom(Reader<E> reader) throws E {
            return reader.trackers(this);
        }
    }

    /** A torrent's files, where an answer from an earlier cycle will do. */
    record KnownFiles(Service service, String hash) implements Need<List<TorrentFile>> {
        @Override
        public Optional<Budget> budget() {
            return Optional.of(Budget.FILE_LISTS);
        }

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
        public Optional<Budget> budget() {
            return Optional.of(Budget.FILE_LISTS);
        }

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

    /** The same, where their last search does not matter, which saves a request. */
    record ItemStates(Service service, List<Long> itemIds) implements Need<List<Item>> {
        @Override
        public <E extends Exception> List<Item> readFrom(Reader<E> reader) throws E {
            return reader.itemStates(this);
        }
    }

    /** The releases for a download's items. It has the *arr search every indexer, which takes minutes and spends their quota. */
    record Releases(Service service, String downloadId, List<Long> itemIds, Optional<Instant> lastAnswered)
            implements Need<ReleaseSearch> {
        /** How long an answer stands, even a failure. */
        public static final Duration MAX_AGE = Duration.ofDays(1);

        @Override
        public Duration maxAge() {
            return MAX_AGE;
        }

        @Override
        public Optional<Budget> budget() {
            return Optional.of(new Budget("release searches", 3, Budget.Kind.SLOW));
        }

        @Override
        public <E extends Exception> ReleaseSearch readFrom(Reader<E> reader) throws E {
            return reader.releases(this);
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
