package io.github.handovarr.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.handovarr.model.Privacy;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The ways in which the overrides can have a job treat a torrent, and the words of their conditions. */
class VariantsTest {
    private static List<String> tagsOfPrivateTorrents(UnaryOperator<Condition.Builder> when) {
        Policy policy = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.handoffTag("own"))
                .override(when, job -> job.handoffTag("overridden"))
                .build();
        return policy.variants(policy.job(Job.REMOVE_STALLED).orElseThrow(), Privacy.PRIVATE).stream()
                .map(JobPolicy::handoffTag)
                .toList();
    }

    @Test
    void anOverrideForAnotherJobOrPrivacyAddsNone() {
        assertThat(tagsOfPrivateTorrents(when -> when.addJobs(Job.REMOVE_SLOW))).containsExactly("own");
        assertThat(tagsOfPrivateTorrents(when -> when.addPrivacies(Privacy.PUBLIC)))
                .containsExactly("own");
    }

    @Test
    void oneThatAlwaysAppliesTakesThePlaceOfTheJobsOwn() {
        assertThat(tagsOfPrivateTorrents(when -> when.addJobs(Job.REMOVE_STALLED)))
                .containsExactly("overridden");
        assertThat(tagsOfPrivateTorrents(when -> when.addPrivacies(Privacy.PRIVATE)))
                .containsExactly("overridden");
    }

    static Stream<UnaryOperator<Condition.Builder>> sometimes() {
        return Stream.of(
                when -> when.addTags("anime"),
                when -> when.progressAbove(1),
                when -> when.progressBelow(1),
                when -> when.sizeAbove(1),
                when -> when.sizeBelow(1));
    }

    @ParameterizedTest
    @MethodSource("sometimes")
    void oneThatMayApplyStandsBesideIt(UnaryOperator<Condition.Builder> when) {
        assertThat(tagsOfPrivateTorrents(when)).containsExactly("own", "overridden");
    }

    @ParameterizedTest
    @CsvSource({"0, 0B", "1500, 1500B", "500000000, 500MB", "3145728, 3MiB", "21474836480, 20GiB"})
    void aSizeIsWrittenInTheLargestUnitThatFitsItExactly(long bytes, String text) {
        assertThat(Condition.builder().sizeAbove(bytes).build().text()).isEqualTo("size_above: " + text);
    }

    @Test
    void settingsThatCannotWorkAreRefused() {
        assertRefused("when is empty", () -> Condition.builder().build());
        assertRefused(
                "belong in manual()", () -> Policy.builder().enable(Job.MANUAL).build());
        assertRefused(
                "only in an override",
                () -> Policy.builder()
                        .enable(Job.REMOVE_SLOW, job -> job.trackerHandling(TrackerHandling.SKIP))
                        .build());
        assertRefused(
                "remove_after_seeding",
                () -> JobPolicy.builder(Job.REMOVE_SLOW)
                        .removeAfterSeeding(Duration.ofDays(-1))
                        .build());
        assertRefused(
                "max_eta",
                () -> JobPolicy.builder(Job.REMOVE_SLOW).maxEta(Duration.ZERO).build());
    }

    @ParameterizedTest
    @CsvSource({"600000, true", "600001, false"})
    void maxEtaAcceptsWhatFinishesJustInTime(long bytesLeft, boolean accepted) {
        JobPolicy job = JobPolicy.builder(Job.REMOVE_SLOW)
                .minSpeed(0)
                .maxEta(Duration.ofMinutes(10))
                .build();

        assertThat(job.isFastEnough(1_000, bytesLeft)).isEqualTo(accepted);
    }

    private static void assertRefused(String words, Runnable build) {
        assertThatIllegalArgumentException().isThrownBy(build::run).withMessageContaining(words);
    }
}
