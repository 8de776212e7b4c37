package io.github.handovarr.arr;

import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The fields kept of one JSON object. A null counts as absent, and a value of the wrong type spoils the reply.
 *
 * <p>It has a twin in {@code qbit-client}, since each client is usable alone and the core, which is all that they
 * share, does no I/O.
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

    /** Returns an enum's value in lower case, whether it came as a name or a number. */
    String word(String name) {
        return values.getOrDefault(name, "").toString().toLowerCase(Locale.ROOT);
    }

    long id() throws ServiceException {
        return require("id", Number.class).longValue();
    }

    /** Returns the id of something else, where zero means none. */
    OptionalLong reference(String name) throws ServiceException {
        long id = number(name, 0).longValue();
        return id > 0 ? OptionalLong.of(id) : OptionalLong.empty();
    }

    Optional<Instant> time(String name) throws ServiceException {
        try {
            return find(name, String.class).map(Instant::parse);
        } catch (DateTimeParseException e) {
            throw Json.malformed("a valid " + name);
        }
    }

    /** Returns an embedded object, which is empty if absent. */
    Fields child(String name) throws ServiceException {
        return find(name, Fields.class).orElseGet(() -> new Fields(Map.of()));
    }

    <T> List<T> list(String name, Class<T> type) throws ServiceException {
        List<?> entries = find(name, List.class).orElse(List.of());
        if (!entries.stream().allMatch(type::isInstance)) {
            throw Json.malformed("a valid " + name);
        }
        return entries.stream().map(type::cast).toList();
    }
}
