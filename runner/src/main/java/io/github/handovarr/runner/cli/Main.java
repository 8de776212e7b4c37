package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.monitoring.DisplayText;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.monitoring.Terminal;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigException;
import io.github.handovarr.runner.config.ConfigLoader;
import io.github.handovarr.runner.config.StarterConfig;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The program, and what all of its commands share. */
@Command(
        name = "handovarr",
        description =
                "Tags bad downloads, lets one cleaner delete them, and only then has the *arr blocklist and search.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            InitCommand.class,
            PairCommand.class,
            CheckCommand.class,
            PlanCommand.class,
            WhyCommand.class,
            RunCommand.class,
            RequestCommand.Keep.class,
            RequestCommand.Unkeep.class,
            RequestCommand.Replace.class,
            StatusCommand.class,
            HistoryCommand.class
        },
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:Fine.",
            "1:A service failed, check or pair found a problem, or a request was refused or still waits.",
            "2:Bad usage or config, no single match for TEXT, or an unusable or locked ledger. Nothing was done."
        })
public final class Main {
    static final int OK = 0;
    static final int PROBLEM = 1;
    static final int UNUSABLE = 2;

    /** What Java makes of each byte of an argument that its locale lacks, as under cron. */
    private static final String UNDECODED = "\ufffd";

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The config file. Default: config/config.yaml, or else environment variables.")
    private @Nullable Path configFile;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The folder of the ledger. Default: data.")
    private @Nullable Path stateDir;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private final Map<String, String> env;
    private final PrintWriter out;
    private final Log log;

    private Main(Map<String, String> env, PrintWriter out, Log log) {
        this.env = env;
        this.out = out;
        this.log = log;
    }

    /** Runs one command, and exits with its code. */
    public static void main(String[] args) {
        System.exit(execute(
                System.getenv(),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                args));
    }

    static int execute(Map<String, String> env, OutputStream stdout, OutputStream stderr, String... args) {
        var out = new PrintWriter(stdout, false, UTF_8);
        var err = new PrintWriter(stderr, true, UTF_8);
        if (String.join("", args).contains(UNDECODED)) {
            err.println("An argument has letters that this locale cannot read. Set LC_ALL=C.UTF-8, and try again");
            return UNUSABLE;
        }
        try (Log log = Log.to(stderr)) {
            var main = new Main(env, out, log);
            var commandLine = new CommandLine(main)
                    .setOut(out)
                    .setErr(err)
                    // A title may begin with "@".
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((e, ignored) -> badUsage(e, err))
                    .setExecutionExceptionHandler((e, command, ignored) -> main.failed(e));
            commandLine.getCommandSpec().version("handovarr " + version());
            return commandLine.execute(helpAsOption(args));
        } finally {
            out.flush();
        }
    }

    /** picocli's own help command clashes with an inherited {@code --help}. */
    private static String[] helpAsOption(String[] args) {
        return args.length > 0 && args[0].equals("help")
                ? Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new)
                : args;
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** Times are shown in the user's zone. */
    static Clock clock() {
        return Clock.system(ZoneId.systemDefault());
    }

    /** Loads the config. From here on the log has its level, and hides its secrets. */
    Config config() {
        Config config = load();
        logAs(config);
        return config;
    }

    void logAs(Config config) {
        Level level = switch (config.logLevel()) {
            case CRITICAL, ERROR -> Level.ERROR;
            case WARNING -> Level.WARN;
            case INFO -> Level.INFO;
            case VERBOSE, DEBUG -> Level.DEBUG;
            case TRACE -> Level.TRACE;
        };
        log.configure(level, config.secrets());
    }

    Config load() {
        Config config = ConfigLoader.load(configFile(), env);
        List<String> unfilled = StarterConfig.unfilled(config);
        if (!unfilled.isEmpty()) {
            // Each try would be a failed login, and qBittorrent bans an address at the fifth.
            throw new UsageException(
                    config.source() + " still has " + String.join(" and ", unfilled)
                            + ". Fill in the lines marked FILL IN",
                    null);
        }
        return config;
    }

    Optional<Path> configFile() {
        return Optional.ofNullable(configFile);
    }

    Path stateDir() {
        return Objects.requireNonNullElse(stateDir, Path.of("data"));
    }

    /** Reads the ledger without a lock. A mistyped folder would look like an idle Handovarr, so that gets a hint. */
    Ledger ledger() {
        Ledger ledger = SqliteLedgerStore.read(stateDir());
        if (!SqliteLedgerStore.exists(stateDir())) {
            log.tell("There is no ledger in " + stateDir().toAbsolutePath()
                    + " yet. If it is elsewhere, give --state-dir.");
        }
        return ledger;
    }

    Map<String, String> env() {
        return env;
    }

    PrintWriter out() {
        return out;
    }

    Terminal terminal() {
        return Terminal.detect(out, env);
    }

    private static int badUsage(ParameterException mistake, PrintWriter err) {
        CommandLine command = mistake.getCommandLine();
        err.println(DisplayText.clean(String.valueOf(mistake.getMessage())));
        if (!UnmatchedArgumentException.printSuggestions(mistake, err)) {
            command.usage(err);
        }
        return UNUSABLE;
    }

    private int failed(Exception failure) {
        if (failure instanceof ConfigException
                || failure instanceof LedgerException
                || failure instanceof UsageException) {
            log.tell(String.valueOf(failure.getMessage()));
            return UNUSABLE;
        }
        Log.logger().error("An unexpected error ended the command", failure);
        return PROBLEM;
    }
}
