package io.github.handovarr.policy;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.model.Privacy;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PolicyTest {
    private static Arguments general(String message, UnaryOperator<Policy.Builder> edit) {
        return Arguments.of(message, edit);
    }

    private static Arguments job(String message, UnaryOperator<JobPolicy.Builder> edit) {
        return general("remove_slow." + message, policy -> policy.enable(Job.REMOVE_SLOW, edit));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                general("timer must be more than zero", policy -> policy.timer(Duration.ZERO)),
                general("max_actions_per_cycle must be 1 or more", policy -> policy.maxActionsPerCycle(0)),
                general(
                        "confirm_removal_after must be zero or more",
                        policy -> policy.confirmRemovalAfter(ofSeconds(-1))),
                general("protected_tag is empty", policy -> policy.protectedTag(" ")),
                general("obsolete_tag contains a comma", policy -> policy.obsoleteTag("a,b")),
                general(
                        "protected_tag 'obso' is part of a tag that remove_slow applies",
                        policy -> policy.protectedTag("obso").enable(Job.REMOVE_SLOW)),
                general(
                        "protected_tag 'Private' is part of a tag",
                        policy -> policy.protectedTag("Private")
                                .enable(Job.REMOVE_SLOW, job -> job.actionMode(ActionMode.TAG_ONLY))),
                general(
                        "the settings of remove_slow are under remove_stalled",
                        policy -> policy.putJobs(
                                Job.REMOVE_STALLED,
                                JobPolicy.builder(Job.REMOVE_SLOW).build())),
                job("handoff_tag begins or ends with a space", job -> job.handoffTag("bin ")),
                job("max_strikes must be zero or more", job -> job.maxStrikes(-1)),
                job("min_speed must be zero or more", job -> job.minSpeed(Double.NaN)),
                job("min_days_between_searches must be zero or more", job -> job.minDaysBetweenSearches(-1)),
                job("max_concurrent_searches must be zero or more", job -> job.maxConcurrentSearches(-1)),
                job("handoff_timeout must be zero or more", job -> job.handoffTimeout(ofSeconds(-1))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aSettingThatCannotWorkIsRefusedByItsKey(String message, UnaryOperator<Policy.Builder> edit) {
        assertThatThrownBy(() -> edit.apply(Policy.builder()).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aTagThatNoJobAppliesMayContainTheProtectedOne() {
        Policy policy = Policy.builder()
                .protectedTag("Obsolete")
                .enable(Job.SEARCH_MISSING)
                .enable(Job.REMOVE_SLOW, job -> job.actionMode(ActionMode.TAG_ONLY))
                .build();

        assertThat(policy.protects(List.of("tv", "OBSOLETE-2"))).isTrue();
    }

    @Test
    void theDefaultsAreTheDocumentedOnes() {
        Policy policy = Policy.builder().build();
        JobPolicy job = JobPolicy.builder(Job.SEARCH_MISSING).build();

        assertThat(policy.jobs()).isEmpty();
        assertThat(policy.timer()).isEqualTo(ofMinutes(10));
        assertThat(policy.maxActionsPerCycle()).isEqualTo(25);
        assertThat(policy.handling(Privacy.UNKNOWN)).isEqualTo(TrackerHandling.OBSOLETE_TAG);
        assertThat(job.minDaysBetweenSearches()).isEqualTo(7);
        assertThat(job.detectViaMissingSize()).isFalse();
        assertThat(job.onTimeout()).isEqualTo(OnTimeout.WARN);
        assertThat(Job.configurable().stream().filter(Job::takesDefaultMaxStrikes))
                .containsExactly(Job.REMOVE_METADATA_MISSING, Job.REMOVE_SLOW, Job.REMOVE_STALLED);
        assertThat(Job.configurable().stream().filter(Job::isSearch))
                .containsExactly(Job.SEARCH_MISSING, Job.SEARCH_UNMET_CUTOFF);
    }

    @ParameterizedTest(name = "{0}, {1}, blocklist {2}, follow-up {3}: {4}")
    @CsvSource(
            delimiter = '|',
            value = {
                "REMOVE_SLOW         | SKIP     | true  | true  | leave alone",
                "REMOVE_SLOW         | REMOVE   | true  | false | remove, then blocklist",
                "REMOVE_SLOW         | REMOVE   | false | true  | remove",
                "REMOVE_SLOW         | TAG_ONLY | true  | true  | tag cleanup-ready and cleanup-ready-public, then blocklist",
                "REMOVE_SLOW         | TAG_ONLY | true  | false | tag cleanup-ready and cleanup-ready-public",
                "REMOVE_SLOW         | TAG_ONLY | false | true  | tag cleanup-ready and cleanup-ready-public",
                "REMOVE_DONE_SEEDING | REMOVE   | true  | true  | remove"
            })
    void theResolvedActionSaysWhetherItBlocklists(
            Job job, ActionMode mode, boolean blocklist, boolean followUp, String text) {
        JobPolicy settings = JobPolicy.builder(job)
                .actionMode(mode)
                .blocklist(blocklist)
                .deferredArrFollowup(followUp)
                .build();

        assertThat(Policy.builder().build().resolve(settings, Privacy.PUBLIC).text())
                .isEqualTo(text);
    }
}
