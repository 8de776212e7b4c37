package io.github.handovarr.runner.config;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One entry of {@code notifications}.
 *
 * @param type one of {@link #TYPES}
 * @param url where to post, which is a secret. If none was given, it is {@code https://api.telegram.org/} or {@code
 *     https://api.pushover.net/1/messages.json}
 * @param options those of {@code token}, {@code chat_id} and {@code user} that were given beside the URL
 * @param events those of {@link #CHOICES} that it is told of
 */
public record NotificationConfig(String type, String url, Map<String, String> options, Set<String> events) {
    /** The services that can be told. */
    public static final List<String> TYPES =
            List.of("ntfy", "gotify", "telegram", "pushover", "discord", "slack", "apprise", "webhook");

    /** Every single event. A webhook that names none gets them all. */
    public static final List<String> EVENTS = List.of(
            "attention",
            "overdue",
            "handed_off",
            "removed",
            "followed_up",
            "withdrawn",
            "failed",
            "guard",
            "service_down",
            "service_up");

    /** What an entry may name: each event, and {@code settled}, which sums up a download's events in one message. */
    static final List<String> CHOICES =
            Stream.concat(Stream.of("settled"), EVENTS.stream()).toList();

    /** The default of the services that people read. A guard that lasts reaches them as {@code attention}. */
    static final List<String> FOR_PEOPLE =
            List.of("settled", "attention", "overdue", "failed", "service_down", "service_up");

    /** Copies the collections. */
    public NotificationConfig {
        options = Map.copyOf(options);
        events = Set.copyOf(events);
    }

    @Override
    public String toString() {
        return type;
    }
}
