package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code keep} and {@code replace} act only on a download that was surely meant. */
class DownloadPickerTest {
    private static final String HASH = "3f2a9c1917e05".repeat(3) + "0";

    private Household home;
    private Download show;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        home = new Household(dir);
        show = home.sonarr.grab(Release.of("Dune.Prophecy.S01E01").hash(HASH));
    }

    @AfterEach
    void stop() {
        home.close();
    }

    @ParameterizedTest
    @CsvSource({"keep, Keep", "replace, cleanup-ready"})
    void whileAnArrIsDownOnlyAHashWillDo(String command, String tag) throws IOException {
        try (var radarr = SandboxArr.start(App.RADARR, home.qbit)) {
            Download film = radarr.grab("Dune.2021");
            String entry = "instances:\n  radarr: [{base_url: '%s', api_key: '%s'}]";
            Files.writeString(
                    home.config,
                    Files.readString(home.config)
                            .replace("instances:", entry.formatted(radarr.url(), radarr.apiKey())));
            radarr.on("GET", "queue").status(503);

            assertRefused(home.handovarr(command, "dune"), "did not answer");

            home.handovarr(command, "3F2A9C");
            assertThat(show.tags()).contains(tag);
            assertThat(film.tags()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"replace, 1917", "replace, E05", "keep, 3f2a9"})
    void aShortTextThatOnlyAHashHasNamesNothing(String command, String text) {
        assertRefused(home.handovarr(command, text), "by chance");
    }

    @Test
    void aShortTextInTheTitleWillDo() {
        assertThat(home.handovarr("keep", "e01").exit()).isZero();
        assertThat(show.tags()).containsExactly("Keep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"s01e01 dune", "düne: prophecy", "proph"})
    void wordsInAnyOrderWillDo(String text) {
        assertThat(home.handovarr("keep", text).exit()).isZero();
        assertThat(show.tags()).containsExactly("Keep");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dune 1", "dune pro 01"})
    void partsOfWordsHereAndThereAreNotSure(String text) {
        assertRefused(home.handovarr("replace", text), "only in part");
    }

    @Test
    void aWholeTitleNamesItsDownloadThoughAnotherHasItsWords() {
        Download proper = home.sonarr.grab("Dune.Prophecy.PROPER.S01E01");
        assertRefused(home.handovarr("keep", "s01e01 dune"), "2 downloads");
        assertThat(home.handovarr("keep", show.title()).exit()).isZero();
        assertThat(show.tags()).containsExactly("Keep");
        assertThat(proper.tags()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Dune.2021.1080p-A, dune 2", "Spider-Man.S01E10.720p-B, spider man s01e1", "Apollo.113.Days-C, 13 days"
    })
    void aPartOfANumberNamesNothing(String title, String text) {
        Download healthy = home.sonarr.grab(title);
        Household.Result result = home.handovarr("replace", text);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).contains("Nothing was done", title);
        assertThat(healthy.tags()).isEmpty();
        assertThat(home.sonarr.writes()).isEmpty();
        assertThat(home.state).doesNotExist();
    }

    @Test
    void aYearDoesNotWinOverASequel() {
        home.sonarr.grab("Alien.2021.1080p-A");
        home.sonarr.grab("Alien.Part.2.1080p-B");
        Household.Result result = home.handovarr("replace", "alien 2");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).contains("Alien.2021.1080p-A", "Alien.Part.2.1080p-B");
        assertThat(home.state).doesNotExist();
    }

    private void assertRefused(Household.Result result, String why) {
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).contains("Nothing was done", why, HASH, show.title());
        assertThat(show.tags()).isEmpty();
        assertThat(home.sonarr.writes()).isEmpty();
        assertThat(home.state).doesNotExist();
    }
}
