package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The search for another release, as commands that start anew each time make it. */
class OnlyCopyTest {
    private Household home;
    private Download show;

    @BeforeEach
    void stallHalfway(@TempDir Path dir) throws IOException {
        home = new Household(dir);
        home.configure("log_level: TRACE", "");
        home.qbit.keepUploading();
        show = home.sonarr.grab("Show.S01E01.1080p-GRP");
        show.torrent().progress(0.5).trackerWorks();
    }

    @AfterEach
    void stop() {
        home.close();
    }

    private List<Request> releaseSearches() {
        return home.sonarr.requests().stream()
                .filter(request -> request.target().contains("/release?"))
                .toList();
    }

    private String runOnce() {
        var run = home.handovarr("run", "--once");
        assertThat(run.exit()).as(run.err()).isZero();
        return run.err();
    }

    @Test
    void planMakesNoSearchAndSaysThatOneWillBeMade() {
        String plan = home.handovarr("plan").out();
        assertThat(plan).contains("asked whether another release exists", "a real run will");
        assertThat(releaseSearches()).isEmpty();
    }

    @Test
    void oneRunWaitsForASlowSearchAndActsOnItsAnswer() {
        show.offer("Show.S01E01.720p-OTHER");
        home.sonarr
                .on("GET", "release")
                .before(() -> LockSupport.parkNanos(Duration.ofSeconds(3).toNanos()));

        runOnce();

        assertThat(releaseSearches()).hasSize(1);
        assertThat(show.tags()).contains("cleanup-ready");
    }

    @Test
    void laterRunsOfTheSameDayKeepTheOnlyCopyWithoutAskingAgain() throws IOException {
        String log = runOnce();
        show.offer("Show.S01E01.720p-OTHER");
        log += runOnce() + runOnce();
        String status = home.handovarr("status").out();
        assertThat(releaseSearches()).hasSize(1);
        assertThat(show.tags()).isEmpty();
        assertThat(log).containsOnlyOnce("no other release was found").doesNotContain("secret-indexer-key");
        assertThat(status).contains("Holds (1)", "no other release was found", "the job acts in 13d 23h");
        try (var files = Files.walk(home.state)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("secret-indexer-key", "indexer.example");
            }
        }
    }

    @Test
    void aSearchThatFailsHoldsAndItsReplyIsNotQuoted() {
        home.sonarr
                .on("GET", "release")
                .reply(
                        200,
                        "[{\"guid\": \"https://indexer.example/?apikey=secret-indexer-key\", \"rejections\": https://secret-indexer-key");

        String log = home.handovarr("run", "--once").err() + runOnce();
        String status = home.handovarr("status").out();
        assertThat(releaseSearches()).hasSize(1);
        assertThat(show.tags()).isEmpty();
        assertThat(status).contains("no other release was found");
        assertThat(log + status).doesNotContain("secret-indexer-key");
    }
}
