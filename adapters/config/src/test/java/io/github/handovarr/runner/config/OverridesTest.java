package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverridesTest extends Loading {
    private static final String PASSKEY = "0123456789abcdef0123456789abcdef";

    /** Loads one entry, which begins on line 3. A {@code ;} begins its next line. */
    private Config entry(String keys) {
        return with(
                "jobs: {remove_stalled: true, search_missing: true}\noverrides:\n  - " + keys.replace("; ", "\n    "));
    }

    private Condition when(String condition) {
        return entry("when:;   " + condition + "; max_strikes: 1")
                .policy()
                .overrides()
                .get(0)
                .when();
    }

    /** Returns a job's settings for a download that every override holds for. */
    private static JobPolicy underAll(Config config, Job job) {
        Policy policy = config.policy();
        return policy.forDownload(
                job(config, job),
                policy.overrides().stream().map(it -> it.when().text()).toList());
    }

    @Test
    void readsEveryCondition() {
        assertThat(when("{job: [Remove-Stalled, manual], instance: SONARR, client: qbit, category: [tv, 4k], tag: x,"
                        + " tracker: Alpha.example, privacy: Private, progress_above: 10, progress_below: '70.5 %',"
                        + " size_above: 500MB, size_below: 20GiB}"))
                .isEqualTo(Condition.builder()
                        .addJobs(Job.REMOVE_STALLED, Job.MANUAL)
                        .addInstances("SONARR")
                        .addClients("qbit")
                        .addCategories("tv", "4k")
                        .addTags("x")
                        .addTrackers("alpha.example")
                        .addPrivacies(Privacy.PRIVATE)
                        .progressAbove(10)
                        .progressBelow(70.5)
                        .sizeAbove(500_000_000)
                        .sizeBelow(20L << 30)
                        .build());
    }

    @ParameterizedTest
    @CsvSource({"12B, 12", "1 kb, 1000", "1KiB, 1024", "1.5GB, 1500000000", "2 mib, 2097152", "1TiB, 1099511627776"})
    void readsSizes(String text, long bytes) {
        assertThat(when("size_above: " + text).sizeAbove()).hasValue(bytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://Alpha.example/KEY/announce",
                "udp://alpha.example:6969/announce?passkey=KEY",
                "http://me:KEY@alpha.example",
                "alpha.example:2710/KEY",
                "'*.alpha.example'",
                ".alpha.example",
                "alpha.example."
            })
    void aTrackerIsItsHostAlone(String typed) {
        assertThat(when("tracker: " + typed.replace("KEY", PASSKEY)).trackers()).containsExactly("alpha.example");
        assertThat(load().toString()).doesNotContain(PASSKEY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            max_strikes: 1                                       | 3 | when: is missing or empty
            when:; max_strikes: 1                                | 3 | when: is missing or empty
            max_strikes: 1; when: {}                             | 4 | when: is missing or empty
            when: private                                        | 3 | must be a map
            wen: {tag: a}                                        | 3 | Did you mean when?
            when: {trackr: a.example}                            | 3 | Did you mean tracker?
            when:;   tag: a;   max_strikes: 1                    | 5 | beside its when
            when: {tag: a}; tracker: a.example                   | 4 | inside the when
            when: {tag: a}; max_strike: 1                        | 4 | Did you mean max_strikes?
            when:;   tag: a;   instance: [sonarr, radarr]        | 5 | an *arr under instances: sonarr
            when: {job: remove_stale}                            | 3 | must be one of remove_bad_files
            when: {privacy: unknown}                             | 3 | must be one of public, private
            when: {privacy: private, tracker: []}                | 3 | tracker: is an empty list
            when:;   privacy: private;   tag:                    | 5 | tag: is empty
            when: {tracker: org}                                 | 3 | must be a tracker's host
            when: {tracker: KEY}                                 | 3 | must be a tracker's host
            when: {tracker: 'http://KEY.a.example/announce'}     | 3 | no passkey
            when: {tracker: 'a.example, b.example'}              | 3 | write a list
            when: {tracker:http://a.example/KEY}                 | 3 | unknown key
            when: {size_above: 500}                              | 3 | with its unit
            when: {size_above: 5G}                               | 3 | with its unit
            when: {size_above: 2GB, size_below: 1GB}             | 3 | must be less than size_below
            when: {progress_above: 0.7}                          | 3 | a fraction or a percentage
            when: {progress_above: 101}                          | 3 | from 0 to 100
            when: {progress_below: 0}                            | 3 | can hold for no download
            when: {tag: a}; max_eta: 0s                          | 4 | write never
            when: {tag: a}; remove_after_seeding: 0d             | 4 | write never
            when: {tag: a}; remove_after_seeding: 1m             | 4 | minutes or months
            when: {tag: a}; blocked_files: [.exe]                | 4 | a bare ending
            when: {tag: a}; blocked_files: ['*.exe', lnk]        | 4 | a bare ending
            when: {tag: a}; tracker_handling: remove             | 4 | tracker_handling: remove needs a tracker
            when: {privacy: [public, private]}; tracker_handling: remove | 4 | needs a tracker
            when: {tag: a}; action_mode: tag_only; handoff_tag: keeper   | 5 | would protect itself
            """)
    void stopsTheStartAtTheLine(String keys, int line, String problem) {
        assertThat(error(() -> entry(keys.replace("KEY", PASSKEY))))
                .contains("line " + line + ": overrides", problem)
                .doesNotContain(PASSKEY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tracker: a.example", "privacy: [public, Public]"})
    void removalIsAllowedForATrackerOrForPublicTorrents(String condition) {
        assertThat(underAll(entry("when: {" + condition + "}; tracker_handling: remove"), Job.REMOVE_STALLED)
                        .trackerHandling())
                .contains(TrackerHandling.REMOVE);
    }

    @Test
    void aLaterEntryWinsAListIsReplacedAndNeverTurnsADurationOff() {
        Config config = with("""
                job_defaults: {remove_after_seeding: 14d}
                jobs: {remove_bad_files: {blocked_files: ['*.exe'], max_strikes: 1, handoff_tag: bin}}
                overrides:
                  - {when: {tag: a}, max_strikes: 2, blocked_files: ['*.iso']}
                  - {when: {tag: b}, max_strikes: 3, remove_after_seeding: never}
                """);
        assertThat(config.policy().manual().removeAfterSeeding()).contains(Duration.ofDays(14));
        assertThat(underAll(config, Job.REMOVE_BAD_FILES))
                .isEqualTo(JobPolicy.builder(Job.REMOVE_BAD_FILES)
                        .maxStrikes(3)
                        .handoffTag("bin")
                        .blockedFiles(List.of("*.iso"))
                        .addOverrides("tag: a", "tag: b")
                        .build());
        assertThat(config.notices()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            when: {tag: a}; min_speed: 1                    | min_speed: has no effect
            when: {job: remove_slow}; action_mode: skip     | action_mode: has no effect
            when: {job: manual}; max_strikes: 1             | max_strikes: has no effect
            when: {tag: a}; max_concurrent_searches: 1      | max_concurrent_searches: has no effect
            when: {tag: a}                                  | changes nothing
            """)
    void saysWhatHasNoEffect(String keys, String notice) {
        assertThat(entry(keys).notices()).singleElement().asString().contains(notice);
    }

    @Test
    void theVariableGivesTheSame() {
        String list =
                "- when: {instance: sonarr}\n  max_concurrent_searches: 1\n- when: {progress_above: 70}\n  max_strikes: 50";
        Config fromVariables = variables("REMOVE_STALLED", "true", "SEARCH_MISSING", "true", "OVERRIDES", list);
        assertThat(fromVariables.notices()).isEmpty();
        assertThat(underAll(fromVariables, Job.REMOVE_STALLED).maxStrikes()).isEqualTo(50);
        assertThat(error(() -> variables("OVERRIDES", list + "\n- when: {}")))
                .contains("variable OVERRIDES", "is missing or empty");
        assertThat(settings(with("jobs: {remove_stalled: true, search_missing: true}\noverrides:\n" + list)))
                .isEqualTo(settings(fromVariables));
    }

    @Test
    void anEverydayWordOutsideItsSectionIsTakenForASlip() {
        assertThat(error(() -> with("job: {}"))).contains("Did you mean jobs?");
        assertThat(error(() -> file(SERVICES + "      user: admin"))).contains("Did you mean username?");
    }
}
