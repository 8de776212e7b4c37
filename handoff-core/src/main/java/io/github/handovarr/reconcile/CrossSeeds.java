package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The guard against deleting files that another complete torrent seeds, by the same path or through links. */
final class CrossSeeds {
    private static final Comparator<Listed> ORDER =
            Comparator.comparing(Listed::hash).thenComparing(listed -> listed.client().service);

    /** The torrents that may be complete, by folder and in order, so that those below a path lie side by side. */
    private final NavigableMap<String, Folder> folders;

    private final Twins twins;

    CrossSeeds(Collection<Client> clients) {
        twins = new Twins(clients);
        Map<String, Folder> byPath = new HashMap<>();
        for (Client client : clients) {
            for (Torrent torrent : client.torrents) {
                // After a restart, a complete torrent shows no progress until its turn to be checked is over.
                if ((torrent.complete() || torrent.checking())
                        && !torrent.contentPath().isEmpty()) {
                    byPath.computeIfAbsent(folderOf(torrent), Folder::new)
                            .torrents
                            .add(new Listed(client, torrent));
                }
            }
        }
        folders = new TreeMap<>(byPath);
    }

    /** Returns the hold that is due if another complete torrent shares this one's files, or may. */
    Optional<Hold> hold(Pass pass, Listed subject) {
        if (subject.torrent().contentPath().isEmpty()) {
            return Optional.empty();
        }
        Optional<Hold> byPath = byPath(pass, subject, false);
        if (pass.policy.crossSeedsAreHardlinks()
                || byPath.filter(hold -> hold.reason() == Reason.CROSS_SEED).isPresent()) {
            return byPath;
        }
        return twins.hold(subject).or(() -> byPath);
    }

    /** The same just before a write, for which files may have been renamed since their list was read. */
    Optional<Hold> holdBeforeWrite(Pass pass, Listed subject) {
        return hold(pass, subject)
                .or(() -> subject.torrent().contentPath().isEmpty() ? Optional.empty() : byPath(pass, subject, true));
    }

    private Optional<Hold> byPath(Pass pass, Listed subject, boolean fresh) {
        Reading<List<String>> roots = roots(pass, subject, fresh);
        Optional<Hold> doubt =
                roots.value().isEmpty() ? Optional.of(Hold.unread("file list", roots)) : Optional.empty();
        for (String root : roots.value().orElse(List.of())) {
            for (Listed other : near(pass, root, subject, fresh)) {
                Reading<List<String>> theirs = roots(pass, other, fresh);
                if (theirs.value().isEmpty()) {
                    doubt = Optional.of(
                            Hold.unread("file list of " + other.torrent().name(), theirs));
                } else if (theirs.value().get().stream().anyMatch(path -> overlap(root, path))) {
                    if (other.torrent().complete()) {
                        return Hold.of(Reason.CROSS_SEED, other.torrent().name());
                    }
                    doubt = Hold.of(Reason.MAY_BE_CROSS_SEED, other.torrent().name());
                }
            }
        }
        return doubt;
    }

    /** Returns the other indexed torrents that may lie at, above or below this path. */
    private List<Listed> near(Pass pass, String path, Listed subject, boolean fresh) {
        List<Listed> near = new ArrayList<>();
        // '0' is the character after '/'.
        folders.subMap(path, path + "0").forEach((name, folder) -> {
            if (isWithin(name, path)) {
                near.addAll(folder.torrents);
            }
        });
        for (String entry = path; !entry.isEmpty(); entry = parent(entry)) {
            Folder above = folders.get(parent(entry));
            if (above != null) {
                near.addAll(above.using(pass, entry, subject, fresh));
            }
        }
        near.removeIf(other -> isSame(other, subject));
        near.sort(ORDER);
        return near;
    }

    /** One server under two URLs lists a torrent twice. */
    private static boolean isSame(Listed one, Listed other) {
        return one.torrent().id().sameAs(other.torrent().id());
    }

    /** Returns the paths that hold a torrent's files and no other's, as far as can be told. */
    private static Reading<List<String>> roots(Pass pass, Listed listed, boolean fresh) {
        Torrent torrent = listed.torrent();
        if (!isRootless(torrent)) {
            return Reading.of(List.of(torrent.contentPath()));
        }
        Service client = listed.client().service;
        Reading<List<String>> names = fresh
                ? pass.ask(new Need.FileList(client, listed.hash())).map(TorrentFile::topLevel)
                : pass.ask(new Need.TopLevel(client, listed.hash()));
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
        return isWithin(one, other) || isWithin(other, one);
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

    /** The possibly complete torrents of one folder. They are indexed only if a subject lies in it. */
    private static final class Folder {
        final List<Listed> torrents = new ArrayList<>();

        private final String path;
        private final Map<Boolean, Index> byFreshness = new HashMap<>();

        private record Index(Map<String, List<Listed>> byEntry, List<Listed> unread) {}

        Folder(String path) {
            this.path = path;
        }

        /** Returns those with files at or below this entry of the folder, and one whose files are unknown, if any. */
        List<Listed> using(Pass pass, String entry, Listed subject, boolean fresh) {
            Index index = byFreshness.computeIfAbsent(fresh, key -> index(pass, fresh));
            List<Listed> using = new ArrayList<>(index.byEntry().getOrDefault(entryOf(entry), List.of()));
            index.unread().stream()
                    .filter(other -> !isSame(other, subject))
                    .findFirst()
                    .ifPresent(using::add);
            return using;
        }

        private Index index(Pass pass, boolean fresh) {
            Map<String, List<Listed>> index = new HashMap<>(torrents.size() * 4 / 3 + 1);
            List<Listed> rootless = new ArrayList<>();
            List<Listed> unread = new ArrayList<>();
            for (Listed listed : torrents) {
                if (isRootless(listed.torrent())) {
                    rootless.add(listed);
                } else {
                    add(index, listed.torrent().contentPath(), listed);
                }
            }
            // In order, since their file lists become the plan's needs.
            rootless.sort(ORDER);
            for (Listed listed : rootless) {
                roots(pass, listed, fresh)
                        .value()
                        .ifPresentOrElse(
                                roots -> roots.forEach(root -> add(index, root, listed)), () -> unread.add(listed));
            }
            Collections.reverse(unread);
            return new Index(index, unread);
        }

        private void add(Map<String, List<Listed>> index, String root, Listed listed) {
            // The name nearly always serves, and is one string less to keep for each torrent.
            String entry = entryOf(root);
            String name = listed.torrent().name();
            index.computeIfAbsent(entry.equals(name) ? name : entry, unused -> new ArrayList<>(1))
                    .add(listed);
        }

        /** Returns the name of the file or folder in this folder that holds a path below it. */
        private String entryOf(String below) {
            int end = below.indexOf('/', path.length() + 1);
            return below.substring(path.length() + 1, end < 0 ? below.length() : end);
        }
    }
}
