package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;

/** What a server answers. A streamed body is written as it is made, so that a long list needs no memory. */
record Reply(int status, Map<String, String> headers, Body body, boolean streamed) {
    private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");

    interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    interface JsonBody {
        void writeTo(JsonGenerator json) throws IOException;
    }

    /** Ends the handling of a request early, with this reply. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;
        final transient Reply reply;

        Refusal(Reply reply) {
            super("HTTP " + reply.status());
            this.reply = reply;
        }
    }

    static Reply empty(int status) {
        return new Reply(status, Map.of(), out -> {}, false);
    }

    static Reply text(int status, String text) {
        return new Reply(
                status,
                Map.of("Content-Type", "text/plain; charset=UTF-8"),
                out -> out.write(text.getBytes(UTF_8)),
                false);
    }

    static Reply json(Object value) {
        return json(200, value);
    }

    static Reply json(int status, Object value) {
        return new Reply(status, JSON, out -> out.write(Json.MAPPER.writeValueAsBytes(value)), false);
    }

    static Reply stream(JsonBody body) {
        return new Reply(
                200,
                JSON,
                out -> {
                    try (var json = Json.MAPPER.createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
                        body.writeTo(json);
                    }
                },
                true);
    }

    Reply with(String header, String value) {
        var all = new TreeMap<>(headers);
        all.put(header, value);
        return new Reply(status, all, body, streamed);
    }

    /** The same reply, held in memory and sent with its length. */
    Reply buffered() {
        return new Reply(status, headers, body, false);
    }

    Refusal refusal() {
        return new Refusal(this);
    }
}
