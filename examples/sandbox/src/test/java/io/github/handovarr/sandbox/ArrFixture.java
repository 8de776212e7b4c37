package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** One sandbox *arr on one sandbox qBittorrent: Sonarr, unless the test plays another. */
abstract class ArrFixture {
    SandboxQbit qbit;
    SandboxArr arr;

    @BeforeEach
    void start() {
        qbit = SandboxQbit.start();
        arr = SandboxArr.start(App.SONARR, qbit);
    }

    @AfterEach
    void stop() {
        arr.close();
        qbit.close();
    }

    void play(App app) {
        arr.close();
        arr = SandboxArr.start(app, qbit);
    }

    JsonNode get(String endpoint) {
        var answer = arr.call("GET", endpoint, "");
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.json();
    }

    JsonNode records(String endpoint) {
        return get(endpoint).get("records");
    }

    List<String> column(String endpoint, String field) {
        return records(endpoint)
                .valueStream()
                .map(row -> row.path(field).asText())
                .toList();
    }

    int delete(Download download, String flags) {
        return arr.call("DELETE", "queue/" + download.rows().get(0).id() + "?" + flags, "")
                .status();
    }

    int markFailed(Download download) {
        return arr.call("POST", "history/failed/" + download.grab().id(), "").status();
    }

    Http.Answer command(Object... fields) {
        return arr.call("POST", "command", Json.object(fields).toString());
    }
}
