package io.github.handovarr.monitoring;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.event.Level;

/** Makes one line of bounded length of each log record, then its stack trace if it has one, with no secret in either. */
final class MaskingFormatter extends Formatter {
    /** Hiding anything shorter would garble ordinary words, and so give it away. */
    private static final int SHORTEST_SECRET = 4;

    private static final int LONGEST_LINE = 2000;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

    /** The longest comes first, since a shorter one may be a part of it. */
    private volatile List<String> secrets = List.of();

    /** Adds secrets. Those of an earlier config stay hidden, since they may still be valid. */
    void hide(List<String> more) {
        secrets = Stream.concat(secrets.stream(), more.stream())
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    @Override
    public String format(LogRecord record) {
        Level level = Stream.of(Level.values())
                .filter(it -> jdkLevel(it).intValue() <= record.getLevel().intValue())
                .findFirst()
                .orElse(Level.TRACE);
        String time = TIME.format(record.getInstant().atZone(ZoneId.systemDefault()));
        StringWriter trace = new StringWriter();
        if (record.getThrown() != null) {
            record.getThrown().printStackTrace(new PrintWriter(trace));
        }
        return Stream.concat(
                        Stream.of(time + " " + level + " " + formatMessage(record)),
                        withoutSecrets(trace.toString()).lines())
                .map(this::mask)
                .collect(Collectors.joining(System.lineSeparator()));
    }

    /** Returns the text as one line that is safe to print. */
    String mask(String text) {
        return DisplayText.shorten(DisplayText.clean(withoutSecrets(text)), LONGEST_LINE);
    }

    private String withoutSecrets(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, "***");
        }
        return masked;
    }

    static java.util.logging.Level jdkLevel(Level level) {
        return switch (level) {
            case ERROR -> java.util.logging.Level.SEVERE;
            case WARN -> java.util.logging.Level.WARNING;
            case INFO -> java.util.logging.Level.INFO;
            case DEBUG -> java.util.logging.Level.FINE;
            case TRACE -> java.util.logging.Level.FINEST;
        };
    }
}
