package io.github.handovarr.check.qbitmanage;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.check.Finding;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One place in qbit_manage's configuration, which may be empty. It reads a value by qbit_manage's rules, and notes
 * what that would refuse or what cannot be known here. No note quotes a value.
 */
final class Section {
    /** No tag has a comma in it, so nothing that matters is mistaken for this. */
    private static final String UNKNOWN = "from !ENV, ";

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,2})?");

    private final JsonNode node;
    private final String path;
    private final Set<Finding> notes;

    private Section(JsonNode node, String path, Set<Finding> notes) {
        this.node = node;
        this.path = path;
        this.notes = notes;
    }

    static Section of(JsonNode root) {
        return new Section(root, "", new LinkedHashSet<>());
    }

    JsonNode node() {
        return node;
    }

    /** Returns the notes on the whole file so far. */
    Set<Finding> notes() {
        return notes;
    }

    Section at(String key) {
        return child(node.path(key), key);
    }

    Map<String, Section> entries() {
        return entries(key -> key);
    }

    /** Returns the entries, whose keys no note will name. */
    Map<String, Section> secretEntries() {
        return entries(key -> "*");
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

    /** Reads a priority, which qbit_manage sorts before it has turned any text into a number. */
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

    /** Reads a list. One text is a list of one, commas and all. */
    List<String> texts() {
        Stream<JsonNode> items =
                node.isArray() ? node.valueStream() : Stream.of(node).filter(item -> isSet());
        return items.map(item -> new Section(item, path, notes)
                        .text()
                        .orElse(item.isPojo() ? UNKNOWN + "but " + item.asText() : ""))
                .toList();
    }

    void refuse(String fault, String remedy) {
        notes.add(Finding.problem(path, fault + ", so qbit_manage refuses the whole file and deletes nothing", remedy));
    }

    private boolean isKnown() {
        if (isUnknown()) {
            notes.add(Finding.advice(
                    path, "cannot be checked, since " + node.asText() + " here", "set the variable for this check"));
        }
        return isSet() && !isUnknown();
    }

    private Map<String, Section> entries(UnaryOperator<String> shown) {
        Map<String, Section> entries = new LinkedHashMap<>();
        node.forEachEntry((key, value) -> entries.put(key, child(value, shown.apply(key))));
        return entries;
    }

    private Section child(JsonNode value, String key) {
        return new Section(value, path.isEmpty() ? key : path + "." + key, notes);
    }
}
