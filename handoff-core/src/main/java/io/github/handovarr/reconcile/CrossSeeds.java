package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The guard against deleting files that another complete torrent seeds. It goes by path, never by name. */
final class CrossSeeds {
    private final Map<String, List<Listed>> byContent = new HashMap<>();
    private final Map<String, List<Listed>> byFolder = new HashMap<>();
    private final Map<String, List<Listed>> rootless = new HashMap<>();
    /** The folders of {@link #byFolder}, in order, so that those below a path lie side by side. */
    private final TreeSet<String> folders = new TreeSet<>();

    CrossSeeds(Collection<Client> clients) {
        for (Client client : clients) {
            for (Torrent torrent : client.torrents) {
                String path = torrent.contentPath();
                if (torrent.complete() && !path.isEmpty()) {
                    Listed listed = new Listed(client, torrent);
                    if (isRootless(torrent)) {
                        add(rootless, path, listed);
                        add(byFolder, path, listed);
                    } else {
                        add(byContent, path, listed);
                        add(byFolder, folderOf(torrent), listed);
                    }
                }
            }
        }
        folders.addAll(byFolder.keySet());
    }

    /** Returns the hold that is due if another complete torrent shares this one's files, or may. */
    Optional<Hold> hold(Pass pass, Listed subject) {
        if (subject.torrent().contentPath().isEmpty()) {
            return Optional.empty();
        }
        Reading<List<String>> roots = roots(pass, subject);
        Optional<Hold> doubt =
                roots.value().isEmpty() ? Optional.of(Hold.unread("file list", roots)) : Optional.empty();
        for (String root : roots.value().orElse(List.of())) {
            for (Listed other : near(root, subject)) {
                Reading<List<String>> theirs = roots(pass, other);
                if (theirs.value().isEmpty()) {
                    doubt = Optional.of(
                            Hold.unread("file list of " + other.torrent().name(), theirs));
                } else if (theirs.value().get().stream().anyMatch(path -> overlap(root, path))) {
                    return Hold.of(Reason.CROSS_SEED, other.torrent().name());
                }
            }
        }
        return doubt;
    }

    /** Returns the other complete torrents at, above or below this path. */
    private List<Listed> near(String path, Listed subject) {
        List<Listed> near = new ArrayList<>(byFolder.getOrDefault(path, List.of()));
        // '0' is the character after '/'.
        folders.subSet(path + "/", path + "0").forEach(folder -> near.addAll(byFolder.getOrDefault(folder, List.of())));
        for (String above = path; !above.isEmpty(); above = parent(above)) {
            near.addAll(byContent.getOrDefault(above, List.of()));
            near.addAll(rootless.getOrDefault(above, List.of()));
        }
        // One server under two URLs lists the subject twice.
        near.removeIf(other -> other.torrent().id().sameAs(subject.torrent().id()));
        near.sort(Comparator.comparing(Listed::hash).thenComparing(other -> other.client().service));
        return near;
    }

    /** Returns the paths that hold a torrent's files and no other's, as far as can be told. */
    private static Reading<List<String>> roots(Pass pass, Listed listed) {
        Torrent torrent = listed.torrent();
        if (!isRootless(torrent)) {
            return Reading.of(List.of(torrent.contentPath()));
        }
        Reading<List<String>> names = pass.ask(new Need.TopLevel(listed.client().service, listed.hash()));
        return names.value()
                .map(list -> Reading.of(list.stream()
                        .map(name -> torrent.savePath() + "/" + name)
                        .sorted()
                        .toList()))
                .orElse(names);
    }

    /** Such a torrent's content path is the whole download folder, which proves no sharing. */
    private static boolean isRootless(Torrent torrent) {
        return torrent.contentPath().equals(torrent.savePath());
    }

    private static boolean overlap(String one, String other) {
        return one.equals(other) || one.startsWith(other + "/") || other.startsWith(one + "/");
    }

    /** Nearly always the save path, which thousands of torrents share as one string. */
    private static String folderOf(Torrent torrent) {
        String path = torrent.contentPath();
        boolean direct = path.lastIndexOf('/') == torrent.savePath().length() && path.startsWith(torrent.savePath());
        return direct ? torrent.savePath() : parent(path);
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static void add(Map<String, List<Listed>> index, String key, Listed listed) {
        index.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(listed);
    }
}
