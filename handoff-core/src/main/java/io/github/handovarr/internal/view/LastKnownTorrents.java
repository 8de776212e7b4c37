package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Policy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Remembers what a client listed before it stopped answering, to tell which torrents may share files with its own. Its outage then holds
 * those, and leaves the others free. A client that has never answered may use the files of any torrent that has data.
 */
public final class LastKnownTorrents {
    /** Small torrents have the same size by chance. */
    public static final long TELLING_SIZE = 100L * 1024 * 1024;

    private final Policy policy;
    private final Ledger ledger;
    private final Snapshot snapshot;
    private final Services services;
    private final Map<Client, Boolean> crossSeeders = new HashMap<>();

    /** The kinds of fact in a footprint. Ledgers store them by their place, so add new ones at the end. */
    private enum Mark {
        HAS_ANSWERED,
        TITLE,
        SIZE,
        CONTENT,
        FOLDER_ABOVE_CONTENT,
        MAYBE_PRIVATE_TRACKER;

        long of(Object value) {
            return FingerprintSet.fingerprint(name() + " " + value, Instant.EPOCH);
        }
    }

    LastKnownTorrents(Policy policy, Ledger ledger, Snapshot snapshot, Services services) {
        this.policy = policy;
        this.ledger = ledger;
        this.snapshot = snapshot;
        this.services = services;
    }

    /** Returns the footprint to remember of a client that has answered. */
    public FingerprintSet next(Client client) {
        if (services.clients().size() == 1) {
            return FingerprintSet.EMPTY;
        } else if (!snapshot.full()) {
            return stored(client);
        }
        LongStream.Builder marks = LongStream.builder().add(Mark.HAS_ANSWERED.of(""));
        Set<String> folders = new HashSet<>();
        Set<String> trackers = new HashSet<>();
        for (Torrent torrent : client.torrents) {
            likenesses(torrent).forEach(marks);
            if (!torrent.contentPath().isEmpty()) {
                marks.add(Mark.CONTENT.of(torrent.contentPath()));
                folders.addAll(foldersAbove(torrent.contentPath()));
                trackers.addAll(mayBePrivate(client, torrent) ? torrent.trackerHosts() : List.of());
            }
        }
        folders.forEach(folder -> marks.add(Mark.FOLDER_ABOVE_CONTENT.of(folder)));
        trackers.forEach(host -> marks.add(Mark.MAYBE_PRIVATE_TRACKER.of(host)));
        return FingerprintSet.of(marks.build());
    }

    /** Returns the clients that do not answer, and may have a torrent that is this one or uses its files. */
    public Stream<Service> mayShareFiles(Listed listed) {
        return unanswered((client, footprint) -> (footprint.size() == 0 && listed.mayHaveData())
                || overlaps(footprint, listed.torrent())
                || (hasFinishedSinceOutage(listed.torrent(), client)
                        && crossSeeders.computeIfAbsent(client, key -> overlapsAny(footprint))));
    }

    /** Returns the clients that do not answer, and may have a torrent that shows this tracker to be private. */
    Stream<Service> mayKnowAsPrivate(String host) {
        return unanswered((client, footprint) -> footprint.contains(Mark.MAYBE_PRIVATE_TRACKER.of(host)));
    }

    private FingerprintSet stored(Client client) {
        return ledger.services()
                .getOrDefault(client.service, ServiceBaseline.NONE)
                .footprint();
    }

    private Stream<Service> unanswered(BiPredicate<Client, FingerprintSet> isInvolved) {
        return services.clients().stream()
                .filter(client -> !client.available)
                .filter(client -> isInvolved.test(client, stored(client)))
                .map(client -> client.service);
    }

    /** Cross-seeds are added as a download finishes, and the client may be out of reach only for Handovarr. */
    private boolean hasFinishedSinceOutage(Torrent torrent, Client client) {
        Instant failed = ledger.downSince().stream()
                .filter(down -> down.service().equals(client.service))
                .map(Ledger.Down::since)
                .findFirst()
                .orElse(snapshot.now());
        return torrent.complete() && torrent.seedsSince().isAfter(failed.minus(policy.timer()));
    }

    private boolean overlapsAny(FingerprintSet footprint) {
        return services.clients().stream()
                .flatMap(client -> client.torrents.stream())
                .anyMatch(torrent -> overlaps(footprint, torrent));
    }

    private static boolean overlaps(FingerprintSet footprint, Torrent torrent) {
        String path = torrent.contentPath();
        return likenesses(torrent).anyMatch(footprint::contains)
                || (!path.isEmpty()
                        && (footprint.contains(Mark.CONTENT.of(path))
                                || footprint.contains(Mark.FOLDER_ABOVE_CONTENT.of(path))
                                || foldersAbove(path).stream()
                                        .anyMatch(folder -> footprint.contains(Mark.CONTENT.of(folder)))));
    }

    private static LongStream likenesses(Torrent torrent) {
        long title = Mark.TITLE.of(ReleaseName.of(torrent.name()).title());
        return torrent.size() > TELLING_SIZE
                ? LongStream.of(title, Mark.SIZE.of(torrent.size()))
                : LongStream.of(title);
    }

    private boolean mayBePrivate(Client client, Torrent torrent) {
        return torrent.privacy() == Privacy.UNKNOWN
                ? snapshot.details()
                        .get(new Need.IsPrivate(client.service, torrent.id().hash()))
                        .flatMap(Reading::value)
                        .orElse(true)
                : torrent.privacy() == Privacy.PRIVATE;
    }

    private static List<String> foldersAbove(String path) {
        List<String> folders = new ArrayList<>();
        for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
            folders.add(path.substring(0, end));
        }
        return folders;
    }
}
