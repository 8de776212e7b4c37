package io.github.handovarr.runner.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Ledger;
import java.util.ArrayList;
import java.util.List;

/** Turns the rows of format 1, which release 0.1.0 wrote, into those of today's format. */
final class Format1 {
    /**
     * A row as trees.
     *
     * @param kind what it is an entry of
     * @param key the entry's key
     * @param body the entry's value
     */
    record Row(String kind, JsonNode key, JsonNode body) {}

    private Format1() {}

    static List<Row> upgrade(String kind, JsonNode key, ObjectNode body) {
        return switch (kind) {
            case "cycle" -> cycle(key, body);
            case "service" ->
                List.of(new Row(kind, key, body.put("bystanders", "").put("vanished", "")));
            case "bystanders", "vanished" -> List.of(new Row(kind, key, body.required("fingerprints")));
            // These facts had another meaning, so the file list is read again.
            case "watch" -> List.of(new Row(kind, key, nestTorrentId(body).without("files")));
            case "handoff" -> List.of(new Row(kind, key.required("id"), handoff(nestTorrentId(body))));
            case "search" -> List.of(new Row(kind, key, body.required("at")));
            default -> throw new IllegalArgumentException("there is no such kind");
        };
    }

    /** Adds what no single row tells. */
    static Ledger complete(Ledger ledger) {
        return ledger.withLastHandoffId(ledger.handoffs().keySet().stream().reduce(0L, Math::max));
    }

    private static List<Row> cycle(JsonNode key, ObjectNode body) {
        List<Row> rows = new ArrayList<>();
        for (JsonNode outage : body.required("outages")) {
            rows.add(new Row("outage", outage.required("service"), outage.required("problem")));
        }
        rows.add(new Row("cycle", key, body.without("outages")));
        return rows;
    }

    /** The fields of a torrent's id stood beside its client. */
    private static ObjectNode nestTorrentId(ObjectNode owner) {
        if (owner.remove("torrent") instanceof ObjectNode id) {
            JsonNode client = id.remove("client");
            owner.putObject("torrent").<ObjectNode>set("client", client).set("id", id);
        }
        return owner;
    }

    private static ObjectNode handoff(ObjectNode handoff) {
        return handoff.put(
                "replaced_early",
                handoff.required("state").asText().equals("DONE")
                        && handoff.required("lingering").asBoolean()
                        && !handoff.required("tags").isEmpty()
                        && !handoff.has("removal"));
    }
}
