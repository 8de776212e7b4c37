package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.runner.config.StarterConfig;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Qbit;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The config that {@code init} writes, filled in. */
class StarterConfigTest extends InProcess {
    @ParameterizedTest(name = "with its commented jobs: {0}")
    @ValueSource(booleans = {false, true})
    void goodDownloadsStayAndNeedAttentionWhileABadOneIsHandedOff(boolean allJobs) throws IOException {
        startServices();
        List<Download> good = List.of(
                arr.grab(Bait.release("Full.Disk").complete()).failImport("Not enough free space"),
                arr.grab(Bait.release("Odd").complete()).failImport("A message that nobody has seen before"),
                arr.grab(Bait.release("Packed")
                                .files("a.rar", "a.r00", "a.sample.mkv")
                                .complete())
                        .failImport("Sample"));
        Download bad =
                arr.grab(Bait.release("Worse").complete()).failImport("Not an upgrade for existing episode file(s)");
        String text = StarterConfig.text()
                .replace("http://localhost:8989", arr.url())
                .replace("PASTE-THE-API-KEY", arr.apiKey())
                .replace("http://localhost:8080", qbit.url())
                .replace("username: admin", "username: " + Qbit.USERNAME)
                .replace("PASTE-THE-PASSWORD", Qbit.PASSWORD);
        Files.writeString(home.config(), allJobs ? text.replace("# remove_", "remove_") : text);
        restart();

        cycles(UNTIL_FLAGGED);
        assertThat(bad.tags()).contains(TAG);
        clock.advance(Duration.ofDays(40));
        cycles(UNTIL_FLAGGED);

        assertThat(good).allSatisfy(EndToEnd::assertUntouched);
        assertThat(home.ledger().attention())
                .map(Attention::title)
                .containsExactlyInAnyOrder("Full.Disk", "Odd", "Packed");
    }
}
