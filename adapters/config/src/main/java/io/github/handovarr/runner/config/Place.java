package io.github.handovarr.runner.config;

import java.nio.file.Path;

/**
 * Where something was written.
 *
 * @param source a file's path, or "variable NAME"
 * @param line its line, counted from one, or zero where there is none to name
 */
record Place(String source, int line) {
    static final Place VARIABLES = new Place("environment variables", 0);

    static Place file(Path file) {
        return new Place(file.toString(), 0);
    }

    static Place variable(String name) {
        return new Place("variable " + name, 0);
    }

    Place at(int otherLine) {
        return new Place(source, otherLine);
    }

    @Override
    public String toString() {
        return line == 0 ? source : source + ", line " + line;
    }
}
