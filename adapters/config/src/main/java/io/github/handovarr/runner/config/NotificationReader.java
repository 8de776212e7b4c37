package io.github.handovarr.runner.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Reads one entry of {@code notifications}. */
final class NotificationReader {
    private static final Map<String, String> DEFAULT_URLS =
            Map.of("telegram", "https://api.telegram.org/", "pushover", "https://api.pushover.net/1/messages.json");

    /** The options that each type needs. Only ntfy takes one that it does not need: its token. */
    private static final Map<String, Set<Key<String>>> NEEDS = Map.of(
            "gotify", Set.of(Keys.TOKEN.inline()),
            "telegram", Set.of(Keys.TOKEN.inline(), Keys.CHAT_ID),
            "pushover", Set.of(Keys.TOKEN.inline(), Keys.USER));

    private NotificationReader() {}

    static Optional<NotificationConfig> read(Values entry, Secrets secrets) {
        if (!entry.has(Keys.TYPE)) {
            entry.error(Keys.TYPE, "is missing: give one of " + String.join(", ", NotificationConfig.TYPES));
        }
        Optional<String> given = secrets.read(entry, Keys.URL);
        secrets.add(given.stream().flatMap(Urls::webhookSecrets));
        return entry.get(Keys.TYPE).flatMap(type -> {
            if (!entry.has(Keys.URL) && !DEFAULT_URLS.containsKey(type)) {
                entry.error(Keys.URL.inline(), "is missing. Only the first line of an entry begins with a dash");
            }
            List<String> events = entry.get(Keys.EVENTS)
                    .orElse(type.equals("webhook") ? NotificationConfig.EVENTS : NotificationConfig.FOR_PEOPLE);
            if (events.isEmpty()) {
                entry.notice(Keys.EVENTS, "is an empty list, so this entry is told of nothing");
            }
            return given.or(() -> Optional.ofNullable(DEFAULT_URLS.get(type)))
                    .map(url -> new NotificationConfig(
                            type, url, options(entry, type, Urls.parse(url), secrets), Set.copyOf(events)));
        });
    }

    private static Map<String, String> options(Values entry, String type, HttpUrl url, Secrets secrets) {
        Map<String, String> options = new HashMap<>();
        for (Key<String> key : List.of(Keys.TOKEN.inline(), Keys.CHAT_ID, Keys.USER)) {
            boolean token = key.equals(Keys.TOKEN.inline());
            boolean given = token ? entry.has(Keys.TOKEN) : entry.has(key);
            boolean needed = NEEDS.getOrDefault(type, Set.of()).contains(key);
            Optional<String> value = token ? secrets.read(entry, Keys.TOKEN) : entry.get(key);
            Optional<String> inUrl = token && type.equals("telegram")
                    ? url.pathSegments().stream()
                            .filter(part -> part.matches("bot\\d+:.+"))
                            .map(part -> part.substring("bot".length()))
                            .findFirst()
                    : Optional.ofNullable(url.queryParameter(key.name())).filter(text -> !text.isEmpty());
            if (needed && !given && inUrl.isEmpty()) {
                entry.error(key, "is missing, and " + type + " needs it");
            } else if (needed || (token && type.equals("ntfy"))) {
                value.ifPresent(text -> options.put(key.name(), text));
            } else if (given) {
                entry.notice(key, "has no effect on " + type);
            }
            if (!key.equals(Keys.CHAT_ID)) {
                secrets.add(Stream.concat(value.stream(), inUrl.stream()));
            }
        }
        return options;
    }
}
