package io.github.handovarr.monitoring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rows in columns, each with notes beneath it. To fit a terminal, the widest column wraps; where that is not enough,
 * each row becomes a short paragraph. A column that is empty in every row is left out.
 */
final class Table {
    private static final int INDENT = 2;
    private static final int GAP = 2;
    private static final int LEAST_WRAPPED_WIDTH = 32;

    private final List<String> headers;
    private final List<Row> rows = new ArrayList<>();

    private record Cell(Style style, String text) {}

    /** Creates one with these column headers. If all are empty, it has no header line. */
    Table(String... headers) {
        this.headers = List.of(headers);
    }

    /** Adds a row that begins with these plain cells. It must get one cell for each column. */
    Row row(String... cells) {
        Row row = new Row();
        Arrays.stream(cells).forEach(row::cell);
        rows.add(row);
        return row;
    }

    /** One row of a {@link Table}. Its text is cleaned. */
    static final class Row {
        private final List<Cell> cells = new ArrayList<>();
        private final List<Cell> notes = new ArrayList<>();

        private Row() {}

        /** Adds the next cell. */
        Row cell(String text) {
            return cell(Style.PLAIN, text);
        }

        /** Adds the next cell. */
        Row cell(Style style, String text) {
            cells.add(new Cell(style, DisplayText.clean(text)));
            return this;
        }

        /** Adds a line beneath the row, unless the text is empty. */
        Row note(Style style, String text) {
            if (!text.isEmpty()) {
                notes.add(new Cell(style, text));
            }
            return this;
        }
    }

    int size() {
        return rows.size();
    }

    void print(Terminal terminal) {
        int[] widths =
                IntStream.range(0, headers.size()).map(this::naturalWidth).toArray();
        boolean columns = fit(widths, terminal.width());
        if (columns && !rows.isEmpty() && headers.stream().anyMatch(header -> !header.isEmpty())) {
            List<Cell> cells =
                    headers.stream().map(h -> new Cell(Style.QUIET, h)).toList();
            printCells(terminal, cells, widths);
        }
        for (Row row : rows) {
            if (columns) {
                printCells(terminal, row.cells, widths);
            } else {
                printParagraph(terminal, row.cells);
            }
            row.notes.forEach(note -> terminal.line(2 * INDENT, note.style(), note.text()));
        }
    }

    private int naturalWidth(int column) {
        int widest = rows.stream()
                .mapToInt(row -> DisplayText.width(row.cells.get(column).text()))
                .max()
                .orElse(0);
        return widest == 0 ? 0 : Math.max(widest, DisplayText.width(headers.get(column)));
    }

    /** Narrows the widest columns until all fit, and returns whether they do. */
    private static boolean fit(int[] widths, int available) {
        int total = INDENT
                - GAP
                + Arrays.stream(widths).filter(w -> w > 0).map(w -> w + GAP).sum();
        for (; total > available; total--) {
            int widest = 0;
            for (int i = 1; i < widths.length; i++) {
                widest = widths[i] > widths[widest] ? i : widest;
            }
            if (widths[widest] <= LEAST_WRAPPED_WIDTH) {
                return false;
            }
            widths[widest]--;
        }
        return true;
    }

    private static void printCells(Terminal terminal, List<Cell> cells, int[] widths) {
        List<List<String>> wrapped = IntStream.range(0, cells.size())
                .mapToObj(i -> widths[i] == 0
                        ? List.<String>of()
                        : DisplayText.wrap(cells.get(i).text(), widths[i]))
                .toList();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
        for (int y = 0; y < height; y++) {
            StringBuilder line = new StringBuilder(" ".repeat(INDENT));
            for (int i = 0; i < cells.size(); i++) {
                if (widths[i] > 0) {
                    String part = y < wrapped.get(i).size() ? wrapped.get(i).get(y) : "";
                    line.append(terminal.paint(cells.get(i).style(), part))
                            .append(" ".repeat(widths[i] - DisplayText.width(part) + GAP));
                }
            }
            terminal.raw(line.toString());
        }
    }

    private void printParagraph(Terminal terminal, List<Cell> cells) {
        terminal.line(INDENT, cells.get(0).style(), cells.get(0).text());
        String rest = IntStream.range(1, cells.size())
                .filter(i -> !cells.get(i).text().isEmpty())
                .mapToObj(i -> (headers.get(i).isEmpty() ? "" : headers.get(i).toLowerCase(Locale.ROOT) + ": ")
                        + cells.get(i).text())
                .collect(Collectors.joining(", "));
        if (!rest.isEmpty()) {
            terminal.line(2 * INDENT, Style.PLAIN, rest);
        }
    }
}
