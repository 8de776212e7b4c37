package io.github.handovarr.runner.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.bookkeeping.SavedLimits;
import io.github.handovarr.model.Service;
import java.util.List;

/** Turns the rows of format 2 into those of today's format. */
final class Format2 {
    /** A handoff's field that has moved into a group, under this name. */
    private record Move(String from, String group, String to) {}

    private static final List<Move> MOVES = List.of(
            new Move("usenet", "origin", "usenet"),
            new Move("download_client", "origin", "download_client"),
            new Move("parent_id", "origin", "parent_id"),
            new Move("item_ids", "origin", "item_ids"),
            new Move("grab", "origin", "grab"),
            new Move("history_mark", "origin", "history_mark"),
            new Move("origin_url", "origin", "url"),
            new Move("added_tags", "tagging", "added"),
            new Move("tags_lost", "tagging", "lost"),
            new Move("cleaner_group", "cleaner", "group"),
            new Move("saved_limits", "cleaner", "saved_limits"),
            new Move("seeded_at", "cleaner", "seeded_at"),
            new Move("timeout", "cleaner", "timeout"),
            new Move("leftover", "follow_up", "leftover"),
            new Move("search_wasted", "follow_up", "search_wasted"),
            new Move("replacement", "follow_up", "replacement"),
            new Move("replacement_checks", "follow_up", "replacement_checks"),
            new Move("import_checked_at", "follow_up", "import_checked_at"));

    private Format2() {}

    /** Changes a row's body in place. */
    static void upgrade(String kind, JsonNode body) {
        if (kind.equals("handoff")) {
            handoff((ObjectNode) body);
            group((ObjectNode) body);
        } else if (kind.equals("cycle")) {
            // It only said whose turn it was to be read.
            ((ObjectNode) body).remove("history_turns");
            body.path("requests").forEach(request -> request((ObjectNode) request));
        }
    }

    private static void group(ObjectNode handoff) {
        for (Move move : MOVES) {
            if (handoff.has(move.from())) {
                handoff.withObjectProperty(move.group()).set(move.to(), handoff.remove(move.from()));
            }
        }
        // Format 2 told only in words which service was missing from the config.
        if (handoff.required("reason").asText().equals("SERVICE_NOT_CONFIGURED") && handoff.has("torrent")) {
            Service client = LedgerJson.MAPPER.convertValue(handoff.at("/torrent/client"), Service.class);
            handoff.withObjectProperty("tagging")
                    .put(
                            "client_was_unconfigured",
                            handoff.path("detail").asText().equals(client.label()));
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
