package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Holds if most torrents are broken in this one's folder, or in any folder above it: a disk is likely offline. */
public final class LostDiskGuard extends Guard {
    /** A cache, filled when a client's first torrent is found with missing files. */
    private final Map<Client, Map<String, Tally>> tallies = new HashMap<>();

    private record Tally(int broken, int all) {
        Tally plus(Tally other) {
            return new Tally(broken + other.broken, all + other.all);
        }
    }

    LostDiskGuard() {}

    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        return facts.download()
                .listed
                .filter(listed ->
                        isOffline(listed.torrent(), tallies.computeIfAbsent(listed.client(), LostDiskGuard::byFolder)))
                .map(listed ->
                        new Hold(Reason.MASS_MISSING_FILES, listed.service().label()));
    }

    /** Returns whether it would hold any torrent of this client. */
    public boolean holdsAny(Client client) {
        return client.torrents.stream()
                .anyMatch(torrent -> torrent.state() == TorrentState.MISSING_FILES
                        && isOffline(torrent, tallies.computeIfAbsent(client, LostDiskGuard::byFolder)));
    }

    private static boolean isOffline(Torrent torrent, Map<String, Tally> byFolder) {
        Tally client = Objects.requireNonNull(byFolder.get(""));
        // Two broken torrents are enough, if their folder holds no others and a torrent elsewhere is whole.
        return foldersOf(torrent.savePath()).stream()
                .map(byFolder::get)
                .anyMatch(tally -> MassFailureThreshold.is(tally.broken(), tally.all())
                        || (tally.all() > 1 && tally.broken() == tally.all() && client.broken() < client.all()));
    }

    private static Map<String, Tally> byFolder(Client client) {
        Map<String, Tally> bySavePath = new HashMap<>();
        for (Torrent torrent : client.torrents) {
            boolean broken = torrent.state() == TorrentState.MISSING_FILES || torrent.state() == TorrentState.ERROR;
            bySavePath.merge(torrent.savePath(), new Tally(broken ? 1 : 0, 1), Tally::plus);
        }
        Map<String, Tally> byFolder = new HashMap<>();
        bySavePath.forEach(
                (path, tally) -> foldersOf(path).forEach(folder -> byFolder.merge(folder, tally, Tally::plus)));
        return byFolder;
    }

    /** Returns the path and each folder above it. The empty path stands for the whole client. */
    private static Set<String> foldersOf(String path) {
        Set<String> folders = new HashSet<>(Set.of(""));
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            folders.add(path.substring(0, end));
        }
        return folders;
    }
}
