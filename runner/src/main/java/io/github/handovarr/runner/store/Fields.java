package io.github.handovarr.runner.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One small JSON object of the stored format. An empty optional is left out, an enum is its name, and a time is
 * ISO 8601 to the nanosecond. The getters throw {@link IllegalArgumentException} for a missing or mistyped field.
 */
final class Fields {
    // ASCII only, so that even half a surrogate pair in a title comes back as it was.
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Map<String, Object> values = new LinkedHashMap<>();

    static Fields parse(String json) {
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            return cast("row", read(parser), Fields.class);
        } catch (IOException e) {
            throw new IllegalArgumentException("it is not JSON", e);
        }
    }

    String json() {
        var text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            write(out, this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    Fields put(String name, Object value) {
        if (value instanceof Optional<?> optional) {
            optional.ifPresent(present -> values.put(name, present));
        } else if (value instanceof OptionalLong optional) {
            optional.ifPresent(present -> values.put(name, present));
        } else {
            values.put(name, value);
        }
        return this;
    }

    Set<String> names() {
        return values.keySet();
    }

    String text(String name) {
        return cast(name, values.get(name), String.class);
    }

    long number(String name) {
        return cast(name, values.get(name), Long.class);
    }

    int count(String name) {
        return Math.toIntExact(number(name));
    }

    boolean flag(String name) {
        return cast(name, values.get(name), Boolean.class);
    }

    Instant time(String name) {
        return Instant.parse(text(name));
    }

    <E extends Enum<E>> E constant(String name, Class<E> type) {
        return Enum.valueOf(type, text(name));
    }

    Fields object(String name) {
        return cast(name, values.get(name), Fields.class);
    }

    <T> List<T> list(String name, Class<T> type) {
        List<?> list = cast(name, values.get(name), List.class);
        return list.stream().map(element -> cast(name, element, type)).toList();
    }

    <T> Optional<T> optional(String name, Function<String, T> getter) {
        return values.containsKey(name) ? Optional.of(getter.apply(name)) : Optional.empty();
    }

    <E extends Enum<E>> Optional<E> optionalConstant(String name, Class<E> type) {
        return optional(name, present -> constant(present, type));
    }

    Optional<Instant> optionalTime(String name) {
        return optional(name, this::time);
    }

    Optional<Fields> optionalObject(String name) {
        return optional(name, this::object);
    }

    OptionalLong optionalNumber(String name) {
        return values.containsKey(name) ? OptionalLong.of(number(name)) : OptionalLong.empty();
    }

    private static <T> T cast(String name, @Nullable Object value, Class<T> type) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(name + " is missing, or of the wrong type");
        }
        return type.cast(value);
    }

    private static Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            var object = new Fields();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = parser.currentName();
                parser.nextToken();
                object.put(name, read(parser));
            }
            return object;
        }
        if (token == JsonToken.START_ARRAY) {
            var list = new ArrayList<Object>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(read(parser));
            }
            return list;
        }
        if (token == JsonToken.VALUE_STRING) {
            return parser.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT) {
            return parser.getLongValue();
        }
        return parser.getBooleanValue();
    }

    private static void write(JsonGenerator out, Object value) throws IOException {
        if (value instanceof Fields object) {
            out.writeStartObject();
            for (Map.Entry<String, Object> field : object.values.entrySet()) {
                out.writeFieldName(field.getKey());
                write(out, field.getValue());
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(out, element);
            }
            out.writeEndArray();
        } else if (value instanceof Enum<?> constant) {
            out.writeString(constant.name());
        } else if (value instanceof Instant time) {
            out.writeString(time.toString());
        } else {
            // Without a codec this takes only strings, numbers and booleans.
            out.writeObject(value);
        }
    }
}
