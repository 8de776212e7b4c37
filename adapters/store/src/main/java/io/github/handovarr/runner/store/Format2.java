package io.github.handovarr.runner.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.SavedLimits;
import java.util.List;

/** Turns the rows of format 2 into those of today's format. */
final class Format2 {
    private Format2() {}

    /** Changes a row's body in place. */
    static void upgrade(String kind, JsonNode body) {
        if (kind.equals("handoff")) {
            handoff((ObjectNode) body);
        } else if (kind.equals("cycle")) {
            body.path("requests").forEach(request -> request((ObjectNode) request));
        }
    }

    private static void request(ObjectNode request) {
        ObjectNode wish = request.putObject("wish").set("kind", request.remove("kind"));
        if (request.has("tag")) {
            wish.set("handoff_tag", request.remove("tag"));
        }
    }

    private static void handoff(ObjectNode handoff) {
        if (handoff.path("requested").asBoolean()) {
            handoff.putObject("wish").put("kind", "REPLACE");
        } else if (handoff.required("job").asText().equals("MANUAL")) {
            // One beside a cross-seed has no tags, and never reads its wish's.
            handoff.putObject("wish")
                    .put("kind", "REPLACE")
                    .put("handoff_tag", handoff.path("tags").path(0).asText("cleanup-ready"));
        }
        handoff.remove("requested");
        if (handoff.get("saved_limits") instanceof ObjectNode saved) {
            saved.set("earlier_tags", saved.remove("earlier_group_tags"));
            for (String name : List.of("original", "imposed")) {
                if (saved.get(name) instanceof ObjectNode limits) {
                    limits.put("mode", "GLOBAL").put("upload_limit", SavedLimits.UPLOAD_NOT_NOTED);
                }
            }
        }
    }
}
