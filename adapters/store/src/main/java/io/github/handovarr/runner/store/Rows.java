package io.github.handovarr.runner.store;

import static io.github.handovarr.runner.store.LedgerJson.MAPPER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * The ledger as rows of one table: one for each entry of each of its maps, and one for all its other fields. Key and
 * body are JSON. SQLite checks only its own structure, so each row has a checksum: one changed digit of a hash would
 * make a torrent look gone.
 */
final class Rows {
    static final String SCHEMA = """
            CREATE TABLE entry (
              kind TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
              PRIMARY KEY (kind, key))""";

    private record Kind<K, V>(String name, Class<K> key, Class<V> body, Function<Ledger, Map<K, V>> entries) {}

    private record NoKey() {}

    private static final Kind<NoKey, Ledger> CYCLE =
            new Kind<>("cycle", NoKey.class, Ledger.class, ledger -> Map.of(new NoKey(), withoutMaps(ledger)));
    // A baseline's censuses are large and change seldom, so they have rows of their own.
    private static final Kind<Service, ServiceBaseline> SERVICE = perService(
            "service",
            ServiceBaseline.class,
            baseline -> baseline.withBystanders(FingerprintSet.EMPTY)
                    .withVanished(FingerprintSet.EMPTY)
                    .withFootprint(FingerprintSet.EMPTY));
    private static final Kind<Service, FingerprintSet> BYSTANDERS =
            perService("bystanders", FingerprintSet.class, ServiceBaseline::bystanders);
    private static final Kind<Service, FingerprintSet> VANISHED =
            perService("vanished", FingerprintSet.class, ServiceBaseline::vanished);
    private static final Kind<Service, FingerprintSet> FOOTPRINT =
            perService("footprint", FingerprintSet.class, ServiceBaseline::footprint);
    private static final Kind<Service, String> OUTAGE =
            new Kind<>("outage", Service.class, String.class, Ledger::outages);
    private static final Kind<DownloadId, Watch> WATCH =
            new Kind<>("watch", DownloadId.class, Watch.class, Ledger::watches);
    private static final Kind<Long, Handoff> HANDOFF =
            new Kind<>("handoff", Long.class, Handoff.class, Ledger::handoffs);
    private static final Kind<ItemId, Instant> SEARCH =
            new Kind<>("search", ItemId.class, Instant.class, Ledger::searches);
    private static final List<Kind<?, ?>> KINDS =
            List.of(CYCLE, SERVICE, BYSTANDERS, VANISHED, FOOTPRINT, OUTAGE, WATCH, HANDOFF, SEARCH);

    private final Map<String, Map<Object, Object>> loaded = new HashMap<>();

    private Rows() {}

    /** Reads the whole ledger. A row that makes no sense is a {@link SQLDataException}. */
    static Ledger read(Connection db, long format) throws SQLException {
        var rows = new Rows();
        try (Statement sql = db.createStatement();
                ResultSet row = sql.executeQuery("SELECT kind, key, body, checksum FROM entry")) {
            while (row.next()) {
                rows.load(format, row.getString(1), row.getString(2), row.getString(3), row.getLong(4));
            }
        }
        return format == 1 ? Format1.complete(rows.ledger()) : rows.ledger();
    }

    /** Writes the rows that differ between the ledger that the table holds and the next one. */
    static void write(Connection db, Ledger stored, Ledger next) throws IOException, SQLException {
        try (PreparedStatement put = db.prepareStatement("""
                        INSERT INTO entry VALUES (?, ?, ?, ?)
                        ON CONFLICT (kind, key) DO UPDATE SET body = excluded.body, checksum = excluded.checksum""");
                PreparedStatement delete = db.prepareStatement("DELETE FROM entry WHERE kind = ? AND key = ?")) {
            for (Kind<?, ?> kind : KINDS) {
                Map<?, ?> before = kind.entries().apply(stored);
                Map<?, ?> after = kind.entries().apply(next);
                for (Object key : before.keySet()) {
                    if (!after.containsKey(key)) {
                        execute(delete, kind.name(), MAPPER.writeValueAsString(key));
                    }
                }
                for (Map.Entry<?, ?> entry : after.entrySet()) {
                    // Objects.equals tries identity first, which settles nearly every entry.
                    if (!Objects.equals(entry.getValue(), before.get(entry.getKey()))) {
                        String key = MAPPER.writeValueAsString(entry.getKey());
                        String body = MAPPER.writeValueAsString(entry.getValue());
                        execute(put, kind.name(), key, body, checksum(key, body));
                    }
                }
            }
        }
    }

    private void load(long format, String kind, String key, String body, long checksum) throws SQLDataException {
        try {
            if (checksum != checksum(key, body)) {
                throw new SQLDataException("a " + kind + " row does not match its checksum");
            }
            JsonNode keyTree = MAPPER.readTree(key);
            JsonNode bodyTree = MAPPER.readTree(body);
            List<Format1.Row> rows = format == 1
                    ? Format1.upgrade(kind, keyTree, (ObjectNode) bodyTree)
                    : List.of(new Format1.Row(kind, keyTree, bodyTree));
            for (Format1.Row row : rows) {
                if (format <= 2) {
                    Format2.upgrade(row.kind(), row.body());
                }
                bind(row.kind(), row.key(), row.body());
            }
        } catch (IOException | RuntimeException e) {
            throw new SQLDataException("a " + kind + " row cannot be read: " + e.getMessage(), e);
        }
    }

    private void bind(String name, JsonNode key, JsonNode body) throws IOException {
        Kind<?, ?> kind = KINDS.stream()
                .filter(known -> known.name().equals(name))
                .findAny()
                .orElseThrow(() -> new IOException("there is no such kind"));
        loaded.computeIfAbsent(name, first -> new LinkedHashMap<>())
                .put(MAPPER.treeToValue(key, kind.key()), MAPPER.treeToValue(body, kind.body()));
    }

    private Ledger ledger() {
        Map<Service, ServiceBaseline> services = entries(SERVICE);
        services.replaceAll((service, baseline) -> baseline.withBystanders(
                        entries(BYSTANDERS).getOrDefault(service, FingerprintSet.EMPTY))
                .withVanished(entries(VANISHED).getOrDefault(service, FingerprintSet.EMPTY))
                .withFootprint(entries(FOOTPRINT).getOrDefault(service, FingerprintSet.EMPTY)));
        return entries(CYCLE)
                .getOrDefault(new NoKey(), Ledger.empty())
                .withServices(services)
                .withOutages(entries(OUTAGE))
                .withWatches(entries(WATCH))
                .withHandoffs(entries(HANDOFF))
                .withSearches(entries(SEARCH));
    }

    @SuppressWarnings("unchecked") // bind() read them as the kind's types.
    private <K, V> Map<K, V> entries(Kind<K, V> kind) {
        return (Map<K, V>) loaded.getOrDefault(kind.name(), new HashMap<>());
    }

    private static Ledger withoutMaps(Ledger ledger) {
        return ledger.withServices(Map.of())
                .withOutages(Map.of())
                .withWatches(Map.of())
                .withHandoffs(Map.of())
                .withSearches(Map.of());
    }

    private static <V> Kind<Service, V> perService(String name, Class<V> body, Function<ServiceBaseline, V> part) {
        return new Kind<>(
                name,
                Service.class,
                body,
                ledger -> ledger.services().entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, entry -> part.apply(entry.getValue()))));
    }

    private static void execute(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        statement.executeUpdate();
    }

    private static long checksum(String key, String body) {
        var crc = new CRC32();
        crc.update(key.getBytes(UTF_8));
        crc.update(body.getBytes(UTF_8));
        return crc.getValue();
    }
}
