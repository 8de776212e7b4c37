package io.github.handovarr.runner.config;

/**
 * Where something was written.
 *
 * @param source a file's path, or "variable NAME"
 * @param line its line, counted from one, or zero where there is none to name
 */
record Place(String source, int line) {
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
