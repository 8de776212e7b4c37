package io.github.handovarr.check.qbitmanage;

import static io.github.handovarr.check.Finding.Level.ADVICE;
import static io.github.handovarr.check.Finding.Level.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.check.Finding;
import io.github.handovarr.runner.config.ConfigException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The file is read as qbit_manage reads it, which is stricter than Handovarr is with its own. */
class FileReadingTest extends Fixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_seeding_time: 14d | max_seeding_time: 14d; min_seeding_time: 7d | handoff-private.min_seeding_time | without a max_ratio
            max_seeding_time: 14d | max_seeding_time: 14d; min_seeding_time: 20d; max_ratio: 1 | min_seeding_time | more than max_seeding_time
            max_seeding_time: 14d | max_seeding_time: 366d    | max_seeding_time | more than a year
            max_seeding_time: 14d | max_seeding_time: a month | max_seeding_time | no time
            max_seeding_time: 14d | max_ratio: high           | max_ratio        | no number
            max_seeding_time: 0   | max_ratio: 0; min_num_seeds: "2" | min_num_seeds | whole number
            max_seeding_time: 0   | max_ratio: 0; share_limit_action: Remove | share_limit_action | cleanup
            max_seeding_time: 0   | max_ratio: 0; share_limit_action: stop   | share_limit_action | no action
            cleanup: true         | cleanup: true; custom_tag: x | custom_tag    | another group
            priority: 0.2         | priority: 0.10            | priority         | another group
            priority: 0.2         | priority: !ENV P          | priority         | !ENV
            priority:             | x:                        | share_limits     | priority
            cleanup: true         | cleanup: yes              | cleanup          | true or false
            cleanup: true         | cleanup: "true"           | cleanup          | true or false
            dry_run: false        | dry_run: !ENV DRY         | commands.dry_run | true or false
            tracker:              | trackers:                 | tracker          | missing
            root_dir:             | rootdir:                  | directory.root_dir | missing
            """)
    void whatMakesQbitManageRefuseTheFileFails(String from, String to, String key, String cause) {
        edit(from, to);
        failsWith(key, cause, "refuses");
        assertThat(lines(OK)).isEmpty();
    }

    @Test
    void aFaultInAGroupThatTakesNoHandoffStopsTheWholeRunToo() {
        group("mine", "priority: 9; min_seeding_time: 3d");
        failsWith("share_limits.mine.min_seeding_time", "refuses");
    }

    @Test
    void aByteOrderMarkWindowsLineEndsAndMergesChangeNothing() {
        var clean = lines(OK);
        edit("cleanup: true", "<<: *base");
        yaml = "\uFEFF" + ("base: &base {cleanup: True}\n" + yaml).replace("\n", "\r\n");
        assertThat(lines(OK)).isEqualTo(clean);
    }

    @Test
    void anUnsetVariableThatMattersIsNamed() {
        setting("stalled_tag: !ENV MY_TAG");
        passesWith(ADVICE, "settings.stalled_tag", "MY_TAG");
    }

    @Test
    void noSecretIsShown() {
        env = Map.of("QBIT_USER", "hunter2");
        edit("!ENV QBIT_PASS", "hunter2");
        edit("  other:\n", "  tracker.example/hunter2/announce:\n    tag: !ENV UNSET\n  other:\n");
        yaml += "webhooks:\n  function:\n    share_limits: http://127.0.0.1:1/hunter2\n";
        for (var level : Finding.Level.values()) {
            assertThat(lines(level)).noneMatch(line -> line.contains("hunter2"));
        }
        advises("UNSET");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "qbt:\n  pass: \"hunter2\n",
                "qbt:\n  pass: *hunter2\n",
                "qbt:\n  pass: !hunter2\n  pass: x\n",
                "tracker:\n  a/hunter2: {tag: a}\n  a/hunter2: {tag: b}\n"
            })
    void brokenYamlIsAnErrorThatShowsNoSecret(String broken) {
        yaml = broken;
        assertThatThrownBy(this::problems)
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("config.yml")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aHugeFileIsRefused() {
        yaml += "#".repeat(2_000_000);
        assertThatThrownBy(this::problems).isInstanceOf(ConfigException.class).hasMessageContaining("1 MB");
    }
}
