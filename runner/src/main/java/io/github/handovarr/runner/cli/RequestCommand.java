package io.github.handovarr.runner.cli;

import io.github.handovarr.Handovarr;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.monitoring.DownloadPicker;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.monitoring.RequestReport;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code keep}, {@code unkeep} and {@code replace}. The request goes into the inbox, for whoever has the ledger's lock to take up. */
abstract class RequestCommand extends Subcommand implements Callable<Integer> {
    private static final Duration PATIENCE = Handovarr.LOOK_INTERVAL.plusSeconds(20);
    private static final long POLL_MILLIS = 500;

    @Mixin
    private DownloadText text;

    private final Request.Kind kind;

    @Command(name = "keep", description = "Protect a download, withdraw its handoff and clear its strikes.")
    static final class Keep extends RequestCommand {
        Keep() {
            super(Request.Kind.KEEP);
        }
    }

    @Command(name = "unkeep", description = "Take a keep back, so that the jobs judge the download again.")
    static final class Unkeep extends RequestCommand {
        Unkeep() {
            super(Request.Kind.UNKEEP);
        }

        /** A kept torrent may have left its queue. The ledger still knows it, by its hash or its whole title. */
        @Override
        Optional<KnownDownload> choose(String text, Handovarr planner) {
            List<KnownDownload> kept = planner.ledger().requests().stream()
                    .filter(Request::stillKeeps)
                    .map(keep -> new KnownDownload(keep.download(), keep.torrent(), keep.title()))
                    .distinct()
                    .toList();
            List<KnownDownload> named = kept.stream()
                    .filter(it -> it.hash().equalsIgnoreCase(text.strip())
                            || it.title().equalsIgnoreCase(text.strip()))
                    .toList();
            Optional<KnownDownload> chosen =
                    named.size() == 1 ? Optional.of(named.get(0)) : super.choose(text, planner);
            if (chosen.isEmpty() && !kept.isEmpty()) {
                main.terminal()
                        .line("These are kept. Name one that has left its queue by its hash or its whole title:");
                kept.forEach(it -> main.terminal().line(it.hash() + "  " + it.title()));
            }
            return chosen;
        }
    }

    @Command(name = "replace", description = "Treat a download as bad, and blocklist and search now.")
    static final class Replace extends RequestCommand {
        Replace() {
            super(Request.Kind.REPLACE);
        }
    }

    RequestCommand(Request.Kind kind) {
        this.kind = kind;
    }

    @Override
    public Integer call() throws InterruptedException {
        String words = text.words();
        Config config = main.config();
        var services = new Services(config, main.stateDir());
        Handovarr planner = services.planner(main.ledger()).build();
        KnownDownload download = choose(words, planner).orElse(null);
        if (download == null) {
            return Main.UNUSABLE;
        }
        Request asked = download.request(kind, Instant.now());
        if (config.testRun()) {
            Request dropped = asked.withReason(Reason.TEST_RUN).withEnded(asked.at());
            RequestReport.outcome(dropped, planner.ledger(), main.terminal());
            return Main.OK;
        }
        Ledger ledger = carryOut(asked, config, services);
        Request request = RequestReport.standing(asked, ledger);
        RequestReport.outcome(request, ledger, main.terminal());
        return request.granted() || request.reason() == Reason.NOT_KEPT ? Main.OK : Main.PROBLEM;
    }

    /** Returns the download that the text names, or else prints why there is none. */
    Optional<KnownDownload> choose(String text, Handovarr planner) {
        return DownloadPicker.of(text, planner, main.terminal());
    }

    /** It tries the lock again while it waits, since a {@code run --once} may end without having seen the request. */
    private Ledger carryOut(Request asked, Config config, Services services) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (boolean first = true; ; first = false) {
            // The lock comes first, so that a user who may not write here leaves no request behind.
            try (var store = SqliteLedgerStore.openIfFree(main.stateDir()).orElse(null)) {
                if (first) {
                    services.inbox().add(asked);
                }
                if (store != null) {
                    try (var session = new Session(config, services, services.engine(store))) {
                        session.engine.look();
                        return session.engine.ledger();
                    }
                }
            }
            if (first) {
                Log.logger().info("Waiting up to {} seconds for the running Handovarr", PATIENCE.toSeconds());
            }
            Thread.sleep(POLL_MILLIS);
            Ledger ledger = SqliteLedgerStore.read(main.stateDir());
            if (!RequestReport.underWay(RequestReport.standing(asked, ledger), ledger)
                    || System.nanoTime() - deadline > 0) {
                return ledger;
            }
        }
    }
}
