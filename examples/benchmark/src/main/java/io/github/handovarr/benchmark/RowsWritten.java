package io.github.handovarr.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Counts, with triggers on every table of the ledger, the rows that a cycle writes when nothing has changed. */
final class RowsWritten {
    private static final int CYCLES = 5;

    private RowsWritten() {}

    static void measure(World world, Results results) throws IOException, SQLException {
        world.untag();
        try (var home = new Home(world, "max_actions_per_cycle: 500");
                Engine engine = home.engine(Instant.now())) {
            engine.settle(world);
            try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + home.ledgerFile());
                    Statement sql = db.createStatement()) {
                List<String> tables = column(sql, "SELECT name FROM sqlite_master WHERE type = 'table'");
                long rows = 0;
                sql.execute("CREATE TABLE written (name TEXT)");
                for (String table : tables) {
                    rows += column(sql, "SELECT 1 FROM " + table).size();
                    for (String change : List.of("INSERT", "UPDATE", "DELETE")) {
                        sql.execute(
                                "CREATE TRIGGER %1$s_%2$s AFTER %2$s ON %1$s BEGIN INSERT INTO written VALUES ('%1$s'); END"
                                        .formatted(table, change));
                    }
                }
                int most = 0;
                for (int cycle = 0; cycle < CYCLES; cycle++) {
                    sql.execute("DELETE FROM written");
                    engine.steadyCycle();
                    most = Math.max(
                            most, column(sql, "SELECT name FROM written").size());
                }
                results.figure("Rows in the ledger", (double) rows, "");
                results.atMost("Rows written by a cycle in which nothing changed", most, "", 5);
            }
        }
    }

    private static List<String> column(Statement sql, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
