package io.github.handovarr.check.qbitmanage;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.check.Findings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One place in qbit_manage's configuration, which may be empty. It reads a value by qbit_manage's rules, and notes
 * what that would refuse or what cannot be known here. No note quotes a value.
 *
 * @param notes the notes on the whole file so far
 */
record ConfigValue(JsonNode node, String path, Findings notes) {
    /** Marks an unset {@code !ENV} value in a list of tags. No real tag looks like it, since none has a comma. */
    private static final String UNKNOWN = "from !ENV, ";

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,2})?");

    static ConfigValue of(JsonNode root) {
        return new ConfigValue(root, "", new Findings(""));
    }

    ConfigValue at(String key) {
        return child(node.path(key), key);
    }

    List<String> keys() {
        return node.propertyStream().map(Map.Entry::getKey).toList();
    }

    /** Returns the entries of a map whose keys can hold a secret, and so are {@code *} in each value's path. */
    List<Map.Entry<String, ConfigValue>> entriesWithSecretKeys() {
        return node.propertyStream()
                .map(entry -> Map.entry(entry.getKey(), child(entry.getValue(), "*")))
                .toList();
    }

    boolean isSet() {
        return !node.isMissingNode() && !node.isNull() && !(node.isContainerNode() && node.isEmpty());
    }

    /** Returns whether it is an {@code !ENV} value whose variable is not set here. */
    boolean isUnknown() {
        return node.isPojo();
    }

    /** Returns whether this one of {@link #texts()} stands for an unknown value. */
    static boolean isUnknown(String text) {
        return text.startsWith(UNKNOWN);
    }

    boolean flag(boolean otherwise) {
        if (isSet() && !node.isBoolean()) {
            refuse("is not true or false", "write one of the two, without quotes or !ENV");
        }
        return node.isBoolean() ? node.booleanValue() : otherwise;
    }

    long count() {
        if (isSet() && (!node.isIntegralNumber() || node.longValue() < 0)) {
            refuse("is no whole number of 0 or more", "write one, without quotes or !ENV");
        }
        return node.longValue();
    }

    /** Reads a speed in KiB/s, of which 0 and -1 are no limit. */
    long speedLimit() {
        if (isSet() && (!node.isIntegralNumber() || node.longValue() < -1)) {
            refuse("is no whole number of -1 or more", "write one, without quotes or !ENV");
        }
        return node.longValue() > 0 ? node.longValue() : Long.MAX_VALUE;
    }

    double number(double otherwise, double least) {
        if (!isKnown()) {
            return otherwise;
        }
        String text = node.asText().strip();
        if (!NUMBER.matcher(text).matches() || Double.parseDouble(text) < least) {
            refuse("is no number in its range", "correct it");
            return otherwise;
        }
        return Double.parseDouble(text);
    }

    /** Reads a priority. qbit_manage sorts the priorities as written, so a quoted number makes it fail. */
    double priority() {
        if (isUnknown() || node.isTextual()) {
            refuse("is text, which cannot be sorted among numbers", "write the number, without quotes or !ENV");
        }
        return number(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    }

    long minutes(long otherwise, long least) {
        if (!isKnown()) {
            return otherwise;
        }
        if (node.isIntegralNumber() && node.longValue() >= least) {
            return node.longValue();
        }
        OptionalLong minutes = Minutes.parse(node.asText());
        if (minutes.isEmpty()) {
            refuse("is no time", "write one such as 14d or 36h");
        }
        return minutes.orElse(otherwise);
    }

    Optional<String> text() {
        return isKnown() ? Optional.of(node.asText()).filter(text -> !text.isEmpty()) : Optional.empty();
    }

    /** Reads a list. A single text counts as a list of one, and is not split at commas. */
    List<String> texts() {
        Stream<JsonNode> items =
                node.isArray() ? node.valueStream() : Stream.of(node).filter(item -> isSet());
        return items.map(item -> new ConfigValue(item, path, notes)
                        .text()
                        .orElse(item.isPojo() ? UNKNOWN + "but " + item.asText() : ""))
                .toList();
    }

    void refuse(String fault, String remedy) {
        notes.about(path).problem(fault + ", so qbit_manage refuses the whole file and deletes nothing", remedy);
    }

    private boolean isKnown() {
        if (isUnknown()) {
            notes.about(path)
                    .advise("cannot be checked, since " + node.asText() + " here", "set the variable for this check");
        }
        return isSet() && !isUnknown();
    }

    private ConfigValue child(JsonNode value, String key) {
        return new ConfigValue(value, path.isEmpty() ? key : path + "." + key, notes);
    }
}
