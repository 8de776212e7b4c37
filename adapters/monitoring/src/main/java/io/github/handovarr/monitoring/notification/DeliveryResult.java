package io.github.handovarr.monitoring.notification;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import javax.net.ssl.SSLException;
import okhttp3.Response;

/**
 * What came of one request. It never quotes the reply or an exception, since either may repeat the URL or the token.
 *
 * @param taken whether the service took the message
 * @param text what happened, in words
 * @param retryAfter if it asked for fewer requests: the seconds to wait, or 0 if it did not say
 * @param forGood whether the service has refused this address for good, and penalises further requests
 */
public record DeliveryResult(boolean taken, String text, OptionalDouble retryAfter, boolean forGood) {
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int LONGEST_REPLY = 64 * 1024;
    private static final JsonMapper MAPPER = new JsonMapper();

    static DeliveryResult of(NotificationService type, Response response) {
        NotificationService service = type == NotificationService.WEBHOOK ? behindWebhook(response) : type;
        String said = "it answered HTTP " + response.code();
        int code = service == NotificationService.NTFY
                ? json(response).path("code").asInt()
                : 0;
        String meaning = service.refusals.getOrDefault(code, service.refusals.get(response.code()));
        if (meaning != null) {
            // Discord restricts an address that goes on posting to a webhook which is gone or has another token.
            return new DeliveryResult(
                    false, said + ": " + meaning, OptionalDouble.empty(), service == NotificationService.DISCORD);
        } else if (response.code() == TOO_MANY_REQUESTS) {
            return new DeliveryResult(false, said + ": too many messages", OptionalDouble.of(seconds(response)), false);
        } else if (response.isRedirect()) {
            return refused(said + ", a redirect, which is not followed");
        } else if (response.isSuccessful() && service.answersInJson()) {
            JsonNode json = json(response);
            if (String.valueOf(response.header("Content-Type")).startsWith("text/html")) {
                return refused(said + " with a web page, such as a proxy's login");
            } else if (!json.path("ok").asBoolean(true) || json.path("status").asInt(1) != 1) {
                return refused(said + ", but says that it sent nothing");
            }
        }
        return new DeliveryResult(response.isSuccessful(), said, OptionalDouble.empty(), false);
    }

    static DeliveryResult of(Exception failure) {
        if (failure instanceof UnknownHostException) {
            return refused("its host name is not known");
        } else if (failure instanceof ConnectException) {
            return refused("no connection could be made");
        } else if (failure instanceof SSLException) {
            return refused("no secure connection could be made, as when a certificate is not trusted");
        } else if (failure instanceof InterruptedIOException) {
            return refused("it did not answer in time");
        }
        return refused("the request failed with " + failure.getClass().getSimpleName());
    }

    private static DeliveryResult refused(String text) {
        return new DeliveryResult(false, text, OptionalDouble.empty(), false);
    }

    /** Tells the service from a webhook's path, since answers differ: a 204 is success from Discord, and failure from Apprise. */
    private static NotificationService behindWebhook(Response response) {
        List<String> path = response.request().url().pathSegments().stream()
                .filter(segment -> !segment.isEmpty())
                .toList();
        if (String.join("/", path).matches("api/(v\\d+/)?webhooks/\\d+/[^/]+")) {
            return NotificationService.DISCORD;
        }
        boolean apprise = path.size() >= 2 && path.get(path.size() - 2).equals("notify");
        return apprise ? NotificationService.APPRISE : NotificationService.WEBHOOK;
    }

    /** Telegram and Discord give the time in the body, and the others in the header. */
    private static double seconds(Response response) {
        String header = Objects.requireNonNullElse(response.header("Retry-After"), "");
        return header.matches("\\d{1,9}(\\.\\d+)?")
                ? Double.parseDouble(header)
                : json(response).findPath("retry_after").asDouble(0);
    }

    private static JsonNode json(Response response) {
        try {
            return MAPPER.readTree(response.peekBody(LONGEST_REPLY).bytes());
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
