package io.github.handovarr.runner.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams one JSON object. The output is ASCII, so a title arrives exactly as it is, and cannot steer a terminal. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private final JsonGenerator generator;

    private interface Output {
        void write() throws IOException;
    }

    private Json(JsonGenerator generator) {
        this.generator = generator;
    }

    /** Writes an object with the fields that {@code fields} gives it, and a line break. It leaves {@code out} open. */
    public static void write(Writer out, Consumer<Json> fields) {
        try (JsonGenerator generator = FACTORY.createGenerator(out).useDefaultPrettyPrinter()) {
            new Json(generator).braces(fields);
            generator.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a string, or null. */
    public Json put(String name, @Nullable String value) {
        return emit(() -> generator.writeStringField(name, value));
    }

    /** Adds a number. */
    public Json put(String name, long value) {
        return emit(() -> generator.writeNumberField(name, value));
    }

    /** Adds a boolean. */
    public Json put(String name, boolean value) {
        return emit(() -> generator.writeBooleanField(name, value));
    }

    /** Adds a time in UTC, or null. It has whole seconds, which is all that jq's {@code fromdate} takes. */
    Json time(String name, @Nullable Instant value) {
        return put(
                name,
                value == null ? null : value.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    Json strings(String name, List<String> values) {
        return emit(() -> {
            generator.writeFieldName(name);
            generator.writeArray(values.toArray(String[]::new), 0, values.size());
        });
    }

    Json object(String name, Consumer<Json> fields) {
        return emit(() -> generator.writeFieldName(name)).braces(fields);
    }

    /** Adds an array with an object for each item. */
    public <T> Json array(String name, Collection<T> items, BiConsumer<Json, T> fields) {
        emit(() -> generator.writeArrayFieldStart(name));
        items.forEach(item -> braces(json -> fields.accept(json, item)));
        return emit(generator::writeEndArray);
    }

    private Json braces(Consumer<Json> fields) {
        fields.accept(emit(generator::writeStartObject));
        return emit(generator::writeEndObject);
    }

    private Json emit(Output output) {
        try {
            output.write();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
