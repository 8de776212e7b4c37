package io.github.handovarr.check.qbitmanage;

import static io.github.handovarr.check.Finding.Level.ADVICE;
import static io.github.handovarr.check.Finding.Level.OK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What has qbit_manage delete a private torrent before it has seeded. */
class EarlyDeletionTest extends Fixture {
    private static final Policy OBSOLETE =
            Policy.builder().enable(Job.REMOVE_STALLED).build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_seeding_time: 0                                       | max_seeding_time is 0
            max_seeding_time: 14                                      | max_seeding_time is only 14m
            max_seeding_time: "20160"                                 | max_seeding_time is only 336m
            max_seeding_time: "-1"                                    | max_seeding_time is 0
            max_seeding_time: -2                                      | global limit
            max_seeding_time: 14d; max_ratio: -2                      | global limit
            max_seeding_time: 14d; max_ratio: 0                       | max_ratio is 0.0
            max_seeding_time: 14d; max_ratio: 1                       | no min_seeding_time
            max_seeding_time: 14d; max_last_active: 30d               | max_last_active
            max_seeding_time: 14d; max_last_active: -5m               | max_last_active
            max_ratio: 1; min_seeding_time: 10d; max_last_active: 1d  | max_last_active
            max_ratio: 1; min_seeding_time: 10                        | min_seeding_time is only 10m
            max_seeding_time: !ENV TERM_OF_SEEDING                    | cannot be told
            """)
    void failsAndNamesTheKey(String limits, String cause) {
        edit(PRIVATE_LIMIT, limits);
        failsWith("private, finished", "handoff-private", cause);
        assertThat(lines(OK)).noneMatch(line -> line.contains("private, finished"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_seeding_time: 20160               | after 14d of seeding
            max_seeding_time: 1w 3d               | after 10d of seeding
            max_ratio: 2; min_seeding_time: 10d   | at ratio 2.0 once it has seeded for 10d
            max_seeding_time: !ENV TERM           | after 21d of seeding
            """)
    void aRouteThatWaitsForSeedingPasses(String limits, String when) {
        env = Map.of("TERM", "3w");
        edit(PRIVATE_LIMIT, limits);
        passesWith(OK, "private, finished", when);
    }

    @Test
    void anUnknownLimitIsOnlyAdviceForAPublicTorrent() {
        edit(PUBLIC_LIMIT, "max_seeding_time: !ENV UNSET");
        passesWith(ADVICE, "public, finished", "cannot be told");
    }

    @Test
    void thePublicGroupFirstAndWithoutItsExclusionTakesPrivateTorrents() {
        publicByDefault();
        assertThat(problems()).singleElement().asString().contains("put on by hand", "handoff-public", "early");
        edit("exclude_any_tags: [Keep, cleanup-ready-private]", "");
        failsWith("private, finished", "group handoff-public takes it", "early");
        failsWith("private, unfinished", "group handoff-public takes it", "early");
    }

    @Test
    void aKeyInAnotherLetterCaseIsIgnoredAsQbitManageIgnoresIt() {
        publicByDefault();
        edit("exclude_any_tags", "Exclude_Any_Tags");
        failsWith("private, finished", "group handoff-public takes it", "early");
    }

    @Test
    void anotherLetterCaseInThePrivateTagLetsThePublicGroupTakeIt() {
        publicByDefault();
        edit("cleanup-ready-private", "cleanup-ready-Private");
        failsWith("private, finished", "group handoff-public takes it", "early");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void qbitManagesOwnPrivateTagIsNoProtection(boolean tagUpdate) {
        edit("tag_update: false", "tag_update: " + tagUpdate);
        setting("private_tag: private");
        publicByDefault();
        edit("cleanup-ready-private", "private");
        failsWith("private, finished", "group handoff-public may take it", "tag private", "early");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "categories: [tv]",
                "max_torrent_size: 1GB",
                "include_all_tags: [public]",
                "exclude_any_tags: !ENV X"
            })
    void aRuleOfTheUsersThatMayDeleteItEarlyIsTheirsButNeverFine(String filter) {
        withoutPrivateGroup();
        group("mine", "priority: 0; cleanup: true; max_ratio: 0; " + filter);
        passesWith(ADVICE, "private, finished", "group mine may take it", "early");
        edit("max_ratio: 0", "max_ratio: 0; include_any_tags: [cleanup-ready]");
        failsWith("private, finished", "group mine may take it", "early");
    }

    @Test
    void qbittorrentsOwnRemovalCountsToo() {
        group(
                "mine",
                "priority: 0; include_all_tags: [cleanup-ready]; share_limit_action: RemoveWithContent; max_seeding_time: 1h");
        failsWith("private, finished", "group mine", "early");
    }

    @Test
    void theUsersOtherGroupsAreJudgedToo() {
        group("mine", "priority: 9; cleanup: true; max_last_active: 7d");
        advises("share_limits.mine", "also deletes unfinished torrents");
        edit("max_last_active: 7d", "max_last_active: 7d; max_ratio: 1; min_seeding_time: 10d");
        failsWith("share_limits.mine", "max_last_active ignores min_seeding_time");
    }

    @Test
    void theHandoffTagAsThePrivateTagHandsOffEveryPrivateTorrent() {
        setting("private_tag: cleanup-ready");
        failsWith("tag cleanup-ready:", "settings.private_tag");
    }

    @Test
    void theObsoleteTagNeedsAGroupOfItsOwn() {
        policy = OBSOLETE;
        passesWith(ADVICE, "tag Obsolete, private, finished", "no group takes it", "nothing replaces it");
        group(
                "old",
                "priority: 3; include_all_tags: [Obsolete]; exclude_any_tags: [Keep]; cleanup: true; max_seeding_time: 10d");
        passesWith(OK, "tag Obsolete, private, finished", "group old", "after 10d");
        assertThat(lines(OK)).noneMatch(line -> line.contains("public"));
    }

    @Test
    void theObsoleteTagHasNoPrivateTwin() {
        policy = Policy.builder()
                .from(OBSOLETE)
                .publicTrackerHandling(TrackerHandling.OBSOLETE_TAG)
                .build();
        publicByDefault();
        edit("cleanup-ready", "Obsolete");
        failsWith("tag Obsolete, private, finished", "handoff-public", "early");
    }

    @Test
    void removeDoneSeedingCleansTheObsoleteTagItself() {
        policy = Policy.builder().from(OBSOLETE).enable(Job.REMOVE_DONE_SEEDING).build();
        withoutPrivateGroup();
        passesWith(ADVICE, "tag Obsolete, private, finished", "remove_done_seeding deletes it");

        group("all", "priority: 9; max_seeding_time: 20d");
        passesWith(OK, "group all takes it", "remove_done_seeding deletes it when it stops after 20d");
        edit("max_seeding_time: 20d", "max_seeding_time: 20m");
        failsWith("private, finished", "group all", "early");
        edit("max_seeding_time: 20m", "max_seeding_time: -1");
        passesWith(ADVICE, "private, finished", "group all", "never deleted", "nothing replaces it");
    }

    @Test
    void removeDoneSeedingNeverCleansAnUnfinishedTorrent() {
        policy = Policy.builder()
                .from(OBSOLETE)
                .publicTrackerHandling(TrackerHandling.OBSOLETE_TAG)
                .enable(Job.REMOVE_DONE_SEEDING)
                .build();
        assertThat(problems()).singleElement().asString().contains("tag Obsolete, public, unfinished");
    }

    @Test
    void aTagThatOnlyRemoveDoneSeedingUsesCanStillBePutOnByHand() {
        policy = Policy.builder()
                .enable(Job.REMOVE_DONE_SEEDING, job -> job.actionMode(ActionMode.TAG_ONLY))
                .build();
        edit(PRIVATE_LIMIT, "max_ratio: 0");
        failsWith("put on by hand", "handoff-private", "early");
    }

    @Test
    void aPolicyThatNeverTagsPrivateTorrentsLeavesOnlyThoseTaggedByHand() {
        policy = Policy.builder()
                .from(policy)
                .privateTrackerHandling(TrackerHandling.SKIP)
                .build();
        assertThat(problems()).isEmpty();
        edit(PRIVATE_LIMIT, "max_ratio: 0");
        assertThat(problems()).singleElement().asString().contains("put on by hand");
        assertThat(lines(OK)).singleElement().asString().contains("public, finished or unfinished");
    }
}
