package io.github.handovarr.check.qbitmanage;

import static io.github.handovarr.check.Finding.Level.ADVICE;
import static io.github.handovarr.check.Finding.Level.OK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** People do as a remedy says, so each must work, and none may lead to an early deletion. */
class RemedyTest extends Fixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "include_all_tags: [cleanup-ready]",
                "include_all_tags: [cleanup-ready, private]",
                "include_any_tags: [cleanup-ready, noHL]; exclude_any_tags: [cleanup-ready-private]"
            })
    void aGroupThatCanTakePrivateTorrentsKeepsItsSeedingTime(String filter) throws IOException {
        edit("tag_update: false", "tag_update: true");
        group("mine", "priority: 0; max_seeding_time: 30d; cleanup: true; " + filter);
        failsWith("public, unfinished", "group mine", "handovarr pair");
        assertThat(problems()).noneMatch(line -> line.contains("set max_seeding_time: 0"));
        edit(
                filter.contains("exclude") ? "[cleanup-ready-private]" : "priority: 0\n",
                filter.contains("exclude")
                        ? "[cleanup-ready-private, Keep]"
                        : "priority: 0; exclude_any_tags: [Keep]\n");
        assertThat(pair(yaml).at("/mine/max_seeding_time").asText()).isEqualTo("30d");
    }

    @Test
    void aGroupForPublicTorrentsAloneIsCorrectedInPlace() {
        edit(PUBLIC_LIMIT, "max_seeding_time: 1h");
        failsWith("public, unfinished", "-> set max_seeding_time: 0");
        edit("max_seeding_time: 1h", PUBLIC_LIMIT);
        assertThat(problems()).isEmpty();
    }

    @Test
    void cleanupIsTurnedOnOnlyOnceTheLimitsAreSafe() throws IOException {
        edit(PRIVATE_LIMIT + "\n    cleanup: true", "max_ratio: 1");
        failsWith("private, finished", "cleanup is false", "handovarr pair");
        assertThat(problems()).noneMatch(line -> line.contains("set cleanup: true"));
        privateAfter("14d");
        pair(yaml);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_last_active: 9d, max_ratio: 0   | take max_last_active out | max_ratio: 0
            max_ratio: -2, max_seeding_time: -2 | in place of each -2      | max_ratio: 2, max_seeding_time: -1
            max_ratio: 1, max_seeding_time: -2  | in place of each -2      | max_ratio: 1, max_seeding_time: 0
            max_ratio: !ENV R                   | write the value          | max_ratio: 0
            """)
    void aGroupThatCannotBeMendedIsRefusedOnce(String rule, String remedy, String followed) throws IOException {
        refuses(BASE + own("cleanup: true, " + rule), "share_limits.mine", "unfinished", remedy);
        edit(rule, followed);
        pair(yaml);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cleanup: true         | cleanup: false                          | set cleanup: true           | cleanup: true
            cleanup: true         | share_limit_action: Remove              | cleanup: true in place of   | cleanup: true
            max_seeding_time: 14d | max_seeding_time: -1                    | set max_seeding_time to     | max_seeding_time: 30d
            max_seeding_time: 0   | max_seeding_time: 0; min_num_seeds: 2   | take min_num_seeds          | max_seeding_time: 0
            max_seeding_time: 14d | min_seeding_time: 14d                   | max_seeding_time in its     | max_seeding_time: 14d
            max_seeding_time: 14d | max_seeding_time: 525960                | write 365d or less          | max_seeding_time: 365d
            max_seeding_time: 14d | max_ratio: 1; min_seeding_time: 9d; max_seeding_time: 5d | raise max_seeding_time | max_ratio: 1; min_seeding_time: 9d; max_seeding_time: 9d
            [Keep]                | [mine]                                  | add Keep to                 | [mine, Keep]
            [cleanup-ready]       | [Cleanup-Ready]                         | write cleanup-ready exactly | [cleanup-ready]
            """)
    void anEditInPlaceEndsTheProblem(String right, String wrong, String remedy, String followed) {
        String shipped = yaml;
        edit(right, wrong);
        failsWith(remedy);
        yaml = shipped;
        edit(right, followed);
        assertThat(problems()).isEmpty();
    }

    @Test
    void aTagThatNothingAppliesComesWithTagUpdate() {
        edit("[cleanup-ready]", "[cleanup-ready, other]");
        failsWith("turn tag_update on");
        edit("tag_update: false", "tag_update: true");
        passesWith(OK, "private, finished", "after 14d");
    }

    @Test
    void whatPairLeavesToTheUserLetsItGoOn() throws IOException {
        refuses(BASE + "commands: {dry_run: true}\n" + own("max_ratio: 1"), "commands.dry_run", "yourself");
        edit("dry_run: true", "dry_run: false, share_limits: true");
        pair(yaml);

        refuses(BASE + "settings: &s {a: 1}\ncopy: *s\n", "a map of its own");
        edit("&s {a: 1}\ncopy: *s", "{a: 1}\ncopy: {a: 1}");
        pair(yaml);
    }

    @Test
    void aHandoffThatIsNeverOverdueNeedsATimeoutToo() {
        policy = Policy.builder()
                .enable(
                        Job.REMOVE_STALLED,
                        job -> job.actionMode(ActionMode.TAG_ONLY)
                                .onTimeout(OnTimeout.FOLLOW_UP)
                                .handoffTimeout(JobPolicy.NEVER))
                .build();
        advises("private, unfinished", "nothing replaces it", "and a handoff_timeout");
    }

    @Test
    void aTimeThatIsUnknownHereNeedsItsVariableForPrivateAfter() throws IOException {
        privateAfter("30d");
        refuses(BASE + own("max_seeding_time: !ENV T"), "--private-after", "set the variable");
        env = Map.of("T", "3w");
        pair(yaml);
    }

    @Test
    void aReplacementThatWouldWaitForEverHasTwoRemedies() throws IOException {
        Policy followsUp = policy;
        Policy waits = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY))
                .build();
        policy = waits;
        pair(BASE + TAG_UPDATE + own("max_seeding_time: 20d"));
        advises(
                "private, finished",
                "never deleted",
                "nothing replaces it",
                "on_timeout: follow_up",
                "--private-after");

        policy = followsUp;
        assertThat(lines(ADVICE)).noneMatch(line -> line.contains("nothing replaces it"));
        policy = waits;
        privateAfter("20d");
        pair(yaml);
        assertThat(lines(ADVICE)).noneMatch(line -> line.contains("private, finished"));
    }

    @Test
    void theGroupsThatIgnoreTheProtectedTagAreNamedTogether() throws IOException {
        pair(
                BASE + own("cleanup: true, max_seeding_time: 30d")
                        + "  later: {priority: 2, cleanup: true, max_seeding_time: 3d}\n  stops: {priority: 3, max_ratio: 1}\n");
        advises("share_limits.mine, share_limits.later: protected_tag", "add Keep to the exclude_any_tags");
        edit("cleanup: true, ", "cleanup: true, exclude_any_tags: [Keep], ");
        assertThat(lines(ADVICE)).noneMatch(line -> line.contains("protected_tag"));
    }

    @Test
    void aTagThatMovesATorrentToAShorterRuleIsRefusedUntilTheUserGivesATime() throws IOException {
        refuses(
                BASE + own("exclude_any_tags: [cleanup-ready], max_seeding_time: 60d, cleanup: true")
                        + "  rest: {priority: 2, max_seeding_time: 3d, cleanup: true}\n",
                "share_limits.rest",
                "cuts short your group mine",
                "--private-after");
        privateAfter("60d");
        pair(yaml);
    }

    @Test
    void publicTorrentsWithTheObsoleteTagAreBetterRemoved() throws IOException {
        policy = Policy.builder()
                .enable(Job.REMOVE_STALLED)
                .publicTrackerHandling(TrackerHandling.OBSOLETE_TAG)
                .build();
        refuses(BASE, "tag Obsolete, public", "set public_tracker_handling: remove");
        policy = Policy.builder().enable(Job.REMOVE_STALLED).build();
        pair(BASE);
    }
}
