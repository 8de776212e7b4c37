package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the torrents whose files lie at, above or below another's. Most have a file or folder of their own, which their
 * content path names. A rootless one spreads its files in the download folder, so only its file list can tell.
 */
final class SharedPaths {
    /** In order, so that the folders below a path lie side by side. */
    private final NavigableMap<String, Folder> folders;

    SharedPaths(List<Listed> withData) {
        Map<String, Folder> byPath = new HashMap<>();
        withData.forEach(listed ->
                byPath.computeIfAbsent(folderOf(listed.torrent()), Folder::new).add(listed));
        folders = new TreeMap<>(byPath);
    }

    /** Returns another torrent that uses this one's files: a complete one, if there is any. */
    Optional<Listed> user(GuardReads evidence, Listed subject, boolean fresh) {
        List<Listed> users = new ArrayList<>();
        for (String root : roots(evidence, subject, fresh)) {
            for (Listed other : near(evidence, root, subject, fresh)) {
                if (roots(evidence, other, fresh).stream()
                        .anyMatch(path -> isWithin(root, path) || isWithin(path, root))) {
                    users.add(other);
                }
            }
        }
        return users.stream().min(Comparator.comparing(other -> !other.torrent().complete()));
    }

    private List<Listed> near(GuardReads evidence, String path, Listed subject, boolean fresh) {
        List<Listed> near = new ArrayList<>();
        // '0' is the character after '/', so this range holds every path below.
        folders.subMap(path, path + "0").forEach((name, folder) -> {
            if (isWithin(name, path)) {
                near.addAll(folder.rooted);
                near.addAll(folder.rootless);
            }
        });
        for (String entry = path; !entry.isEmpty(); entry = parent(entry)) {
            Folder above = folders.get(parent(entry));
            if (above != null) {
                near.addAll(above.using(evidence, entry, fresh));
            }
        }
        // One server that is configured under two URLs lists the subject twice.
        near.removeIf(other -> other.torrent().id().sameAs(subject.torrent().id()));
        near.sort(Listed.ORDER);
        return near;
    }

    /** Returns the paths that hold a torrent's files and no other's, as far as can be told. */
    private static List<String> roots(GuardReads evidence, Listed listed, boolean fresh) {
        Torrent torrent = listed.torrent();
        if (!isRootless(torrent)) {
            return List.of(torrent.contentPath());
        }
        String what = "file list of " + torrent.name();
        Optional<List<String>> names = fresh
                ? evidence.read(what, new Need.FileList(listed.service(), listed.hash()))
                        .map(TorrentFile::topLevel)
                : evidence.read(what, new Need.TopLevel(listed.service(), listed.hash()));
        return names.orElse(List.of()).stream()
                .map(name -> torrent.savePath() + "/" + name)
                .sorted()
                .toList();
    }

    private static boolean isRootless(Torrent torrent) {
        return torrent.contentPath().equals(torrent.savePath());
    }

    private static boolean isWithin(String path, String folder) {
        return path.startsWith(folder) && (path.length() == folder.length() || path.charAt(folder.length()) == '/');
    }

    /** Nearly always the save path, which thousands of torrents share as one string. */
    private static String folderOf(Torrent torrent) {
        boolean saved = !torrent.savePath().isEmpty() && isWithin(torrent.contentPath(), torrent.savePath());
        return saved ? torrent.savePath() : parent(torrent.contentPath());
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** The torrents of one folder. They are indexed only if a subject lies in it. */
    private static final class Folder {
        final List<Listed> rooted = new ArrayList<>();
        final List<Listed> rootless = new ArrayList<>();

        private final String path;
        private final Map<Boolean, Rootless> byFreshness = new HashMap<>();
        private @Nullable Map<String, List<Listed>> rootedByEntry;

        /** The rootless torrents by the entries of the folder that hold their files, and those whose files are unknown. */
        private record Rootless(Map<String, List<Listed>> byEntry, List<Listed> unread) {}

        Folder(String path) {
            this.path = path;
        }

        void add(Listed listed) {
            (isRootless(listed.torrent()) ? rootless : rooted).add(listed);
        }

        /** Returns those that have files at or below this entry of the folder, or may. */
        List<Listed> using(GuardReads evidence, String entry, boolean fresh) {
            if (rootedByEntry == null) {
                rootedByEntry = rooted.stream().collect(Collectors.groupingBy(listed -> entryOf(listed.torrent())));
            }
            Rootless others = byFreshness.computeIfAbsent(fresh, key -> indexRootless(evidence, fresh));
            String name = entryOf(entry);
            List<Listed> using = new ArrayList<>(rootedByEntry.getOrDefault(name, List.of()));
            using.addAll(others.byEntry().getOrDefault(name, List.of()));
            // Two are enough to hold, since at most one of them is the subject itself.
            int unread = others.unread().size();
            using.addAll(others.unread().subList(Math.max(0, unread - 2), unread));
            return using;
        }

        private Rootless indexRootless(GuardReads evidence, boolean fresh) {
            Rootless index = new Rootless(new HashMap<>(), new ArrayList<>());
            // They go in order, since their file lists become the plan's needs.
            for (Listed listed : rootless.stream().sorted(Listed.ORDER).toList()) {
                List<String> roots = roots(evidence, listed, fresh);
                if (roots.isEmpty()) {
                    index.unread().add(listed);
                }
                for (String root : roots) {
                    index.byEntry()
                            .computeIfAbsent(entryOf(root), entry -> new ArrayList<>(1))
                            .add(listed);
                }
            }
            return index;
        }

        /** It is nearly always the torrent's name, whose hash code then need not be worked out a second time. */
        private String entryOf(Torrent torrent) {
            String entry = entryOf(torrent.contentPath());
            return entry.equals(torrent.name()) ? torrent.name() : entry;
        }

        /** Returns the name of the file or folder in this folder that holds a path below it. */
        private String entryOf(String below) {
            int end = below.indexOf('/', path.length() + 1);
            return below.substring(path.length() + 1, end < 0 ? below.length() : end);
        }
    }
}
