package io.github.handovarr.runner.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Census;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.model.Service;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * The ledger as rows of one table: one row for each entry of each of its maps, with a JSON key and a JSON body.
 * SQLite checks only its own structure, so each row has a checksum: one changed digit of a hash would make a torrent
 * look gone.
 */
final class Rows {
    static final String SCHEMA = """
            CREATE TABLE entry (
              kind TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL, checksum INTEGER NOT NULL,
              PRIMARY KEY (kind, key))""";

    private static final String CYCLE = "cycle";
    private static final String SERVICE = "service";
    private static final String BYSTANDERS = "bystanders";
    private static final String VANISHED = "vanished";
    private static final String WATCH = "watch";
    private static final String HANDOFF = "handoff";
    private static final String SEARCH = "search";

    private final PreparedStatement put;
    private final PreparedStatement delete;

    private Rows(PreparedStatement put, PreparedStatement delete) {
        this.put = put;
        this.delete = delete;
    }

    /** Reads the whole ledger. A row that makes no sense is a {@link SQLDataException}. */
    static Ledger read(Connection db) throws SQLException {
        var decoder = new Decoder();
        Ledger.Builder ledger = Ledger.builder();
        var bystanders = new HashMap<Service, Census>();
        var vanished = new HashMap<Service, Census>();
        each(db, CYCLE, (key, body) -> decoder.cycle(body, ledger));
        each(db, BYSTANDERS, (key, body) -> bystanders.put(decoder.service(key), Decoder.census(body)));
        each(db, VANISHED, (key, body) -> vanished.put(decoder.service(key), Decoder.census(body)));
        each(db, SERVICE, (key, body) -> {
            Service service = decoder.service(key);
            ledger.putServices(
                    service,
                    Decoder.baseline(
                            body,
                            bystanders.getOrDefault(service, Census.EMPTY),
                            vanished.getOrDefault(service, Census.EMPTY)));
        });
        each(db, WATCH, (key, body) -> ledger.putWatches(decoder.download(key), decoder.watch(body)));
        each(db, HANDOFF, (key, body) -> ledger.putHandoffs(key.number("id"), decoder.handoff(body)));
        each(db, SEARCH, (key, body) -> ledger.putSearches(decoder.item(key), body.time("at")));
        return ledger.build();
    }

    /** Writes the rows that differ between the ledger that the table holds and the next one. */
    static void write(Connection db, Ledger stored, Ledger next) throws SQLException {
        try (PreparedStatement put = db.prepareStatement("""
                        INSERT INTO entry VALUES (?, ?, ?, ?)
                        ON CONFLICT (kind, key) DO UPDATE SET body = excluded.body, checksum = excluded.checksum""");
                PreparedStatement delete = db.prepareStatement("DELETE FROM entry WHERE kind = ? AND key = ?")) {
            new Rows(put, delete).write(stored, next);
        }
    }

    private void write(Ledger stored, Ledger next) throws SQLException {
        put(CYCLE, new Fields(), Encoder.cycle(next));
        diff(SERVICE, stored.services(), next.services(), Encoder::service, Encoder::baseline);
        diff(
                BYSTANDERS,
                censuses(stored, Baseline::bystanders),
                censuses(next, Baseline::bystanders),
                Encoder::service,
                Encoder::census);
        diff(
                VANISHED,
                censuses(stored, Baseline::vanished),
                censuses(next, Baseline::vanished),
                Encoder::service,
                Encoder::census);
        diff(WATCH, stored.watches(), next.watches(), Encoder::download, Encoder::watch);
        diff(HANDOFF, stored.handoffs(), next.handoffs(), id -> new Fields().put("id", id), Encoder::handoff);
        diff(SEARCH, stored.searches(), next.searches(), Encoder::item, at -> new Fields().put("at", at));
    }

    private static Map<Service, Census> censuses(Ledger ledger, Function<Baseline, Census> which) {
        return ledger.services().entrySet().stream()
                .filter(entry -> which.apply(entry.getValue()).size() > 0)
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> which.apply(entry.getValue())));
    }

    private <K, V> void diff(
            String kind, Map<K, V> stored, Map<K, V> next, Function<K, Fields> key, Function<V, Fields> body)
            throws SQLException {
        for (K old : stored.keySet()) {
            if (!next.containsKey(old)) {
                delete.setString(1, kind);
                delete.setString(2, key.apply(old).json());
                delete.executeUpdate();
            }
        }
        for (Map.Entry<K, V> entry : next.entrySet()) {
            // Objects.equals tries identity first, which settles nearly every entry.
            if (!Objects.equals(entry.getValue(), stored.get(entry.getKey()))) {
                put(kind, key.apply(entry.getKey()), body.apply(entry.getValue()));
            }
        }
    }

    private void put(String kind, Fields key, Fields body) throws SQLException {
        String keyJson = key.json();
        String bodyJson = body.json();
        put.setString(1, kind);
        put.setString(2, keyJson);
        put.setString(3, bodyJson);
        put.setLong(4, checksum(keyJson, bodyJson));
        put.executeUpdate();
    }

    private static void each(Connection db, String kind, BiConsumer<Fields, Fields> reader) throws SQLException {
        try (PreparedStatement select = db.prepareStatement("SELECT key, body, checksum FROM entry WHERE kind = ?")) {
            select.setString(1, kind);
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    String key = rows.getString(1);
                    String body = rows.getString(2);
                    if (rows.getLong(3) != checksum(key, body)) {
                        throw new SQLDataException("a " + kind + " row does not match its checksum");
                    }
                    reader.accept(Fields.parse(key), Fields.parse(body));
                }
            }
        } catch (RuntimeException e) {
            throw new SQLDataException("a " + kind + " row cannot be read: " + e.getMessage(), e);
        }
    }

    private static long checksum(String key, String body) {
        var crc = new CRC32();
        crc.update(key.getBytes(UTF_8));
        crc.update(body.getBytes(UTF_8));
        return crc.getValue();
    }
}
