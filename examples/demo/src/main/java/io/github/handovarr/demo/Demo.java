package io.github.handovarr.demo;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Each line of the story is printed only once the services show that it is true. */
public final class Demo {
    private static final String TAG = "cleanup-ready";
    private static final String CONFIG = """
            general:
              timer: 0.01                # minutes; the default is 10
              confirm_removal_after: 1s  # the default is 30s
            instances:
              sonarr: [{name: Sonarr, base_url: '%s', api_key: '%s'}]
            download_clients:
              qbittorrent: [{name: qBittorrent, base_url: '%s', username: %s, password: %s}]
            job_defaults:
              action_mode: tag_only
            jobs:
              remove_stalled: {max_strikes: 2}
              remove_failed_imports: {handoff_timeout: %s}
              remove_metadata_missing: {max_strikes: 999}
            web: {enabled: %s, port: 0}
            """;

    private final SandboxQbit qbit;
    private final SandboxArr sonarr;
    private final Runner runner;

    private Demo(SandboxQbit qbit, SandboxArr sonarr, Runner runner) {
        this.qbit = qbit;
        this.sonarr = sonarr;
        this.runner = runner;
    }

    /** Takes the root of the checkout, and then {@code --web} to stay and serve the status page. */
    public static void main(String[] args) throws IOException, InterruptedException {
        boolean web = List.of(args).contains("--web");
        try (var qbit = SandboxQbit.start();
                var sonarr = SandboxArr.start(App.SONARR, qbit);
                var runner = new Runner(
                        Path.of(args[0]),
                        CONFIG.formatted(
                                sonarr.url(),
                                sonarr.apiKey(),
                                qbit.url(),
                                Qbit.USERNAME,
                                Qbit.PASSWORD,
                                web ? "5s" : "30d",
                                web))) {
            Runtime.getRuntime().addShutdownHook(new Thread(runner::close));
            qbit.logRequests(false);
            var demo = new Demo(qbit, sonarr, runner);
            try {
                demo.tell();
                if (web) {
                    demo.keepThePageOpen();
                }
            } catch (RuntimeException | AssertionError e) {
                System.err.println("The demo failed: " + e.getMessage() + "\nHandovarr's log:\n" + runner.log());
                System.exit(1);
            }
        }
    }

    private void tell() throws IOException {
        Download stalled = sonarr.grab(release("Pioneer.One.S01E01.720p", 700));
        stalled.offer(release("Pioneer.One.S01E01.1080p", 1400).state("downloading"));
        Download seeding = sonarr.grab(
                        release("Caminandes.S01E02.1080p", 210).privately().complete())
                .failImport("Not an upgrade");
        System.out.println("The real Handovarr, with a stand-in Sonarr, qBittorrent and cleaner:\n");
        runner.start();

        runner.awaitLine(stalled.title() + ".*strike");
        runner.awaitLine(seeding.title() + ".*strike");
        say("flagged", stalled.title() + " is stalled, and " + seeding.title() + " will not import.");

        runner.awaitLine(stalled.title() + ": handed off");
        runner.awaitLine(seeding.title() + ": handed off");
        require(stalled.tags().equals(List.of(TAG, TAG + "-public")), "the stalled torrent has both tags");
        require(seeding.tags().equals(List.of(TAG, TAG + "-private")), "the private torrent has both tags");
        require(sonarr.writes().isEmpty(), "Sonarr was told nothing");
        say("tagged", "Both get the tag " + TAG + ". Nothing is deleted, and Sonarr is told nothing.");

        runner.kill();
        new Cleaner(qbit).run();
        require(seeding.exists() && !stalled.exists(), "the cleaner deleted only the public torrent");
        say("seeding", seeding.title() + " is private: the cleaner lets it seed for 14 days.");
        say("removed", "The cleaner deletes " + stalled.title() + ", while Handovarr is switched off.");

        runner.start();
        runner.awaitLine(stalled.title() + ": blocklisted");
        require(
                stalled.blocklist().size() == 1 && sonarr.blocklist().size() == 1,
                "only that release is blocklisted, once");
        say("blocklisted", "Back on, Handovarr confirms that it is gone, and has Sonarr blocklist it.");

        List<Download> grabbed = sonarr.searches().stream()
                .flatMap(search -> search.grabbed().stream())
                .toList();
        require(
                sonarr.searches().size() == 1
                        && grabbed.size() == 1
                        && grabbed.get(0).exists(),
                "one search found a replacement");
        require(seeding.exists() && !seeding.rows().isEmpty(), "the private torrent still seeds");
        say("replaced", "Sonarr searches once, and grabs " + grabbed.get(0).title() + ".");
    }

    /** Adds a strike, a hold and one more handoff. The private torrent becomes overdue by itself. */
    private void keepThePageOpen() throws InterruptedException {
        sonarr.logRequests(false);
        sonarr.grab(Release.of("Pioneer.One.S01E04.1080p").magnet());
        Download waiting = sonarr.grab(release("Pioneer.One.S01E03.2160p", 5200).privately());
        Download shared =
                sonarr.grab(release("Caminandes.S01E03.1080p", 240).complete()).failImport("Not an upgrade");
        qbit.torrent(qbit.add(release("Caminandes 3 (cross-seed)", 240).complete())
                        .hash())
                .shareFilesOf(shared.torrent());
        runner.awaitLine(waiting.title() + ": handed off");
        runner.awaitLine(shared.title() + ": held");
        runner.awaitLine(": overdue");
        new Cleaner(qbit).run();

        String line = runner.awaitLine("The status page is at");
        System.out.println("\n" + line.substring(line.indexOf("The status page")) + " until you press Ctrl-C.");
        Thread.currentThread().join();
    }

    /** Each has a size of its own, since Handovarr takes two large torrents of one size for cross-seeds. */
    private static Release release(String title, long megabytes) {
        return Release.of(title).size(megabytes * 1_000_000);
    }

    private static void say(String step, String text) {
        System.out.printf("  %-12s %s%n", step, text);
    }

    private static void require(boolean condition, String expected) {
        if (!condition) {
            throw new IllegalStateException("expected that " + expected);
        }
    }
}
