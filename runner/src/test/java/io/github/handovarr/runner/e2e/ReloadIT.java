package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.runner.store.SqliteLedgerStore;
import io.github.handovarr.sandbox.Download;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** SIGHUP. */
class ReloadIT extends Packaged {
    private static final String REFUSED = "the old one stays in force";

    private JarProcess run;

    @Test
    void testRunSwitchesBothWaysAndTheLockIsKept() throws Exception {
        Download first = arr.grab("Show.S01E01");
        write("test_run: true", "");
        run = launch("run");
        awaitPasses(run, 2);

        write("test_run: false", "");
        var lock = closedAfterwards(SqliteLedgerStore.open(home.state()));
        reload(REFUSED);
        awaitPasses(run, 2);
        lock.close();
        assertUntouched(first);

        reload("Reloaded");
        run.await("the tag", () -> first.tags().contains(TAG));

        write("test_run: true", "");
        reload("Reloaded");
        Download second = arr.grab("Show.S01E02");
        run.await("the plan", () -> run.log().contains("Show.S01E02: would"));
        assertUntouched(second);
        assertThat(SqliteLedgerStore.openIfFree(home.state())).isEmpty();
        run.terminate().exitsWith(0);
    }

    @Test
    void theLogThePageAndNotificationsFollowAGoodConfigAndABadOneChangesNothing() throws Exception {
        var receiver = closedAfterwards(new Receiver());
        var taken = closedAfterwards(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));
        int port;
        try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String web = "web: {enabled: true, host: 127.0.0.1, port: %d, password: new-password}\n";
        write("log_level: INFO", "web: {enabled: true, host: 127.0.0.1, port: " + port + "}");
        run = launch("run");
        awaitPasses(run, 2);
        assertThat(page(port)).isEqualTo(200);
        assertThat(run.log()).doesNotContain("DEBUG");

        write(
                "log_level: DEBUG",
                web.formatted(port) + "notifications: [{type: webhook, url: '" + receiver.url() + "'}]");
        reload("Reloaded");
        Files.writeString(home.config(), "general: [");
        reload(REFUSED);
        write("log_level: INFO", web.formatted(taken.getLocalPort()));
        reload(REFUSED);

        Download download = arr.grab("new-password");
        run.await("the notification", () -> !receiver.bodies.isEmpty());
        assertThat(download.tags()).contains(TAG);
        assertThat(page(port)).isEqualTo(401);
        assertThat(run.terminate().exitsWith(0).log())
                .contains("DEBUG Cycle done", "Cannot listen", "***: handed off")
                .doesNotContain("new-password", "Exception");
    }

    private void write(String general, String more) {
        home.configure("general: {%s, %s}\njobs: {remove_stalled: {max_strikes: 0, action_mode: tag_only}}\n%s"
                .formatted(QUICK, general, more));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void reloadsLeaveNoSocketsBehind() throws Exception {
        write("log_level: INFO", "");
        run = launch("run");
        awaitPasses(run, 2);
        for (int i = 0; i < 200; i++) {
            reload("Reloaded");
        }

        try (var files = Files.list(Path.of("/proc/" + run.pid() + "/fd"))) {
            // The running engine's own connections, and one or two that the JVM keeps for itself.
            assertThat(files.filter(ReloadIT::isSocket)).hasSizeLessThan(10);
        }
    }

    private static boolean isSocket(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private void reload(String answer) throws Exception {
        int before = run.log().length();
        assertThat(new ProcessBuilder("sh", "-c", "kill -HUP " + run.pid())
                        .start()
                        .waitFor())
                .isZero();
        run.await(answer, () -> run.log().indexOf(answer, before) >= 0);
    }

    private static int page(int port) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/status"))
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
