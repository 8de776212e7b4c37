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

    /** Returns whether a part of a tree holds just these values. */
    static boolean equal(JsonNode node, Map<String, ?> values) {
        return node.equals(JSON.valueToTree(values));
    }

    /**
     * Puts new entries first in the map at this path, or gives one entry a new value.
     *
     * @param comments a sentence to write above an entry, by its key
     * @return false, with nothing changed, if the edited text would differ in meaning in any other way
     */
    boolean put(List<String> path, Map<String, ?> entries, Map<String, String> comments) {
        ObjectNode values = JSON.valueToTree(entries);
        ObjectNode expected = tree.deepCopy();
        ObjectNode target = expected;
        for (String key : path) {
            target = target.get(key) instanceof ObjectNode map ? map : target.putObject(key);
        }
        target.setAll(values);
        int parent = mapAt(path.subList(0, path.size() - 1));
        return parent >= 0 && accept(edit(parent, path.get(path.size() - 1), values, comments), expected);
    }

    /**
     * Takes an entry out of a top-level section, with the line above it if that is a comment that begins as given.
     *
     * @return false, with nothing changed, if the edited text would differ in meaning in any other way
     */
    boolean remove(String section, String key, String comment) {
        int map = mapAt(List.of(section));
        int value = map < 0 ? -1 : valueOf(map, key);
        if (value < 0) {
            return false;
        }
        ObjectNode expected = tree.deepCopy();
        expected.withObjectProperty(section).remove(key);
        String before = text.substring(0, offset(events.get(value - 1).getStartMark()));
        String rest = text.substring(end(value));
        if (isFlow(map)) {
            return accept(before + rest.replaceFirst("^\\s*,\\s*", ""), expected);
        }
        if (expected.path(section).isEmpty()) {
            expected.putNull(section);
        }
        String ownLines = "(?m)^( *# " + Pattern.quote(comment) + ".*\\R)? *\\z";
        return accept(before.replaceFirst(ownLines, "") + rest.replaceFirst("^.*\\R?", ""), expected);
    }

    private boolean accept(String edited, JsonNode expected) {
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

    /** Reads the text anew, and returns the index of the event that begins the map at this path, or -1. */
    private int mapAt(List<String> path) {
        events.clear();
        new Yaml().parse(new StringReader(text)).forEach(events::add);
        int map = 0;
        while (!(events.get(map) instanceof MappingStartEvent)) {
            map++;
        }
        for (String key : path) {
            map = valueOf(map, key);
            if (map < 0 || !(events.get(map) instanceof MappingStartEvent)) {
                return -1;
            }
        }
        return map;
    }

    /** Returns where a node's text ends. The parser marks the end of a block only at whatever follows it. */
    private int end(int node) {
        int last = after(node) - 1;
        while (events.get(last) instanceof CollectionEndEvent close
                && close.getStartMark().getIndex() == close.getEndMark().getIndex()) {
            last--;
        }
        return offset(events.get(last).getEndMark());
    }

    private String edit(int parent, String section, ObjectNode values, Map<String, String> comments) {
        int at = valueOf(parent, section);
        if (at < 0) {
            ObjectNode whole = JSON.createObjectNode().set(section, values);
            int end = offset(events.get(after(parent) - 1).getStartMark());
            return isFlow(parent)
                    ? intoFlow(parent, whole)
                    : insertLines(end, block(whole, comments, indent(parent), 2));
        }
        Event value = events.get(at);
        if (value instanceof AliasEvent alias) {
            return replace(
                    value, "{<<: *" + alias.getAnchor() + ", " + flow(values).substring(1));
        }
        int nextLine = nextLine(offset(events.get(at - 1).getEndMark()));
        if (!(value instanceof MappingStartEvent)) {
            boolean blank = offset(value.getStartMark()) == offset(value.getEndMark());
            return blank && !isFlow(parent)
                    ? insertLines(nextLine, block(values, comments, indent(parent) + 2, 2))
                    : replace(value, flow(values));
        }
        String key = values.fieldNames().next();
        if (valueOf(at, key) >= 0) {
            return replace(events.get(valueOf(at, key)), flow(values.get(key)));
        }
        return isFlow(at)
                ? intoFlow(at, values)
                : insertLines(nextLine, block(values, comments, indent(at), indent(at) - indent(parent)));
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
