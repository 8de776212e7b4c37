package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;

/** Loads configs from a working folder of the test's own. */
abstract class Loading {
    static final String SERVICES = """
            instances:
              sonarr:
                - base_url: http://sonarr:8989
                  api_key: sonarr-key
            download_clients:
              qbittorrent:
                - base_url: http://qbittorrent:8080
            """;

    @TempDir
    Path folder;

    final Map<String, String> env = new HashMap<>();

    Path write(String name, byte[] bytes) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path write(String name, String text) {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    Config load() {
        return ConfigLoader.load(Optional.empty(), env, folder);
    }

    /** Loads a whole file. */
    Config file(String yaml) {
        write("config/config.yaml", yaml);
        return load();
    }

    /** Loads a file that begins with these lines, and goes on with one Sonarr and one qBittorrent. */
    Config with(String yaml) {
        return file(yaml + "\n" + SERVICES);
    }

    /** Loads these names and values, beside one Sonarr and one qBittorrent. */
    Config variables(String... pairs) {
        env.put("SONARR", "- base_url: http://sonarr:8989\n  api_key: sonarr-key");
        env.put("QBITTORRENT", "[{base_url: 'http://qbittorrent:8080'}]");
        for (int i = 0; i < pairs.length; i += 2) {
            env.put(pairs[i], pairs[i + 1]);
        }
        return load();
    }

    /** Returns the errors, with paths relative to the working folder. */
    List<String> errors(ThrowingCallable loading) {
        ConfigException thrown = catchThrowableOfType(ConfigException.class, loading);
        assertThat(thrown).as("the config is refused").hasNoCause();
        return thrown.errors().stream()
                .map(error -> error.replace('\\', '/').replace(folder.toString().replace('\\', '/') + "/", ""))
                .toList();
    }

    String error(ThrowingCallable loading) {
        List<String> errors = errors(loading);
        assertThat(errors).hasSize(1);
        return errors.get(0);
    }

    static JobPolicy job(Config config, Job job) {
        return config.policy().job(job).orElseThrow();
    }

    /** Returns all that a config sets, without where it came from. */
    static Config settings(Config config) {
        return Config.builder().from(config).source("").notices(List.of()).build();
    }
}
