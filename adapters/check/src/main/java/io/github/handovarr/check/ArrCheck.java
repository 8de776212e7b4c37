package io.github.handovarr.check;

import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.arr.DownloadClient;
import io.github.handovarr.arr.Indexer;
import io.github.handovarr.arr.SystemStatus;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What one *arr answered, and what follows from it. */
final class ArrCheck {
    /** The oldest major version whose behaviour the client is written for. */
    private static final Map<ServiceType, Integer> OLDEST =
            Map.of(ServiceType.SONARR, 4, ServiceType.RADARR, 6, ServiceType.LIDARR, 2, ServiceType.WHISPARR, 2);

    private final Service service;
    private final Policy policy;
    private final Probe probe;
    private List<DownloadClient> clients = List.of();
    private List<QueueRow> queue = List.of();

    ArrCheck(ArrClient arr, Policy policy) {
        this.service = arr.service();
        this.policy = policy;
        probe = new Probe(service, "see that it runs at this base_url, with its URL base if it has one");
        if (probe.read("its status", arr::status).filter(this::isExpected).isPresent()) {
            queue = probe.read("its queue", () -> arr.queue(false)).orElse(queue);
            clients = probe.read("its download clients", arr::downloadClients).orElse(clients).stream()
                    .filter(DownloadClient::enabled)
                    .toList();
            removalSettings();
            probe.read("its indexers", arr::indexers).ifPresent(this::indexers);
            probe.read("its redownload setting", arr::redownload).ifPresent(this::redownload);
        }
    }

    List<Finding> findings() {
        return probe.findings();
    }

    /** {@code hashes} has every id of every torrent, if all configured clients could be listed. */
    List<Finding> unmatchedClients(List<Service> configured, Optional<Set<String>> hashes) {
        return UnmatchedClients.find(
                policy,
                configured,
                service,
                clients,
                client -> hashes.flatMap(listed -> {
                    List<String> queued = queue.stream()
                            .filter(row -> row.downloadClient().equals(client.name()))
                            .flatMap(row -> row.downloadId().stream())
                            .map(id -> id.toLowerCase(Locale.ROOT))
                            .toList();
                    return queued.isEmpty()
                            ? Optional.empty()
                            : Optional.of(queued.stream().anyMatch(listed::contains));
                }));
    }

    private boolean isExpected(SystemStatus status) {
        String expected = service.type().label();
        if (!status.appName().equalsIgnoreCase(expected)) {
            probe.problem(
                    "this is " + status.appName() + ", not " + expected,
                    "correct base_url, or move the entry to that app under instances");
            return false;
        }
        probe.ok(expected + " " + status.version() + " answers, and accepts the API key");
        int oldest = OLDEST.getOrDefault(service.type(), 0);
        if (!Probe.isAtLeast(status.version(), oldest, 0)) {
            probe.advise("Handovarr is written for version " + oldest + " and later", "update " + expected);
        }
        return true;
    }

    private void removalSettings() {
        List<String> completed = names(DownloadClient::removeCompletedDownloads);
        if (!completed.isEmpty()) {
            probe.advise(
                    "Remove Completed is on for " + Probe.some(completed)
                            + ", so it deletes an imported torrent that stops at its share limit",
                    "for the cleaner alone to delete, turn it off in Settings > Download Clients");
        }
        List<String> failed = names(DownloadClient::removeFailedDownloads);
        if (!failed.isEmpty()) {
            probe.advise(
                    "Remove Failed is on for " + Probe.some(failed)
                            + ", so it can delete a torrent that it fails itself",
                    "for the cleaner alone to delete, turn it off in Settings > Download Clients");
        }
    }

    private List<String> names(Predicate<DownloadClient> setting) {
        return clients.stream()
                .filter(DownloadClient::torrent)
                .filter(setting)
                .map(DownloadClient::name)
                .toList();
    }

    private void indexers(List<Indexer> all) {
        List<Indexer> indexers =
                all.stream().filter(Indexer::enabled).filter(Indexer::torrent).toList();
        List<String> failing = indexers.stream()
                .filter(Indexer::failDownloads)
                .map(Indexer::name)
                .toList();
        if (!failing.isEmpty() && !names(DownloadClient::removeFailedDownloads).isEmpty()) {
            probe.advise(
                    "Fail Downloads (failDownloads) is set for " + Probe.some(failing) + ", so with Remove Failed it"
                            + " deletes a torrent with a dangerous file, however little it has seeded",
                    "clear it for private trackers in Settings > Indexers, and turn on remove_bad_files here");
        }
        List<String> lax = indexers.stream()
                .filter(indexer -> !indexer.rejectsBlocklistedHashes().orElse(true))
                .map(Indexer::name)
                .toList();
        if (!lax.isEmpty()) {
            probe.advise(
                    "a blocklisted torrent can be grabbed again under another listing from " + Probe.some(lax),
                    "turn on Reject Blocklisted Torrent Hashes While Grabbing, in Settings > Indexers or in Prowlarr");
        }
    }

    private void redownload(Redownload redownload) {
        boolean reliesOnIt =
                policy.jobs().values().stream().filter(JobPolicy::blocklist).anyMatch(job -> !job.ensureSearch());
        if (reliesOnIt && !(redownload.automatic() && redownload.afterInteractiveSearch())) {
            probe.advise(
                    redownload.automatic()
                            ? "Redownload Failed from Interactive Search is off, so nothing replaces a release that you picked"
                            : "Redownload Failed is off, so nothing replaces a blocklisted release",
                    "turn it on in Settings > Download Clients, or set ensure_search: true in job_defaults");
        }
    }
}
