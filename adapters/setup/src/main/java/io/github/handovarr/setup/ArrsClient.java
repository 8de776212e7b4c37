package io.github.handovarr.setup;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.http.Required;
import io.github.handovarr.model.ServiceType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A download client as an *arr lists it. Its password is not read, since nearly every *arr masks it. */
record ArrsClient(@Required String name, String implementation, String protocol, boolean enable, List<Setting> fields) {
    record Setting(String name, @Nullable JsonNode value) {
        @Override
        public String toString() {
            return name;
        }
    }

    boolean isUsenet() {
        return protocol.toLowerCase(Locale.ROOT).startsWith("usenet");
    }

    /** Returns its type, if Handovarr can read it. */
    Optional<ServiceType> type() {
        return Stream.of(ServiceType.QBITTORRENT, ServiceType.TRANSMISSION, ServiceType.DELUGE)
                .filter(type -> type.label().equalsIgnoreCase(implementation))
                .findFirst();
    }

    String username() {
        return setting("username");
    }

    /** Returns its address. What the *arr at this URL calls localhost is its own machine, which may not be ours. */
    String address(String arrUrl) {
        String host = setting("host").replaceFirst(".*@", "").replaceAll("[\\[\\]]", "");
        if (host.matches("(?i)localhost|127(\\.\\d+){3}|::1")) {
            host = HttpUrl.get(arrUrl).host();
        }
        return (setting("useSsl").equals("true") ? "https://" : "http://")
                + (host.contains(":") ? "[" + host + "]" : host)
                + ":" + setting("port")
                + "/" + setting("urlBase").replaceFirst("^/+", "");
    }

    private String setting(String key) {
        return fields.stream()
                .filter(field -> field.name().equals(key))
                .map(Setting::value)
                .filter(Objects::nonNull)
                .map(value -> value.asText("").strip())
                .findFirst()
                .orElse("");
    }
}
