package io.github.handovarr.runner.config;

import static io.github.handovarr.runner.config.Docs.bare;
import static io.github.handovarr.runner.config.Docs.examples;
import static io.github.handovarr.runner.config.Docs.page;
import static io.github.handovarr.runner.config.Docs.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** Holds the documentation to the table of keys, and to the defaults that loading really gives. */
class ReferenceTest extends Loading {
    private static final String REFERENCE = page("configuration.md");
    private static final String MIGRATION = page("migration.md");
    private static final String ALL_JOBS = Job.configurable().stream()
            .map(job -> job.key() + ": true")
            .collect(Collectors.joining(", ", "jobs: {", "}\n"));

    @ParameterizedTest
    @EnumSource(
            names = {"TOP", "JOB", "OVERRIDE"},
            mode = EnumSource.Mode.EXCLUDE)
    void listsExactlyTheKeysAndTheirVariables(Section section) {
        assertThat(table(REFERENCE, Docs.heading(section)))
                .map(row -> bare(row.get("Key") + " " + row.getOrDefault("Variable", "")))
                .containsExactlyInAnyOrderElementsOf(Keys.in(section).stream()
                        .filter(key -> !Keys.UNSUPPORTED.contains(key))
                        .map(key -> key.name() + " " + key.variable().orElse(""))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"general", "job_defaults", "web"})
    void writingOutADefaultChangesNothing(String section) {
        Config defaults = with(ALL_JOBS);
        Set<String> testedBelow = Set.of(
                "max_strikes",
                "patience",
                "blocklist",
                "handoff_timeout",
                "target_tags",
                "message_patterns",
                "password");
        for (Map<String, String> row : table(REFERENCE, "`" + section + "`")) {
            String key = bare(row.get("Key"));
            if (!testedBelow.contains(key)) {
                String line = key + ": " + (row.get("Default").equals("none") ? "" : bare(row.get("Default")));
                assertThat(with(ALL_JOBS + section + ":\n  " + line)).as(line).isEqualTo(defaults);
            }
        }
    }

    @Test
    void givesTheDefaultsThatDependOnSomethingElse() {
        Config config = with(ALL_JOBS);
        JobPolicy job = job(config, Job.REMOVE_DONE_SEEDING);
        assertThat(REFERENCE)
                .contains("| " + job.timeoutFor(false).toDays() + "d if unfinished, "
                        + job.timeoutFor(true).toDays() + "d if complete |")
                .contains("`TARGET_TAGS` | the obsolete tag |", "`WEB_PASSWORD` | none |");
        assertThat(config.policy().targetTags(job))
                .containsExactly(config.policy().obsoleteTag());
        assertThat(config.web().password()).isEmpty();
        assertThat(table(REFERENCE, "Default message patterns"))
                .map(row -> bare(row.get("Pattern")))
                .isEqualTo(job(config, Job.REMOVE_FAILED_IMPORTS).messagePatterns());
    }

    @ParameterizedTest
    @EnumSource(value = Job.class, names = "REMOVE_.*", mode = EnumSource.Mode.MATCH_ALL)
    void givesEachJobsStrikesAndBlocklisting(Job job) {
        assertThat(table(REFERENCE, "`jobs`"))
                .filteredOn(row -> bare(row.get("Key")).equals(job.key()))
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsEntry("max_strikes", String.valueOf(job.defaultMaxStrikes()))
                        .containsEntry(
                                "blocklist",
                                job == Job.REMOVE_DONE_SEEDING ? "" : String.valueOf(job.blocklistsByDefault()))
                        .containsEntry("Takes job_defaults.max_strikes", job.takesDefaultMaxStrikes() ? "yes" : "no"));
    }

    @Test
    void givesTheJobsOfEachJobKey() {
        Map<String, String> groups = Map.of(
                "every remove job",
                "remove_.*",
                "every queue job",
                "remove_(?!done_seeding).*",
                "stalled and slow",
                "remove_(stalled|slow)",
                "both search jobs",
                "search_.*");
        Map<String, List<Job>> documented = new HashMap<>();
        for (Map<String, String> row : table(REFERENCE, "`job_defaults`")) {
            String jobs = groups.getOrDefault(row.get("Jobs"), bare(row.get("Jobs")));
            documented.put(
                    bare(row.get("Key")),
                    Job.configurable().stream()
                            .filter(job -> job.key().matches(jobs))
                            .toList());
        }
        assertThat(documented)
                .isEqualTo(Keys.JOB_KEYS.stream()
                        .collect(Collectors.toMap(key -> key.key().name(), JobKey::jobs)));
    }

    @Test
    void theFileExampleLoads() {
        env.putAll(Map.of("SONARR_API_KEY", "key", "QBITTORRENT_WEBUI_PASSWORD", "password"));
        Config config = file(examples(REFERENCE).get(0));
        assertThat(job(config, Job.REMOVE_SLOW).minSpeed()).isEqualTo(50);
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void theVariablesExampleLoads() {
        String example = examples(REFERENCE)
                .get(examples(REFERENCE).size() - 1)
                .replace("/run/secrets/sonarr", write("key", "abc").toString());
        Map<String, Map<String, String>> compose = new Yaml().load(example);
        env.putAll(compose.get("environment"));
        assertThat(load().arrs()).map(ArrConfig::apiKey).containsExactly("abc");
        assertThat(load().policy().protectedTag()).isEqualTo("Don't Kill");
    }

    @Test
    void theMigrationPageHasEveryKeyThatIsNotNew() {
        Set<Key<?>> added = Set.of(
                Keys.CONFIRM_REMOVAL_AFTER,
                Keys.MAX_ACTIONS,
                Keys.HARDLINKS,
                Keys.DEBRID_CLIENTS,
                Keys.WEBHOOK_URL,
                Keys.WEB_PASSWORD.inline(),
                Keys.WEB_PASSWORD.file(),
                Keys.CLIENTS.get(ServiceType.TRANSMISSION),
                Keys.CLIENTS.get(ServiceType.DELUGE),
                Keys.SPORTARR);
        List<String> inherited = Stream.of(
                        Section.GENERAL, Section.JOBS, Section.INSTANCES, Section.DOWNLOAD_CLIENTS, Section.WEB)
                .flatMap(section -> Keys.in(section).stream())
                .filter(key -> !added.contains(key))
                .map(key -> key.section().name().toLowerCase(Locale.ROOT) + "." + key.name())
                .toList();
        assertThat(table(MIGRATION, "Every key"))
                .map(row -> bare(row.get("Key")))
                .filteredOn(key -> !key.startsWith("job_defaults."))
                .containsExactlyInAnyOrderElementsOf(inherited);
    }
}
