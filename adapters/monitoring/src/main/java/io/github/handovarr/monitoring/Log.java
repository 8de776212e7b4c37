package io.github.handovarr.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.slf4j.simple.SimpleLogger;

/**
 * Standard error while a command runs. Log lines and stack traces all pass through {@link #print(String)}, which hides
 * secrets and keeps each to one line of bounded length.
 */
public final class Log extends PrintStream {
    /** Hiding anything shorter would garble ordinary words, and so give it away. */
    private static final int SHORTEST_SECRET = 4;

    private static final int LONGEST_LINE = 2000;
    private static final Pattern LEVEL = Pattern.compile("\\d\\S+ (TRACE|DEBUG|INFO|WARN) ");

    private final PrintStream previous = System.err;
    private volatile List<String> secrets = List.of();
    private volatile Level level = Level.INFO;

    private Log(OutputStream stderr) {
        super(stderr, true, UTF_8);
    }

    /** Makes this stream the standard error of the process, until the log is closed. */
    public static Log to(OutputStream stderr) {
        System.setProperty(SimpleLogger.SHOW_DATE_TIME_KEY, "true");
        System.setProperty(SimpleLogger.DATE_TIME_FORMAT_KEY, "yyyy-MM-dd'T'HH:mm:ssXXX");
        System.setProperty(SimpleLogger.SHOW_THREAD_NAME_KEY, "false");
        System.setProperty(SimpleLogger.SHOW_LOG_NAME_KEY, "false");
        // A logger keeps its first level for good, but a reload may change ours, so println does the filtering.
        System.setProperty(SimpleLogger.DEFAULT_LOG_LEVEL_KEY, "trace");
        // The driver logs every statement, and a stack trace for each folder that its library cannot be loaded from.
        System.setProperty(SimpleLogger.LOG_KEY_PREFIX + "org.sqlite", "off");
        var log = new Log(stderr);
        System.setErr(log);
        return log;
    }

    /** Returns a logger. Keep none in a static field: one that is made before {@link #to} fixes the wrong format. */
    public static Logger logger() {
        return LoggerFactory.getLogger(Log.class);
    }

    /** The secrets of an earlier config stay hidden, since they may still be valid. The longest is replaced first. */
    public void configure(Level wanted, List<String> configured) {
        secrets = Stream.concat(secrets.stream(), configured.stream())
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        level = wanted;
    }

    /** Logs each of its lines as a warning. */
    public static void notice(String notice) {
        notice.lines().forEach(logger()::warn);
    }

    @Override
    public void println(@Nullable String line) {
        Matcher logged = LEVEL.matcher(String.valueOf(line));
        if (!logged.lookingAt() || Level.valueOf(logged.group(1)).toInt() >= level.toInt()) {
            super.println(line);
        }
    }

    @Override
    public void print(@Nullable String text) {
        String line = String.valueOf(text);
        for (String secret : secrets) {
            line = line.replace(secret, "***");
        }
        super.print(Text.shorten(Text.clean(line), LONGEST_LINE));
    }

    @Override
    public void close() {
        flush();
        System.setErr(previous);
    }
}
