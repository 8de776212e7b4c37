package io.github.handovarr.runner.config;

import java.util.Map;
import java.util.function.Function;

/**
 * A kind of value, and how to read it.
 *
 * @param form how a variable of this kind is read, and whether a wrong value may be quoted back
 * @param schema its usual spelling in JSON Schema, for the file that editors read
 * @param reader gives the value, or throws a {@link BadValue}
 */
record Kind<T>(Form form, Map<String, Object> schema, Function<Node, T> reader) {
    enum Form {
        /** A number, a boolean or one of a few words. */
        WORD,
        /** The user's own text, which a variable gives as it stands. */
        TEXT,
        /** A map, or a list of them. */
        NESTED
    }

    T read(Node node) {
        if (node instanceof Node.Broken broken) {
            throw new BadValue(broken.problem());
        }
        return reader.apply(node);
    }

    <R> Kind<R> map(Function<T, R> next) {
        return new Kind<>(form, schema, reader.andThen(next));
    }
}
