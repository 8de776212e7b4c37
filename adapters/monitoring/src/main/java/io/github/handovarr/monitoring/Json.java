package io.github.handovarr.monitoring;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Writes a report as JSON. The output is ASCII, so a title arrives exactly as it is, and cannot steer a terminal. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(new Jdk8Module())
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private Json() {}

    /** Returns an empty object. Put a long list into it as a stream, so that it is never in memory whole. */
    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** Writes the object and a line break. It leaves {@code out} open. */
    public static void write(Writer out, ObjectNode object) {
        try {
            MAPPER.writeValue(out, object);
            out.append('\n').flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
