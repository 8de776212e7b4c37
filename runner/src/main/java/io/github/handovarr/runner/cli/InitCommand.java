package io.github.handovarr.runner.cli;

import io.github.handovarr.monitoring.DisplayText;
import io.github.handovarr.monitoring.Terminal;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.runner.config.Answers;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigFromVariables;
import io.github.handovarr.runner.config.StarterConfig;
import io.github.handovarr.setup.Interview;
import io.github.handovarr.setup.Prompts;
import java.io.Console;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Write a config. In a terminal it asks. Never overwrites a file.")
final class InitCommand extends Subcommand implements Callable<Integer> {

    @Option(names = "--from-env", description = "Write it from Decluttarr's variables, those of its version 1 too.")
    private boolean fromEnv;

    @Override
    public Integer call() {
        // A new config.yaml would hide an existing config.yml, which is as bad as overwriting it.
        Path file = main.configFile().orElseGet(() -> {
            Path yml = Path.of("config", "config.yml");
            return Files.exists(yml) ? yml : Path.of("config", "config.yaml");
        });
        NewFile.requireWritable(file, "--config");
        if (fromEnv) {
            return fromVariables(file);
        }
        return console().map(console -> fromAnswers(file, console)).orElseGet(() -> starter(file));
    }

    private int starter(Path file) {
        NewFile.write(file, StarterConfig.text(), "--config");
        main.terminal().line("Wrote " + file + ". Fill in the lines marked FILL IN, and then run check.");
        return Main.OK;
    }

    private int fromVariables(Path file) {
        var config = ConfigFromVariables.read(main.env());
        NewFile.write(file, config.text(), "--config");
        Terminal terminal = main.terminal();
        config.notices().stream().flatMap(String::lines).forEach(terminal::line);
        terminal.line("Wrote " + file + ", with test_run on. From now on the file is read, not the variables.");
        terminal.line("Next: " + command("check"));
        return Main.OK;
    }

    private int fromAnswers(Path file, Console console) {
        Terminal terminal = main.terminal();
        Answers answers = Interview.ask(new ConsolePrompts(console, terminal), this::connect);
        NewFile.write(file, answers.configText(), "--config");
        terminal.line("");
        terminal.line("Wrote " + file + ", with test_run on. This is what check says of it:");
        var check = new CheckCommand();
        check.main = main;
        int code = check.call();
        terminal.line("");
        if (code != Main.OK) {
            terminal.line("Put each problem right. Then: " + command("check"));
            return code;
        }
        if (answers.cleaner() instanceof Answers.Cleaner.QbitManage) {
            terminal.line("Next, give qbit_manage its rules: " + command("pair ITS_CONFIG --output NEW"));
        }
        terminal.line("To see what would happen: " + command("plan"));
        terminal.line("To start, set test_run to false. Then: " + command("run"));
        return code;
    }

    private ClientPort connect(ClientConfig client) {
        Config alone = Config.builder()
                .policy(Policy.builder().build())
                .addClients(client)
                .source("init")
                .build();
        return new Services(alone, main.stateDir()).clients().get(0);
    }

    private String command(String name) {
        return "handovarr " + name
                + main.configFile().map(file -> " --config " + file).orElse("");
    }

    private static Optional<Console> console() {
        // Without this, Java 22 to 24 give a console for a pipe too.
        System.setProperty("jdk.console", "java.base");
        return Optional.ofNullable(System.console());
    }

    private record ConsolePrompts(Console console, Terminal terminal) implements Prompts {
        @Override
        public void say(String text) {
            terminal.line(text);
        }

        @Override
        public String ask(String prompt) {
            return Optional.ofNullable(console.readLine("%s", DisplayText.clean(prompt)))
                    .orElseThrow(this::ended);
        }

        @Override
        public String askSecret(String prompt) {
            return Optional.ofNullable(console.readPassword("%s", DisplayText.clean(prompt)))
                    .map(String::new)
                    .orElseThrow(this::ended);
        }

        private UsageException ended() {
            terminal.line("");
            return new UsageException(
                    "Nothing was written. For a file to fill in by hand: handovarr init </dev/null", null);
        }
    }
}
