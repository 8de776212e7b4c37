package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generates the JSON Schema from the table of keys and the reference's descriptions, and holds the committed file to it. */
class SchemaTest extends Loading {
    private static final Path FILE = Path.of("../../docs/config.schema.json");
    private static final String REFERENCE = Docs.page("configuration.md");
    private static final Map<String, Object> NULL = Map.of("type", "null");
    private static final Set<Section> LISTED = Set.of(
            Section.ARR,
            Section.QBITTORRENT,
            Section.TRANSMISSION,
            Section.DELUGE,
            Section.OVERRIDE,
            Section.NOTIFICATION);
    private static final Map<String, Object> ROOT = root();
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(new ObjectMapper().valueToTree(ROOT).toString());

    private static Map<String, Object> root() {
        Map<String, Object> definitions = new HashMap<>();
        Stream.of(Section.values())
                .filter(section -> section != Section.TOP)
                .forEach(section -> definitions.put(name(section), map(section)));
        Keys.in(Section.JOB_DEFAULTS).forEach(key -> definitions.put(key.name(), value(key, Section.JOB_DEFAULTS)));
        Map<String, Object> root = map(Section.TOP);
        root.put("$schema", "http://json-schema.org/draft-07/schema#");
        root.put("title", "Handovarr's configuration");
        root.put("patternProperties", Map.of("^x-", true));
        root.put("definitions", definitions);
        return root;
    }

    private static Map<String, Object> map(Section section) {
        Map<String, Object> properties = new HashMap<>();
        Keys.in(section).stream()
                .filter(key -> !key.equals(Keys.ARR_JOBS))
                .forEach(key -> properties.put(
                        key.name(), key.section() == Section.JOB_DEFAULTS ? ref(key.name()) : value(key, section)));
        Map<String, Object> map =
                new HashMap<>(Map.of("type", "object", "properties", properties, "additionalProperties", false));
        Stream.of("base_url", "when", "type")
                .filter(properties::containsKey)
                .forEach(key -> map.put("required", List.of(key)));
        if (section == Section.WHEN) {
            map.put("minProperties", 1);
        }
        return map;
    }

    private static Map<String, Object> value(Key<?> key, Section section) {
        Map<String, Object> schema = key.kind().schema();
        if (Keys.UNSUPPORTED.contains(key)) {
            return Map.of("description", "Has no effect", "doNotSuggest", true);
        } else if (key.section() == Section.JOBS) {
            schema = anyOf(Kinds.BOOLEAN.schema(), ref(name(Section.JOB)), NULL);
        } else if (key.equals(Keys.WHEN)) {
            schema = ref(name(Section.WHEN));
        } else if (key.kind().equals(Kinds.NESTED)) {
            Section inner = key.section() == Section.INSTANCES
                    ? Section.ARR
                    : Section.valueOf(key.name()
                            .replaceFirst("(?<=^override|^notification)s", "")
                            .toUpperCase(Locale.ROOT));
            Map<String, Object> one = ref(name(inner));
            schema =
                    LISTED.contains(inner) ? anyOf(Map.of("type", "array", "items", one), one, NULL) : anyOf(one, NULL);
        } else if (key.optional()) {
            schema = anyOf(schema, NULL);
        }
        Map<String, Object> described = new HashMap<>(schema);
        if (!Set.of(Section.TOP, Section.JOB, Section.OVERRIDE).contains(section)) {
            Docs.table(REFERENCE, Docs.heading(section)).stream()
                    .filter(row -> Docs.bare(row.get("Key")).equals(key.name()))
                    .flatMap(row -> Stream.ofNullable(row.getOrDefault("Meaning", row.get("Holds for"))))
                    .forEach(text ->
                            described.put("description", Docs.bare(text).replaceAll("\\[([^\\]]+)]\\([^)]*\\)", "$1")));
        }
        return described;
    }

    private static Map<String, Object> anyOf(Object... schemas) {
        return Map.of("anyOf", List.of(schemas));
    }

    private static Map<String, Object> ref(String name) {
        return Map.of("$ref", "#/definitions/" + name);
    }

    private static String name(Section section) {
        return section.name().toLowerCase(Locale.ROOT);
    }

    @Test
    void theCommittedFileIsCurrent() throws IOException {
        String text = new ObjectMapper()
                        .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                        .writerWithDefaultPrettyPrinter()
                        .writeValueAsString(ROOT)
                        .replace("\r", "")
                + "\n";
        if (Boolean.getBoolean("writeSchema")) {
            Files.writeString(FILE, text);
        }
        assertThat(Files.readString(FILE).replace("\r", ""))
                .withFailMessage("docs/config.schema.json is out of date: run this test with -DwriteSchema=true")
                .isEqualTo(text);
    }

    static Stream<String> documented() {
        return Stream.concat(
                Stream.of("configuration.md", "recipes.md")
                        .flatMap(page -> Docs.examples(Docs.page(page)).stream())
                        .filter(example -> !example.startsWith("environment:")),
                Stream.of(
                        StarterConfig.text(),
                        "x-mine: 1\nweb:\njobs: {remove_slow: }\ninstances: {sonarr: {base_url: a, api_key: 123}}"));
    }

    @ParameterizedTest
    @MethodSource("documented")
    void acceptsTheDocumentedConfigs(String yaml) {
        assertThat(SCHEMA.validate(yaml, InputFormat.YAML)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genral: {}",
                "general: {timer: 0}",
                "general: {test_run: maybe}",
                "job_defaults: {action_mode: tag}",
                "job_defaults: {remove_after_seeding: 14}",
                "job_defaults: {handoff_timeout: 1M}",
                "jobs: {remove_stalled: {max_strikes: 1.5}}",
                "jobs: {remove_stalled: {tracker_handling: skip}}",
                "overrides: [{max_strikes: 1}]",
                "overrides: [{when: {}}]",
                "overrides: [{when: {size_above: 5G}}]",
                "overrides: [{when: {progress_above: 101}}]",
                "overrides: [{when: {job: [remove_stale]}}]",
                "notifications: [{type: mail, url: 'http://a'}]",
                "notifications: [{type: ntfy, url: 'http://a', events: [all]}]",
                "web: {port: 70000}"
            })
    void refusesWhatTheLoaderRefuses(String yaml) {
        assertThat(errors(() -> with(yaml))).isNotEmpty();
        assertThat(SCHEMA.validate(yaml + "\n" + SERVICES, InputFormat.YAML)).isNotEmpty();
    }
}
