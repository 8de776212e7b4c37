package io.github.handovarr.check;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.PolicyOverride;
import io.github.handovarr.policy.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the overrides that hold for no download, which is how a misspelt tracker, tag or category shows. */
final class UnmatchedOverrides {
    /** A torrent, with the names of its client. */
    private record Listed(Torrent torrent, List<String> names, Privacy privacy) {}

    private record Download(
            Optional<Service> instance, List<String> clientNames, Optional<Listed> listed, long bytes, long left)
            implements Subject {
        boolean listsATracker() {
            return listed.filter(it -> !it.torrent().trackerHosts().isEmpty()).isPresent();
        }

        @Override
        public Reading<Optional<Torrent>> torrent() {
            return Reading.of(listed.map(Listed::torrent));
        }

        @Override
        public Reading<Optional<Privacy>> privacy() {
            Optional<Privacy> privacy = listed.map(Listed::privacy);
            return privacy.equals(Optional.of(Privacy.UNKNOWN))
                    ? Reading.unavailable("not listed")
                    : Reading.of(privacy);
        }

        @Override
        public Reading<Optional<Long>> size() {
            return Reading.of(Optional.of(bytes).filter(size -> size > 0));
        }

        @Override
        public Reading<Optional<Double>> progress() {
            return Reading.of(Optional.of(bytes > 0 ? 100 * (double) (bytes - left) / (double) bytes : 0));
        }
    }

    private UnmatchedOverrides() {}

    /** Takes the torrents of each configured client, and the queue of each *arr. */
    static void find(
            Policy policy, Map<Service, List<Torrent>> clients, Map<Service, List<QueueRow>> queues, Findings out) {
        List<Download> downloads = policy.overrides().isEmpty() ? List.of() : downloads(listed(clients), queues);
        for (PolicyOverride override : policy.overrides()) {
            Condition when = override.when();
            Job job = when.jobs().stream().findFirst().orElse(Job.MANUAL);
            // A search needs no download, and what cannot be read here may well hold.
            boolean mayHold = when.jobs().stream().anyMatch(Job::isSearch)
                    || downloads.stream()
                            .filter(download -> when.trackers().isEmpty() || download.listsATracker())
                            .anyMatch(download ->
                                    when.holds(job, download).value().orElse(true));
            if (!mayHold) {
                out.advise(
                        "the override for {" + when.text() + "} matches no download just now",
                        "check its spelling, unless it is meant for downloads to come");
            }
        }
    }

    private static List<Listed> listed(Map<Service, List<Torrent>> clients) {
        Set<String> privateHosts = clients.values().stream()
                .flatMap(List::stream)
                .filter(torrent -> torrent.privacy() == Privacy.PRIVATE)
                .flatMap(torrent -> torrent.trackerHosts().stream())
                .collect(Collectors.toSet());
        List<Listed> all = new ArrayList<>();
        clients.forEach((client, torrents) -> torrents.forEach(torrent -> all.add(new Listed(
                torrent,
                List.of(client.name(), client.type().name()),
                torrent.hasPasskey() || !Collections.disjoint(privateHosts, torrent.trackerHosts())
                        ? Privacy.PRIVATE
                        : torrent.privacy()))));
        return all;
    }

    private static List<Download> downloads(List<Listed> torrents, Map<Service, List<QueueRow>> queues) {
        List<Download> all = new ArrayList<>();
        Map<String, List<Download>> rowsByHash = new HashMap<>();
        queues.forEach((arr, rows) -> rows.forEach(row -> rowsByHash
                .computeIfAbsent(row.downloadId().orElse("").toLowerCase(Locale.ROOT), hash -> new ArrayList<>())
                .add(new Download(
                        Optional.of(arr),
                        List.of(row.downloadClient()),
                        Optional.empty(),
                        row.size(),
                        row.sizeLeft()))));
        // A torrent that has left the queue may have come from any *arr.
        List<Download> unqueued = Stream.concat(
                        Stream.of(Optional.<Service>empty()),
                        queues.keySet().stream().map(Optional::of))
                .map(arr -> new Download(arr, List.of(), Optional.empty(), 0, 0))
                .toList();
        for (Listed listed : torrents) {
            Torrent torrent = listed.torrent();
            List<Download> rows = torrent.id().hashes().stream()
                    .flatMap(hash -> rowsByHash.getOrDefault(hash, List.of()).stream())
                    .toList();
            for (Download row : rows.isEmpty() ? unqueued : rows) {
                List<String> names = Stream.concat(listed.names().stream(), row.clientNames().stream())
                        .toList();
                all.add(new Download(row.instance(), names, Optional.of(listed), torrent.size(), torrent.bytesLeft()));
            }
        }
        rowsByHash.values().forEach(all::addAll);
        return all;
    }
}
