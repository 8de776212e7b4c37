package io.github.handovarr.port;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Wanted;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An *arr. A read is whole or throws. A write is sent at most once, and its return proves no effect. The engine makes
 * one call at a time to each port, though not always from the same thread. Only a read that may take minutes goes
 * beside the others.
 */
public interface ArrPort {
    /** Returns which service this is. */
    Service service();

    /**
     * Reads the whole queue as of one moment, unknown items and pending releases included.
     *
     * @param withMonitored whether the rows must say if their item is monitored, which makes the reply larger
     */
    List<QueueRow> queue(boolean withMonitored) throws ServiceException;

    /** Reads all history under this exact {@code downloadId}, in any order. */
    List<HistoryRow> history(String downloadId) throws ServiceException;

    /** Reads all history of one episode, movie, album or book, in any order. A row's download id may be empty. */
    List<HistoryRow> itemHistory(long itemId) throws ServiceException;

    /**
     * Reads this many of the history's newest import rows, in any order, or all if there are fewer. Rows of other types
     * may be among them, and count. By default it gives no list, and each download's own history is read instead.
     */
    default Optional<List<HistoryRow>> newestImports(int count) throws ServiceException {
        return Optional.empty();
    }

    /**
     * Reads the history's rows of this date or later, in any order. It is called at each look, and must be cheap. By
     * default it gives none, and new grabs wait for the next cycle.
     */
    default List<HistoryRow> historySince(Instant date) throws ServiceException {
        return List.of();
    }

    /** Reads the blocklist of one series, movie, artist or author. */
    List<BlocklistEntry> blocklist(long parentId) throws ServiceException;

    /** Reads whether the *arr searches by itself after a failure. */
    Redownload redownload() throws ServiceException;

    /**
     * Reads those of these items that still exist. An item's last search also counts any search command for it that
     * the *arr still lists, so that a search whose reply was lost can be seen.
     */
    List<Item> items(List<Long> itemIds) throws ServiceException;

    /**
     * Reads the category that the *arr gives its downloads in the client of this name, or an empty string if it gives
     * none. It is asked only about a client without {@link Ability#TAG_APART_FROM_CATEGORY}.
     */
    default String category(String downloadClient) throws ServiceException {
        throw new ServiceException(ServiceException.Kind.REJECTED, "this *arr does not tell its categories");
    }

    /** Reads the same, where their last search does not matter. */
    default List<Item> itemStates(List<Long> itemIds) throws ServiceException {
        return items(itemIds);
    }

    /**
     * Has the indexers searched for a download's items, and grabs nothing. It may take minutes, and is called beside the
     * port's other methods. By default it fails, so that a stalled torrent with data waits out {@code wait_for_alternative}.
     */
    default ReleaseSearch releases(String downloadId, List<Long> itemIds) throws ServiceException {
        throw new ServiceException(ServiceException.Kind.REJECTED, "this *arr does not list releases");
    }

    /** Reads one whole list of wanted, monitored items. */
    List<Item> wanted(Wanted list) throws ServiceException;

    /**
     * Reads one page of such a list, with the longest unsearched first if the *arr can sort so, and else in any steady
     * order. By default the whole list is the first page, whatever the size.
     *
     * @param page its number, from 1. A page past the end is empty
     */
    default ItemPage wantedPage(Wanted list, int page, int size) throws ServiceException {
        return new ItemPage(page == 1 ? wanted(list) : List.of(), true);
    }

    /** Has the *arr read its clients again, and waits a few seconds at most for it to finish. */
    void refreshQueue() throws ServiceException;

    /** Deletes a queue row with {@code removeFromClient=true}, and so the download and its data. */
    void removeRow(long rowId, boolean blocklist) throws ServiceException;

    /** The same with a blocklisting, after which the *arr is not to search. By default it is left to search. */
    default void removeRowWithoutSearch(long rowId) throws ServiceException {
        removeRow(rowId, true);
    }

    /** Deletes a queue row with {@code removeFromClient}, {@code blocklist} and {@code changeCategory} all false. */
    void ignoreRow(long rowId) throws ServiceException;

    /** Posts {@code history/failed} for a grab. */
    void markFailed(long historyId) throws ServiceException;

    /** Searches for these items, of which there is at least one. */
    void search(List<Long> itemIds) throws ServiceException;
}
