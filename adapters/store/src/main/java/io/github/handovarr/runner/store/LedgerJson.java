package io.github.handovarr.runner.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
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
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            // ASCII only, so that even half a surrogate pair in a title comes back as it was.
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .addMixIn(Ledger.class, WithoutMaps.class)
            .addMixIn(Ledger.Builder.class, WithoutMaps.class)
            .addMixIn(Request.class, KindInWish.class)
            .addMixIn(Watch.Builder.class, WithoutOldAnswers.class)
            .addMixIn(FingerprintSet.class, AsBytes.class)
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .build();

    /** Each entry of these maps has a row of its own. */
    @JsonIgnoreProperties({"services", "outages", "watches", "handoffs", "searches"})
    private interface WithoutMaps {}

    /** The kind is stored in the wish. The builder still takes it alone, as the inbox's files of format 2 have it. */
    @JsonIgnoreProperties(value = "kind", allowSetters = true)
    private interface KindInWish {}
    /** Format 2 kept a client's answer here, which is simply read again. */
    @JsonIgnoreProperties("tracker_answered")
    private interface WithoutOldAnswers {}

    @JsonSerialize(converter = Pack.class)
    @JsonDeserialize(converter = Unpack.class)
    private interface AsBytes {}

    private LedgerJson() {}

    private static final class Pack extends StdConverter<FingerprintSet, byte[]> {
        @Override
        public byte[] convert(FingerprintSet census) {
            ByteBuffer bytes = ByteBuffer.allocate(census.size() * Long.BYTES);
            census.fingerprints().forEach(bytes::putLong);
            return bytes.array();
        }
    }

    private static final class Unpack extends StdConverter<byte[], FingerprintSet> {
        @Override
        public FingerprintSet convert(byte[] bytes) {
            LongBuffer longs = ByteBuffer.wrap(bytes).asLongBuffer();
            return FingerprintSet.of(IntStream.range(0, longs.limit()).mapToLong(longs::get));
        }
    }
}
