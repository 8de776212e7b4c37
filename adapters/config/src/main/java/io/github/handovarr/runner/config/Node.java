package io.github.handovarr.runner.config;

import java.util.List;

/** A piece of YAML with its aliases, merges and {@code !ENV} resolved. Scalars stay text, so that 012345 survives. */
sealed interface Node {
    /** Returns whether there is nothing here but white space. */
    default boolean isBlank() {
        return this instanceof Empty
                || (this instanceof Scalar scalar && scalar.text().isBlank());
    }

    /** YAML's null. */
    record Empty() implements Node {}

    /** A value that could not be resolved. That is an error only once a key needs it. */
    record Broken(String problem) implements Node {}

    /** One value. Quotes say that the user means exactly this text, however odd it looks. */
    record Scalar(String text, boolean quoted) implements Node {
        @Override
        public String toString() {
            return "a value, which may be a secret";
        }
    }

    /** A list. Its items are fields without a key. */
    record Sequence(List<Field> items) implements Node {}

    /** A map, with its keys in lower case and its duplicates kept. */
    record Mapping(List<Field> fields) implements Node {}

    /** A value, with the key that it stands under and the place to name in a message. */
    record Field(String key, Place place, Node value) {
        @Override
        public String toString() {
            return place.toString();
        }
    }
}
