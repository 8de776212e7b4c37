package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.QbitVersion;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The modes of share limits that come after qBittorrent 5.2, which only the sandbox plays here. */
class AllLimitsTest extends InProcess {
    @ParameterizedTest(name = "{0}, after {1} hours of 336: removed {2}")
    @CsvSource({
        "MatchAll, 1, false",
        "MatchAll, 336, true",
        "Default, 1, false",
        "Default, 336, true",
        "MatchAny, 1, true"
    })
    void aSeedThatHasItsRatioIsDoneOnlyIfItsModeSaysSo(String mode, int hours, boolean removed) {
        startServices(App.SONARR, QbitVersion.V5_2);
        String hash = qbit.add(Bait.release("Seed").complete().tags("Obsolete")).hash();
        qbit.torrent(hash)
                .shareLimits(1, 20_160)
                .ratio(2)
                .seeded(Duration.ofHours(hours))
                .state("stoppedUP")
                .shareLimitsMode(mode);
        start("jobs: {remove_done_seeding: true}");
        cycles(UNTIL_FLAGGED);

        assertThat(qbit.find(hash).isEmpty()).isEqualTo(removed);
    }

    @Test
    void aWithdrawalPutsTheModeBack() {
        startServices(App.SONARR, QbitVersion.V5_2);
        Download show = arr.grab("Show");
        show.torrent().shareLimits(1, 20_160).shareLimitsMode("MatchAll");
        start("jobs: {remove_stalled: {max_strikes: 0, action_mode: tag_only}}");
        cycle();
        show.torrent().shareLimits(-1, 0).shareLimitsMode("Default");
        qbit.addTags(show.hash(), "~share_limit_0.1.handoff-public", "Keep");
        cycle();

        assertThat(qbit.driver().get("torrents/info").body())
                .contains("\"share_limits_mode\":\"MatchAll\"", "\"seeding_time_limit\":20160");
    }
}
