package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One user's Sonarr, qBittorrent, config file and state folder. Stalled downloads are tagged at the first strike. */
final class Household implements AutoCloseable {
    final SandboxQbit qbit = SandboxQbit.start();
    final SandboxArr sonarr = SandboxArr.start(App.SONARR, qbit);
    final Path config;
    final Path state;
    final Map<String, String> env = new HashMap<>();

    record Result(int exit, String out, String err) {
        JsonNode json() throws IOException {
            return new ObjectMapper().readTree(out);
        }
    }

    Household(Path dir) throws IOException {
        config = dir.resolve("config.yaml");
        state = dir.resolve("data");
        configure("", "");
    }

    /** Writes the config, with more entries for {@code general}, and more lines after the last job. */
    void configure(String general, String more) throws IOException {
        Files.writeString(config, """
                general: {confirm_removal_after: 0s, %s}
                instances:
                  sonarr: [{base_url: '%s', api_key: '%s'}]
                download_clients:
                  qbittorrent: [{base_url: '%s', username: %s, password: %s}]
                job_defaults: {action_mode: tag_only}
                jobs:
                  remove_stalled: {max_strikes: 0}
                %s
                """.formatted(
                        general, sonarr.url(), sonarr.apiKey(), qbit.url(), Qbit.USERNAME, Qbit.PASSWORD, more));
    }

    /** The arguments, and then this household's two paths. */
    String[] arguments(String... args) {
        return Stream.concat(Stream.of(args), Stream.of("--config", config.toString(), "--state-dir", state.toString()))
                .toArray(String[]::new);
    }

    /** Runs a command in this process. */
    Result handovarr(String... args) {
        return execute(env, arguments(args));
    }

    static Result execute(Map<String, String> env, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.execute(env, out, err, args);
        return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Override
    public void close() {
        sonarr.close();
        qbit.close();
    }
}
