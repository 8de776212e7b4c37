package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code init --from-env} writes, read again with no variable set. */
class ConfigFromVariablesTest extends Loading {
    private final Map<String, String> old = new HashMap<>(Map.of(
            "SONARR_URL", "http://sonarr:8989/",
            "SONARR_KEY", "0123456789",
            "QBITTORRENT_URL", "http://qbittorrent:8080"));
    private List<String> notices;

    private Config written(String... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            old.put(pairs[i], pairs[i + 1]);
        }
        var result = ConfigFromVariables.read(old);
        notices = result.notices();
        return file(result.text());
    }

    @Test
    void version2sVariablesGiveTheSameConfigAsAFile() {
        Path key = Path.of("").toAbsolutePath().relativize(write("key", "abc"));
        env.putAll(Map.of(
                "TEST_RUN", "true",
                "timer", "2.5",
                "PROTECTED_TAG", "null",
                "SECRET", "012345",
                "WEBHOOK_URL", "",
                "LIDARR", "",
                "RADARR", "[{base_url: 'http://radarr:7878', api_key: !ENV SECRET, name: }]",
                "REMOVE_SLOW", "min_speed: 50",
                "DETECT_DELETIONS", "True",
                "OVERRIDES", "[{when: {protocol: usenet}, action_mode: skip}]"));
        Config fromVariables = variables("REMOVE_STALLED", "{}", "READARR", "{url: 'http://r:1', api_key: abc}");
        old.clear();
        old.putAll(env);
        env.clear();

        Config fromFile = written("TEST_RUN", "false", "READARR", "{url: 'http://r:1', api_key_file: " + key + "}");

        assertThat(settings(fromFile)).isEqualTo(settings(fromVariables));
        assertThat(fromFile.policy().jobs()).containsOnlyKeys(Job.REMOVE_SLOW, Job.REMOVE_STALLED);
    }

    @Test
    void whatVersion1ProtectedByDefaultStaysProtected() {
        Config config = written("REMOVE_STALLED", "True", "REMOVE_SLOW", "True", "REMOVE_ORPHANS", "False");

        assertThat(config.testRun()).isTrue();
        assertThat(config.policy().protects(List.of("Don't Kill"))).isTrue();
        assertThat(config.policy().privateTrackerHandling()).isEqualTo(TrackerHandling.SKIP);
        assertThat(config.policy().jobs()).containsOnlyKeys(Job.REMOVE_STALLED, Job.REMOVE_SLOW);
        assertThat(job(config, Job.REMOVE_SLOW).minSpeed()).isZero();
        assertThat(notices).singleElement().asString().contains("MIN_DOWNLOAD_SPEED");
        assertThat(config.arrs()).map(ArrConfig::apiKey).containsExactly("0123456789");
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void version1sSettingsCarryOver() {
        old.putAll(Map.of(
                "REMOVE_TIMER", "5",
                "PERMITTED_ATTEMPTS", "9",
                "REMOVE_FAILED", "True",
                "REMOVE_SLOW", "True",
                "MIN_DOWNLOAD_SPEED", "20",
                "REMOVE_FAILED_IMPORTS", "True",
                "FAILED_IMPORT_MESSAGE_PATTERNS", " [\n\t\"Not an upgrade\", \"Is it [x]?\"]",
                "NO_STALLED_REMOVAL_QBIT_TAG", "\"Hands off\"",
                "IGNORED_DOWNLOAD_CLIENTS", "[\"emulerr\"]",
                "RADARR_URL", ""));
        Config config = written();

        Policy policy = config.policy();
        assertThat(policy.timer()).isEqualTo(Duration.ofMinutes(5));
        assertThat(policy.protectedTag()).isEqualTo("Hands off");
        assertThat(policy.ignores("emulerr")).isTrue();
        assertThat(policy.jobs()).containsKey(Job.REMOVE_FAILED_DOWNLOADS);
        assertThat(job(config, Job.REMOVE_SLOW).minSpeed()).isEqualTo(20);
        assertThat(job(config, Job.REMOVE_SLOW).maxStrikes()).isEqualTo(9);
        assertThat(job(config, Job.REMOVE_FAILED_IMPORTS).messagePatterns())
                .containsExactly("*Not an upgrade*", "*Is it [[]x][?]*");
        assertThat(notices).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "012345",
                "null",
                " a #b: 'c' \"d\" ",
                "!ENV X",
                "${X}",
                "*p\\n&",
                "p\u00e4ss\ud83d\udd11",
                "a\tb\nc"
            })
    void aPasswordSurvivesAsItWas(String password) {
        Config config = written("QBITTORRENT_USERNAME", "admin", "QBITTORRENT_PASSWORD", password);
        assertThat(config.clients().get(0).password()).contains(password);
    }

    @Test
    void privateTorrentsAreNotDeletedUnlessTheFileIsEdited() {
        Config config = written("IGNORE_PRIVATE_TRACKERS", "False");
        assertThat(config.policy().privateTrackerHandling()).isEqualTo(TrackerHandling.OBSOLETE_TAG);
        assertThat(notices).singleElement().asString().contains("private_tracker_handling to remove");
    }

    @Test
    void onlyTheAppsThatVersion1SearchedAreSearched() {
        Config config = written(
                "RADARR_URL", "http://radarr:7878",
                "RADARR_KEY", "key",
                "RUN_PERIODIC_RESCANS", "{\"SONARR\": {\"CUTOFF_UNMET\": false, \"MAX_CONCURRENT_SCANS\": 5}}");

        assertThat(config.policy().jobs()).containsOnlyKeys(Job.SEARCH_MISSING);
        JobPolicy others = job(config, Job.SEARCH_MISSING);
        JobPolicy sonarr = config.policy().forDownload(others, List.of("job: search_missing, instance: sonarr"));
        assertThat(others.maxConcurrentSearches()).isZero();
        assertThat(sonarr.maxConcurrentSearches()).isEqualTo(5);
        assertThat(config.policy().overrides()).hasSize(1);
    }

    @Test
    void version2KeepsItsOwnDefaultsBesideASharedEnvFile() {
        Config config = written("RADARR", "[{base_url: 'http://radarr:7878', api_key: key}]");
        assertThat(config.arrs()).map(ArrConfig::baseUrl).containsExactly("http://radarr:7878");
        assertThat(config.policy().protectedTag()).isEqualTo("Keep");
        assertThat(notices)
                .satisfiesExactly(
                        text -> assertThat(text)
                                .contains("SONARR_URL: is left out, since RADARR is set", "instances.sonarr"),
                        text -> assertThat(text).contains("Don't Kill protects nothing", "general.protected_tag"),
                        text -> assertThat(text).contains("not skipped", "general.private_tracker_handling"));

        written("NO_STALLED_REMOVAL_QBIT_TAG", "Mine", "IGNORE_PRIVATE_TRACKERS", "True");
        assertThat(notices).singleElement().asString().contains("SONARR_URL").doesNotContain("--from-env");
    }

    @ParameterizedTest
    @CsvSource({
        "SONARR_KEY, '', variable SONARR_KEY: is not set",
        "SONARR_URL, '', none lists an *arr",
        "SONARR_URL, sonarr:8989, variable SONARR_URL: has no scheme",
        "IGNORE_PRIVATE_TRACKERS, Ture, variable IGNORE_PRIVATE_TRACKERS: must be true or false",
        "NO_STALLED_REMOVAL_QBIT_TAG, '', protected every torrent",
        "PERMITTED_ATTEMPTS, many, variable PERMITTED_ATTEMPTS: must be a whole number",
        "FAILED_IMPORT_MESSAGE_PATTERNS, Not an upgrade, must be JSON",
        "RUN_PERIODIC_RESCANS, true, must be JSON",
        "ACTON_MODE, tag_only, Did you mean ACTION_MODE"
    })
    void aBadVariableIsNamed(String name, String value, String message) {
        assertThat(error(() -> written(name, value))).contains(message);
    }
}
