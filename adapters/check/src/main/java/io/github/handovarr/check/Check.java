package io.github.handovarr.check;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.runner.config.Config;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tests a configuration and its services. It only reads. */
public final class Check {
    private static final Executor THREAD_EACH = task -> new Thread(task, "check").start();

    private Check() {}

    /** Returns the findings on the configuration, then on each client, then on each *arr. A failure is a finding. */
    public static List<Finding> run(
            Config config, List<? extends ClientPort> clients, List<ArrClient> arrs, Ledger ledger) {
        Policy policy = config.policy();
        List<Service> configured = clients.stream().map(ClientPort::service).toList();
        // One login for each server, however many names it has: failed ones can get this address banned.
        Set<String> urls = new HashSet<>();
        var clientChecks = clients.stream()
                .filter(client -> urls.add(client.service().url()))
                .map(client -> supplyAsync(
                        () -> new ClientCheck(client, subject(client.service(), configured), policy, ledger),
                        THREAD_EACH))
                .toList();
        var arrChecks = arrs.stream()
                .map(arr -> supplyAsync(() -> new ArrCheck(arr, policy), THREAD_EACH))
                .toList();

        List<Finding> findings = new ArrayList<>(configuration(config));
        Map<Service, List<Torrent>> torrents = new HashMap<>();
        for (var future : clientChecks) {
            ClientCheck check = future.join();
            findings.addAll(check.out.all());
            check.listing.ifPresent(listing -> configured.stream()
                    .filter(client -> client.url().equals(check.service.url()))
                    .forEach(client -> torrents.put(client, listing.torrents())));
        }
        boolean allRead = torrents.keySet().containsAll(configured);
        Optional<Set<String>> hashes = allRead ? Optional.of(hashes(torrents)) : Optional.empty();
        Map<Service, List<QueueRow>> queues = new HashMap<>();
        for (var future : arrChecks) {
            ArrCheck check = future.join();
            check.unmatchedClients(configured, hashes);
            findings.addAll(check.out.all());
            check.queue.ifPresent(rows -> queues.put(check.service, rows));
            allRead &= check.queue.isPresent();
        }
        if (allRead) {
            findings.addAll(UnmatchedOverrides.find(config, torrents, queues));
        }
        return findings;
    }

    /** Adds the URL where the name alone would fit another client too. */
    private static String subject(Service client, List<Service> all) {
        boolean shared = all.stream()
                .anyMatch(other ->
                        other.label().equals(client.label()) && !other.url().equals(client.url()));
        return shared ? client.label() + " at " + client.url() : client.label();
    }

    private static Set<String> hashes(Map<Service, List<Torrent>> torrents) {
        return torrents.values().stream()
                .flatMap(List::stream)
                .flatMap(torrent -> torrent.id().hashes().stream())
                .collect(Collectors.toSet());
    }

    private static List<Finding> configuration(Config config) {
        var out = new Findings(config.source());
        String jobs = Stream.concat(
                        config.policy().jobs().keySet().stream().sorted().map(Job::key),
                        config.detectDeletions() ? Stream.of("detect_deletions") : Stream.empty())
                .collect(Collectors.joining(", "));
        if (jobs.isEmpty()) {
            out.problem("no job is on", "add one under jobs, such as remove_stalled:");
        } else {
            out.ok("valid, with " + jobs);
        }
        for (HandoffTags handoff : HandoffTags.of(config.policy())) {
            if (handoff.removeAfterSeeding().isPresent() && handoff.someRemovedAtShareLimit()) {
                out.about("tag " + handoff.tag())
                        .problem(
                                "it has two cleaners, remove_after_seeding and remove_done_seeding (by its target_tags),"
                                        + " so a private torrent goes at whichever comes first",
                                HandoffTags.ONE_CLEANER);
            }
        }
        if (config.testRun()) {
            out.advise(
                    "test_run is on, so nothing is tagged, removed or followed up",
                    "once plan shows what you want, set it to false and unset TEST_RUN");
        }
        for (String notice : config.notices()) {
            out.about("notice").advise(notice.strip().replaceAll("\\s*\\R\\s*", " "), "see docs/configuration.md");
        }
        return out.all();
    }
}
