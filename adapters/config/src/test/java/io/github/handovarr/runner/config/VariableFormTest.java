package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariableFormTest extends Loading {
    @Test
    void givesTheSameAsAFile() {
        Config config = variables(
                "LOG_LEVEL",
                "Verbose",
                "TEST_RUN",
                "True",
                "TIMER",
                "2",
                "timer",
                "9",
                "ssl_verification",
                "0",
                "IGNORED_DOWNLOAD_CLIENTS",
                "- a\n- b\n",
                "PUBLIC_TRACKER_HANDLING",
                "skip",
                "OBSOLETE_TAG",
                "old",
                "CONFIRM_REMOVAL_AFTER",
                "0s",
                "MAX_ACTIONS_PER_CYCLE",
                "4",
                "WEBHOOK_URL",
                "http://hook/x?y#z",
                "REMOVE_SLOW",
                "MIN_SPEED: !ENV SPEED\n",
                "SPEED",
                "5",
                "REMOVE_ORPHANS",
                "False",
                "DETECT_DELETIONS",
                "1",
                "WEB_ENABLED",
                "true",
                "WEB_HOST",
                "::",
                "WEB_PORT",
                "1",
                "PROXY_PREFIX",
                "/h",
                "WEB_PASSWORD",
                "*01");
        assertThat(config.source()).isEqualTo("environment variables");
        assertThat(config.logLevel()).isEqualTo(LogLevel.VERBOSE);
        assertThat(config.sslVerification()).isFalse();
        assertThat(config.policy())
                .isEqualTo(Policy.builder()
                        .timer(Duration.ofMinutes(2))
                        .addIgnoredDownloadClients("a", "b")
                        .publicTrackerHandling(TrackerHandling.SKIP)
                        .obsoleteTag("old")
                        .confirmRemovalAfter(Duration.ZERO)
                        .maxActionsPerCycle(4)
                        .enable(Job.REMOVE_SLOW, job -> job.minSpeed(5))
                        .build());
        env.clear();
        assertThat(settings(config)).isEqualTo(settings(with("""
                general:
                  log_level: verbose
                  test_run: true
                  timer: 2
                  ssl_verification: false
                  ignored_download_clients: [a, b]
                  public_tracker_handling: skip
                  obsolete_tag: old
                  confirm_removal_after: 0s
                  max_actions_per_cycle: 4
                  webhook_url: http://hook/x?y#z
                jobs: {remove_slow: {min_speed: 5}, detect_deletions: true}
                web: {enabled: true, host: '::', port: 1, proxy_prefix: h, password: '*01'}
                """)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Don't Kill", "#keep", "a: b", "*keep", "&keep", "!keep", "@keep", "007", "no", "null", "-keep"})
    void takesTextAsItStands(String tag) {
        assertThat(variables("PROTECTED_TAG", tag).policy().protectedTag()).isEqualTo(tag);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"Keep #1\"", "'Keep #1'\n", "!ENV [UNSET, 'Keep #1']"})
    void readsQuotesAndEnvAsYaml(String tag) {
        assertThat(variables("PROTECTED_TAG", tag).policy().protectedTag()).isEqualTo("Keep #1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PROTECTED_TAG            | Keep # mine  | could be a comment
            PROTECTED_TAG            | [Keep]       | put it in quotes
            PROTECTED_TAG            | 'til death   | a quote is not closed
            PROTECTED_TAG            | Meg\ufffdriz      | LC_ALL=C.UTF-8
            PROTECTED_TAG            | ``           | is empty
            REMOVE_STALLED           | ``           | is empty, but must be true or false
            ACTION_MODE              | tag          | remove, skip, tag_only
            IGNORED_DOWNLOAD_CLIENTS | a,b          | write a list
            RADARR                   | http://radarr | must be a map
            ACTON_MODE               | tag_only     | Did you mean ACTION_MODE?
            Action_Mode              | tag_only     | Did you mean ACTION_MODE?
            PERMITTED_ATTEMPTS       | 5            | version 1 of Decluttarr, and is not read. Use MAX_STRIKES
            JOB_DEFAULTS             | action_mode: tag_only | a variable of its own
            GENERAL                  | {"test_run": true}    | a variable of its own
            REMOVE_SLOW              | min_speed: 5 max_strikes: 3 | in place of >
            REMOVE_NO_FORMAT_UPGRADE | True         | Use REMOVE_FAILED_IMPORTS
            """)
    void namesTheVariableAndTheCause(String name, String value, String cause) {
        assertThat(error(() -> variables(name, value)))
                .startsWith("variable " + name)
                .contains(cause);
    }

    @Test
    void oneBrokenVariableHidesNoOther() {
        assertThat(errors(
                        () -> variables("RADARR", "[{", "TIMER", "soon", "REMOVE_TIMER", "1", "REMOVE_FAILED", "true")))
                .hasSize(3);
    }

    @Test
    void leavesAloneEmptyOptionalVariablesAndThoseOfOtherPrograms() {
        Config plain = variables();
        assertThat(variables(
                        "RADARR",
                        "",
                        "WEBHOOK_URL",
                        "",
                        "WEB_PASSWORD",
                        "",
                        "LIDARR_URL",
                        "",
                        "JOBS",
                        "4",
                        "WEBUI_PORT",
                        "1",
                        "LOGLEVEL",
                        "x",
                        "TIME",
                        "%e",
                        "SONARR_PORT",
                        "1"))
                .isEqualTo(plain);
    }

    @Test
    void aVersion1NameIsFineWhereEnvAsksForIt() {
        Config config = variables("RADARR", "- {base_url: 'http://r', api_key: !ENV RADARR_KEY}", "RADARR_KEY", "abc");
        assertThat(config.arrs()).map(ArrConfig::apiKey).contains("abc");
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void theVariablesThatKubernetesSetsForServicesChangeNothing() {
        Config plain = variables();
        for (String service : new String[] {"WEB", "SONARR", "QBITTORRENT"}) {
            env.put(service + "_PORT", "tcp://127.0.0.1:80");
            env.put(service + "_PORT_80_TCP", "tcp://127.0.0.1:80");
            env.put(service + "_SERVICE_HOST", "127.0.0.1");
        }
        assertThat(load()).isEqualTo(plain);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BLACKLIST", "BLOCKLISTS", "WEBHOOK_URLS", "REQUESTS_TIMEOUT"})
    void aNearMissThatOtherProgramsUseGetsOnlyANotice(String name) {
        assertThat(variables(name, "x").notices()).singleElement().asString().contains(name, "Did you mean");
    }

    @Test
    void aVersion1SetupIsToldEachNewNameAndTheOldProtectedTag() {
        env.put("RADARR_KEY", "abc");
        env.put("QBITTORRENT_URL", "http://qbittorrent:8080");
        assertThat(String.join("\n", errors(this::load))).contains("Use RADARR=", "Use QBITTORRENT=", "Don't Kill");
    }

    @ParameterizedTest
    @CsvSource({
        "LIDARR_URL, Use LIDARR=",
        "MIN_DOWNLOAD_SPEED, Use MIN_SPEED",
        "SEARCH_BETTER, Use SEARCH_UNMET_CUTOFF",
        "SEARCH_MISSING_CONTENT, Use SEARCH_MISSING"
    })
    void aHarmlessLeftoverGetsOnlyANotice(String name, String advice) {
        assertThat(variables(name, "1", "REMOVE_SLOW", "min_speed: 5").notices())
                .singleElement()
                .asString()
                .contains(name, advice);
    }

    @Test
    void aListWhoseLinesWereJoinedGetsANotice() {
        assertThat(variables("IGNORED_DOWNLOAD_CLIENTS", "- emulerr - Deluge\n").notices())
                .singleElement()
                .asString()
                .contains("IGNORED_DOWNLOAD_CLIENTS", "in place of >");
        assertThat(variables("IGNORED_DOWNLOAD_CLIENTS", "- 'qBit - TV'\n").notices())
                .isEmpty();
    }
}
