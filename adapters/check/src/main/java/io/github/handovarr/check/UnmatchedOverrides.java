package io.github.handovarr.check;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.PolicyOverride;
import io.github.handovarr.policy.Subject;
import io.github.handovarr.runner.config.Config;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the overrides that hold for no download, which is how a misspelt tracker, tag or category shows. */
final class UnmatchedOverrides {
    /** A row of a queue, a torrent that a client lists, or both. */
    private record Download(
            Optional<Service> instance, List<String> clientNames, Optional<Torrent> listed, long bytes, long left)
            implements Subject {
        boolean listsATracker() {
            return listed.filter(it -> !it.trackerHosts().isEmpty()).isPresent();
        }

        @Override
        public Reading<Optional<Torrent>> torrent() {
            return Reading.of(listed);
        }

        @Override
        public Reading<Optional<Privacy>> privacy() {
            Optional<Privacy> privacy = listed.map(Torrent::privacy);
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
    static List<Finding> find(Config config, Map<Service, List<Torrent>> clients, Map<Service, List<QueueRow>> queues) {
        var out = new Findings(config.source());
        List<PolicyOverride> overrides = config.policy().overrides();
        List<Download> downloads = overrides.isEmpty() ? List.of() : downloads(clients, queues);
        for (PolicyOverride override : overrides) {
            Condition when = override.when();
            Job job = when.jobs().stream().findFirst().orElse(Job.MANUAL);
            // A search needs no download, and what cannot be read here may well hold.
            // In a job or a privacy there is no name that could be misspelt.
            boolean mayHold = when.asksOnlyJobAndPrivacy()
                    || when.jobs().stream().anyMatch(Job::isSearch)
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
        return out.all();
    }

    private static List<Download> downloads(Map<Service, List<Torrent>> clients, Map<Service, List<QueueRow>> queues) {
        Set<String> privateHosts = clients.values().stream()
                .flatMap(List::stream)
                .filter(torrent -> torrent.privacy() == Privacy.PRIVATE)
                .flatMap(torrent -> torrent.trackerHosts().stream())
                .collect(Collectors.toSet());
        List<Download> all = new ArrayList<>();
        Map<String, List<Download>> rowsByHash = new HashMap<>();
        // A torrent that is in no queue may have come from any *arr, or from none.
        List<Download> unqueued = new ArrayList<>();
        unqueued.add(new Download(Optional.empty(), List.of(), Optional.empty(), 0, 0));
        queues.forEach((arr, rows) -> {
            unqueued.add(new Download(Optional.of(arr), List.of(), Optional.empty(), 0, 0));
            for (QueueRow row : rows) {
                String hash = row.downloadId().orElse("").toLowerCase(Locale.ROOT);
                var queued = new Download(
                        Optional.of(arr), List.of(row.downloadClient()), Optional.empty(), row.size(), row.sizeLeft());
                rowsByHash.computeIfAbsent(hash, key -> new ArrayList<>()).add(queued);
            }
        });
        clients.forEach((client, torrents) -> {
            for (Torrent torrent : torrents) {
                Optional<Torrent> listed = Optional.of(withPrivacy(torrent, privateHosts));
                List<Download> rows = torrent.id().hashes().stream()
                        .flatMap(hash -> rowsByHash.getOrDefault(hash, List.of()).stream())
                        .toList();
                for (Download row : rows.isEmpty() ? unqueued : rows) {
                    List<String> names =
                            new ArrayList<>(List.of(client.name(), client.type().name()));
                    names.addAll(row.clientNames());
                    all.add(new Download(row.instance(), names, listed, torrent.size(), torrent.bytesLeft()));
                }
            }
        });
        rowsByHash.values().forEach(all::addAll);
        return all;
    }

    /** A passkey, or a tracker that has private torrents, shows a torrent to be private whatever its own flag says. */
    private static Torrent withPrivacy(Torrent torrent, Set<String> privateHosts) {
        boolean isPrivate = torrent.hasPasskey() || !Collections.disjoint(privateHosts, torrent.trackerHosts());
        return isPrivate ? torrent.withPrivacy(Privacy.PRIVATE) : torrent;
    }
}
