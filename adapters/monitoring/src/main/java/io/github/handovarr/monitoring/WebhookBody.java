package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;

/** One JSON body with the fields of Apprise, Discord and Slack side by side. */
final class WebhookBody extends RequestBody {
    /** Discord's limit for {@code content}, which is the lowest of the three. */
    static final int TEXT_LIMIT = 2000;

    private static final MediaType JSON = MediaType.get("application/json");
    private static final int DISCORD_SUPPRESS_EMBEDS = 4;

    private final byte[] bytes;

    WebhookBody(List<Notice> notices) {
        String text = notices.stream().map(Notice::line).collect(Collectors.joining("\n"));
        ObjectNode json = Json.object()
                .put("title", "Handovarr")
                .put("body", text)
                .put("type", notices.stream().anyMatch(Notice::warns) ? "warning" : "info")
                .put("format", "text");
        json.put("content", text)
                .put("flags", DISCORD_SUPPRESS_EMBEDS)
                .putObject("allowed_mentions")
                .putArray("parse");
        // Slack also wants < and > escaped, but a notice has neither.
        json.put("text", text.replace("&", "&amp;")).put("mrkdwn", false).put("unfurl_links", false);
        StringWriter out = new StringWriter();
        Json.write(out, json.putPOJO("events", notices.stream().map(Notice::event)));
        bytes = out.toString().getBytes(StandardCharsets.US_ASCII);
    }

    @Override
    public MediaType contentType() {
        return JSON;
    }

    @Override
    public long contentLength() {
        return bytes.length;
    }

    /** Otherwise OkHttp repeats the POST after a 503 with {@code Retry-After: 0}. */
    @Override
    public boolean isOneShot() {
        return true;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
        sink.write(bytes);
    }
}
