package io.github.handovarr.arr;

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
import java.util.Optional;
import java.util.Set;

/**
 * A reply, read as a stream. Only one entry of a list is in memory at a time, with only the fields asked for.
 *
 * <p>It has a twin in {@code qbit-client}, since each client is usable alone and the core, which is all that they
 * share, does no I/O.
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

    /** About what an object takes, and what a value takes beside its text. */
    private static final int OBJECT_BYTES = 128;

    private static final int VALUE_BYTES = 48;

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
        expect(JsonToken.START_ARRAY, "a list");
        List<T> entries = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            entries.add(reader.read(object(keep)));
        }
        return entries;
    }

    /** Reads a page that must hold all records, and keeps those that the reader returns. */
    <T> List<T> wholePage(Set<String> keep, Reader<Fields, Optional<T>> reader) throws IOException, ServiceException {
        expect(JsonToken.START_OBJECT, "a page");
        List<Optional<T>> records = null;
        long total = -1;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            switch (name) {
                case "records" -> records = list(keep, reader);
                case "totalRecords" -> total = parser.getLongValue();
                default -> parser.skipChildren();
            }
        }
        if (records == null || total < 0) {
            throw malformed("records and totalRecords");
        }
        if (records.size() < total) {
            throw new ServiceException(Kind.BAD_ANSWER, "the reply holds fewer records than it counts");
        }
        return records.stream().flatMap(Optional::stream).toList();
    }

    /** Reads an object. The names to keep apply at every depth. */
    Fields object(Set<String> keep) throws IOException, ServiceException {
        expect(JsonToken.START_OBJECT, "an object");
        count(OBJECT_BYTES);
        Map<String, Object> values = new HashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.VALUE_NULL && keep.contains(name)) {
                values.put(name, value(keep));
            }
            parser.skipChildren();
        }
        return new Fields(values);
    }

    private Object value(Set<String> keep) throws IOException, ServiceException {
        count(VALUE_BYTES + (long) Character.BYTES * parser.getTextLength());
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(keep);
            case START_ARRAY -> values(keep);
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> parser.getNumberValue();
        };
    }

    private List<Object> values(Set<String> keep) throws IOException, ServiceException {
        List<Object> values = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (!parser.hasToken(JsonToken.VALUE_NULL)) {
                values.add(value(keep));
            }
        }
        return values;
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
