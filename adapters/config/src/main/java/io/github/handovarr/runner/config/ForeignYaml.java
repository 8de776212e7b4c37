package io.github.handovarr.runner.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads another program's YAML file, under the same limits as Handovarr's own, and with errors that quote no value. */
public final class ForeignYaml {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Pattern BOOLEAN = Pattern.compile("true|True|TRUE|false|False|FALSE");
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d[\\d_]{0,17}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{0,17}\\.\\d{1,20}");

    private final Environment environment;
    private final Set<Node> unset = Collections.newSetFromMap(new IdentityHashMap<>());

    private ForeignYaml(Map<String, String> env) {
        environment = new Environment(env);
    }

    /**
     * Returns the file's text, with its byte order mark if it has one.
     *
     * @throws ConfigException if the file cannot be read, is not UTF-8 or is too large
     */
    public static String text(Path file) {
        Place source = Place.file(file);
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(TextFiles.bytes(file)))
                    .toString();
        } catch (BadValue e) {
            throw Findings.fatal(source, "the file " + e.problem());
        } catch (CharacterCodingException e) {
            throw Findings.fatal(source, "the file is not UTF-8: save it as UTF-8");
        }
    }

    /**
     * Returns the document in a file's text. Keys keep their letter case, and booleans and plain numbers are typed as
     * in YAML 1.2. An {@code !ENV} value is text or, if its variable is not set, a POJO node whose text says so.
     *
     * @throws ConfigException if the text is not YAML or is past a limit
     */
    public static JsonNode parse(String text, Path file, Map<String, String> env) {
        Place source = Place.file(file);
        var reader = new ForeignYaml(env);
        return reader.convert(YamlReader.read(text, source, reader::resolve, key -> key), source);
    }

    private Node resolve(Node argument) {
        Node value = environment.resolve(argument);
        if (value instanceof Node.Scalar scalar) {
            return new Node.Scalar(scalar.text(), true);
        }
        unset.add(value);
        return value;
    }

    private JsonNode convert(Node node, Place place) {
        if (node instanceof Node.Mapping mapping) {
            ObjectNode object = JSON.objectNode();
            for (Node.Field field : mapping.fields()) {
                if (object.replace(field.key(), convert(field.value(), field.place())) != null) {
                    throw Findings.fatal(field.place(), "duplicate key: keep one of the two");
                }
            }
            return object;
        } else if (node instanceof Node.Sequence sequence) {
            ArrayNode array = JSON.arrayNode();
            sequence.items().forEach(item -> array.add(convert(item.value(), item.place())));
            return array;
        } else if (node instanceof Node.Broken broken) {
            if (!unset.contains(broken)) {
                throw Findings.fatal(place, broken.problem());
            }
            return JSON.pojoNode(broken.problem());
        } else if (node instanceof Node.Scalar scalar) {
            return scalar.quoted() ? JSON.textNode(scalar.text()) : typed(scalar.text());
        }
        return JSON.nullNode();
    }

    private static JsonNode typed(String text) {
        if (BOOLEAN.matcher(text).matches()) {
            return JSON.booleanNode(Boolean.parseBoolean(text));
        }
        if (DECIMAL.matcher(text).matches()) {
            return JSON.numberNode(Double.parseDouble(text));
        }
        return INTEGER.matcher(text).matches()
                ? JSON.numberNode(Long.parseLong(text.replace("_", "")))
                : JSON.textNode(text);
    }
}
