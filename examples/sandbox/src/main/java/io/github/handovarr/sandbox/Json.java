package io.github.handovarr.sandbox;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one mapper, and shorthands for building replies. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    /** An object from alternating keys and values. A null value is left out, as the *arr leaves it out. */
    static ObjectNode object(@Nullable Object... pairs) {
        return put(MAPPER.createObjectNode(), pairs);
    }

    static ObjectNode put(ObjectNode node, @Nullable Object... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            Object key = pairs[i];
            Object value = pairs[i + 1];
            if (key != null && value != null) {
                node.set(key.toString(), tree(value));
            }
        }
        return node;
    }

    private static JsonNode tree(Object value) {
        var nodes = MAPPER.getNodeFactory();
        if (value instanceof JsonNode node) {
            return node;
        } else if (value instanceof String text) {
            return nodes.textNode(text);
        } else if (value instanceof Integer number) {
            return nodes.numberNode(number);
        } else if (value instanceof Instant time) {
            return nodes.textNode(time.truncatedTo(ChronoUnit.SECONDS).toString());
        }
        return MAPPER.valueToTree(value);
    }

    static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The numbers in an array, or the one number, or none if the node is missing. */
    static List<Integer> ints(JsonNode node) {
        return node.isNumber()
                ? List.of(node.asInt())
                : node.valueStream().map(JsonNode::asInt).toList();
    }
}
