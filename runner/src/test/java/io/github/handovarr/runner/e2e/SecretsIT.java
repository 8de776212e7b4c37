package io.github.handovarr.runner.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Fault;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxTracker;
import io.github.handovarr.sandbox.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every kind of secret passes through a whole handoff and through failures, with the log at its most talkative. */
class SecretsIT extends Packaged {
    private static final String USER_INFO = "proxy-user:proxy-secret";
    private static final String WEBHOOK_TOKEN = "webhook-token";
    private static final String PASSKEY = "tracker-passkey";
    /** In the {@code downloadUrl} of each of the sandbox's grabs. */
    private static final String INDEXER_KEY = "secret-indexer-key";

    private final List<String> posted = new CopyOnWriteArrayList<>();

    @Override
    void listServices() {
        home.client(withUserInfo(proxy));
        home.arr(arr, "base_url: '" + withUserInfo(arr) + "'");
    }

    @Test
    void noneIsInAnyOutputOrInTheLedger() throws IOException {
        // Its refusal proves the torrents dead, so they are flagged although nothing moves in the client.
        var refusing = closedAfterwards(SandboxTracker.start()).refuses("Unregistered torrent");
        // On loopback, qBittorrent announces only to a path that begins with /announce.
        String tracker = refusing.announceUrl() + "/" + PASSKEY + "?passkey=" + PASSKEY;
        Download stalled = arr.grab("Public");
        arr.grab(Release.of("Private").privately().tracker(tracker));
        arr.grab(Release.of("Magnet").magnet().tracker(tracker));
        assertThat(stalled.grab().data().get("downloadUrl")).contains(INDEXER_KEY);
        configure(
                QUICK + ", log_level: TRACE, private_tracker_handling: remove, webhook_url: '" + refusingWebhook()
                        + "'",
                "action_mode: tag_only");
        // An error page may repeat the request.
        String echo =
                "{\"message\": \"Refused %s with %s %s\"}".formatted(withUserInfo(arr), arr.apiKey(), Qbit.PASSWORD);
        proxy.on("POST", "torrents/addTags").once().reply(500, echo.replace(arr.apiKey(), ""));
        arr.on("GET", "history").once().loseRequest();
        Fault refusal = arr.on("POST", "history/failed").reply(400, echo.replace(Qbit.PASSWORD, ""));
        var seen = new TreeMap<String, String>();

        JarProcess run = launch("run");
        run.await(
                "the tags",
                () -> qbit.torrents().stream()
                        .allMatch(torrent -> torrent.tags().contains(TAG)));
        assertThat(new Cleaner(qbit).run()).hasSize(1);
        // A 400 may follow a write that took effect, so it is noted and not sent again at once.
        run.await(
                "the refusal to be saved",
                () -> run.log().contains(Reason.AWAITING_OUTCOME.text()) && !posted.isEmpty());
        assertThat(refusal.hits()).isOne();
        run.terminate().exitsWith(0);
        seen.put("run", run.out() + run.log());
        seen.put("the ledger", Files.readString(home.state().resolve("ledger.db"), ISO_8859_1));

        Stream.of("plan", "plan --json", "status", "history --json", "check")
                .collect(Collectors.toMap(command -> command, command -> launch(command.split(" "))))
                .forEach((command, process) -> seen.put(command, process.ends().out() + process.log()));
        seen.put("the webhook's bodies", String.join("\n", posted));

        assertThat(seen.get("run")).contains("DEBUG");
        seen.forEach((where, text) -> assertThat(text)
                .as(where)
                .contains(where.equals("check") ? "Sonarr" : "Private")
                .doesNotContain(
                        arr.apiKey(),
                        Qbit.PASSWORD,
                        "proxy-secret",
                        Base64.getEncoder().encodeToString(USER_INFO.getBytes(UTF_8)),
                        WEBHOOK_TOKEN,
                        PASSKEY,
                        INDEXER_KEY));
    }

    private static String withUserInfo(Server server) {
        return server.url().replace("://", "://" + USER_INFO + "@");
    }

    private String refusingWebhook() throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            byte[] page = ("No such hook: " + exchange.getRequestURI()).getBytes(UTF_8);
            exchange.sendResponseHeaders(404, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
        server.start();
        closedAfterwards(() -> server.stop(0));
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks/" + WEBHOOK_TOKEN;
    }
}
