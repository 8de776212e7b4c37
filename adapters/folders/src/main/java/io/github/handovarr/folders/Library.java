package io.github.handovarr.folders;

import io.github.handovarr.model.Service;
import io.github.handovarr.port.ServiceException;
import java.util.List;
import java.util.Map;

/** What {@code detect_deletions} needs of one *arr. Paths are as the *arr writes them. */
public interface Library {
    /** Returns which service this is. */
    Service service();

    /** Reads its root folders. */
    List<String> rootFolders() throws ServiceException;

    /** Reads the folder of each series or movie, by id. */
    Map<Long, String> parents() throws ServiceException;

    /** Has the *arr refresh one series or movie. */
    void refresh(long parentId) throws ServiceException;
}
