package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Notifications, from the config file to a receiver on loopback. */
class NotificationsIT extends Packaged {
    @Test
    void checkSendsOneTestMessageToEachAndReportsItsAnswer() throws IOException {
        var receiver = closedAfterwards(new Receiver());
        String entries = Stream.of(
                        "ntfy",
                        "gotify, token: secret-token",
                        "telegram, token: '1:secret-token', chat_id: -5",
                        "pushover, token: secret-token, user: secret-user",
                        "discord",
                        "slack",
                        "apprise",
                        "webhook")
                .map(entry -> "{url: '%s', events: [overdue], type: %s}".formatted(receiver.url(), entry))
                .collect(Collectors.joining(", "));
        home.configure("general: {webhook_url: '%s'}\njobs: {remove_stalled: true}\nnotifications: [%s]"
                .formatted(receiver.url(), entries));

        launch("check").exitsWith(0);
        assertThat(receiver.bodies).isEmpty();
        JarProcess check = launch("check", "--notify", "--json").exitsWith(1);

        assertThat(receiver.bodies).hasSize(9).allMatch(body -> body.contains("test"));
        assertThat(check.json().path("findings"))
                .filteredOn(finding -> finding.path("level").asText().equals("problem"))
                .singleElement()
                .asString()
                .contains("Notification 7 (apprise)", "HTTP 204", "sent nothing");
        assertThat(check.out() + check.log()).contains("general.webhook_url").doesNotContain("secret-");
    }

    @Test
    void peopleGetOneMessageForADownloadAndAWebhookGetsEachStep() throws IOException {
        var person = closedAfterwards(new Receiver());
        var program = closedAfterwards(new Receiver());
        arr.grab("Show.S01E01.720p");
        notifyOfHandoffs("{type: ntfy, url: '%s'}, {type: webhook, url: '%s'}".formatted(person.url(), program.url()));
        JarProcess run = launch("run");
        run.await("the handoff", () -> run.log().contains("handed off"));
        new Cleaner(qbit).run();
        run.await("the follow-up", () -> run.log().contains("blocklisted"));
        awaitPasses(run, 3);
        run.terminate().exitsWith(0);
        assertThat(person.bodies)
                .singleElement()
                .asString()
                .containsSubsequence("“Show.S01E01.720p”", "removed by the cleaner", "blocklisted");
        assertThat(String.join("", program.bodies))
                .containsSubsequence("handed_off", "\"removed\"", "followed_up")
                .doesNotContain("settled");
    }

    @Test
    void sigtermLetsASlowReceiverFinishAndLogsWhatASilentOneMisses() throws IOException {
        var slow = closedAfterwards(new Receiver(Duration.ofSeconds(4)));
        var silent = closedAfterwards(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        arr.grab("Show.S01E01.720p");
        notifyOfHandoffs("{type: webhook, url: '%s'}, {type: webhook, url: 'http://127.0.0.1:%d/hook'}"
                .formatted(slow.url(), silent.getLocalPort()));
        JarProcess run = launch("run");
        run.await("the handoff", () -> run.log().contains("handed off"));
        assertThat(run.terminate().exitsWith(0).log())
                .contains("Stopping with messages unsent for Notification 2 (webhook): 1")
                .doesNotContain("Notification 1");
        assertThat(slow.bodies).hasSize(1);
    }

    private void notifyOfHandoffs(String entries) {
        home.configure(
                "general: {%s}\njobs: {remove_stalled: {max_strikes: 0, action_mode: tag_only}}\nnotifications: [%s]"
                        .formatted(QUICK, entries));
    }

    @Test
    void anOutageAndItsEndAreToldOnceAcrossRunsFromCron() throws IOException {
        var receiver = closedAfterwards(new Receiver());
        home.configure("general: {%s}\njobs: {remove_stalled: true}\nnotifications: [{type: ntfy, url: '%s'}]"
                .formatted(QUICK, receiver.url()));
        Fault down = arr.on("GET", "queue").status(503);

        launch("run", "--once").exitsWith(1);
        assertThat(receiver.bodies).isEmpty();
        launch("run", "--once").exitsWith(1);
        launch("run", "--once").exitsWith(1);
        down.clear();
        runOnce();
        runOnce();

        assertThat(receiver.bodies)
                .satisfiesExactly(
                        body -> assertThat(body).startsWith("Sonarr has not answered"),
                        body -> assertThat(body).isEqualTo("Sonarr answers again."));
    }
}
