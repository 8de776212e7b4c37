package io.github.handovarr.check.qbitmanage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.handovarr.runner.config.ConfigException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/** Edits YAML as text, at the places that the parser marks, so that all else stays as it was written. */
final class YamlEditor {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern NEEDS_NO_QUOTES =
            Pattern.compile("(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z][\\w.-]*|\\d+[dhm]");

    private final Function<String, JsonNode> parser;
    private final String newline;
    private final List<Event> events = new ArrayList<>();
    private String text;
    private JsonNode tree;

    YamlEditor(String text, Function<String, JsonNode> parser) {
        this.text = text;
        this.parser = parser;
        tree = parser.apply(text);
        newline = text.contains("\r\n") ? "\r\n" : text.contains("\n") ? "\n" : "\r";
    }

    String text() {
        return text;
    }

    JsonNode tree() {
        return tree;
    }

    /**
     * Puts new entries first in a top-level section, or gives one entry a new value.
     *
     * @param comments a sentence to write above an entry, by its key
     * @return false, with nothing changed, if the edited text would differ in meaning in any other way
     */
    boolean put(String section, Map<String, ?> entries, Map<String, String> comments) {
        ObjectNode values = JSON.valueToTree(entries);
        ObjectNode expected = tree.deepCopy();
        (expected.get(section) instanceof ObjectNode map ? map : expected.putObject(section)).setAll(values);
        events.clear();
        new Yaml().parse(new StringReader(text)).forEach(events::add);
        String edited = edit(section, values, comments);
        try {
            if (!parser.apply(edited).equals(expected)) {
                return false;
            }
        } catch (ConfigException e) {
            return false;
        }
        text = edited;
        tree = expected;
        return true;
    }

    private String edit(String section, ObjectNode values, Map<String, String> comments) {
        int root = 0;
        while (!(events.get(root) instanceof MappingStartEvent)) {
            root++;
        }
        int at = valueOf(root, section);
        if (at < 0) {
            ObjectNode whole = JSON.createObjectNode().set(section, values);
            int end = offset(events.get(after(root) - 1).getStartMark());
            return isFlow(root) ? intoFlow(root, whole) : insertLines(end, block(whole, comments, indent(root), 2));
        }
        Event value = events.get(at);
        if (value instanceof AliasEvent alias) {
            return replace(
                    value, "{<<: *" + alias.getAnchor() + ", " + flow(values).substring(1));
        }
        int nextLine = nextLine(offset(events.get(at - 1).getEndMark()));
        if (!(value instanceof MappingStartEvent)) {
            boolean blank = offset(value.getStartMark()) == offset(value.getEndMark());
            return blank && !isFlow(root)
                    ? insertLines(nextLine, block(values, comments, indent(root) + 2, 2))
                    : replace(value, flow(values));
        }
        String key = values.fieldNames().next();
        if (valueOf(at, key) >= 0) {
            return replace(events.get(valueOf(at, key)), flow(values.get(key)));
        }
        return isFlow(at)
                ? intoFlow(at, values)
                : insertLines(nextLine, block(values, comments, indent(at), indent(at) - indent(root)));
    }

    /** Returns the index of the event that begins this key's value in a map, or -1. */
    private int valueOf(int map, String key) {
        for (int i = map + 1; !(events.get(i) instanceof CollectionEndEvent); i = after(after(i))) {
            if (events.get(i) instanceof ScalarEvent scalar && scalar.getValue().equals(key)) {
                return i + 1;
            }
        }
        return -1;
    }

    /** Returns the index of the first event after the node that begins at this one. */
    private int after(int node) {
        if (!(events.get(node) instanceof CollectionStartEvent)) {
            return node + 1;
        }
        int i = node + 1;
        while (!(events.get(i) instanceof CollectionEndEvent)) {
            i = after(i);
        }
        return i + 1;
    }

    private boolean isFlow(int map) {
        return ((MappingStartEvent) events.get(map)).isFlow();
    }

    private int indent(int map) {
        return events.get(map + 1).getStartMark().getColumn();
    }

    private int offset(Mark mark) {
        return text.offsetByCodePoints(0, mark.getIndex());
    }

    private int nextLine(int offset) {
        var lineEnd = Pattern.compile("\\R").matcher(text);
        return lineEnd.find(offset) ? lineEnd.end() : text.length();
    }

    private String replace(Event event, String with) {
        String before = text.substring(0, offset(event.getStartMark()));
        return before + (before.endsWith(":") ? " " : "") + with + text.substring(offset(event.getEndMark()));
    }

    private String intoFlow(int map, ObjectNode values) {
        String entries = flow(values);
        String comma = events.get(map + 1) instanceof CollectionEndEvent ? "" : ", ";
        int at = offset(events.get(map).getEndMark());
        return text.substring(0, at) + entries.substring(1, entries.length() - 1) + comma + text.substring(at);
    }

    private String insertLines(int at, String lines) {
        String before = text.substring(0, at);
        return before + (before.endsWith("\n") || before.endsWith("\r") ? "" : newline) + lines + text.substring(at);
    }

    private String block(JsonNode map, Map<String, String> comments, int indent, int step) {
        var lines = new StringBuilder();
        map.forEachEntry((key, value) -> {
            String margin = " ".repeat(Math.max(0, indent));
            if (comments.containsKey(key)) {
                lines.append(margin + "# " + comments.get(key).replaceAll("[\\p{C}\\v]", " ") + newline);
            }
            lines.append(margin + flow(TextNode.valueOf(key)) + ":");
            lines.append(
                    value.isObject()
                            ? newline + block(value, comments, indent + step, step)
                            : " " + flow(value) + newline);
        });
        return lines.toString();
    }

    private static String flow(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .map(entry -> flow(TextNode.valueOf(entry.getKey())) + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value.isArray()) {
            return value.valueStream().map(YamlEditor::flow).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value.isDouble()) {
            String digits = value.decimalValue().stripTrailingZeros().toPlainString();
            return digits.contains(".") ? digits : digits + ".0";
        }
        return value.isTextual() && NEEDS_NO_QUOTES.matcher(value.asText()).matches()
                ? value.asText()
                : value.toString();
    }
}
