package io.github.handovarr.runner.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.Converter;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import io.github.handovarr.ledger.Census;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The ledger's values as JSON, under their own names in snake case. So renaming a field, a constant or the record of a
 * sealed interface changes the format. A field that a row lacks gets its builder's default or, in a record, is empty,
 * zero or false.
 */
final class LedgerJson {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .annotationIntrospector(new CoreValues())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, null))
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            // ASCII only, so that even half a surrogate pair in a title comes back as it was.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .addMixIn(Ledger.class, WithoutMaps.class)
            .addMixIn(Ledger.Builder.class, WithoutMaps.class)
            .addModules(new Jdk8Module(), module())
            .build();

    /** Each entry of these maps has a row of its own. */
    @JsonIgnoreProperties({"services", "outages", "watches", "handoffs", "searches"})
    private interface WithoutMaps {}

    private LedgerJson() {}

    /** Returns a reader for one load, in which equal services, and equal download ids, become one instance. */
    static ObjectReader reader() {
        return MAPPER.reader().withAttribute(Shared.class, new HashMap<>());
    }

    private static SimpleModule module() {
        var module = new SimpleModule();
        asText(module, Instant.class, Instant::toString, Instant::parse);
        asText(module, Duration.class, Duration::toString, Duration::parse);
        asText(module, Census.class, LedgerJson::pack, LedgerJson::unpack);
        return module.setDeserializerModifier(new BeanDeserializerModifier() {
            private static final long serialVersionUID = 1;

            @Override
            public JsonDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription type, JsonDeserializer<?> plain) {
                return Shared.TYPES.contains(type.getBeanClass()) ? new Shared(plain) : plain;
            }
        });
    }

    private static <T> void asText(
            SimpleModule module, Class<T> type, Function<T, String> write, Function<String, T> read) {
        module.addSerializer(type, new StdDelegatingSerializer(new Conversion<>(type, String.class, write)));
        module.addDeserializer(type, new StdDelegatingDeserializer<>(new Conversion<>(String.class, type, read)));
    }

    private static String pack(Census census) {
        ByteBuffer bytes = ByteBuffer.allocate(census.size() * Long.BYTES);
        census.fingerprints().forEach(bytes::putLong);
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    private static Census unpack(String text) {
        LongBuffer longs = ByteBuffer.wrap(Base64.getDecoder().decode(text)).asLongBuffer();
        return Census.of(IntStream.range(0, longs.limit()).mapToLong(longs::get));
    }

    private record Conversion<A, B>(Class<A> from, Class<B> to, Function<A, B> function) implements Converter<A, B> {
        @Override
        public B convert(A value) {
            return function.apply(value);
        }

        @Override
        public JavaType getInputType(TypeFactory types) {
            return types.constructType(from);
        }

        @Override
        public JavaType getOutputType(TypeFactory types) {
            return types.constructType(to);
        }
    }

    private static final class Shared extends DelegatingDeserializer {
        static final Set<Class<?>> TYPES = Set.of(Service.class, DownloadId.class);
        private static final long serialVersionUID = 1;

        Shared(JsonDeserializer<?> plain) {
            super(plain);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
            return new Shared(plain);
        }

        @Override
        @SuppressWarnings("unchecked") // reader() put the map there.
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            var seen = (Map<Object, Object>) context.getAttribute(Shared.class);
            return seen.computeIfAbsent(super.deserialize(parser, context), Function.identity());
        }
    }
}
