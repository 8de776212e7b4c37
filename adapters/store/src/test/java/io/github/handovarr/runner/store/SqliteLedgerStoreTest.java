package io.github.handovarr.runner.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.bookkeeping.FingerprintSet;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

class SqliteLedgerStoreTest {
    @TempDir
    Path dir;

    @Test
    void aMissingLedgerIsEmptyAndReadingCreatesNothing() {
        assertThat(SqliteLedgerStore.read(dir.resolve("data"))).isEqualTo(Ledger.empty());
        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledger.empty());
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void stateIsPrivateWhateverTheFolderIsCalled() throws IOException {
        Path data = dir.resolve("my data?mode=ro#%41");
        Ledgers.save(data, Ledgers.format1());

        assertThat(SqliteLedgerStore.read(data)).isEqualTo(Ledgers.format1());
        assertThat(Ledgers.contents(data)).containsOnlyKeys("ledger.db", "ledger.lock");
        assertThat(Files.getPosixFilePermissions(data)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(data.resolve("ledger.db")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aSecondWriterIsRefusedUntilTheFirstCloses() throws IOException {
        Path link = Files.createSymbolicLink(dir.resolve("link"), Files.createDirectory(dir.resolve("data")));
        var first = SqliteLedgerStore.open(dir.resolve("data"));
        assertThatThrownBy(() -> SqliteLedgerStore.open(link))
                .isInstanceOf(LedgerException.class)
                .hasMessageContaining("is locked");
        first.close();

        assertThatThrownBy(() -> first.save(Ledger.empty())).hasMessageContaining("is closed");
        Ledgers.save(link, Ledgers.format1());
        assertThat(SqliteLedgerStore.read(link)).isEqualTo(Ledgers.format1());
    }

    @Test
    void onlyChangedRowsAreWritten() throws SQLException {
        ServiceBaseline large = ServiceBaseline.NONE.withBystanders(FingerprintSet.of(LongStream.range(0, 50_000)));
        Ledgers.save(dir, Ledgers.withHandoffs(1, 50).withServices(Map.of(Ledgers.QBIT, large)));
        Ledgers.execute(dir, """
                CREATE TABLE written (kind);
                CREATE TRIGGER i AFTER INSERT ON entry BEGIN INSERT INTO written VALUES (new.kind); END;
                CREATE TRIGGER u AFTER UPDATE ON entry BEGIN INSERT INTO written VALUES (new.kind); END;
                CREATE TRIGGER d AFTER DELETE ON entry BEGIN INSERT INTO written VALUES ('-' || old.kind); END;""");
        var handoffs = new HashMap<>(Ledgers.withHandoffs(2, 49).handoffs());
        handoffs.put(9L, Ledgers.handoff(9).withDetail("changed"));
        ServiceBaseline still = large.withStillSince(Ledgers.at(1));
        Ledger next = Ledger.builder()
                .handoffs(handoffs)
                .actionsUsed(1)
                .putServices(Ledgers.QBIT, still)
                .build();

        Ledgers.save(dir, next);

        assertThat(SqliteLedgerStore.read(dir)).isEqualTo(next);
        try (Connection db = Ledgers.connect(dir);
                Statement sql = db.createStatement();
                ResultSet written = sql.executeQuery("SELECT group_concat(kind, ' ') FROM written")) {
            assertThat(written.getString(1)).isEqualTo("cycle service -handoff handoff");
        }
    }

    @Test
    void theFileLevelsOffAndShrinksAfterPruning() throws IOException {
        Path file = dir.resolve("ledger.db");
        try (var store = SqliteLedgerStore.open(dir)) {
            store.save(Ledgers.withHandoffs(0, 100));
            long size = Files.size(file);
            for (int round = 1; round <= 20; round++) {
                store.save(Ledgers.withHandoffs(round * 30L, 100));
            }
            assertThat(Files.size(file)).isLessThan(size * 5 / 4);
            store.save(Ledger.empty());
            assertThat(Files.size(file)).isLessThan(size / 4);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "empty, is damaged",
        "text, is damaged",
        "half, is damaged",
        "last byte, is damaged",
        "page, is damaged",
        "digit, checksum",
        "no table, is damaged",
        "foreign, another program's",
        "newer, Upgrade Handovarr"
    })
    void anUnusableLedgerIsRefusedAndLeftAsItIs(String fault, String message) throws Exception {
        Ledgers.save(dir, Ledgers.withHandoffs(1, 20));
        Path file = dir.resolve("ledger.db");
        String bytes = Files.readString(file, ISO_8859_1);
        switch (fault) {
            case "empty" -> Files.writeString(file, "");
            case "text" -> Files.writeString(file, "not a database\n".repeat(100));
            case "half" -> Files.writeString(file, bytes.substring(0, bytes.length() / 2), ISO_8859_1);
            case "last byte" -> Files.writeString(file, bytes.substring(0, bytes.length() - 1), ISO_8859_1);
            case "page" ->
                Files.writeString(file, bytes.substring(0, bytes.length() - 4096) + "\0".repeat(4096), ISO_8859_1);
            case "digit" -> Files.writeString(file, bytes.replace("ab12", "ab13"), ISO_8859_1);
            case "no table" -> Ledgers.execute(dir, "DROP TABLE entry");
            case "foreign" -> Ledgers.execute(dir, "PRAGMA application_id = 0; PRAGMA journal_mode = WAL");
            default -> Ledgers.execute(dir, "PRAGMA user_version = 99");
        }
        var before = Ledgers.contents(dir);

        assertThatThrownBy(() -> SqliteLedgerStore.read(dir))
                .isInstanceOf(LedgerException.class)
                .hasMessageContaining(message);
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> SqliteLedgerStore.open(dir))
                    .isInstanceOf(LedgerException.class)
                    .hasMessageContainingAll(message, file.toString());
        }
        assertThat(Ledgers.contents(dir)).isEqualTo(before);
    }

    @Test
    void aSaveThatWasCutOffIsReadAsIfItNeverBegan(@TempDir Path crashed) throws Exception {
        Ledger saved = Ledgers.withHandoffs(1, 200);
        Ledgers.save(dir, saved);
        try (Connection db = Ledgers.connect(dir);
                Statement sql = db.createStatement()) {
            // The small cache makes SQLite write to the file before the commit.
            sql.executeUpdate("PRAGMA cache_size = 1; BEGIN; UPDATE entry SET body = body || 'half saved'");
            for (String name : List.of("ledger.db", "ledger.db-journal")) {
                Files.copy(dir.resolve(name), crashed.resolve(name));
            }
        }
        assertThat(Files.readString(crashed.resolve("ledger.db"), ISO_8859_1)).contains("half saved");
        var before = Ledgers.contents(crashed);

        assertThat(SqliteLedgerStore.read(crashed)).isEqualTo(saved);
        Path linked = Files.createDirectory(dir.resolve("linked"));
        Files.createSymbolicLink(linked.resolve("ledger.db"), crashed.resolve("ledger.db"));
        assertThat(SqliteLedgerStore.read(linked)).isEqualTo(saved);
        assertThat(Ledgers.contents(crashed)).isEqualTo(before);

        try (var store = SqliteLedgerStore.open(crashed)) {
            assertThat(store.load()).isEqualTo(saved);
            store.save(Ledgers.withHandoffs(2, 200));
        }
        assertThat(SqliteLedgerStore.read(crashed)).isEqualTo(Ledgers.withHandoffs(2, 200));
    }

    @Test
    void aFailedSaveLeavesNothingAndTheNextOneWorks() throws SQLException {
        try (var store = SqliteLedgerStore.open(dir)) {
            store.save(Ledgers.withHandoffs(1, 2));
            Ledgers.execute(
                    dir,
                    "CREATE TRIGGER fail BEFORE INSERT ON entry WHEN new.key LIKE '%4%' BEGIN SELECT RAISE(FAIL, 'no'); END");

            assertThatThrownBy(() -> store.save(Ledgers.withHandoffs(2, 3))).hasMessageContaining("could not be saved");
            assertThat(SqliteLedgerStore.read(dir)).isEqualTo(store.load()).isEqualTo(Ledgers.withHandoffs(1, 2));

            Ledgers.execute(dir, "DROP TRIGGER fail");
            store.save(Ledgers.withHandoffs(2, 3));
            assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.withHandoffs(2, 3));
        }
    }

    @Test
    void aFileThatIsDeletedOrRestoredUnderAWriterIsWholeAfterTheNextSave() throws IOException {
        Path file = dir.resolve("ledger.db");
        try (var store = SqliteLedgerStore.open(dir)) {
            store.save(Ledgers.withHandoffs(1, 2));
            Path backup = Files.copy(file, dir.resolve("backup"));
            store.save(Ledgers.withHandoffs(2, 2));

            Files.move(backup, file, StandardCopyOption.REPLACE_EXISTING);
            store.save(Ledgers.withHandoffs(2, 3));
            assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.withHandoffs(2, 3));

            Files.delete(file);
            store.save(Ledgers.withHandoffs(2, 4));
            assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.withHandoffs(2, 4));
        }
    }

    @Test
    void aReadOnlyFolderIsNamedAndCanStillBeRead() throws IOException {
        try (var store = SqliteLedgerStore.open(dir)) {
            store.save(Ledgers.withHandoffs(1, 1));
            Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("r-x------"));
            try {
                assumeFalse(Files.isWritable(dir), "Permissions do not bind root");
                assertThatThrownBy(() -> store.save(Ledgers.withHandoffs(1, 2)))
                        .hasMessageContaining(dir + " is read-only");
                assertThatThrownBy(() -> SqliteLedgerStore.open(dir)).hasMessageContaining(dir + " is read-only");
                assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.withHandoffs(1, 1));
            } finally {
                Files.setPosixFilePermissions(dir, PosixFilePermissions.fromString("rwx------"));
            }
            store.save(Ledgers.withHandoffs(1, 2));
            assertThat(SqliteLedgerStore.read(dir)).isEqualTo(Ledgers.withHandoffs(1, 2));
        }
    }

    @Test
    void aFullDiskIsNamed() {
        assertThat(Failures.writing(dir, new SQLiteException("", SQLiteErrorCode.SQLITE_FULL)))
                .hasMessageContaining("the disk is full");
    }

    @Test
    void aFileInPlaceOfTheFolderIsNamed() throws IOException {
        Path file = Files.writeString(dir.resolve("data"), "");
        assertThatThrownBy(() -> SqliteLedgerStore.open(file)).hasMessageContaining("is not a folder");
        assertThatThrownBy(() -> SqliteLedgerStore.read(file)).hasMessageContaining("is not a folder");
    }
}
