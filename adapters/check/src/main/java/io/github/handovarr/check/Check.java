package io.github.handovarr.check;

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
import java.util.concurrent.CompletableFuture;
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
        // One login for each server, however many names it has: failed ones can get this address banned.
        Set<String> urls = new HashSet<>();
        var clientChecks = clients.stream()
                .filter(client -> urls.add(client.service().url()))
                .map(client -> CompletableFuture.supplyAsync(
                        () -> new ClientCheck(client, config.policy(), ledger), THREAD_EACH))
                .toList();
        var arrChecks = arrs.stream()
                .map(arr -> CompletableFuture.supplyAsync(() -> new ArrCheck(arr, config.policy()), THREAD_EACH))
                .toList();

        List<Finding> findings = new ArrayList<>(configuration(config));
        var checked = clientChecks.stream().map(CompletableFuture::join).toList();
        checked.forEach(check -> findings.addAll(check.out.all()));
        Set<String> hashes = checked.stream()
                .flatMap(check -> check.listing.stream().flatMap(listing -> listing.torrents().stream()))
                .flatMap(torrent -> torrent.id().hashes().stream())
                .collect(Collectors.toSet());
        boolean allListed = checked.stream().allMatch(check -> check.listing.isPresent());
        List<Service> configured = clients.stream().map(ClientPort::service).toList();
        for (var future : arrChecks) {
            ArrCheck check = future.join();
            check.unmatchedClients(configured, allListed ? Optional.of(hashes) : Optional.empty());
            findings.addAll(check.out.all());
        }
        if (allListed && arrChecks.stream().allMatch(check -> check.join().queue.isPresent())) {
            Map<Service, List<Torrent>> torrents = new HashMap<>();
            for (ClientCheck check : checked) {
                configured.stream()
                        .filter(client -> client.url().equals(check.service.url()))
                        .forEach(client ->
                                torrents.put(client, check.listing.orElseThrow().torrents()));
            }
            Map<Service, List<QueueRow>> queues = new HashMap<>();
            arrChecks.stream()
                    .map(CompletableFuture::join)
                    .forEach(check -> queues.put(check.service, check.queue.orElseThrow()));
            var out = new Findings(config.source());
            UnmatchedOverrides.find(config.policy(), torrents, queues, out);
            findings.addAll(out.all());
        }
        return findings;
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
        Policy policy = config.policy();
        for (Tagging tagging : Tagging.of(policy)) {
            if (tagging.removeAfterSeeding(policy).isPresent() && tagging.someRemovedAtShareLimit(policy)) {
                out.about("tag " + tagging.tag())
                        .problem(
                                "it has two cleaners, remove_after_seeding and remove_done_seeding (by its target_tags),"
                                        + " so a private torrent goes at whichever comes first",
                                Tagging.ONE_CLEANER);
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
