package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.check.Finding;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The shipped configuration without its comments, for a test to edit and check. */
abstract class Fixture {
    static final String PRIVATE_LIMIT = "max_seeding_time: 14d";
    static final String PUBLIC_LIMIT = "max_seeding_time: 0";

    @TempDir
    Path folder;

    String yaml;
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

    void setting(String line) {
        edit("\nsettings:\n", "\nsettings:\n  " + line + "\n");
    }

    void group(String name, String keys) {
        edit("\nshare_limits:\n", "\nshare_limits:\n  " + name + ":; " + keys + "\n");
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

    void failsWith(String... words) {
        assertThat(problems()).anySatisfy(line -> assertThat(line).contains(words));
    }

    void advises(String... words) {
        assertThat(lines(Finding.Level.ADVICE))
                .anySatisfy(line -> assertThat(line).contains(words));
    }

    void passesWith(Finding.Level level, String... words) {
        assertThat(problems()).isEmpty();
        assertThat(lines(level)).anySatisfy(line -> assertThat(line).contains(words));
    }
}
