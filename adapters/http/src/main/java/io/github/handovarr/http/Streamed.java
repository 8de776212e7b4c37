package io.github.handovarr.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.util.Optional;
import okhttp3.ResponseBody;

/**
 * A reply with a large list, which is bound one entry at a time. It is open until {@link #read} is called.
 *
 * @param <T> the type of an entry
 */
public final class Streamed<T> {
    /** Takes the entries of a list. */
    @FunctionalInterface
    public interface Sink<T> {
        /** Takes an entry that fills about this much memory, and returns how much is filled by what it keeps. */
        long take(T entry, long bytes) throws ServiceException;
    }

    /** Stands in for the list, whose entries went to the sink. */
    @JsonDeserialize(using = EntriesReader.class)
    public record Entries(int count) {}

    /** Stands in for an object whose values went to the sink. */
    @JsonDeserialize(using = ValuesReader.class)
    public record Values(int count) {}

    private final ResponseBody body;
    private final ObjectReader entries;

    Streamed(ResponseBody body, JavaType entryType) {
        this.body = body;
        // Jackson caches the settings under which it first met a type. These hold no sink, which would keep its list
        // alive.
        entries = Json.MAPPER.readerFor(entryType).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    /**
     * Reads the reply to its end, and closes it.
     *
     * @param shape {@link Entries} for a bare list, or else a record that has it or {@link Values} where the reply has the list
     */
    public <S> S read(Class<S> shape, Sink<T> sink) throws ServiceException {
        try (body) {
            S reply = Json.MAPPER
                    .readerFor(shape)
                    .withAttribute(Target.class, new Target<>(entries, sink))
                    .readValue(body.byteStream());
            return Optional.ofNullable(reply).orElseThrow(() -> Json.lacks("a list"));
        } catch (IOException e) {
            throw Http.unusable(e);
        }
    }

    private record Target<T>(ObjectReader entries, Sink<T> sink) {
        /** Gives the sink each value of the list or object that begins here, and returns how many there were. */
        int takeAll(LimitedParser parser) throws IOException {
            int count = 0;
            for (; !parser.nextToken().isStructEnd(); count++) {
                if (parser.hasToken(JsonToken.FIELD_NAME)) {
                    parser.nextToken();
                }
                if (parser.hasToken(JsonToken.VALUE_NULL)) {
                    throw Json.lacks("an object");
                }
                long before = parser.keptBytes();
                T entry = entries.readValue(parser);
                try {
                    parser.keep(before + sink.take(entry, parser.keptBytes() - before));
                } catch (ServiceException e) {
                    throw new Json.Unusable(String.valueOf(e.getMessage()));
                }
            }
            return count;
        }
    }

    private static int takeAll(JsonParser json, JsonToken start, DeserializationContext context) throws IOException {
        if (!json.hasToken(start)) {
            throw Json.lacks(start == JsonToken.START_ARRAY ? "a list" : "an object");
        }
        return ((Target<?>) context.getAttribute(Target.class)).takeAll((LimitedParser) json);
    }

    static final class ValuesReader extends JsonDeserializer<Values> {
        @Override
        public Values deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return new Values(takeAll(json, JsonToken.START_OBJECT, context));
        }
    }

    static final class EntriesReader extends JsonDeserializer<Entries> {
        @Override
        public Entries deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return new Entries(takeAll(json, JsonToken.START_ARRAY, context));
        }
    }
}
