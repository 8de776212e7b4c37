package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrApiTest extends ArrFixture {
    @ParameterizedTest
    @CsvSource({"SONARR,307", "LIDARR,307", "READARR,302", "WHISPARR_3,302"})
    void theKeyIsCheckedFirstThenTheBaseThenStartUp(App app, int redirect) {
        play(app);
        String status = arr.url() + app.prefix() + "/system/status";
        arr.settings().urlBase("/base").starting(true);
        assertThat(Http.send("GET", status, "").status()).isEqualTo(401);
        var moved = Http.send("GET", status + "?apikey=" + arr.apiKey(), "");
        assertThat(moved.status()).isEqualTo(redirect);
        assertThat(moved.headers().get("location")).startsWith("/base" + app.prefix());
        assertThat(arr.call("GET", "system/status", "").status()).isEqualTo(503);
        arr.settings().starting(false);
        assertThat(get("system/status").get("urlBase").asText()).isEqualTo("/base");
        assertThat(Http.send("GET", arr.url() + "/ping", "").status()).isEqualTo(200);
    }

    @Test
    void commandsWaitAndAreReusedWhileQueued() {
        arr.grab("A").delete();
        arr.settings().holdCommands(true);
        var first = command("name", "RefreshMonitoredDownloads");
        assertThat(first.status()).isEqualTo(201);
        assertThat(command("name", "RefreshMonitoredDownloads").json()).isEqualTo(first.json());
        assertThat(get("command/1").get("status").asText()).isEqualTo("queued");
        assertThat(arr.queue()).hasSize(1);

        arr.runCommands();
        assertThat(get("command/1").get("status").asText()).isEqualTo("completed");
        assertThat(arr.queue()).isEmpty();
        assertThat(command("name", "MoviesSearch").status()).isEqualTo(500);
        assertThat(arr.commands()).hasSize(1);
    }

    @Test
    void wantedListsQueuedItemsAndSortsByTheLastSearch() {
        var queued = arr.grab("Queued").item();
        var items = arr.addParent("Show", 4).items();
        items.get(1).monitored(false);
        items.get(2).belowCutoff();
        items.get(3).unreleased();
        String missing = "wanted/missing?sortKey=episodes.lastSearchTime&sortDirection=ascending";
        command("name", "EpisodeSearch", "episodeIds", List.of(queued.id()));
        arr.settings().updateLastSearchTime(false);
        command("name", "EpisodeSearch", "episodeIds", List.of(items.get(0).id()));

        assertThat(column(missing, "id")).containsExactly("" + items.get(0).id(), "" + queued.id());
        assertThat(records(missing).get(0).has("lastSearchTime")).isFalse();
        assertThat(column("wanted/cutoff", "id"))
                .containsExactly("" + items.get(2).id());
    }

    @Test
    void earlyWhisparr3HasNoWantedLists() {
        play(App.WHISPARR_3);
        assertThat(arr.call("GET", "wanted/missing", "").status()).isEqualTo(404);
    }

    @Test
    void monitoredIsEmbeddedOnRequestAndARepeatedIdFailsALookUp() {
        int id = arr.grab("A").item().monitored(false).id();
        assertThat(records("queue").get(0).has("episode")).isFalse();
        var row = records("queue?includeSeries=true&includeEpisode=true").get(0);
        assertThat(Stream.of("/series/monitored", "/episode/monitored")
                        .map(field -> row.at(field).asText()))
                .containsExactly("true", "false");
        assertThat(get("episode?episodeIds=" + id)).hasSize(1);
        assertThat(arr.call("GET", "episode?episodeIds=" + id + "&episodeIds=" + id, "")
                        .status())
                .isEqualTo(500);
    }

    @ParameterizedTest
    @CsvSource({
        "SONARR,series,tvCategory",
        "RADARR,movie,movieCategory",
        "LIDARR,artist,musicCategory",
        "READARR,author,musicCategory"
    })
    void listsParentsAndClients(App app, String parents, String category) {
        play(app);
        arr.addParent("Title", 1);
        assertThat(get(parents).findValuesAsText("path"))
                .containsExactly(get("rootfolder").at("/0/path").asText() + "/Title");
        var fields = get("downloadclient").at("/0/fields");
        assertThat(fields.findValuesAsText("name")).contains(category);
        assertThat(fields.findValuesAsText("value")).contains("127.0.0.1", "" + qbit.port());
    }
}
