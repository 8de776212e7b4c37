package io.github.handovarr.monitoring.notification;

import java.util.Map;
import java.util.Set;

/**
 * Someone to notify. The URL and the options are secrets, and appear in no log or error.
 *
 * @param name what logs and errors call it
 * @param type the service, such as {@code ntfy}
 * @param url where to post. Its {@code user:password@} is sent as HTTP Basic
 * @param options those of {@code token}, {@code chat_id} and {@code user} that the URL does not have
 * @param events the kinds of event that it is told of, such as {@code overdue}
 */
public record NotificationTarget(
        String name, String type, String url, Map<String, String> options, Set<String> events) {
    @Override
    public String toString() {
        return name;
    }
}
