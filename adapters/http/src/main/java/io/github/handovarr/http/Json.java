package io.github.handovarr.http;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;
import retrofit2.Converter;
import retrofit2.Retrofit;

/** How replies are bound, and what the user is told of one that cannot be. */
final class Json {
    private static final JsonSetter.Value ABSENT_IS_EMPTY = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);

    static final ObjectMapper MAPPER = JsonMapper.builder(new LimitedParser.Factory())
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .addMixIn(Record.class, SkipsUnknownFields.class)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .withConfigOverride(String.class, type -> type.setSetterInfo(ABSENT_IS_EMPTY))
            .withConfigOverride(List.class, type -> type.setSetterInfo(ABSENT_IS_EMPTY))
            .build();

    /** Merely not failing on unknown fields would have Jackson hold them in memory until their record ends. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    private interface SkipsUnknownFields {}

    /** A reply that is refused. Its message is for the user. */
    static final class Unusable extends IOException {
        private static final long serialVersionUID = 1L;

        Unusable(String message) {
            super(message);
        }
    }

    /** Converts the replies that Jackson does not bind whole. */
    static final class Converters extends Converter.Factory {
        @Override
        public @Nullable Converter<ResponseBody, ?> responseBodyConverter(
                Type type, Annotation[] unused, Retrofit retrofit) {
            if (getRawType(type) == Streamed.class) {
                return body -> new Streamed<>(body, MAPPER.constructType(type).containedType(0));
            }
            return type == String.class ? Converters::shortText : null;
        }

        private static String shortText(ResponseBody body) throws IOException {
            try (body) {
                return new String(body.byteStream().readNBytes(64), StandardCharsets.UTF_8).strip();
            }
        }
    }

    private Json() {}

    static Unusable lacks(String expected) {
        return new Unusable("the reply does not have " + expected + " where expected: check base_url");
    }

    /** Jackson's own messages quote the reply, which can hold secrets, so none is passed on. */
    static String describe(Throwable failure) {
        if (failure instanceof JsonMappingException mismatch) {
            return describe(lacks(mismatch.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .reduce((outer, inner) -> inner)
                    .map(field -> "a valid " + field)
                    .orElse("the right list or object")));
        } else if (failure instanceof StreamConstraintsException) {
            return "the reply is over a limit: 256 MiB in all, 1 MiB for a text, 1 KiB for a name, or 64 levels deep";
        }
        return failure instanceof Unusable
                ? String.valueOf(failure.getMessage())
                : "the reply is cut off or is not JSON: if this lasts, check base_url and any proxy";
    }
}
