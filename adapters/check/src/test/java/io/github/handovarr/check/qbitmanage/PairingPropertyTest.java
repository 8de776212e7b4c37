package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.check.Finding;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.sandbox.CleanerRules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.Yaml;

/** Pairs generated configurations, and has the sandbox's cleaner, which shares no code with it, judge the result. */
class PairingPropertyTest {
    private static final long DAY = 86_400;
    private static final String TAG = "cleanup-ready";
    private static final Policy POLICY = Policy.builder()
            .enable(Job.REMOVE_STALLED, job -> job.actionMode(ActionMode.TAG_ONLY))
            .build();

    @Property(tries = 300, seed = "11", edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void noTorrentButAPublicHandoffIsDeletedSoonerOrCappedLess(
            @ForAll("configs") String yaml, @ForAll("torrents") List<ObjectNode> torrents) {
        Pairing pairing = pair(yaml);
        Statistics.collect(pairing.problems().isEmpty());
        Statistics.coverage(covered -> {
            covered.check(true).percentage(share -> share > 60);
            covered.check(false).count(count -> count > 0);
        });
        if (!pairing.problems().isEmpty()) {
            assertThat(pairing.problems())
                    .extracting(Finding::text)
                    .allMatch(text -> text.matches(".*(unfinished torrents|set to work|cuts short).*"));
            return;
        }
        assertThat(pair(pairing.text()).text()).isEqualTo(pairing.text());
        CleanerRules before = rules(yaml);
        CleanerRules after = rules(pairing.text());
        for (ObjectNode torrent : torrents) {
            assertThat(after.deletes(tagged(torrent, TAG, TAG + "-public")))
                    .as("public %s", torrent)
                    .isTrue();
            Stream.of(
                            torrent,
                            tagged(torrent, TAG),
                            tagged(torrent, TAG, TAG + "-private"),
                            tagged(torrent, TAG, TAG + "-private", "Keep"),
                            tagged(torrent, TAG, TAG + "-public", "Keep"))
                    .forEach(other -> isNoWorseOff(before, other, after, other));
        }
    }

    /** An earlier release copied some of the user's filters into groups of its own, with one for all else behind. */
    @Property(tries = 300, seed = "12", edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void checkPassesAnEarlierPrivateGroupOnlyIfItOverrulesNothing(
            @ForAll("configs") String yaml,
            @ForAll("torrents") List<ObjectNode> torrents,
            @ForAll @IntRange(max = 5) int copies) {
        Map<String, Map<String, Map<String, Object>>> config = new Yaml().load(yaml);
        var groups = config.get("share_limits");
        Assume.that(groups != null);
        for (int i = Math.min(copies, groups.size()); i >= 0; i--) {
            var copy = new HashMap<>(i < copies ? groups.getOrDefault("own" + i, Map.of()) : Map.of());
            copy.keySet().retainAll(List.of("include_any_tags", "exclude_all_tags", "categories", "min_torrent_size"));
            copy.putAll(Map.of("include_all_tags", List.of(TAG), "exclude_any_tags", List.of("Keep")));
            copy.putAll(Map.of("priority", i - 9, "max_seeding_time", i % 2 == 0 ? "30d" : "14d", "cleanup", true));
            groups.put("handoff-private-own" + i, copy);
        }
        String paired = new Yaml().dump(config);
        boolean fails = withFile(paired, file -> QbitManageCheck.run(file, Map.of(), POLICY)).stream()
                .anyMatch(finding -> finding.level() == Finding.Level.PROBLEM
                        && finding.text().startsWith("for a private handoff"));
        Statistics.collect(fails);
        Statistics.coverage(covered -> covered.check(false).count(count -> count >= 3));
        CleanerRules rules = rules(paired);
        if (!fails) {
            torrents.forEach(torrent -> isNoWorseOff(rules, torrent, rules, tagged(torrent, TAG, TAG + "-private")));
        }
    }

    private static void isNoWorseOff(CleanerRules before, ObjectNode was, CleanerRules after, ObjectNode now) {
        if (!before.deletes(was)) {
            assertThat(after.deletes(now)).as("deleted sooner: %s", now).isFalse();
            if (before.uploadLimit(was) > 0) {
                assertThat(after.uploadLimit(now)).as("capped less: %s", now).isBetween(1L, before.uploadLimit(was));
            }
        }
    }

    private static CleanerRules rules(String yaml) {
        return new CleanerRules(new Yaml().load(yaml));
    }

    private static Pairing pair(String yaml) {
        return withFile(yaml, file -> new Pairing(file, Map.of(), POLICY, Optional.empty()));
    }

    private static <T> T withFile(String yaml, Function<Path, T> read) {
        try {
            Path file = Files.writeString(Files.createTempFile("qbit-manage", ".yml"), yaml);
            try {
                return read.apply(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectNode tagged(ObjectNode torrent, String... tags) {
        return torrent.deepCopy().put("tags", torrent.get("tags").asText() + "," + String.join(",", tags));
    }

    @Provide
    Arbitrary<List<ObjectNode>> torrents() {
        return Combinators.combine(
                        Arbitraries.subsetOf("a", "b", "noHL", "private"),
                        Arbitraries.of("tv", "films"),
                        Arbitraries.of(-1, 0, 4, 13, 14, 29, 30, 119, 120, 365),
                        Arbitraries.of(0.0, 1.0, 5.0),
                        Arbitraries.of(0, 9),
                        Arbitraries.of(0, 60),
                        Arbitraries.of(10, 1000),
                        Arbitraries.of(0, 20_480))
                .as((tags, category, days, ratio, seeds, idle, size, cap) -> JsonNodeFactory.instance
                        .objectNode()
                        .put("tags", String.join(",", tags))
                        .put("category", category)
                        .put("progress", days < 0 ? 0.4 : 1)
                        .put("seeding_time", Math.max(0, days) * DAY)
                        .put("ratio", ratio)
                        .put("num_complete", seeds)
                        .put("last_activity", Instant.now().getEpochSecond() - idle * DAY)
                        .put("total_size", size)
                        // A group replaces a limit that was set by hand. pair says that this now happens at the start.
                        .put("up_limit", days < 0 ? 0 : cap))
                .list()
                .ofSize(60);
    }

    @Provide
    Arbitrary<String> configs() {
        var filter = keys(
                "include_all_tags: [a]",
                "include_all_tags: [b, noHL]",
                "include_any_tags: [a, b]",
                "include_any_tags: private",
                "exclude_any_tags: [noHL]",
                "exclude_any_tags: [Keep]",
                "exclude_any_tags: [cleanup-ready]",
                "exclude_all_tags: [a, noHL]",
                "categories: [tv]",
                "min_torrent_size: 100");
        var limits = keys(
                "{}",
                "max_seeding_time: 3d",
                "max_seeding_time: 30d",
                "max_seeding_time: 172800",
                "max_seeding_time: 0",
                "max_ratio: 1",
                "max_ratio: 0",
                "{max_ratio: 0, max_seeding_time: 0}",
                "{max_ratio: 1, max_seeding_time: 0}",
                "{max_ratio: 2, max_seeding_time: 30d}",
                "{max_ratio: 2, min_seeding_time: 120d}",
                "{max_ratio: 0.5, min_seeding_time: 5d, max_seeding_time: 365d}",
                "{max_seeding_time: 20d, min_num_seeds: 3}",
                "{max_seeding_time: 20d, min_last_active: 30d}",
                "{max_seeding_time: 120d, max_last_active: 30d}");
        var caps = keys("{}", "limit_upload_speed: -1", "limit_upload_speed: 100", "upload_speed_on_limit_reached: 50");
        var group = Combinators.combine(filter.list().ofMaxSize(2), limits, caps, Arbitraries.of(true, false))
                .as((filters, limit, cap, cleanup) -> {
                    Map<String, Object> keys = new LinkedHashMap<>(limit);
                    keys.putAll(cap);
                    filters.forEach(keys::putAll);
                    keys.put("cleanup", cleanup);
                    return keys;
                });
        var rest = Stream.of(
                        keys(
                                "{}",
                                "commands: {share_limits: true}",
                                "commands: {share_limits: true, dry_run: false}",
                                "commands: {share_limits: true, tag_update: false}",
                                "commands: {share_limits: false}",
                                "commands: {share_limits: true, tag_update: true}"),
                        keys(
                                "{}",
                                "settings: {private_tag: private}",
                                "settings: {share_limits_filter_completed: true}",
                                "settings: {share_limits_filter_completed: false}"))
                .toList();
        return Combinators.combine(
                        group.list().ofMaxSize(5),
                        Arbitraries.of(1.0, 0.0, 0.15),
                        rest.get(0),
                        rest.get(1),
                        Arbitraries.of(FlowStyle.class),
                        Arbitraries.of(2, 4),
                        Arbitraries.of(DumperOptions.LineBreak.UNIX, DumperOptions.LineBreak.WIN))
                .as((groups, first, commands, settings, style, indent, lineBreak) -> {
                    Map<String, Object> named = new LinkedHashMap<>();
                    for (int i = groups.size() - 1; i >= 0; i--) {
                        named.put("own" + i, with(groups.get(i), Map.of("priority", first + i)));
                    }
                    Map<String, Object> config = new Yaml()
                            .load("{qbt: {host: h}, directory: {root_dir: /d}, cat: {tv: /d},"
                                    + " tracker: {a.example: {tag: a}, b.example: {tag: b}}}");
                    config.putAll(with(commands, settings));
                    if (!named.isEmpty()) {
                        config.put("share_limits", named);
                    }
                    var options = new DumperOptions();
                    options.setDefaultFlowStyle(style);
                    options.setIndent(indent);
                    options.setLineBreak(lineBreak);
                    return new Yaml(options).dump(config);
                });
    }

    private static Arbitrary<Map<String, Object>> keys(String... choices) {
        return Arbitraries.of(Stream.of(choices)
                .map(yaml -> new Yaml().<Map<String, Object>>load(yaml))
                .toList());
    }

    private static Map<String, Object> with(Map<String, Object> some, Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(some);
        all.putAll(more);
        return all;
    }
}
