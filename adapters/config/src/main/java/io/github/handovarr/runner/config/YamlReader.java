package io.github.handovarr.runner.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Turns YAML text into nodes. It works from SnakeYAML's events, because the composer builds the whole graph before any
 * limit can be applied, and hangs on a map that merges itself.
 */
final class YamlReader {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_VALUES = 20_000;
    private static final int CHARACTERS_PER_VALUE = 100;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private record Anchored(Node node, int values) {}

    private final Parser events;
    private final UnaryOperator<Node> env;
    private final UnaryOperator<String> keys;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private Place place;
    private int values;

    private YamlReader(String text, Place source, UnaryOperator<Node> env, UnaryOperator<String> keys) {
        this.events = new ParserImpl(new StreamReader(text), new LoaderOptions());
        this.env = env;
        this.keys = keys;
        this.place = source;
    }

    /** Returns the text's one document, or throws a {@link ConfigException} if it is not YAML or is past a limit. */
    static Node read(String text, Place source, Environment environment) {
        return read(text, source, environment::resolve, key -> key.strip().toLowerCase(Locale.ROOT));
    }

    /** The same, with the caller's own meaning for {@code !ENV} and its own spelling of keys. */
    static Node read(String text, Place source, UnaryOperator<Node> env, UnaryOperator<String> keys) {
        try {
            return new YamlReader(text, source, env, keys).document();
        } catch (MarkedYAMLException e) {
            throw SyntaxErrors.explain(e, text, source);
        } catch (YAMLException | NumberFormatException e) {
            throw SyntaxErrors.unreadable(text, source);
        }
    }

    private Node document() {
        Node document = new Node.Empty();
        while (events.peekEvent() != null) {
            Event event = next();
            if (event instanceof NodeEvent) {
                Place start = place;
                Node node = node(event, 0);
                if (document.isBlank()) {
                    document = node;
                } else if (!node.isBlank()) {
                    throw Findings.fatal(start, "a second YAML document begins here: take out the --- before it");
                }
            }
        }
        return document;
    }

    private Event next() {
        Event event = events.getEvent();
        place = place.at(event.getStartMark().getLine() + 1);
        return event;
    }

    private Node node(Event event, int depth) {
        if (event instanceof AliasEvent alias) {
            return expand(alias);
        }
        if (depth > MAX_DEPTH) {
            throw Findings.fatal(place, "nested more than " + MAX_DEPTH + " levels deep");
        }
        int before = values;
        Node node;
        if (event instanceof ScalarEvent scalar) {
            node = tagged(scalar.getTag(), scalar(scalar));
        } else {
            node = tagged(
                    ((CollectionStartEvent) event).getTag(),
                    event instanceof MappingStartEvent ? mapping(depth) : sequence(depth));
        }
        count(1 + (node instanceof Node.Scalar scalar ? scalar.text().length() / CHARACTERS_PER_VALUE : 0));
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor != null) {
            // Known only once it is complete, so that nothing can contain itself.
            anchors.put(anchor, new Anchored(node, values - before));
        }
        return node;
    }

    private Node expand(AliasEvent alias) {
        Anchored anchored = anchors.get(alias.getAnchor());
        if (anchored == null) {
            count(1);
            return new Node.Broken("this alias names no anchor that ends before it."
                    + " If it is a value that begins with *, put it in quotes");
        }
        count(anchored.values());
        return anchored.node();
    }

    private void count(int more) {
        values += more;
        if (values > MAX_VALUES) {
            throw Findings.fatal(place, "more than " + MAX_VALUES + " values, with aliases and merges expanded");
        }
    }

    private static Node scalar(ScalarEvent event) {
        boolean quoted = !event.isPlain() || Tag.STR.getValue().equals(event.getTag());
        return !quoted && NULLS.contains(event.getValue())
                ? new Node.Empty()
                : new Node.Scalar(event.getValue(), quoted);
    }

    private Node tagged(@Nullable String tag, Node node) {
        if (tag == null || tag.startsWith(Tag.PREFIX)) {
            return node;
        }
        return tag.equalsIgnoreCase("!ENV")
                ? env.apply(node)
                : new Node.Broken("!ENV is the only YAML tag. If this is a value that begins with !, put it in quotes");
    }

    private Node sequence(int depth) {
        List<Node.Field> items = new ArrayList<>();
        for (Event event = next(); !(event instanceof CollectionEndEvent); event = next()) {
            items.add(new Node.Field("", place, node(event, depth + 1)));
        }
        return new Node.Sequence(items);
    }

    private Node mapping(int depth) {
        List<Node.Field> fields = new ArrayList<>();
        Node.Field merge = null;
        for (Event event = next(); !(event instanceof CollectionEndEvent); event = next()) {
            Place keyPlace = place;
            String key = node(event, depth + 1) instanceof Node.Scalar scalar ? scalar.text() : "";
            var field = new Node.Field(keys.apply(key), keyPlace, node(next(), depth + 1));
            if (!key.equals("<<")) {
                fields.add(field);
            } else if (merge == null) {
                merge = field;
            } else {
                throw Findings.fatal(keyPlace, "duplicate key <<: merge several maps with <<: [*first, *second]");
            }
        }
        if (merge != null) {
            merge(merge, fields);
        }
        return new Node.Mapping(fields);
    }

    /** A map's own keys win over merged ones, and an earlier merged map wins over a later one. */
    private static void merge(Node.Field merge, List<Node.Field> fields) {
        Set<String> taken = fields.stream().map(Node.Field::key).collect(Collectors.toCollection(HashSet::new));
        for (Node.Field source : merge.value() instanceof Node.Sequence list ? list.items() : List.of(merge)) {
            if (!(source.value() instanceof Node.Mapping map)) {
                throw Findings.fatal(
                        merge.place(), "<< needs the alias of a map that ends before it. A map cannot merge itself");
            }
            map.fields().stream().filter(field -> !taken.contains(field.key())).forEach(fields::add);
            map.fields().forEach(field -> taken.add(field.key()));
        }
    }
}
