package io.github.handovarr.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Sets up the log while a command runs. Behind SLF4J is the JDK's own logging, which OkHttp and the web server use too,
 * so their lines are masked like ours.
 */
public final class Log implements AutoCloseable {
    // The JDK forgets the level of a logger that nobody refers to, so these are fields.
    private final java.util.logging.Logger root = java.util.logging.Logger.getLogger("");
    private final java.util.logging.Logger own = java.util.logging.Logger.getLogger("io.github.handovarr");
    private final java.util.logging.Logger sqlite = java.util.logging.Logger.getLogger("org.sqlite");

    private final MaskingFormatter formatter = new MaskingFormatter();
    private final PrintWriter out;
    private final Handler handler = new Handler() {
        @Override
        public void publish(LogRecord record) {
            out.println(formatter.format(record));
        }

        @Override
        public void flush() {
            out.flush();
        }

        @Override
        public void close() {
            flush();
        }
    };

    /** Keeps the log open on SIGTERM. The JDK's own manager closes it at once, and the last lines would be lost. */
    public static final class Manager extends LogManager {
        /** Is called by the JDK. */
        public Manager() {}

        @Override
        public void reset() {}
    }

    private Log(OutputStream stderr) {
        out = new PrintWriter(stderr, true, UTF_8);
        Stream.of(root.getHandlers()).forEach(root::removeHandler);
        root.addHandler(handler);
        // The driver logs a stack trace for each folder that its library cannot be loaded from.
        sqlite.setLevel(java.util.logging.Level.OFF);
        configure(Level.INFO, List.of());
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) ->
                logger().error("An unexpected error ended the thread {}", thread.getName(), failure));
    }

    /** Sends the log to this stream until it is closed. Call it before anything logs. */
    public static Log to(OutputStream stderr) {
        System.setProperty("java.util.logging.manager", Manager.class.getName());
        return new Log(stderr);
    }

    /** Returns the runner's logger. */
    public static Logger logger() {
        return LoggerFactory.getLogger(Log.class);
    }

    /** Logs each of its lines as a warning. */
    public static void notice(String notice) {
        notice.lines().forEach(logger()::warn);
    }

    /** Sets the level, and adds to the secrets that are hidden. */
    public void configure(Level wanted, List<String> secrets) {
        formatter.hide(secrets);
        java.util.logging.Level level = MaskingFormatter.jdkLevel(wanted);
        own.setLevel(level);
        // A library's debug lines may show headers, and tell a user nothing.
        root.setLevel(wanted.toInt() < Level.INFO.toInt() ? java.util.logging.Level.INFO : level);
    }

    /** Tells the user of a command something at any level, with no time before it and with the secrets hidden. */
    public void tell(String message) {
        message.lines().map(formatter::mask).forEach(out::println);
    }

    @Override
    public void close() {
        root.removeHandler(handler);
        handler.close();
    }
}
