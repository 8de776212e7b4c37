package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.check.Finding;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ForeignYaml;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PairingTest extends Fixture {
    private static final String BASE = """
            # Mine 🎬
            qbt: {host: h, pass: !ENV PASS}
            directory: {root_dir: /d}
            cat: {tv: /d}
            tracker: {a.example: {tag: ptp}}
            """;
    private static final String TAG_UPDATE = "commands: {share_limits: true, tag_update: true}\n";

    private List<String> changes;

    private Pairing pairing() throws IOException {
        return new Pairing(Files.writeString(folder.resolve("config.yml"), yaml), env, policy);
    }

    /** Pairs the text, sees that the result passes and is final, and returns its groups. */
    private JsonNode pair(String text) throws IOException {
        yaml = text;
        Pairing pairing = pairing();
        assertThat(pairing.problems()).isEmpty();
        changes = pairing.changes();
        yaml = pairing.text();
        assertThat(problems()).isEmpty();
        assertThat(pairing().changes()).isEmpty();
        assertThat(pairing().text()).isEqualTo(yaml);
        return ForeignYaml.parse(yaml, folder, env).get("share_limits");
    }

    private void refuses(String text, String... words) throws IOException {
        yaml = text;
        assertThat(pairing().problems())
                .extracting(Finding::line)
                .anySatisfy(line -> assertThat(line).contains(words));
    }

    private static String own(String keys) {
        return "share_limits:\n  mine: {priority: 1, " + keys + "}\n";
    }

    private static String limits(JsonNode group) {
        return String.join(
                " ",
                Limits.KEYS.stream()
                        .filter(group::has)
                        .map(key -> key + "=" + group.get(key).asText())
                        .toList());
    }

    private void override(UnaryOperator<Condition.Builder> when, UnaryOperator<JobPolicy.Builder> settings) {
        policy = Policy.builder().from(policy).override(when, settings).build();
    }

    @Test
    void aTagThatOnlyAnOverrideAppliesGetsItsGroups() throws IOException {
        override(when -> when.addInstances("radarr"), job -> job.handoffTag("films"));
        failsWith("tag films, private, finished", "no group takes it");
        assertThat(pair(yaml).fieldNames()).toIterable().contains("handoff-public-2", "handoff-private-2");
    }

    @Test
    void removeAfterSeedingNeedsNoPrivateGroupAndToleratesNone() throws IOException {
        override(when -> when.addPrivacies(Privacy.PRIVATE), job -> job.removeAfterSeeding(Duration.ofDays(20)));
        failsWith("two cleaners", "handoff-private");
        refuses(yaml, "two cleaners");
        yaml = BASE;
        assertThat(problems()).isNotEmpty().allMatch(line -> line.contains(", public,"));
        assertThat(pair(BASE).fieldNames()).toIterable().containsExactly("handoff-public");
        passesWith(Finding.Level.OK, "private, finished", "remove_after_seeding deletes it", "20d");
    }

    @Test
    void oneTrackersRemoveAfterSeedingNeedsATagOfItsOwn() throws IOException {
        override(when -> when.addTrackers("a.example"), job -> job.removeAfterSeeding(Duration.ofDays(30)));
        refuses(BASE, "two cleaners", "handoff_tag");
        policy = Policy.builder().from(policy).overrides(List.of()).build();
        override(
                when -> when.addTrackers("a.example").addPrivacies(Privacy.PRIVATE),
                job -> job.removeAfterSeeding(Duration.ofDays(30)).handoffTag("alpha"));
        JsonNode groups = pair(BASE);
        assertThat(groups.at("/handoff-private/include_all_tags")).hasToString("[\"cleanup-ready\"]");
        assertThat(groups.findValues("include_all_tags"))
                .map(JsonNode::toString)
                .doesNotContain("[\"alpha\"]");
    }

    @Test
    void removeAfterSeedingIsComparedWithTheUsersOwnGroups() throws IOException {
        override(when -> when.addPrivacies(Privacy.PRIVATE), job -> job.removeAfterSeeding(Duration.ofDays(20)));
        pair(BASE + own("max_seeding_time: 30d, cleanup: true"));
        advises("remove_after_seeding can delete it after 20d", "your group mine keeps", "30d");
        pair(BASE + own("max_seeding_time: 10d, cleanup: true"));
        advises("your group mine may take it, and delete it before remove_after_seeding");
    }

    @Test
    void withoutAFileOnlyWhatHandovarrLeavesNeedsACleaner() {
        override(when -> when.addTrackers("a.example"), job -> job.removeAfterSeeding(Duration.ofDays(30)));
        assertThat(QbitManageCheck.withoutFile(policy))
                .extracting(Finding::text)
                .containsExactly("not checked; something must delete the torrents tagged cleanup-ready");
        override(when -> when.addPrivacies(Privacy.PRIVATE), job -> job.removeAfterSeeding(Duration.ofDays(20)));
        assertThat(QbitManageCheck.withoutFile(policy))
                .extracting(Finding::text)
                .containsExactly("not checked; something must delete the public torrents tagged cleanup-ready");
        override(when -> when.addPrivacies(Privacy.PUBLIC), job -> job.actionMode(ActionMode.REMOVE));
        assertThat(QbitManageCheck.withoutFile(policy)).isEmpty();
    }

    @Test
    void aFileWithNoGroupsGetsTheShippedOnes() throws IOException {
        JsonNode shipped = ForeignYaml.parse(yaml, folder, env).get("share_limits");
        assertThat(pair(yaml)).isEqualTo(shipped);
        assertThat(changes).isEmpty();

        yaml = BASE;
        assertThat(problems()).isNotEmpty().noneMatch(line -> line.contains("refuses"));
        assertThat(pair(BASE)).isEqualTo(shipped);
        assertThat(changes).last().asString().contains("no rule", "14 days");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_seeding_time: 120d, cleanup: true                    | max_seeding_time=120d
            max_seeding_time: 120d                                   | max_seeding_time=120d
            max_ratio: 2, min_seeding_time: 120d, cleanup: true      | max_ratio=2.0 min_seeding_time=120d
            max_ratio: 2, min_seeding_time: 3d, max_seeding_time: 1y | max_ratio=2.0 max_seeding_time=365d min_seeding_time=14d
            max_ratio: 1.25                                          | max_ratio=1.25 min_seeding_time=14d
            max_seeding_time: 3d, min_num_seeds: 4                   | max_seeding_time=14d min_num_seeds=4
            max_seeding_time: !ENV TERM                              | max_seeding_time=21d
            max_seeding_time: !ENV UNSET                             | ''
            max_seeding_time: -2                                     | ''
            max_seeding_time: 30d, upload_speed_on_limit_reached: 50 | ''
            cleanup: true                                            | ''
            """)
    void aTrackersHandoffsKeepToItsRule(String rule, String expected) throws IOException {
        env = Map.of("TERM", "3w");
        edit("\nshare_limits:\n", "\nshare_limits:\n  mine: {priority: 1, include_any_tags: [ptp], " + rule + "}\n");
        failsWith("share_limits.handoff-private", "cuts short your group mine");

        JsonNode groups = pair(BASE + TAG_UPDATE + own("include_any_tags: [ptp], " + rule));
        assertThat(limits(groups.get("handoff-private-mine"))).isEqualTo(expected);
        assertThat(groups.at("/handoff-private-mine/cleanup").asBoolean()).isEqualTo(!expected.isEmpty());
        assertThat(limits(groups.get("handoff-private"))).isEqualTo("max_seeding_time=14d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            commands: {share_limits: true}    | include_any_tags: [ptp]          | tag_update
            x: 1                              | include_any_tags: [ptp]          | tag_update
            settings: {private_tag: private}  | include_all_tags: [private]      | tag_update
            x: 1                              | include_any_tags: [!ENV TRACKER] | !ENV
            x: 1                              | categories: !ENV CATEGORY        | !ENV
            x: 1                              | exclude_any_tags: [Keep]         | mine
            """)
    void aRuleThatAnyTorrentMayFallUnderHoldsForAll(String line, String filter, String why) throws IOException {
        JsonNode groups = pair(BASE + line + "\n" + own("max_seeding_time: 120d, " + filter));
        assertThat(limits(groups.get("handoff-private"))).isEqualTo("max_seeding_time=120d");
        assertThat(changes).last().asString().contains(why);
    }

    @Test
    void groupsWrittenForTheFirstReleaseAreCoveredAndTheirTimeIsKept() throws IOException {
        yaml = BASE + """
                settings: {share_limits_filter_completed: false}
                share_limits:
                  handoff-private:
                    {priority: 1, include_all_tags: [cleanup-ready, cleanup-ready-private], max_seeding_time: 30d, cleanup: true}
                  handoff-public:
                    {priority: 2, include_all_tags: [cleanup-ready], exclude_any_tags: [cleanup-ready-private],
                     max_seeding_time: 0, cleanup: true}
                """;
        failsWith("put on by hand", "group handoff-public", "max_seeding_time is 0");
        failsWith("share_limits.handoff-private", "ignores protected_tag");
        assertThat(limits(pair(yaml).get("handoff-private-2"))).isEqualTo("max_seeding_time=30d");
    }

    @Test
    void theObsoleteTagGetsNoGroupThatDeletesAtOnce() throws IOException {
        policy = Policy.builder().enable(Job.REMOVE_STALLED).build();
        assertThat(pair(BASE))
                .filteredOn(group -> group.get("include_all_tags").toString().contains("Obsolete"))
                .extracting(PairingTest::limits)
                .containsExactly("max_seeding_time=14d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "max_seeding_time: 0",
                "max_ratio: 0",
                "max_ratio: -2",
                "max_last_active: 9d",
                "max_ratio: !ENV R"
            })
    void aGroupThatWouldDeleteUnfinishedTorrentsIsNamed(String limit) throws IOException {
        refuses(BASE + own("cleanup: true, " + limit), "share_limits.mine", "unfinished", limit.split(":", -1)[0]);
        assertThat(pairing().problems().get(0).remedy().contains("max_seeding_time: 1m"))
                .isEqualTo(limit.endsWith(" 0"));
    }

    @Test
    void aRatioAboveZeroIsPairedWithOneNote() throws IOException {
        pair(BASE + own("cleanup: true, max_ratio: 2, categories: [tv]")
                + "  rest: {priority: 2, cleanup: true, max_ratio: 1}\n");
        assertThat(changes)
                .filteredOn(change -> change.contains("Note:"))
                .singleElement()
                .asString()
                .contains("unfinished", "share_limits.mine or share_limits.rest", "min_seeding_time: 1m");
        advises("share_limits.mine", "unfinished torrents", "max_ratio", "min_seeding_time: 1m");

        for (String spared : List.of("cleanup: true, max_ratio: 2, min_seeding_time: 1m", "max_ratio: 2")) {
            pair(BASE + own(spared));
            assertThat(changes).noneMatch(change -> change.contains("Note:"));
        }
        refuses(BASE + own("cleanup: true, max_ratio: 2, max_seeding_time: 0"), "through its max_seeding_time");
    }

    @Test
    void aCommandIsSwitchedOnlyIfThatSetsNothingElseToWork() throws IOException {
        pair(BASE + "commands: {dry_run: true, share_limits: false}\n");
        assertThat(yaml).contains("commands: {dry_run: false, share_limits: true}");
        refuses(BASE + "commands: {dry_run: true, rem_orphaned: true}\n", "dry_run", "rem_orphaned");
        refuses(BASE + "commands: {recheck: true}\n" + own("max_seeding_time: 9d"), "commands.share_limits", "mine");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "settings:\nshare_limits:",
                "settings: # none\nshare_limits: {} # none\n# the end",
                """
                settings: {}
                share_limits: &all  # mine
                    # first
                    "keep, me": &g
                        priority: 0.1
                        categories: ['4k: "hdr"', 'yes']
                    b: {<<: *g, priority: 2}
                ...
                """,
                "base: &base {share_limits_filter_completed: true}\nsettings:\n  <<: *base\n"
            })
    void allElseStaysAsWritten(String rest) throws IOException {
        for (String newline : List.of("\n", "\r\n")) {
            String text = "\uFEFF" + (BASE + rest).replace("\n", newline);
            pair(text);
            assertThat(yaml.split("")).containsSubsequence(text.split(""));
            assertThat(yaml.replace(newline, "")).doesNotContain("\n", "\r");
        }
    }

    @Test
    void anAliasIsReplacedButAnAnchorThatOthersUseIsNot() throws IOException {
        pair(BASE + "x: &s {a: &t true, share_limits_filter_completed: *t}\nsettings: *s\n");
        pair(BASE + "x: &t true\nsettings: {share_limits_filter_completed: *t}\ny: *t\n");
        refuses(
                BASE + "settings: {share_limits_filter_completed: &t true, cat_filter_completed: *t}\n",
                "settings",
                "anchor");
        refuses(BASE + "settings: &s {a: 1}\ncopy: *s\n", "settings", "anchor");
    }
}
