package io.github.handovarr.simulation;

import java.util.function.Supplier;

/** What happened in a history, in words. It is off unless a history is told, since words cost time. */
final class Trace {
    static final Trace OFF = new Trace(null);

    private final StringBuilder text;

    private Trace(StringBuilder text) {
        this.text = text;
    }

    static Trace on() {
        return new Trace(new StringBuilder());
    }

    void note(Supplier<String> line) {
        if (text != null) {
            text.append(line.get()).append('\n');
        }
    }

    @Override
    public String toString() {
        return String.valueOf(text);
    }
}
