package io.github.handovarr.check.qbitmanage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** People do as a remedy says, so none may lead to an early deletion. */
class RemedyTest extends Fixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "include_all_tags: [cleanup-ready]",
                "include_all_tags: [cleanup-ready, private]",
                "include_any_tags: [cleanup-ready, noHL]; exclude_any_tags: [cleanup-ready-private]"
            })
    void aGroupThatCanTakePrivateTorrentsKeepsItsSeedingTime(String filter) {
        edit("tag_update: false", "tag_update: true");
        group("mine", "priority: 0; max_seeding_time: 30d; cleanup: true; " + filter);
        failsWith("public, unfinished", "group mine", "ahead of it");
        assertThat(problems()).noneMatch(line -> line.contains("set max_seeding_time: 0"));
    }

    @Test
    void aGroupForPublicTorrentsAloneIsCorrectedInPlace() {
        edit(PUBLIC_LIMIT, "max_seeding_time: 1h");
        failsWith("public, unfinished", "-> set max_seeding_time: 0");
    }

    @Test
    void cleanupIsTurnedOnOnlyOnceTheLimitsAreSafe() {
        edit(PRIVATE_LIMIT + "\n    cleanup: true", "max_ratio: 1");
        failsWith("private, finished", "cleanup is false", "handovarr pair");
        assertThat(problems()).noneMatch(line -> line.contains("set cleanup: true"));
    }
}
