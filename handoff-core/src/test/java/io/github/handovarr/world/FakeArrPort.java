package io.github.handovarr.world;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Wanted;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Handovarr's way to a {@link FakeArr}, over the {@link Wire}. */
record FakeArrPort(Service service, FakeArr arr, Wire wire) implements ArrPort {
    @Override
    public List<QueueRow> queue(boolean withMonitored) throws ServiceException {
        return wire.read(arr, Op.QUEUE, "", call -> arr.rows(withMonitored));
    }

    @Override
    public List<HistoryRow> history(String downloadId) throws ServiceException {
        return wire.read(arr, Op.HISTORY, downloadId, call -> {
            rejectIf(downloadId.isBlank());
            return arr.history(downloadId);
        });
    }

    @Override
    public List<HistoryRow> itemHistory(long itemId) throws ServiceException {
        return wire.read(arr, Op.ITEM_HISTORY, itemId, call -> arr.itemHistory(itemId));
    }

    @Override
    public Optional<List<HistoryRow>> newestImports(int count) throws ServiceException {
        return arr.pages()
                ? wire.read(arr, Op.IMPORTS, count, call -> Optional.of(arr.newestImports(count)))
                : ArrPort.super.newestImports(count);
    }

    @Override
    public List<HistoryRow> historySince(Instant date) throws ServiceException {
        return wire.read(
                arr,
                Op.HISTORY_SINCE,
                date,
                call -> arr.history().stream()
                        .filter(row -> !row.date().isBefore(date))
                        .toList());
    }

    @Override
    public List<BlocklistEntry> blocklist(long parentId) throws ServiceException {
        return wire.read(arr, Op.BLOCKLIST, parentId, call -> arr.blocklist(parentId));
    }

    @Override
    public Redownload redownload() throws ServiceException {
        return wire.read(arr, Op.REDOWNLOAD, "", call -> arr.redownload());
    }

    @Override
    public String category(String downloadClient) throws ServiceException {
        return wire.read(arr, Op.CATEGORY, downloadClient, call -> "tv-" + arr);
    }

    @Override
    public List<Item> items(List<Long> itemIds) throws ServiceException {
        return wire.read(arr, Op.ITEMS, itemIds, call -> arr.items(itemIds));
    }

    @Override
    public List<Item> wanted(Wanted list) throws ServiceException {
        return wire.read(arr, Op.WANTED, list, call -> arr.wanted(list));
    }

    @Override
    public ItemPage wantedPage(Wanted list, int page, int size) throws ServiceException {
        return arr.pages()
                ? wire.read(arr, Op.WANTED, page, call -> arr.wantedPage(list, page, size))
                : ArrPort.super.wantedPage(list, page, size);
    }

    @Override
    public void refreshQueue() throws ServiceException {
        wire.write(arr, Op.REFRESH_QUEUE, "", List.of(), call -> arr.refresh());
    }

    @Override
    public void removeRow(long rowId, boolean blocklist) throws ServiceException {
        wire.write(arr, Op.REMOVE_ROW, rowId, List.of(blocklist), call -> arr.removeRow(rowId, blocklist, true));
    }

    @Override
    public void removeRowWithoutSearch(long rowId) throws ServiceException {
        wire.write(arr, Op.REMOVE_ROW, rowId, List.of(true), call -> arr.removeRow(rowId, true, false));
    }

    @Override
    public void ignoreRow(long rowId) throws ServiceException {
        wire.write(arr, Op.IGNORE_ROW, rowId, List.of(), call -> arr.ignoreRow(rowId));
    }

    @Override
    public void markFailed(long historyId) throws ServiceException {
        wire.write(
                arr,
                Op.MARK_FAILED,
                historyId,
                List.of(),
                call -> arr.postFailed(historyId, call.fault() != Fault.HALF_EFFECT));
    }

    @Override
    public void search(List<Long> itemIds) throws ServiceException {
        wire.write(arr, Op.SEARCH, "", itemIds, call -> {
            rejectIf(itemIds.isEmpty());
            arr.search(itemIds, false);
        });
    }

    private static void rejectIf(boolean namesNothing) throws ServiceException {
        if (namesNothing) {
            throw new ServiceException(ServiceException.Kind.REJECTED, "the request names nothing");
        }
    }

    @Override
    public ReleaseSearch releases(String downloadId, List<Long> itemIds) throws ServiceException {
        return wire.read(arr, Op.RELEASES, downloadId, call -> arr.releases(downloadId, itemIds));
    }
}
