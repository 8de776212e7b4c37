package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.check.Finding;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.ForeignYaml;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PairingTest extends Fixture {
    private static String limits(JsonNode group) {
        return String.join(
                " ",
                GroupLimits.KEYS.stream()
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
        failsWith("tag films, public, finished", "no group takes it");
        assertThat(pair(yaml).fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("handoff-public", "handoff-films-public", "handoff-private");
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
        privateAfter("30d");
        refuses(BASE, "--private-after", "leave the option out");
    }

    @Test
    void oneTrackersRemoveAfterSeedingNeedsATagOfItsOwn() throws IOException {
        override(when -> when.addTrackers("a.example"), job -> job.removeAfterSeeding(Duration.ofDays(30)));
        privateAfter("14d");
        refuses(BASE, "two cleaners", "handoff_tag");
        policy = Policy.builder().from(policy).overrides(List.of()).build();
        override(
                when -> when.addTrackers("a.example").addPrivacies(Privacy.PRIVATE),
                job -> job.removeAfterSeeding(Duration.ofDays(30)).handoffTag("alpha"));
        assertThat(pair(BASE).at("/handoff-seeded/include_any_tags")).hasToString("[\"cleanup-ready\"]");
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
    void theShippedFileKeepsItsPrivateGroupAndNoOtherGetsOne() throws IOException {
        JsonNode shipped = ForeignYaml.parse(yaml, folder, env).get("share_limits");
        assertThat(pair(yaml)).isEqualTo(shipped);
        assertThat(changes).isEmpty();

        yaml = BASE;
        assertThat(problems()).isNotEmpty().noneMatch(line -> line.contains("refuses"));
        assertThat(pair(BASE)).containsExactly(shipped.get("handoff-public"));
    }

    @Test
    void eachTrackerIsToldItsGroupAndThoseAlikeShareALine() throws IOException {
        pair(BASE.replace("{tag: ptp}", "{tag: ptp}, b: {tag: btn}, c: {tag: red}, d: {tag: mam}") + TAG_UPDATE + """
                share_limits:
                  films: {priority: 1, include_all_tags: [ptp, noHL], max_seeding_time: 60d, cleanup: true}
                  rest: {priority: 2, exclude_any_tags: [mam, ptp], max_seeding_time: 20d, cleanup: true}
                """);
        assertThat(pairing().findings())
                .extracting(Finding::line)
                .filteredOn(line -> line.contains("private, finished"))
                .map(line -> line.replace("tag cleanup-ready, private, finished, ", ""))
                .containsExactly(
                        "tracker ptp: group films may take it (that depends on tag noHL), and deletes it after 60d of"
                                + " seeding; otherwise no group takes it, so it is never deleted",
                        "tracker btn, red, any other: group rest takes it, and deletes it after 20d of seeding",
                        "tracker mam: no group takes it, so it is never deleted");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include_all_tags: [ptp, noHL], max_seeding_time: 60d, cleanup: true | your group mine
            exclude_any_tags: [ptp], max_seeding_time: 10d, cleanup: true       | none of your groups takes
            max_seeding_time: 10d                                               | cuts short your group mine
            max_seeding_time: 10d, cleanup: true, limit_upload_speed: 100       | upload limit of your group mine
            max_seeding_time: !ENV UNSET, cleanup: true                         | cuts short your group mine
            """)
    void anEarlierPrivateGroupThatCouldOverruleOneOfTheUsersFailsAndIsTakenOut(String rule, String harm)
            throws IOException {
        edit("\nshare_limits:\n", "\nshare_limits:\n  mine: {priority: 1, " + rule + "}\n");
        failsWith("share_limits.handoff-private", harm, "pair again");
        assertThat(pair(yaml).fieldNames()).toIterable().containsExactly("mine", "handoff-public");
    }

    @Test
    void anEarlierPrivateGroupThatOverrulesNothingPasses() {
        group("mine", "priority: 1; max_seeding_time: 10d; cleanup: true");
        assertThat(problems()).isEmpty();
    }

    @Test
    void pairingAgainLeavesNoTraceOfTheEarlierGroupsAndMendsWhatTheyLeft() throws IOException {
        String head = BASE + TAG_UPDATE + "settings: {share_limits_filter_completed: false}\nshare_limits:\n";
        String mine = "  # Mine\n  mine:\n    priority: 1\n    max_ratio: 2\n    cleanup: true\n";
        pair(head + mine);
        assertThat(changes).hasSize(1);
        String expected = yaml.replace("  mine:\n", "  mine:\n    min_seeding_time: 1m\n");

        pair(head + """
                  # For Handovarr. It keeps a torrent tagged cleanup-ready and Keep.
                  handoff-protected:
                    priority: 0.1
                    include_all_tags: [cleanup-ready, Keep]
                  handoff-public-2: {priority: 0.2, include_all_tags: [cleanup-ready, cleanup-ready-public]} # old
                  # For Handovarr. It keeps any other torrent tagged cleanup-ready until 14d of seeding.
                  handoff-private-mine-2:
                    priority: 0.3
                    max_seeding_time: 14d
                    cleanup: true
                    include_all_tags:
                    - cleanup-ready
                """ + mine);
        assertThat(yaml).isEqualTo(expected);
    }

    @Test
    void anEarlierPrivateGroupStaysWhereTheUsersWouldDeleteSooner() throws IOException {
        edit(PRIVATE_LIMIT, "max_seeding_time: 45d");
        group("mine", "priority: 9; max_seeding_time: 3d; cleanup: true");
        assertThat(limits(pair(yaml).get("handoff-private"))).isEqualTo("max_seeding_time=45d");

        privateAfter("45d");
        pair(yaml);
        privateAfter = Optional.empty();
        assertThat(limits(pair(yaml).get("handoff-seeded"))).isEqualTo("max_seeding_time=45d");
    }

    @Test
    void aGroupThatIsBothLongerAndShorterThanTheUsersNeverGoesSilently() throws IOException {
        group("mine", "priority: 9; max_seeding_time: 3d; cleanup: true");
        group("films", "priority: 8; categories: [films]; max_seeding_time: 60d; cleanup: true");
        String raised = yaml.replace(PRIVATE_LIMIT, "max_seeding_time: 45d");
        assertThat(pair(yaml).has("handoff-private")).isFalse();
        assertThat(changes).anyMatch(line -> line.contains("your group mine can delete a private handoff sooner"));

        refuses(raised, "share_limits.handoff-private", "your group mine", "45d", "--private-after 60d");
        privateAfter("60d");
        assertThat(limits(pair(raised).get("handoff-seeded"))).isEqualTo("max_seeding_time=60d");
    }

    @Test
    void whatNarrowsAnEarlierGroupIsCarriedOverAndAllElseIsNamed() throws IOException {
        String earlier = BASE + TAG_UPDATE + own("exclude_any_tags: [ptp], max_seeding_time: 20d, cleanup: true") + """
                  handoff-public:
                    priority: 0.1
                    include_all_tags: [cleanup-ready, cleanup-ready-public]
                    exclude_any_tags: [Keep, cleanup-ready-private, cross-seed, ptp]
                    categories: [tv]
                    limit_upload_speed: 5
                    max_seeding_time: 0
                    cleanup: true
                """;
        JsonNode group = pair(earlier).get("handoff-public");
        assertThat(group.get("exclude_any_tags"))
                .map(JsonNode::asText)
                .containsExactly("Keep", "cleanup-ready-private", "cross-seed", "ptp");
        assertThat(group.get("categories")).map(JsonNode::asText).containsExactly("tv");
        assertThat(changes).contains("share_limits.handoff-public loses what it had for limit_upload_speed");
        refuses(earlier.replace("cross-seed", "!ENV UNSET"), "share_limits.handoff-public", "!ENV");
    }

    @Test
    void severalQbittorrentsNeedAFileEach() {
        assertThat(QbitManageCheck.onClients(List.of(qbit("http://a"), qbit("http://a"))))
                .isEmpty();
        assertThat(QbitManageCheck.onClients(List.of(qbit("http://a"), qbit("http://me:secret@b"))))
                .extracting(Finding::line)
                .singleElement()
                .asString()
                .contains("qbt.host", "http://a, http://b", "pair each");
    }

    private static ClientConfig qbit(String url) {
        return new ClientConfig(
                ServiceType.QBITTORRENT, "", url, Optional.empty(), Optional.empty(), Optional.empty(), Duration.ZERO);
    }

    @Test
    void aGroupOfTheUsersIsNotTakenForOursByItsNameAlone() throws IOException {
        JsonNode groups = pair(BASE + own("categories: [tv]").replace("mine", "handoff-public"));
        assertThat(groups.fieldNames()).toIterable().containsExactly("handoff-cleanup-ready-public", "handoff-public");
    }

    @Test
    void groupsWrittenForTheFirstReleaseAreMendedAndTheirTimeIsKept() throws IOException {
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
        JsonNode groups = pair(yaml);
        assertThat(groups).hasSize(2);
        assertThat(limits(groups.get("handoff-private"))).isEqualTo("max_seeding_time=30d");
    }

    @Test
    void privateAfterAddsOneGroupWithTheLowestUploadLimit() throws IOException {
        String mine = BASE + TAG_UPDATE + own("categories: [tv], max_seeding_time: 20d, limit_upload_speed: 500")
                + "  slow: {priority: 2, max_ratio: 1, min_seeding_time: 25d, upload_speed_on_limit_reached: 80}\n";
        privateAfter("24d");
        refuses(mine, "--private-after", "25d of share_limits.slow", "give 25d or more");
        privateAfter("40d");
        pair(mine);
        privateAfter("25d");
        JsonNode groups = pair(yaml);
        assertThat(groups).hasSize(4);
        assertThat(limits(groups.get("handoff-seeded"))).isEqualTo("max_seeding_time=25d");
        assertThat(groups.at("/handoff-seeded/limit_upload_speed").asInt()).isEqualTo(80);
        passesWith(Finding.Level.OK, "private, finished: group handoff-seeded takes it", "after 25d");

        edit("20d", "50d");
        failsWith("share_limits.handoff-seeded", "cuts short your group mine", "--private-after");
        privateAfter("50d");
        pair(yaml);
        privateAfter = Optional.empty();
        assertThat(pair(yaml).fieldNames()).toIterable().containsExactly("handoff-public", "mine", "slow");
    }

    @Test
    void theObsoleteTagGetsNoGroupThatDeletesAtOnce() throws IOException {
        policy = Policy.builder().enable(Job.REMOVE_STALLED).build();
        privateAfter("14d");
        assertThat(pair(BASE))
                .filteredOn(group -> group.toString().contains("Obsolete"))
                .extracting(PairingTest::limits)
                .containsExactly("max_seeding_time=14d");
        assertThat(yaml).doesNotContain("share_limits_filter_completed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_ratio: 2                        | max_ratio=2 min_seeding_time=1m
            max_ratio: 2, min_seeding_time: 0   | max_ratio=2 min_seeding_time=1m
            max_ratio: 2, min_seeding_time: 3d  | max_ratio=2 min_seeding_time=3d
            max_ratio: 2, max_seeding_time: 0   | max_ratio=2 max_seeding_time=1m min_seeding_time=1m
            max_seeding_time: 0                 | max_seeding_time=1m
            max_ratio: 0                        | max_ratio=-1 max_seeding_time=1m
            max_ratio: 0, max_seeding_time: 0   | max_ratio=-1 max_seeding_time=1m
            """)
    void aGroupThatWouldDeleteUnfinishedTorrentsIsMended(String rule, String mended) throws IOException {
        assertThat(limits(pair(BASE + own("cleanup: true, " + rule)).get("mine")))
                .isEqualTo(mended);
        assertThat(changes.stream().anyMatch(change -> change.startsWith("share_limits.mine.")))
                .isEqualTo(mended.contains("1m"));
        assertThat(limits(pair(BASE + own(rule)).get("mine"))).doesNotContain("1m");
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
    void aGroupThatSharesItsKeysIsMendedOnlyIfNoOtherChanges() throws IOException {
        String shared =
                BASE + "x: &x {max_ratio: 2, cleanup: true}\nshare_limits:\n  a:\n    <<: *x\n    priority: 1\n";
        assertThat(limits(pair(shared).get("a"))).isEqualTo("max_ratio=2 min_seeding_time=1m");
        refuses(shared.replace("  a:", "  a: &a") + "  b: {<<: *a, priority: 2}\n", "share_limits.a", "anchor");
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
