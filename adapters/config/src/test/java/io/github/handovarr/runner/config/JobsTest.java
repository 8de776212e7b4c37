package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobsTest extends Loading {
    @ParameterizedTest
    @CsvSource(delimiter = '|', emptyValue = "", textBlock = """
            ''               | true
            yes              | true
            {}               | true
            {enabled: true}  | true
            false            | false
            {enabled: false} | false
            """)
    void turnsEveryJobOnOrOff(String value, boolean on) {
        Config config = with(Keys.in(Section.JOBS).stream()
                .map(key -> "  " + key.name() + ": " + value)
                .collect(Collectors.joining("\n", "jobs:\n", "")));
        assertThat(config.detectDeletions()).isEqualTo(on);
        assertThat(config.policy().jobs().values())
                .containsExactlyElementsOf(Job.configurable().stream()
                        .filter(job -> on)
                        .map(job -> JobPolicy.builder(job).build())
                        .toList());
    }

    @Test
    void anAbsentJobIsOff() {
        assertThat(with("").policy()).isEqualTo(Policy.builder().build());
        assertThat(load().detectDeletions()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            remove_stalled          | action_mode               | tag_only  | actionMode           | TAG_ONLY
            remove_stalled          | max_strikes               | 8         | givenMaxStrikes      | 8
            remove_stalled          | handoff_tag               | bin       | handoffTag           | bin
            remove_stalled          | deferred_arr_followup     | no        | deferredArrFollowup  | false
            remove_stalled          | followup_trigger          | on_tagged | followupTrigger      | ON_TAGGED
            remove_stalled          | handoff_timeout           | 14d       | handoffTimeout       | PT336H
            remove_stalled          | on_timeout                | follow_up | onTimeout            | FOLLOW_UP
            remove_stalled          | blocklist                 | false     | givenBlocklist       | false
            remove_stalled          | ensure_search             | true      | ensureSearch         | true
            remove_stalled          | remove_after_seeding      | 14d       | removeAfterSeeding   | PT336H
            remove_bad_files        | blocked_files             | a*.lnk    | blockedFiles         | [a*.lnk]
            remove_stalled          | patience                  | 2d        | patience             | PT48H
            remove_stalled          | wait_for_alternative      | 2d        | waitForAlternative   | PT48H
            remove_slow             | max_eta                   | 2d        | maxEta               | PT48H
            remove_bad_files        | keep_archives             | false     | keepArchives         | false
            remove_failed_imports   | message_patterns          | No, not*  | messagePatterns      | [No, not*]
            remove_metadata_missing | detect_via_missing_size   | true      | detectViaMissingSize | true
            remove_slow             | min_speed                 | 1_000.5   | minSpeed             | 1000.5
            remove_done_seeding     | target_tags               | [a, b]    | targetTags           | [a, b]
            remove_done_seeding     | target_categories         | tv        | targetCategories     | [tv]
            search_missing          | min_days_between_searches | 1         | minDaysBetweenSearches | 1
            search_unmet_cutoff     | max_concurrent_searches   | 9         | maxConcurrentSearches  | 9
            """)
    void everyJobKeyWorksInEveryForm(String job, String key, String value, String attribute, String expected) {
        String upper = key.toUpperCase(Locale.ROOT);
        Policy policy = variables(job, "true", upper, value).policy();
        assertThat(policy.jobs().values())
                .singleElement()
                .asString()
                .containsAnyOf(attribute + "=" + expected + ",", attribute + "=" + expected + "}");
        env.clear();
        assertThat(variables(job, "true", key, value).policy()).isEqualTo(policy);
        env.clear();
        assertThat(variables(job, upper + ": " + value).policy().jobs()).isEqualTo(policy.jobs());
        String line = key + ": " + value;
        assertThat(with("jobs:\n  " + job + ":\n    " + line).policy().jobs()).isEqualTo(policy.jobs());
        assertThat(with("jobs:\n  " + job + ":\njob_defaults:\n  " + line).policy())
                .isEqualTo(policy);
    }

    @Test
    void theDefaultMaxStrikesReachesThreeJobsAndAJobsOwnKeysWin() {
        Config config = with("""
                job_defaults: {max_strikes: 9, action_mode: tag_only, handoff_timeout: Never}
                jobs:
                  remove_stalled:
                  remove_slow: {max_strikes: 1, action_mode: skip}
                  remove_orphans:
                  remove_bad_files: {max_strikes: 4}
                """);
        assertThat(Stream.of(Job.REMOVE_STALLED, Job.REMOVE_SLOW, Job.REMOVE_ORPHANS, Job.REMOVE_BAD_FILES))
                .map(job -> job(config, job).maxStrikes())
                .containsExactly(9, 1, Job.REMOVE_ORPHANS.defaultMaxStrikes(), 4);
        assertThat(job(config, Job.REMOVE_SLOW).actionMode()).isEqualTo(ActionMode.SKIP);
        assertThat(job(config, Job.REMOVE_ORPHANS).actionMode()).isEqualTo(ActionMode.TAG_ONLY);
        assertThat(job(config, Job.REMOVE_ORPHANS).handoffTimeout()).contains(JobPolicy.NEVER);
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void anEmptyListIsNotTheDefault() {
        Config config =
                with("jobs: {remove_failed_imports: {message_patterns: []}, remove_done_seeding: {target_tags: []}}");
        assertThat(job(config, Job.REMOVE_FAILED_IMPORTS).messagePatterns()).isEmpty();
        assertThat(job(config, Job.REMOVE_DONE_SEEDING).targetTags()).contains(List.of());
    }

    @Test
    void refusesALimitThatWouldLimitNothing() {
        assertThat(error(() -> with("jobs:\n  remove_failed_downloads:\n    message_patterns: [x]")))
                .contains("line 3", "only remove_failed_imports takes this key");
    }

    @Test
    void aHarmlessKeyWithoutEffectGetsANotice() {
        assertThat(with("jobs: {search_missing: {max_strikes: 1}, remove_done_seeding: {blocklist: true}}")
                        .notices())
                .satisfiesExactly(
                        notice -> assertThat(notice).contains("remove_done_seeding.blocklist: has no effect"),
                        notice -> assertThat(notice).contains("search_missing.max_strikes: has no effect"));
    }

    @Test
    void tagsThatClashAreOneErrorAtTheLineThatCausedIt() {
        String jobs = "jobs: {remove_stalled: true, remove_slow: true}\n";
        assertThat(error(() -> with(jobs + "general: {protected_tag: obs}")))
                .contains("line 2: general.protected_tag:", "would protect itself");
        assertThat(error(() -> with(jobs + "job_defaults:\n  action_mode: tag_only\n  handoff_tag: housekeeping")))
                .contains("line 4: job_defaults.handoff_tag:", "would protect itself");
    }

    @Test
    void aPersonsRequestTakesTheDefaultsButNoStrikesAndIsNoKey() {
        Config config = with("""
                job_defaults:
                  {max_strikes: 9, action_mode: tag_only, handoff_tag: bin, blocklist: no, deferred_arr_followup: no,
                   followup_trigger: on_tagged, handoff_timeout: never, on_timeout: follow_up, ensure_search: yes}
                jobs: {remove_stalled: {handoff_tag: other}}
                """);
        assertThat(config.policy().manual())
                .isEqualTo(JobPolicy.builder(Job.MANUAL)
                        .actionMode(ActionMode.TAG_ONLY)
                        .handoffTag("bin")
                        .blocklist(false)
                        .deferredArrFollowup(false)
                        .followupTrigger(FollowupTrigger.ON_TAGGED)
                        .handoffTimeout(JobPolicy.NEVER)
                        .onTimeout(OnTimeout.FOLLOW_UP)
                        .ensureSearch(true)
                        .build());
        assertThat(error(() -> with("jobs: {manual: true}"))).contains("jobs.manual: unknown key");
    }

    @Test
    void crossSeedsCanBeDeclaredHardLinks() {
        assertThat(variables("CROSS_SEEDS_ARE_HARDLINKS", "yes").policy().crossSeedsAreHardlinks())
                .isTrue();
        assertThat(with("").policy().crossSeedsAreHardlinks()).isFalse();
        assertThat(with("general: {cross_seeds_are_hardlinks: true}").policy().crossSeedsAreHardlinks())
                .isTrue();
    }
}
