package io.github.handovarr.check.qbitmanage;

import static io.github.handovarr.check.Finding.Level.ADVICE;
import static io.github.handovarr.check.Finding.Level.OK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps qbit_manage from deleting a tagged torrent. */
class BlockedDeletionTest extends Fixture {
    @Test
    void theShippedFilePasses() {
        assertThat(problems()).isEmpty();
        assertThat(lines(ADVICE)).singleElement().asString().contains("once a day", "QBT_SCHEDULE");
        assertThat(lines(OK))
                .containsExactly(
                        "tag cleanup-ready, public, finished or unfinished: group handoff-public takes it, and deletes it on the next run",
                        "tag cleanup-ready, private, finished: group handoff-private takes it, and deletes it after 14d of seeding",
                        "tag cleanup-ready, private, unfinished: it cannot seed, so it is kept");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            share_limits_filter_completed: false | share_limits_filter_completed: true | public, unfinished | share_limits_filter_completed
            share_limits_filter_completed: false | force_auto_tmm: false | public, unfinished | share_limits_filter_completed
            max_seeding_time: 0   | max_seeding_time: 1m  | public, unfinished | max_seeding_time
            max_seeding_time: 0   | max_ratio: 1          | public, unfinished | max_ratio
            max_seeding_time: 0   | max_seeding_time: -2  | public, unfinished | handoff-public
            max_seeding_time: 0   | max_ratio: -1         | handoff-public     | no maximum
            max_seeding_time: 14d | max_seed_time: 14d    | handoff-private    | no maximum
            cleanup: true         | cleanup: false        | handoff-private    | cleanup is false
            cleanup: true         | add_group_to_tag: true | handoff-public    | cleanup is false
            max_seeding_time: 0   | max_seeding_time: 0; min_num_seeds: 2     | handoff-public  | min_num_seeds
            max_seeding_time: 14d | max_seeding_time: 14d; min_num_seeds: 2   | handoff-private | min_num_seeds
            max_seeding_time: 0   | max_seeding_time: 0; min_last_active: 1h  | handoff-public  | min_last_active
            max_seeding_time: 0   | max_seeding_time: 0; last_active: 1h      | handoff-public  | min_last_active
            dry_run: false        | dry_run: true         | qbit_manage        | commands.dry_run
            share_limits: true    | share_limits: false   | qbit_manage        | commands.share_limits
            share_limits: true    | x: true               | qbit_manage        | commands.share_limits
            [cleanup-ready]       | [Cleanup-Ready]       | handoff-private    | letter case
            [cleanup-ready, cleanup-ready-public] | [cleanup_ready] | public, unfinished | never deleted
            [cleanup-ready]       | [cleanup-ready, other] | handoff-private   | tag_update
            [cleanup-ready, cleanup-ready-public] | cleanup-ready, cleanup-ready-public | handoff-public | commas
            """)
    void failsAndNamesTheCause(String from, String to, String where, String cause) {
        edit(from, to);
        failsWith(where, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"max_ratio: 0", "max_last_active: 3d", "max_seeding_time: 30s"})
    void anyMaximumThatAnUnfinishedTorrentReachesWillDo(String limit) {
        edit(PUBLIC_LIMIT, limit);
        passesWith(OK, "public, unfinished", "deletes it");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "priority: 0.05",
                "priority: 0; include_any_tags: [noHL, cleanup-ready]",
                "priority: 0; exclude_all_tags: [Cleanup-Ready, noHL]",
                "priority: 0; max_seeding_time: 30d; cleanup: true"
            })
    void anEarlierGroupThatAlsoMatchesWins(String keys) {
        group("mine", keys);
        failsWith("public, unfinished", "group mine takes it", "never deleted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"priority: 3", "cleanup: false", "priority: 0; exclude_any_tags: cleanup-ready"})
    void aGroupThatComesLaterOrExcludesTheTagDoesNoHarm(String keys) {
        withoutPrivateGroup();
        group("mine", keys);
        assertThat(problems()).isEmpty();
        assertThat(lines(OK))
                .filteredOn(line -> line.contains("public,"))
                .singleElement()
                .asString()
                .contains("on the next run")
                .doesNotContain("mine");
    }

    @ParameterizedTest
    @CsvSource({
        "categories: [tv], categories",
        "min_torrent_size: 5GB, min_torrent_size",
        "include_any_tags: [noHL], tag noHL",
        "include_all_tags: [!ENV MY_TAG], MY_TAG"
    })
    void anEarlierGroupThatDependsOnTheTorrentIsADoubt(String filter, String doubt) {
        withoutPrivateGroup();
        group("mine", "priority: 0; " + filter);
        passesWith(ADVICE, "group mine may take it", doubt, "never deleted");
    }

    @Test
    void aTagThatEveryTrackerGetsIsCertain() {
        edit("tag_update: false", "tag_update: true");
        group("mine", "priority: 0; include_all_tags: [other]");
        failsWith("group mine takes it");
    }

    @Test
    void aCategoryOnTheHandoffGroupLeavesOtherTorrentsToThePrivateOne() {
        edit(PUBLIC_LIMIT, PUBLIC_LIMIT + "; categories: [tv-sonarr]");
        failsWith("public, unfinished", "otherwise group handoff-private takes it");
    }

    @Test
    void eachJobsOwnTagIsFollowed() {
        policy = Policy.builder()
                .from(policy)
                .enable(
                        Job.REMOVE_SLOW,
                        job -> job.actionMode(ActionMode.TAG_ONLY).handoffTag("slow"))
                .build();
        failsWith("tag slow, public, finished", "no group takes it");
        advises("tag slow, private, finished", "no group takes it", "--private-after");
    }

    @Test
    void theCompletedFilterIsHarmlessWhereOnlyFinishedTorrentsAreTagged() {
        policy = Policy.builder()
                .enable(Job.REMOVE_FAILED_IMPORTS, job -> job.actionMode(ActionMode.TAG_ONLY))
                .build();
        edit("filter_completed: false", "filter_completed: true");
        passesWith(OK, "public, unfinished", "no job that is on tags such a torrent");
    }

    @Test
    void anUnfinishedPrivateTorrentThatNothingReplacesIsAdvice() {
        policy = Policy.builder()
                .enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY))
                .build();
        passesWith(ADVICE, "private, unfinished", "on_timeout: follow_up");
    }

    @ParameterizedTest
    @CsvSource({
        "x~share_limit, share_limits_tag",
        "done.share_limit, share_limits_tag",
        "stalledDL, stalled_tag",
        "noHL, nohardlinks_tag",
        "MinSeedsNotMet, share_limits_min_num_seeds_tag",
        "other, a tag under tracker"
    })
    void aHandoffTagThatQbitManageUsesItselfFails(String tag, String key) {
        policy = Policy.builder()
                .enable(
                        Job.REMOVE_STALLED,
                        job -> job.actionMode(ActionMode.TAG_ONLY).handoffTag(tag))
                .build();
        edit("cleanup-ready", tag);
        edit("tag_update: false", "tag_update: true");
        failsWith("tag " + tag, key);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cleanup-ready", "cleanup-ready-private"})
    void anyGroupsCustomTagIsTakenOff(String tag) {
        group("mine", "priority: 9; custom_tag: " + tag);
        failsWith("tag " + tag + ":", "share_limits.mine.custom_tag");
    }

    @Test
    void aGroupsTagThatContainsTheProtectedTagFails() {
        edit("handoff-private:", "keep-seeding:");
        failsWith("share_limits.keep-seeding", "protected_tag");
    }

    @Test
    void whatCannotBeSeenOrIsAChoiceIsAdvice() {
        yaml += "webhooks:\n  function:\n    share_limits: http://127.0.0.1:1/hook\n";
        edit("rem_unregistered: false", "rem_unregistered: true");
        setting("disable_qbt_default_share_limits: false");
        edit("cat_update: false", "cat_update: true");
        edit(PRIVATE_LIMIT, PRIVATE_LIMIT + "; resume_torrent_after_change: false; exclude_tags: [x]");
        passesWith(ADVICE, "webhooks.function.share_limits");
        advises("rem_unregistered");
        advises("cat_update");
        advises("disable_qbt_default_share_limits");
        advises("handoff-private.resume_torrent_after_change");
        advises("ignores [exclude_tags]");
    }

    @Test
    void withoutACommandsSectionTheVariablesDecide() {
        edit("commands:", "x-commands:");
        passesWith(ADVICE, "cannot be told", "QBT_SHARE_LIMITS", "QBT_DRY_RUN");
        assertThat(lines(OK)).noneMatch(line -> line.contains("deletes it"));
        advises("public", "if share_limits runs, group handoff-public takes it");
    }
}
