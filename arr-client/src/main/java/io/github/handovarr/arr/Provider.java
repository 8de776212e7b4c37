package io.github.handovarr.arr;

import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A download client or an indexer as an *arr lists it.
 *
 * @param row its own fields
 * @param settings its list of {@code fields}, by name
 */
record Provider(Fields row, Fields settings) {
    static <T> List<T> list(Json json, Json.Reader<Provider, T> reader, String... names)
            throws IOException, ServiceException {
        Set<String> keep = new HashSet<>(List.of(names));
        keep.addAll(List.of("name", "implementation", "protocol", "fields", "value"));
        return json.list(keep, row -> {
            Map<String, Object> settings = new HashMap<>();
            for (Fields field : row.list("fields", Fields.class)) {
                String name = field.text("name");
                field.find("value", Object.class).ifPresent(value -> settings.put(name, value));
            }
            return reader.read(new Provider(row, new Fields(settings)));
        });
    }

    String name() throws ServiceException {
        return row.require("name", String.class);
    }

    boolean torrent() {
        return row.word("protocol").startsWith("torrent");
    }
}
