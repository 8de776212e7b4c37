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
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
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
    void thePairedFilePassesAndNoPrivateTorrentGoesSooner(
            @ForAll("configs") String yaml, @ForAll("torrents") List<ObjectNode> torrents) throws IOException {
        Path file = Files.createTempFile("qbit-manage", ".yml");
        try {
            var pairing = new Pairing(Files.writeString(file, yaml), Map.of(), POLICY);
            Statistics.collect(pairing.problems().isEmpty());
            Statistics.coverage(covered -> {
                covered.check(true).percentage(share -> share > 60);
                covered.check(false).count(count -> count > 0);
            });
            if (!pairing.problems().isEmpty()) {
                assertThat(pairing.problems())
                        .allMatch(problem -> problem.text().contains("unfinished torrents"));
                return;
            }
            Files.writeString(file, pairing.text());
            assertThat(QbitManageCheck.run(file, Map.of(), POLICY))
                    .noneMatch(finding -> finding.level() == Finding.Level.PROBLEM);
            assertThat(new Pairing(file, Map.of(), POLICY).text()).isEqualTo(pairing.text());
            var before = new CleanerRules(new Yaml().load(yaml));
            var after = new CleanerRules(new Yaml().load(pairing.text()));
            torrents.forEach(torrent -> judge(before, after, torrent, pairing.changes()));
        } finally {
            Files.delete(file);
        }
    }

    private static void judge(CleanerRules before, CleanerRules after, ObjectNode torrent, List<String> changes) {
        assertThat(after.deletes(torrent))
                .as("untagged %s", torrent)
                .isEqualTo(before.deletes(torrent) || noted(before, torrent, changes));
        assertThat(after.deletes(tagged(torrent, TAG, TAG + "-public")))
                .as("public %s", torrent)
                .isTrue();
        if (after.deletes(tagged(torrent, TAG, TAG + "-public", "Keep"))) {
            assertThat(before.deletes(tagged(torrent, "Keep")) || noted(before, tagged(torrent, "Keep"), changes))
                    .as("protected %s", torrent)
                    .isTrue();
        }
        var own = before.groupOf(torrent.deepCopy().put("progress", 1));
        // A group with a priority alone is no rule.
        boolean hasRule = own.filter(group -> group.keys().properties().stream()
                        .anyMatch(key -> !Set.of("priority", "cleanup").contains(key.getKey())
                                && !key.getValue().toString().matches("\\[\"(Keep|" + TAG + ")\"]")))
                .isPresent();
        boolean seeded = torrent.get("seeding_time").asLong() >= 14 * DAY;
        for (var handedOff : List.of(tagged(torrent, TAG), tagged(torrent, TAG, TAG + "-private"))) {
            if (after.deletes(handedOff)) {
                assertThat(seeded && (!hasRule || own.get().isDoneWith(torrent)))
                        .as("early %s", handedOff)
                        .isTrue();
            }
        }
    }

    /** Whether the torrent is unfinished, and has reached the ratio of a group that pair's note names. */
    private static boolean noted(CleanerRules before, ObjectNode torrent, List<String> changes) {
        return torrent.get("progress").asDouble() < 1
                && before.groupOf(torrent.deepCopy().put("progress", 1))
                        .filter(group -> group.keys().path("max_ratio").asDouble() > 0 && group.isDoneWith(torrent))
                        .filter(group -> changes.stream()
                                .anyMatch(change -> change.matches(".*Note: .*\\." + group.name() + " .*")))
                        .isPresent();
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
                        Arbitraries.of(10, 1000))
                .as((tags, category, days, ratio, seeds, idle, size) -> JsonNodeFactory.instance
                        .objectNode()
                        .put("tags", String.join(",", tags))
                        .put("category", category)
                        .put("progress", days < 0 ? 0.4 : 1)
                        .put("seeding_time", Math.max(0, days) * DAY)
                        .put("ratio", ratio)
                        .put("num_complete", seeds)
                        .put("last_activity", Instant.now().getEpochSecond() - idle * DAY)
                        .put("total_size", size))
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
                "{max_ratio: 2, max_seeding_time: 30d}",
                "{max_ratio: 2, min_seeding_time: 120d}",
                "{max_ratio: 0.5, min_seeding_time: 5d, max_seeding_time: 365d}",
                "{max_seeding_time: 20d, min_num_seeds: 3}",
                "{max_seeding_time: 20d, min_last_active: 30d}",
                "{max_seeding_time: 120d, max_last_active: 30d}");
        var group = Combinators.combine(filter.list().ofMaxSize(2), limits, Arbitraries.of(true, false))
                .as((filters, limit, cleanup) -> {
                    Map<String, Object> keys = new LinkedHashMap<>(limit);
                    filters.forEach(keys::putAll);
                    keys.put("cleanup", cleanup);
                    return keys;
                });
        var rest = Stream.of(
                        keys(
                                "{}",
                                "commands: {share_limits: true}",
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
