package io.github.handovarr.check;

import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.arr.DownloadClient;
import io.github.handovarr.arr.Indexer;
import io.github.handovarr.arr.SystemStatus;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Redownload;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What one *arr answered, and what follows from it. */
final class ArrCheck extends ServiceCheck {
    /** The oldest major version whose behaviour the client is written for. */
    private static final Map<ServiceType, Integer> OLDEST =
            Map.of(ServiceType.SONARR, 4, ServiceType.RADARR, 6, ServiceType.LIDARR, 2, ServiceType.WHISPARR, 2);

    private final Policy policy;

    private List<DownloadClient> clients = List.of();

    /** Empty if it could not be read. */
    Optional<List<QueueRow>> queue = Optional.empty();

    ArrCheck(ArrClient arr, Policy policy) {
        super(arr.service(), "see that it runs at this base_url, with its URL base if it has one");
        this.policy = policy;
        if (read("its status", arr::status).filter(this::isExpected).isPresent()) {
            queue = read("its queue", () -> arr.queue(false));
            clients = read("its download clients", arr::downloadClients).orElse(clients);
            removalSettings();
            read("its indexers", arr::indexers).ifPresent(this::indexers);
            read("its redownload setting", arr::redownload).ifPresent(this::redownload);
        }
    }

    /** {@code hashes} has every id of every torrent, if all configured clients could be listed. */
    void unmatchedClients(List<Service> configured, Optional<Set<String>> hashes) {
        Map<String, Boolean> listed = new HashMap<>();
        for (QueueRow row : queue.orElse(List.of())) {
            if (hashes.isPresent() && row.downloadId().isPresent()) {
                String hash = row.downloadId().get().toLowerCase(Locale.ROOT);
                listed.merge(row.downloadClient(), hashes.get().contains(hash), Boolean::logicalOr);
            }
        }
        UnmatchedClients.find(policy, configured, clients, listed, out);
    }

    private boolean isExpected(SystemStatus status) {
        String expected = service.type().label();
        if (!status.appName().equalsIgnoreCase(expected)) {
            out.problem(
                    "this is " + status.appName() + ", not " + expected,
                    "correct base_url, or move the entry to that app under instances");
            return false;
        }
        out.ok(expected + " " + status.version() + " answers, and accepts the API key");
        int oldest = OLDEST.getOrDefault(service.type(), 0);
        if (!isAtLeast(status.version(), oldest, 0)) {
            out.advise("Handovarr is written for version " + oldest + " and later", "update " + expected);
        }
        return true;
    }

    private void removalSettings() {
        String remedy = "for the cleaner alone to delete, turn it off in Settings > Download Clients";
        adviseOn(
                names(DownloadClient::removeCompletedDownloads),
                "Remove Completed is on for %s, so it deletes an imported torrent that stops at its share limit",
                remedy);
        adviseOn(
                names(DownloadClient::removeFailedDownloads),
                "Remove Failed is on for %s, so it can delete a torrent that it fails itself",
                remedy);
    }

    private List<String> names(Predicate<DownloadClient> setting) {
        return clients.stream()
                .filter(setting.and(DownloadClient::enabled).and(DownloadClient::torrent))
                .map(DownloadClient::name)
                .filter(name -> !policy.isDebrid(name))
                .toList();
    }

    private void indexers(List<Indexer> all) {
        boolean removesFailed = !names(DownloadClient::removeFailedDownloads).isEmpty();
        adviseOn(
                names(all, indexer -> removesFailed && indexer.failDownloads()),
                "Fail Downloads (failDownloads) is set for %s, so with Remove Failed it deletes a torrent with a"
                        + " dangerous file, however little it has seeded",
                "clear it for private trackers in Settings > Indexers, and turn on remove_bad_files here");
        adviseOn(
                names(all, indexer -> !indexer.rejectsBlocklistedHashes().orElse(true)),
                "a blocklisted torrent can be grabbed again under another listing from %s",
                "turn on Reject Blocklisted Torrent Hashes While Grabbing, in Settings > Indexers or in Prowlarr");
    }

    private static List<String> names(List<Indexer> indexers, Predicate<Indexer> setting) {
        return indexers.stream()
                .filter(setting.and(Indexer::enabled).and(Indexer::torrent))
                .map(Indexer::name)
                .toList();
    }

    private void redownload(Redownload redownload) {
        boolean reliesOnIt = HandoffTags.PRIVACIES.stream()
                .flatMap(privacy -> HandoffTags.removeJobs(policy, privacy)
                        .flatMap(job -> HandoffTags.underEachOverride(policy, job, privacy)))
                .anyMatch(job -> job.blocklist() && !job.ensureSearch());
        if (reliesOnIt && !(redownload.automatic() && redownload.afterInteractiveSearch())) {
            out.advise(
                    redownload.automatic()
                            ? "Redownload Failed from Interactive Search is off, so nothing replaces a release that you picked"
                            : "Redownload Failed is off, so nothing replaces a blocklisted release",
                    "turn it on in Settings > Download Clients, or set ensure_search: true in job_defaults");
        }
    }
}
