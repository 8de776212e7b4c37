package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Action;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ServiceException;

/** Sends each action as the call to its port. */
record PortWriter(Ports ports) implements Action.Receiver<ServiceException> {
    @Override
    public void addTags(Action.AddTags action) throws ServiceException {
        ports.client(action.service()).addTags(hash(action), action.tags());
    }

    @Override
    public void removeTags(Action.RemoveTags action) throws ServiceException {
        ports.client(action.service()).removeTags(hash(action), action.tags());
    }

    @Override
    public void setShareLimits(Action.SetShareLimits action) throws ServiceException {
        ports.client(action.service()).setShareLimits(hash(action), action.limits());
    }

    @Override
    public void deselectFiles(Action.DeselectFiles action) throws ServiceException {
        ports.client(action.service()).deselectFiles(hash(action), action.indexes());
    }

    @Override
    public void lookForFiles(Action.LookForFiles action) throws ServiceException {
        ports.client(action.service()).lookForFiles(hash(action));
    }

    @Override
    public void sendToBack(Action.SendToBack action) throws ServiceException {
        ports.client(action.service()).sendToBack(hash(action));
    }

    @Override
    public void deleteTorrent(Action.DeleteTorrent action) throws ServiceException {
        ports.client(action.service()).delete(hash(action));
    }

    @Override
    public void removeRow(Action.RemoveRow action) throws ServiceException {
        ArrPort arr = ports.arr(action.service());
        if (action.blocklist() && action.skipSearch()) {
            arr.removeRowWithoutSearch(action.rowId());
        } else {
            arr.removeRow(action.rowId(), action.blocklist());
        }
    }

    @Override
    public void ignoreRow(Action.IgnoreRow action) throws ServiceException {
        ports.arr(action.service()).ignoreRow(action.rowId());
    }

    @Override
    public void refreshQueue(Action.RefreshQueue action) throws ServiceException {
        ports.arr(action.service()).refreshQueue();
    }

    @Override
    public void markFailed(Action.MarkFailed action) throws ServiceException {
        ports.arr(action.service()).markFailed(action.historyId());
    }

    @Override
    public void search(Action.Search action) throws ServiceException {
        ports.arr(action.service()).search(action.itemIds());
    }

    private static String hash(Action.OnTorrent action) {
        return action.torrent().id().hash();
    }
}
