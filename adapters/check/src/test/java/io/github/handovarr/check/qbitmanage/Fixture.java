package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.check.Finding;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.runner.config.ForeignYaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The shipped configuration without its comments, for a test to edit and check. */
abstract class Fixture {
    static final String PRIVATE_LIMIT = "max_seeding_time: 14d";
    static final String PUBLIC_LIMIT = "max_seeding_time: 0";

    /** What qbit_manage requires of any file. */
    static final String BASE = """
            # Mine 🎬
            qbt: {host: h, pass: !ENV PASS}
            directory: {root_dir: /d}
            cat: {tv: /d}
            tracker: {a.example: {tag: ptp}}
            """;

    static final String TAG_UPDATE = "commands: {share_limits: true, tag_update: true}\n";

    @TempDir
    Path folder;

    String yaml;
    Optional<Duration> privateAfter = Optional.empty();
    List<String> changes;
    Map<String, String> env = Map.of();
    Policy policy = Policy.builder()
            .enable(
                    Job.REMOVE_STALLED,
                    job -> job.actionMode(ActionMode.TAG_ONLY).onTimeout(OnTimeout.FOLLOW_UP))
            .build();

    @BeforeEach
    void readTheShippedFile() throws IOException {
        yaml = Files.readString(Path.of("../../examples/qbit-manage/config.yml"))
                .replaceAll(" *#.*", "");
    }

    /** Replaces text that must be there. A {@code ;} begins another key of a group. */
    void edit(String from, String to) {
        assertThat(yaml).contains(from);
        yaml = yaml.replace(from, to.replace("; ", "\n    "));
    }

    /** Makes the public group take whatever has the handoff tag and is not marked as private. */
    void publicByDefault() {
        edit("[cleanup-ready, cleanup-ready-public]", "[cleanup-ready]");
    }

    /** Takes out the shipped private group, which is only for files that have no other rule. */
    void withoutPrivateGroup() {
        edit(yaml.substring(yaml.indexOf("  handoff-private:"), yaml.indexOf("recyclebin:")), "");
    }

    void setting(String line) {
        edit("\nsettings:\n", "\nsettings:\n  " + line + "\n");
    }

    void group(String name, String keys) {
        edit("\nshare_limits:\n", "\nshare_limits:\n  " + name + ":; " + keys + "\n");
    }

    static String own(String keys) {
        return "share_limits:\n  mine: {priority: 1, " + keys + "}\n";
    }

    void privateAfter(String time) {
        privateAfter = Optional.of(Pairing.seedingTime(time));
    }

    Pairing pairing() throws IOException {
        return new Pairing(Files.writeString(folder.resolve("config.yml"), yaml), env, policy, privateAfter);
    }

    /** Pairs the text, sees that the result passes and is final, and returns its groups. */
    JsonNode pair(String text) throws IOException {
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

    void refuses(String text, String... words) throws IOException {
        yaml = text;
        assertThat(pairing().problems())
                .extracting(Finding::line)
                .anySatisfy(line -> assertThat(line).contains(words));
    }

    List<String> lines(Finding.Level level) {
        try {
            return QbitManageCheck.run(Files.writeString(folder.resolve("config.yml"), yaml), env, policy).stream()
                    .filter(finding -> finding.level() == level)
                    .peek(finding -> assertThat(finding.remedy().isEmpty()).isEqualTo(level == Finding.Level.OK))
                    .map(Finding::line)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> problems() {
        return lines(Finding.Level.PROBLEM);
    }

    /** Writes a line that is for both states once for each. */
    private static Stream<String> byState(List<String> lines) {
        return lines.stream()
                .flatMap(line ->
                        Stream.of("finished", "unfinished").map(state -> line.replace("finished or unfinished", state)))
                .distinct();
    }

    void failsWith(String... words) {
        assertThat(byState(problems())).anySatisfy(line -> assertThat(line).contains(words));
    }

    void advises(String... words) {
        assertThat(byState(lines(Finding.Level.ADVICE)))
                .anySatisfy(line -> assertThat(line).contains(words));
    }

    void passesWith(Finding.Level level, String... words) {
        assertThat(problems()).isEmpty();
        assertThat(byState(lines(level))).anySatisfy(line -> assertThat(line).contains(words));
    }
}
