package io.github.handovarr.runner.config;

import java.io.StringWriter;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns nodes into YAML text that {@link YamlReader} reads as the same values. */
final class YamlWriter {
    private static final Resolver PLAIN_TYPES = new Resolver();

    private YamlWriter() {}

    static String text(Node node) {
        var options = new DumperOptions();
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        var text = new StringWriter();
        new Yaml(options).serialize(convert(node), text);
        return text.toString();
    }

    /** Returns one value in quotes, on one line. */
    static String quoted(String value) {
        return text(new Node.Scalar(value, true)).strip();
    }

    private static org.yaml.snakeyaml.nodes.Node convert(Node node) {
        if (node instanceof Node.Mapping map) {
            var entries = map.fields().stream()
                    .map(field -> new NodeTuple(convert(new Node.Scalar(field.key(), false)), convert(field.value())));
            return new MappingNode(Tag.MAP, entries.toList(), FlowStyle.BLOCK);
        } else if (node instanceof Node.Sequence list) {
            var items = list.items().stream().map(item -> convert(item.value()));
            return new SequenceNode(Tag.SEQ, items.toList(), FlowStyle.BLOCK);
        } else if (node instanceof Node.Scalar scalar) {
            Tag type = PLAIN_TYPES.resolve(NodeId.scalar, scalar.text(), true);
            if (!scalar.quoted() && !type.equals(Tag.NULL)) {
                return new ScalarNode(type, scalar.text(), null, null, ScalarStyle.PLAIN);
            }
            // Only double quotes can keep a line break on one line.
            boolean breaks = scalar.text().matches("(?s).*\\R.*");
            ScalarStyle style = breaks ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.SINGLE_QUOTED;
            return new ScalarNode(Tag.STR, scalar.text(), null, null, style);
        }
        return new ScalarNode(Tag.NULL, "", null, null, ScalarStyle.PLAIN);
    }
}
