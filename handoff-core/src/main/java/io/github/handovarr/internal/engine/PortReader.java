package io.github.handovarr.internal.engine;

import io.github.handovarr.model.BlocklistEntry;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.ItemPage;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.ReleaseSearch;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ServiceException;
import java.util.List;
import java.util.Optional;

/** Answers each need with the call to its port. */
record PortReader(Ports ports) implements Need.Reader<ServiceException> {
    @Override
    public Boolean isPrivate(Need.IsPrivate need) throws ServiceException {
        return ports.client(need.service()).isPrivate(need.hash());
    }

    @Override
    public TrackerReply trackers(Need.Trackers need) throws ServiceException {
        return ports.client(need.service()).trackerReply(need.hash());
    }

    @Override
    public List<TorrentFile> fileList(Need.FileList need) throws ServiceException {
        return ports.client(need.service()).files(need.hash());
    }

    @Override
    public List<HistoryRow> history(Need.History need) throws ServiceException {
        return ports.arr(need.service()).history(need.downloadId());
    }

    @Override
    public List<HistoryRow> itemHistory(Need.ItemHistory need) throws ServiceException {
        return ports.arr(need.service()).itemHistory(need.itemId());
    }

    @Override
    public Optional<List<HistoryRow>> newestImports(Need.NewestImports need) throws ServiceException {
        return ports.arr(need.service()).newestImports(need.count());
    }

    @Override
    public List<BlocklistEntry> blocklist(Need.Blocklist need) throws ServiceException {
        return ports.arr(need.service()).blocklist(need.parentId());
    }

    @Override
    public Redownload redownloadSetting(Need.RedownloadSetting need) throws ServiceException {
        return ports.arr(need.service()).redownload();
    }

    @Override
    public List<Item> items(Need.Items need) throws ServiceException {
        return ports.arr(need.service()).items(need.itemIds());
    }

    @Override
    public ItemPage wantedItems(Need.WantedItems need) throws ServiceException {
        return ports.arr(need.service()).wantedPage(need.list(), need.page(), need.size());
    }

    @Override
    public String category(Need.Category need) throws ServiceException {
        return ports.arr(need.service()).category(need.downloadClient());
    }

    @Override
    public ReleaseSearch releases(Need.Releases need) throws ServiceException {
        return ports.arr(need.service()).releases(need.downloadId(), need.itemIds());
    }

    @Override
    public List<Item> itemStates(Need.ItemStates need) throws ServiceException {
        return ports.arr(need.service()).itemStates(need.itemIds());
    }
}
