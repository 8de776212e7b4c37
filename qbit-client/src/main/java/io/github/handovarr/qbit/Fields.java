package io.github.handovarr.qbit;

import io.github.handovarr.port.ServiceException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The fields kept of one JSON object. A null counts as absent, and a value of the wrong type spoils the reply.
 *
 * <p>It has a twin in {@code arr-client}, since each client is usable alone and the core, which is all that they share,
 * does no I/O.
 */
record Fields(Map<String, Object> values) {
    <T> Optional<T> find(String name, Class<T> type) throws ServiceException {
        Object value = values.get(name);
        if (value != null && !type.isInstance(value)) {
            throw Json.malformed("a valid " + name);
        }
        return Optional.ofNullable(type.cast(value));
    }

    <T> T require(String name, Class<T> type) throws ServiceException {
        return find(name, type).orElseThrow(() -> Json.malformed(name));
    }

    String text(String name) throws ServiceException {
        return find(name, String.class).orElse("");
    }

    boolean flag(String name) throws ServiceException {
        return find(name, Boolean.class).orElse(false);
    }

    Number number(String name, Number absent) throws ServiceException {
        return find(name, Number.class).orElse(absent);
    }

    /** Returns the length of all of its texts. */
    long characters() {
        return values.values().stream()
                .mapToLong(value -> value instanceof String text ? text.length() : 0)
                .sum();
    }

    /** Returns an enum's value in lower case, whether it came as a name or a number. */
    String word(String name) {
        return values.getOrDefault(name, "").toString().toLowerCase(Locale.ROOT);
    }
}
