package io.github.handovarr.runner.config;

import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import java.text.Normalizer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of value that keys take. */
final class Kinds {
    private static final Pattern NUMBER =
            Pattern.compile("\\+?(\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][+-]?\\d{1,2})?");
    private static final Pattern SPAN = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?([smhdSMHD])");
    private static final Pattern BYTES = Pattern.compile("(\\d{1,13}(?:\\.\\d{1,9})?) ?(?:([kKmMgGtT])([iI]?))?[bB]");
    private static final Pattern STRAY_QUOTES = Pattern.compile("[\"'\\p{Pi}\\u201e].*[\"'\\p{Pi}\\p{Pf}]");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u00a0\\p{Cf}]");
    private static final int LONGEST_TEXT = 4_000;
    private static final Duration LONGEST_SPAN = Duration.ofDays(36_500);

    private static final String SPAN_SCHEMA = "\\d+(\\.\\d+)? ?[smhdSHD]";
    private static final Map<String, Object> ANY_TEXT = Map.of("type", List.of("string", "number", "boolean"));

    static final Kind<Node> NESTED = new Kind<>(Kind.Form.NESTED, Map.of(), node -> node);
    static final Kind<Boolean> BOOLEAN = word("true or false", Map.of("type", "boolean"), text -> switch (lower(text)) {
        case "true", "yes", "on", "1" -> Optional.of(true);
        case "false", "no", "off", "0" -> Optional.of(false);
        default -> Optional.empty();
    });

    /** As for a job, a key with nothing after it is on. */
    static final Kind<Boolean> SWITCH =
            new Kind<>(Kind.Form.WORD, BOOLEAN.schema(), node -> node instanceof Node.Empty || BOOLEAN.read(node));

    static final Kind<Double> SPEED =
            word("a number of kB/s, 0 or more", Map.of("type", "number", "minimum", 0), Kinds::number);
    static final Kind<Duration> MINUTES = amount("minutes", Duration.ofMinutes(1), 525_600);
    static final Kind<Duration> SECONDS = amount("seconds", Duration.ofSeconds(1), 86_400);
    static final Kind<Duration> DURATION =
            word("a duration with its unit, such as 30s, 10m, 12h or 14d", pattern(SPAN_SCHEMA), Kinds::span);
    static final Kind<Duration> DURATION_OR_NEVER = word(
            "never, or a duration with its unit, such as 30s, 10m, 12h or 14d",
            pattern("never|" + SPAN_SCHEMA),
            text -> lower(text).equals("never") ? Optional.of(JobPolicy.NEVER) : span(text));
    static final Kind<Optional<Duration>> DURATION_OR_OFF =
            DURATION_OR_NEVER.map(time -> Optional.of(time).filter(given -> !given.equals(JobPolicy.NEVER)));
    static final Kind<Optional<Duration>> ETA = DURATION_OR_OFF.map(time -> {
        if (time.filter(given -> given.toSeconds() == 0).isPresent()) {
            throw new BadValue("must be 1s or more, or every download would be slow. To turn it off, write never");
        }
        return time;
    });
    static final Kind<Optional<Duration>> SEEDING_TIME =
            new Kind<>(Kind.Form.WORD, DURATION_OR_OFF.schema(), Kinds::seedingTime);
    static final Kind<Double> PERCENT = word(
            "a percentage from 0 to 100, such as 70 or 70%",
            Map.of("type", List.of("number", "string"), "minimum", 0, "maximum", 100, "pattern", "^[\\d.]+ ?%$"),
            Kinds::percent);
    static final Kind<Long> SIZE =
            word("a size with its unit, such as 500MB or 20GiB", pattern(BYTES.pattern()), Kinds::size);
    static final Kind<TrackerHandling> HANDLING = handling();

    /** Text exactly as it was given. */
    static final Kind<String> PASSWORD =
            new Kind<>(Kind.Form.TEXT, ANY_TEXT, node -> scalar(node).text());

    static final Kind<String> TEXT = new Kind<>(Kind.Form.TEXT, ANY_TEXT, Kinds::text);
    static final Kind<String> TAG = TEXT.map(Kinds::tag);
    static final Kind<String> API_KEY = TEXT.map(Kinds::apiKey);
    static final Kind<String> BASE_URL = TEXT.map(Urls::base);
    static final Kind<String> WEBHOOK_URL = TEXT.map(text -> Urls.parse(text).toString());
    static final Kind<String> HOST = TEXT.map(text -> matching(
            text.replaceFirst("^\\[(.*)]$", "$1"),
            "[\\w.-]+|[\\p{XDigit}]{0,4}:[\\p{XDigit}]{0,4}:[\\w.:%]*",
            "must be a host name or an address, such as 127.0.0.1, with no scheme or port"));
    static final Kind<String> PATH_PREFIX =
            TEXT.map(text -> matching("/" + text + "/", "[\\w./~-]{1,200}", "must be a path, such as /handovarr")
                    .replaceAll("/+", "/")
                    .replaceFirst("/$", ""));

    static final Kind<List<String>> NAMES = list(TEXT, true);
    static final Kind<List<String>> TAGS = list(TAG, true);
    static final Kind<List<String>> FILE_PATTERNS = list(TEXT.map(Kinds::filePattern), true);
    static final Kind<List<String>> PATTERNS = list(PASSWORD, false);

    private Kinds() {}

    static Kind<Integer> whole(int least, int most) {
        return word(
                "a whole number"
                        + (most == Integer.MAX_VALUE ? ", " + least + " or more" : " from " + least + " to " + most),
                Map.of("type", "integer", "minimum", least, "maximum", most),
                text -> number(text)
                        .filter(number -> number >= least && number <= most && number == Math.rint(number))
                        .map(Double::intValue));
    }

    static <E extends Enum<E>> Kind<E> choice(Class<E> type) {
        return choice(List.of(type.getEnumConstants()));
    }

    /** Each choice is written as its {@code toString}, in any letter case. */
    static <T> Kind<T> choice(List<T> choices) {
        List<String> words =
                choices.stream().map(choice -> lower(String.valueOf(choice))).toList();
        return word(
                "one of " + String.join(", ", words),
                Map.of("enum", words),
                text -> Optional.of(words.indexOf(lower(text).replace('-', '_')))
                        .filter(index -> index >= 0)
                        .map(choices::get));
    }

    private static Kind<TrackerHandling> handling() {
        Kind<TrackerHandling> known = choice(TrackerHandling.class);
        return new Kind<>(Kind.Form.WORD, known.schema(), node -> {
            if (node instanceof Node.Scalar scalar && lower(scalar.text()).equals("remove_from_queue")) {
                throw new BadValue("to take the row out of the queue and leave the torrent, set followup_trigger:"
                        + " on_tagged in job_defaults, and obsolete_tag here");
            }
            return known.read(node);
        });
    }

    private static Map<String, Object> pattern(String regex) {
        return Map.of("type", "string", "pattern", "^(" + regex + ")$");
    }

    private static <T> Kind<T> word(String expected, Map<String, Object> schema, Function<String, Optional<T>> parser) {
        return new Kind<>(Kind.Form.WORD, schema, node -> {
            if (node.isBlank()) {
                throw new BadValue("is empty, but must be " + expected);
            }
            Optional<T> value = node instanceof Node.Scalar scalar
                    ? parser.apply(Normalizer.normalize(scalar.text(), Normalizer.Form.NFKC)
                            .strip())
                    : Optional.empty();
            return value.orElseThrow(() -> new BadValue("must be " + expected));
        });
    }

    private static Optional<Double> number(String text) {
        return Optional.of(text.replace("_", ""))
                .filter(NUMBER.asMatchPredicate())
                .map(Double::valueOf);
    }

    private static Optional<Double> percent(String text) {
        if (number(text).filter(number -> number > 0 && number < 1).isPresent()) {
            throw new BadValue("could be a fraction or a percentage: write it with its sign, such as 70% or 0.7%");
        }
        return number(text.replaceFirst(" ?%$", "")).filter(number -> number <= 100);
    }

    private static Optional<Long> size(String text) {
        return Optional.of(BYTES.matcher(text)).filter(Matcher::matches).map(size -> {
            int power = size.group(2) == null ? 0 : "kmgt".indexOf(lower(size.group(2))) + 1;
            int base = "i".equalsIgnoreCase(size.group(3)) ? 1024 : 1000;
            return Math.round(Double.parseDouble(size.group(1)) * Math.pow(base, power));
        });
    }

    private static Kind<Duration> amount(String unitName, Duration unit, int most) {
        return word(
                "a number of " + unitName + ", above 0 and at most " + most,
                Map.of("type", "number", "exclusiveMinimum", 0, "maximum", most),
                text -> number(text)
                        .filter(number -> number > 0 && number <= most)
                        .map(number -> Duration.ofMillis(Math.max(1, Math.round(number * unit.toMillis())))));
    }

    private static Optional<Duration> span(String text) {
        Matcher span = SPAN.matcher(text);
        if (!span.matches()) {
            return Optional.empty();
        }
        long unitMillis = switch (span.group(2)) {
            case "s", "S" -> 1_000;
            case "m" -> 60_000;
            case "h", "H" -> 3_600_000;
            case "d", "D" -> 86_400_000;
            default -> throw new BadValue("M could be minutes or months: write m for minutes, or 30d for a month");
        };
        Duration duration = Duration.ofMillis(Math.round(Double.parseDouble(span.group(1)) * unitMillis));
        if (duration.compareTo(LONGEST_SPAN) > 0) {
            throw new BadValue("must be at most " + LONGEST_SPAN.toDays() + "d");
        }
        return Optional.of(duration);
    }

    /** People write 0s for off and 1m for a month. Either would delete a private torrent before it has seeded. */
    private static Optional<Duration> seedingTime(Node node) {
        Optional<Duration> time = DURATION_OR_OFF.read(node);
        if (time.filter(given -> given.toSeconds() == 0).isPresent()) {
            throw new BadValue(
                    "would delete a private torrent that has not seeded at all. To turn it off, write never");
        }
        if (scalar(node).text().strip().endsWith("m")) {
            throw new BadValue("m could be minutes or months here: write it in hours or days, such as 72h or 30d");
        }
        return time;
    }

    private static String filePattern(String text) {
        if (text.matches("\\.\\w+|\\w{2,4}")) {
            throw new BadValue("has a bare ending, which fits only a file with just that name: write it as '*.exe'");
        }
        return text;
    }

    private static Node.Scalar scalar(Node node) {
        if (node.isBlank()) {
            throw new BadValue("is empty: give a value, in quotes if it begins with # or &");
        }
        if (!(node instanceof Node.Scalar scalar)) {
            throw new BadValue("must be one value, not a list or a map. If it is one, put it in quotes");
        }
        if (scalar.text().length() > LONGEST_TEXT) {
            throw new BadValue("is longer than " + LONGEST_TEXT + " characters");
        }
        // Under the C locale, Java puts this in place of each byte of a variable that is not ASCII.
        if (scalar.text().contains("\ufffd")) {
            throw new BadValue("has a character that could not be decoded. For a variable, set LC_ALL=C.UTF-8");
        }
        if (!scalar.quoted() && scalar.text().matches("\\$\\{\\w+}")) {
            throw new BadValue("${NAME} is not replaced: write !ENV NAME");
        }
        return scalar;
    }

    /** Refuses stray quotes and invisible characters: a protected tag that had them would silently protect nothing. */
    private static String text(Node node) {
        Node.Scalar scalar = scalar(node);
        String text = scalar.text().strip();
        if (!scalar.quoted() && STRAY_QUOTES.matcher(text).matches()) {
            throw new BadValue("has curly or extra quotes, which would become part of the value: take them out");
        }
        if (!scalar.quoted() && INVISIBLE.matcher(text).find()) {
            throw new BadValue(
                    "has a non-breaking space or an invisible character: type it again, or put it in quotes");
        }
        return matching(text, "\\P{Cc}+", "must be one line of text");
    }

    /** Unlike a password, a key is never meant to look like a variable, even in quotes. */
    private static String apiKey(String text) {
        if (text.matches("\\$[A-Z_]+|\\$\\{\\w+}")) {
            throw new BadValue("$NAME and ${NAME} are not replaced: write !ENV NAME");
        }
        return matching(
                text,
                "[!-~]+",
                "has a space or a character that no API key has: copy it again from the service's settings");
    }

    /** The core knows what qBittorrent accepts as a tag. */
    private static String tag(String text) {
        try {
            return Policy.builder().obsoleteTag(text).build().obsoleteTag();
        } catch (IllegalArgumentException e) {
            throw new BadValue(String.valueOf(e.getMessage()).replaceFirst("^obsolete_tag ", ""));
        }
    }

    /** One value is a list of one, unless it looks like an attempt at a longer list. */
    static <T> Kind<List<T>> list(Kind<T> item, boolean commasAreSuspect) {
        List<Object> oneOrMany = List.of(item.schema(), Map.of("type", "array", "items", item.schema()));
        return new Kind<>(Kind.Form.TEXT, Map.of("anyOf", oneOrMany), node -> {
            if (node instanceof Node.Sequence list) {
                return list.items().stream()
                        .map(field -> item.read(field.value()))
                        .toList();
            }
            if (node.isBlank()) {
                throw new BadValue("is empty: give a list, or [] for none");
            }
            if (commasAreSuspect
                    && node instanceof Node.Scalar scalar
                    && (scalar.text().contains(",") || scalar.text().startsWith("["))) {
                throw new BadValue("is one value with a comma or a bracket in it: write a list as [first, second]");
            }
            return List.of(item.read(node));
        });
    }

    private static String matching(String text, String regex, String problem) {
        if (!text.matches(regex)) {
            throw new BadValue(problem);
        }
        return text;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
