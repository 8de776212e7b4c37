package io.github.handovarr.qbit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongBiFunction;

/**
 * A reply, read as a stream. Only one entry of a list is in memory at a time, with only the fields asked for.
 *
 * <p>It has a twin in {@code arr-client}, since each client is usable alone and the core, which is all that they share,
 * does no I/O.
 */
final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(256L << 20)
                    .maxStringLength(1 << 20)
                    .maxNameLength(1 << 10)
                    .maxNestingDepth(64)
                    .build())
            .build();

    /** What is kept of a reply can be many times its size, so the limit on size alone would not protect the heap. */
    private static final long MOST_KEPT_BYTES = 128L << 20;

    /** About what an entry takes beside its texts. */
    private static final int ENTRY_BYTES = 400;

    /** Turns one thing that was read into another. */
    interface Reader<F, T> {
        T read(F from) throws IOException, ServiceException;
    }

    private final JsonParser parser;
    private long keptBytes;

    private Json(JsonParser parser) {
        this.parser = parser;
    }

    /** Reads a reply to its very end. The parser's messages quote the reply, so none is passed on. */
    static <T> T parse(InputStream reply, Reader<Json, T> reader) throws IOException, ServiceException {
        try (JsonParser parser = FACTORY.createParser(reply)) {
            parser.nextToken();
            T result = reader.read(new Json(parser));
            if (parser.nextToken() != null) {
                throw malformed("its end");
            }
            return result;
        } catch (StreamConstraintsException e) {
            throw new ServiceException(
                    Kind.BAD_ANSWER,
                    "the reply is over a limit: 256 MiB in all, 1 MiB for a text, 1 KiB for a name, or 64 levels deep");
        } catch (JsonProcessingException e) {
            throw new ServiceException(
                    Kind.BAD_ANSWER,
                    "the reply is cut off or is not JSON: if this lasts, check base_url and any proxy");
        }
    }

    static ServiceException malformed(String expected) {
        return new ServiceException(
                Kind.BAD_ANSWER, "the reply does not have " + expected + " where expected: check base_url");
    }

    /** Reads a list of objects. */
    <T> List<T> list(Set<String> keep, Reader<Fields, T> reader) throws IOException, ServiceException {
        return list(keep, reader, (fields, entry) -> fields.characters());
    }

    /** Reads a list of objects, of whose texts an entry keeps only as many characters as the last argument says. */
    <T> List<T> list(Set<String> keep, Reader<Fields, T> reader, ToLongBiFunction<Fields, T> characters)
            throws IOException, ServiceException {
        expect(JsonToken.START_ARRAY, "a list");
        List<T> entries = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Fields fields = object(keep);
            T entry = reader.read(fields);
            count(ENTRY_BYTES + Character.BYTES * characters.applyAsLong(fields, entry));
            entries.add(entry);
        }
        return entries;
    }

    /** Reads the plain values of an object. */
    Fields object(Set<String> keep) throws IOException, ServiceException {
        expect(JsonToken.START_OBJECT, "an object");
        Map<String, Object> values = new HashMap<>(2 * keep.size());
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (token != JsonToken.VALUE_NULL && keep.contains(name)) {
                values.put(
                        name,
                        switch (token) {
                            case VALUE_STRING -> parser.getText();
                            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
                            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                            default -> throw malformed("a valid " + name);
                        });
            }
            parser.skipChildren();
        }
        return new Fields(values);
    }

    private void count(long bytes) throws ServiceException {
        keptBytes += bytes;
        if (keptBytes > MOST_KEPT_BYTES) {
            throw new ServiceException(
                    Kind.BAD_ANSWER, "the reply is over a limit: its entries would take more than 128 MiB of memory");
        }
    }

    private void expect(JsonToken token, String what) throws ServiceException {
        if (!parser.hasToken(token)) {
            throw malformed(what);
        }
    }
}
