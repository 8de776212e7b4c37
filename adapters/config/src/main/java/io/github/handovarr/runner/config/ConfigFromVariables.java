package io.github.handovarr.runner.config;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The config file that Decluttarr's variables amount to, those of its version 1 too.
 *
 * @param text the file's text, with {@code test_run} on and every secret in place
 * @param notices what to tell the user
 */
public record ConfigFromVariables(String text, List<String> notices) {
    private static final String HEADER = """
            # Handovarr's config, written from Decluttarr's variables, which it no longer needs.
            # With test_run on, nothing is changed anywhere. docs/configuration.md has every key, and
            # docs/recipes.md shows how to catch fakes, and how to replace a private torrent while it seeds.
            """;

    /**
     * Reads and checks the variables, whether or not there is a config file.
     *
     * @throws ConfigException with every error that was found
     */
    public static ConfigFromVariables read(Map<String, String> env) {
        var findings = new Findings();
        Map<String, String> variables = new HashMap<>(Version1Variables.translate(env, findings));
        variables.put("TEST_RUN", "true");
        var environment = new Environment(variables);
        Node.Mapping document = new Variables(environment, findings).document(key -> true);
        Config config = ConfigReader.read(document, Place.VARIABLES, Path.of(""), findings);
        if (ConfigLoader.lacksAnArr(config, findings)) {
            findings.error(Place.VARIABLES, "none lists an *arr, as SONARR does, or SONARR_URL with SONARR_KEY");
        }
        StrayVariables.withoutFile(environment, findings);
        findings.throwErrors();

        List<String> order = Keys.in(Section.TOP).stream().map(Key::name).toList();
        String sections = document.fields().stream()
                .sorted(Comparator.comparing(section -> order.indexOf(section.key())))
                .map(ConfigFromVariables::forAFile)
                .filter(section ->
                        !section.value().isBlank() && !section.value().equals(new Node.Mapping(List.of())))
                .map(section -> "\n" + YamlWriter.text(new Node.Mapping(List.of(section))))
                .collect(Collectors.joining());
        return new ConfigFromVariables(HEADER + sections, findings.notices());
    }

    /** Leaves out the variables that were empty, and completes the paths, which in a file start from its own folder. */
    private static Node.Field forAFile(Node.Field field) {
        Node value = field.value();
        if (value instanceof Node.Mapping map) {
            value = new Node.Mapping(map.fields().stream()
                    .filter(inner -> !inner.value().isBlank())
                    .map(ConfigFromVariables::forAFile)
                    .toList());
        } else if (value instanceof Node.Sequence list) {
            value = new Node.Sequence(
                    list.items().stream().map(ConfigFromVariables::forAFile).toList());
        } else if (value instanceof Node.Scalar path && field.key().endsWith("_file")) {
            value = new Node.Scalar(
                    Path.of(path.text().strip()).toAbsolutePath().toString(), true);
        }
        return new Node.Field(field.key(), field.place(), value);
    }

    @Override
    public String toString() {
        return "a config, which holds secrets";
    }
}
