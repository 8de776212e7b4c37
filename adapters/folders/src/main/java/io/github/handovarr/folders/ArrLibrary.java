package io.github.handovarr.folders;

import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.arr.Parent;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An *arr as {@code detect_deletions} sees it. */
public record ArrLibrary(ArrClient arr) implements Library {
    /** Returns one for each Sonarr and Radarr server. */
    public static Collection<Library> of(List<ArrClient> arrs) {
        var byUrl = new LinkedHashMap<String, Library>();
        for (ArrClient arr : arrs) {
            if (arr.service().type() == ServiceType.SONARR || arr.service().type() == ServiceType.RADARR) {
                byUrl.putIfAbsent(arr.service().url(), new ArrLibrary(arr));
            }
        }
        return byUrl.values();
    }

    @Override
    public Service service() {
        return arr.service();
    }

    @Override
    public List<String> rootFolders() throws ServiceException {
        return arr.rootFolders();
    }

    @Override
    public Map<Long, String> parents() throws ServiceException {
        return arr.parents().stream().collect(Collectors.toMap(Parent::id, Parent::path, (first, second) -> first));
    }

    @Override
    public void refresh(long parentId) throws ServiceException {
        arr.refreshParent(parentId);
    }
}
