package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CleanerRulesTest {
    @Test
    void aMagnetHasNoSizeAndFailsOnlyAMinimumThatIsSet() {
        var magnet = JsonNodeFactory.instance
                .objectNode()
                .put("tags", "bad, bad-public")
                .put("total_size", -1);
        assertThat(CleanerRules.shipped("bad", Duration.ofDays(14)).deletes(magnet))
                .isTrue();

        var sized = new CleanerRules(Map.of(
                "settings", Map.of("share_limits_filter_completed", false),
                "share_limits", Map.of("sized", Map.of("min_torrent_size", 0))));
        assertThat(sized.groupOf(magnet)).isEmpty();
    }
}
