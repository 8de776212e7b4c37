package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormTest extends Loading {
    private static final String CLEAN = """
            general:
              timer: 3
              test_run: true
              private_tracker_handling: skip
              protected_tag: Meg\u0151riz
            jobs:
              remove_stalled:
                max_strikes: 5
            """ + SERVICES;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAByteOrderMarkAndCrlf(String encoding) {
        Config clean = file(CLEAN);
        write("config/config.yaml", ("\ufeff" + CLEAN.replace("\n", "\r\n")).getBytes(Charset.forName(encoding)));
        assertThat(load()).isEqualTo(clean);
        assertThat(clean.policy().protectedTag()).isEqualTo("Meg\u0151riz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skip     | Skip
            skip     | "SKIP"
            timer: 3 | Timer: "3"
            general  | GENERAL
            true     | yes
            true     | On
            true     | "1"
            : 5      | : 5.0
            : 5      | : 5 # five
            : 5      | : \uff15
            """)
    void readsOtherSpellingsAlike(String clean, String typed) {
        assertThat(file(CLEAN.replace(clean, typed))).isEqualTo(file(CLEAN));
    }

    @Test
    void ignoresDocumentMarkersAndEmptySections() {
        assertThat(file("---\njob_defaults:\nweb:\n" + CLEAN + "---\n")).isEqualTo(file(CLEAN));
    }

    @ParameterizedTest
    @CsvSource({"0.5, PT30S", "0.001, PT0.06S", ".25, PT15S", "1e-9, PT0.001S", "1440, PT24H"})
    void takesAnyPositiveFractionOfMinutes(String minutes, Duration timer) {
        assertThat(with("general: {timer: " + minutes + "}").policy().timer()).isEqualTo(timer);
    }

    @Test
    void resolvesAnchorsAndMergesWithOwnKeysFirst() {
        Config config = with("""
                x-gentle: &gentle {action_mode: tag_only, max_strikes: 9}
                x-other: &other {action_mode: skip, handoff_tag: &tag later}
                general: {obsolete_tag: *tag}
                jobs:
                  remove_stalled:
                    MAX_STRIKES: 1
                    <<: [*gentle, *other]
                  remove_slow: *gentle
                """);
        assertThat(job(config, Job.REMOVE_STALLED))
                .isEqualTo(JobPolicy.builder(Job.REMOVE_STALLED)
                        .actionMode(ActionMode.TAG_ONLY)
                        .maxStrikes(1)
                        .handoffTag("later")
                        .build());
        assertThat(job(config, Job.REMOVE_SLOW).maxStrikes()).isEqualTo(9);
        assertThat(config.policy().obsoleteTag()).isEqualTo("later");
    }

    @Test
    void resolvesEnvInBothForms() {
        env.putAll(Map.of("TAG", "#a: b", "SECOND", "7"));
        Policy policy = with("""
                general:
                  protected_tag: !ENV TAG
                  timer: !ENV [FIRST, SECOND, 1]
                  obsolete_tag: !ENV [FIRST, SECOND_TOO, TAG]
                """).policy();
        assertThat(policy.protectedTag()).isEqualTo("#a: b");
        assertThat(policy.timer()).hasMinutes(7);
        assertThat(policy.obsoleteTag()).isEqualTo("TAG");
    }

    @Test
    void reportsEveryErrorInTheOrderOfItsLines() {
        assertThat(errors(() -> file("""
                jobs:
                  remove_staled: true
                  remove_slow:
                    enabled: false
                    action_mode: 0
                general:
                  timer: 5
                  Timer: 6
                instances:
                  sonarr:
                    - base_url: sonarr:8989
                """)))
                .satisfiesExactly(
                        e -> assertThat(e)
                                .startsWith(
                                        "config/config.yaml, line 2: jobs.remove_staled: unknown key. Did you mean remove_stalled? Valid keys: remove_bad_files,"),
                        e -> assertThat(e)
                                .isEqualTo(
                                        "config/config.yaml, line 5: jobs.remove_slow.action_mode: must be one of remove, skip, tag_only (found '0')"),
                        e -> assertThat(e).contains("line 8: general.timer: duplicate key, first given on line 7"),
                        e -> assertThat(e).contains("line 11: instances.sonarr.base_url: has no scheme"),
                        e -> assertThat(e).contains("line 11: instances.sonarr.api_key: is missing"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            general      | timer: 0                          | above 0
            general      | timer: 1,5                        | found '1,5'
            general      | timer: .inf                       | number of minutes
            general      | timer:                            | is empty
            general      | test_run: maybe                   | true or false
            general      | max_actions_per_cycle: 0          | 1 or more
            general      | confirm_removal_after: 30         | with its unit
            general      | obsolete_tag: a,b                 | contains a comma
            general      | protected_tag: ''                 | is empty
            general      | protected_tag: #keep              | in quotes if it begins with #
            general      | protected_tag: [a, b]             | must be one value
            general      | protected_tag: \u201cKeep\u201d             | curly
            general      | protected_tag: Ke\u200bep              | invisible
            general      | protected_tag: ${TAG}             | write !ENV NAME
            general      | protected_tag: !ENV TAG           | the variable TAG is not set
            general      | protected_tag: *keep              | begins with *
            general      | protected_tag: !keep              | begins with !
            general      | ignored_download_clients: a, b    | write a list
            general      | private_tracker_handling:         | remove, skip, obsolete_tag
            general      | public_tracker_handling: remove_from_queue | on_tagged
            general      | action_mode: skip                 | belongs under job_defaults
            general      | test-run: true                    | Did you mean test_run?
            job_defaults | max_strikes: -1                   | 0 or more
            job_defaults | max_strikes: 2.5                  | whole number
            job_defaults | max_strikes: 99999999999          | whole number
            job_defaults | handoff_timeout: 1M               | minutes or months
            job_defaults | handoff_timeout: 999999999d       | at most 36500d
            job_defaults | message_patterns:                 | give a list
            jobs         | remove_stalled: tag_only          | true or false, or a map
            web          | port: 70000                       | from 0 to 65535
            web          | host: localhost:9999              | no scheme or port
            web          | password: #secret                 | is empty
            """)
    void namesTheLineTheKeyAndTheCause(String section, String line, String cause) {
        String key = line.substring(0, line.indexOf(':'));
        assertThat(error(() -> with(section + ":\n  " + line)))
                .startsWith("config/config.yaml, line 2: " + section + "." + key + ": ")
                .contains(cause);
    }

    @Test
    void explainsBrokenYaml() {
        Map<String, String> causes = Map.of(
                "general:\n\ttimer: 1", "line 2: YAML does not allow a tab",
                "general:\n  timer: 1\n\ttest_run: true", "line 3: YAML does not allow a tab",
                "general:\n  protected_tag: 'Keep", "line 2: not valid YAML: a quote is not closed",
                "general:\n  timer: 1\n  test_run:true", "line 3: not valid YAML: a key needs a colon and then a space",
                "general:\n  timer: 1\n    test_run: true", "line 3: not valid YAML: check the indentation",
                "general:\n  timer:\u00a01\n  test_run: true", "non-breaking space",
                "general:\n\u00a0\u00a0timer: 1", "line 2: this line has a non-breaking space",
                "```yaml\ngeneral:", "line 1: not valid YAML: take out the ```",
                "general:\n---", "line 3: a second YAML document",
                "general:\n  timer: \0", "line 2: has a control character");
        causes.forEach((yaml, cause) -> assertThat(error(() -> with(yaml))).contains(cause));
    }

    @Test
    void refusesAnotherEncoding() {
        write("config/config.yaml", ("# caf\u00e9\n" + SERVICES).getBytes(StandardCharsets.ISO_8859_1));
        assertThat(error(this::load)).contains("save it as UTF-8");
    }

    @Test
    void refusesInputPastItsLimits() {
        assertThat(error(() -> with("#".repeat(1_000_000)))).contains("larger than 1 MB");
        assertThat(error(() -> with("x-a: " + "[".repeat(100_000)))).contains("more than 20 levels");
        assertThat(error(() -> with("x-a: [" + "a,".repeat(30_000) + "]"))).contains("more than 20000 values");
        assertThat(error(() -> with("general: &self\n  <<: *self"))).contains("line 2", "cannot merge itself");
        assertThat(error(() -> with("general: {webhook_url: 'http://a" + "/".repeat(5_000) + "x'}")))
                .contains("longer than 4000 characters");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[*P, *P, *P, *P]", "{<<: [*P, *P, *P, *P]}"})
    void refusesABomb(String level) {
        String bomb = IntStream.range(1, 40)
                .mapToObj(i -> "x-" + i + ": &a" + i + " " + level.replace("P", "a" + (i - 1)))
                .collect(Collectors.joining("\n", "x-0: &a0 {a: b}\n", ""));
        assertThat(error(() -> with(bomb))).contains("with aliases and merges expanded");
    }

    @Test
    void theStarterLoadsAndDeletesNoTorrent() {
        Config starter = file(StarterConfig.text());
        assertThat(starter.testRun()).isTrue();
        assertThat(starter.notices()).isEmpty();
        assertThat(starter.policy().jobs().values()).isNotEmpty().allSatisfy(job -> {
            assertThat(job.actionMode()).isEqualTo(ActionMode.TAG_ONLY);
            assertThat(job.onTimeout()).isEqualTo(OnTimeout.FOLLOW_UP);
        });
    }

    @Test
    void detectDeletionsIsAlsoReadUnderGeneral() {
        assertThat(with("general: {detect_deletions: true}").detectDeletions()).isTrue();
        assertThat(with("general:\n  detect_deletions:").detectDeletions()).isTrue();
        assertThat(with("general: {detect_deletions: false}").detectDeletions()).isFalse();
        assertThat(with("general: {detect_deletions: true}\njobs: {detect_deletions: false}")
                        .detectDeletions())
                .isFalse();
    }

    @Test
    void aDebridClientThatIsAlsoADownloadClientGetsANotice() {
        assertThat(with("general: {debrid_clients: qbittorrent}").notices())
                .singleElement()
                .asString()
                .contains("general.debrid_clients", "count as torrents");
    }

    @Test
    void theStartersCommentedKeysLoadToo() {
        Config all = file(StarterConfig.text().replaceAll("(?m)^( *)# ( *(- )?[a-z_]+:( |$))", "$1$2"));
        assertThat(all.arrs()).hasSize(2);
        assertThat(all.web().enabled()).isTrue();
        assertThat(all.policy().jobs()).containsKey(Job.REMOVE_SLOW);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$SONARR_API_KEY", "\"$SONARR_API_KEY\"", "\"${SONARR_API_KEY}\""})
    void anApiKeyCopiedFromAComposeFilePointsToEnv(String key) {
        assertThat(error(() -> file(SERVICES.replace("sonarr-key", key)))).contains("api_key", "write !ENV NAME");
    }

    @Test
    void aTopLevelKeyForAnchorsIsToldItsPrefix() {
        assertThat(error(() -> with("common: &common {max_strikes: 5}\njobs: {remove_slow: *common}")))
                .contains("common: unknown key", "must begin with x-");
    }
}
