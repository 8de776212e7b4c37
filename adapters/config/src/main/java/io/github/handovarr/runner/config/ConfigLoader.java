package io.github.handovarr.runner.config;

import io.github.handovarr.policy.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loads the configuration from one source: a YAML file, else variables. */
public final class ConfigLoader {
    private final Environment environment;
    private final Findings findings = new Findings();
    private final Variables variables;

    private ConfigLoader(Map<String, String> env) {
        environment = new Environment(env);
        variables = new Variables(environment, findings);
    }

    /**
     * Loads and checks the configuration. It makes no request and writes nothing.
     *
     * @param explicitFile the file to read. Without it, {@code config/config.yaml} or {@code config/config.yml} is
     *     read if it exists, and otherwise the variables
     * @param env the variables, usually {@link System#getenv()}
     * @throws ConfigException with every error that was found
     */
    public static Config load(Optional<Path> explicitFile, Map<String, String> env) {
        return load(explicitFile, env, Path.of(""));
    }

    static Config load(Optional<Path> explicitFile, Map<String, String> env, Path workingFolder) {
        var loader = new ConfigLoader(env);
        Config config = explicitFile
                .or(() -> ConfigFiles.find(workingFolder))
                .map(loader::fromFile)
                .orElseGet(() -> loader.fromVariables(workingFolder));
        loader.findings.throwErrors();
        return Config.builder().from(config).notices(loader.findings.notices()).build();
    }

    private Config fromFile(Path file) {
        Place source = Place.file(file);
        Node document;
        try {
            document = YamlReader.read(TextFiles.read(file), source, environment);
        } catch (BadValue e) {
            throw Findings.fatal(source, "the config file " + e.problem());
        }
        Config config = ConfigReader.read(document, source, file.resolveSibling(""), findings);
        if (lacksAnArr(config, findings)) {
            findings.error(
                    source,
                    "instances: no *arr is configured: list a sonarr or a radarr, with its base_url and api_key");
        }
        StrayVariables.besideFile(environment, source, findings);
        // The variable can make a run harmless, and can never make it real.
        boolean testRun = Values.top(variables.document(Keys.TEST_RUN::equals), source, findings)
                .map(Keys.GENERAL, Section.GENERAL)
                .get(Keys.TEST_RUN)
                .orElse(false);
        return Config.builder()
                .from(config)
                .testRun(config.testRun() || testRun)
                .build();
    }

    private Config fromVariables(Path workingFolder) {
        Config config = ConfigReader.read(variables.document(key -> true), Place.VARIABLES, workingFolder, findings);
        boolean lacksAnArr = lacksAnArr(config, findings);
        StrayVariables.withoutFile(environment, findings);
        Place missing = Place.file(ConfigFiles.defaultFile(workingFolder));
        List<String> misnamed = ConfigFiles.misnamed(workingFolder);
        String found =
                "Found " + String.join(", ", misnamed) + ": to use such a file, rename it or name it with --config";
        if (lacksAnArr) {
            findings.error(
                    missing,
                    "does not exist, and no variable such as SONARR lists an *arr. "
                            + (misnamed.isEmpty() ? "The command init writes a file to start from" : found));
        } else if (!misnamed.isEmpty()) {
            findings.notice(missing, "does not exist, so variables are read. " + found);
        }
        return config;
    }

    /** Only {@code remove_done_seeding} works without an *arr. False after an error, which may be why none was read. */
    static boolean lacksAnArr(Config config, Findings findings) {
        boolean seedingOnly = !config.clients().isEmpty()
                && config.policy().job(Job.REMOVE_DONE_SEEDING).isPresent();
        return config.arrs().isEmpty() && !seedingOnly && !findings.hasErrors();
    }
}
