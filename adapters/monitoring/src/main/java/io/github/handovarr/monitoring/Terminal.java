package io.github.handovarr.monitoring;

import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Where text for people goes. It cleans all that it is given, and wraps it to the width; it never cuts any off. */
public final class Terminal {
    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final int USUAL_WIDTH = 80;
    private static final int LEAST_WIDTH = 20;
    private static final Pattern POSITIVE = Pattern.compile("[1-9]\\d{0,4}");

    private final PrintWriter out;
    private final int width;
    private final boolean colour;
    private boolean printed;

    /** Creates one that is {@code width} cells wide. */
    public Terminal(PrintWriter out, int width, boolean colour) {
        this.out = out;
        this.width = Math.max(width, LEAST_WIDTH);
        this.colour = colour;
    }

    /** Returns one that suits this process's standard output, and its {@code COLUMNS}, {@code TERM} and {@code NO_COLOR}. */
    public static Terminal detect(PrintWriter out, Map<String, String> env) {
        return detect(out, env, isTerminal(), Terminal::askStty);
    }

    static Terminal detect(PrintWriter out, Map<String, String> env, boolean terminal, Supplier<String> columns) {
        int width = positive(env.getOrDefault("COLUMNS", ""))
                .orElseGet(() -> terminal ? positive(columns.get()).orElse(USUAL_WIDTH) : UNLIMITED);
        boolean colour = terminal && env.getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(env.get("TERM"));
        return new Terminal(out, width, colour);
    }

    /** Prints a line. */
    public void line(String text) {
        line(0, Style.PLAIN, text);
    }

    /** Prints a line, and all that it wraps into, {@code indent} cells from the left. */
    void line(int indent, Style style, String text) {
        for (String part : DisplayText.wrap(DisplayText.clean(text), width - indent)) {
            raw(" ".repeat(indent) + paint(style, part));
        }
        out.flush();
    }

    /** Prints an indented line beneath a heading, unless the text is empty. */
    void note(Style style, String text) {
        if (!text.isEmpty()) {
            line(2, style, text);
        }
    }

    /** Prints a label, and beside it a text that wraps in a column of its own. */
    public void labelled(Style style, String label, String text) {
        String margin = paint(style, label);
        for (String part : DisplayText.wrap(DisplayText.clean(text), width - label.length())) {
            raw(margin + part);
            margin = " ".repeat(label.length());
        }
        out.flush();
    }

    /** Prints an empty line, unless nothing has been printed yet. */
    void gap() {
        if (printed) {
            raw("");
        }
    }

    /** Prints a table. */
    void print(Table table) {
        table.print(this);
        out.flush();
    }

    /** Prints a table under a heading with its count, or nothing if it is empty. */
    void section(String heading, Table table) {
        if (table.size() > 0) {
            gap();
            line(0, Style.HEADING, heading + " (" + table.size() + ")");
            print(table);
        }
    }

    int width() {
        return width;
    }

    String paint(Style style, String text) {
        return colour ? style.paint(text) : text;
    }

    void raw(String line) {
        out.println(line.stripTrailing());
        printed = true;
    }

    private static Optional<Integer> positive(String text) {
        return Optional.of(text.strip()).filter(POSITIVE.asMatchPredicate()).map(Integer::valueOf);
    }

    @SuppressWarnings("SystemConsoleNull") // It is null for a pipe on every JDK but 22 to 24, which have isTerminal.
    private static boolean isTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJdk22) {
            return true;
        }
    }

    /** The JDK cannot tell a terminal's size, and shells do not export COLUMNS. */
    private static String askStty() {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (var in = stty.getInputStream()) {
                String rowsAndColumns = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
                return rowsAndColumns.substring(rowsAndColumns.indexOf(' ') + 1);
            }
        } catch (IOException noStty) {
            return "";
        }
    }
}
