package io.github.handovarr.runner.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns the rows of format 1, which release 0.1.0 wrote, into those of format 2. */
final class Format1 {
    /**
     * A row as trees.
     *
     * @param kind what it is an entry of
     * @param key the entry's key
     * @param body the entry's value
     */
    record Row(String kind, JsonNode key, JsonNode body) {}

    /** Jackson writes the name of a phase's case only where the declared type is {@link Phase}. */
    record PhaseField(Phase phase) {}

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
        ObjectNode phase = LedgerJson.MAPPER.valueToTree(new PhaseField(phase(handoff)));
        return handoff.remove(List.of(
                        "state", "tagged", "ended", "overdue", "missing_since", "removal", "withdrawing", "lingering"))
                .setAll(phase);
    }

    /** A handoff's phase followed from eight of its fields. */
    static Phase phase(JsonNode handoff) {
        HandoffState state = HandoffState.valueOf(handoff.required("state").asText());
        Optional<Reason> removal = text(handoff, "removal").map(Reason::valueOf);
        Optional<Instant> missing = text(handoff, "missing_since").map(Instant::parse);
        Phase seen;
        if (state.isOpen()) {
            seen = open(handoff, state == HandoffState.FOLLOWING_UP && removal.isEmpty());
        } else {
            Instant ended = Instant.parse(handoff.required("ended").asText());
            boolean done = state == HandoffState.DONE;
            if (removal.isPresent() || !handoff.required("lingering").asBoolean()) {
                return done ? new Phase.Done(ended, removal) : new Phase.Withdrawn(ended, removal);
            }
            seen = done
                    ? new Phase.Replaced(ended, !handoff.required("tags").isEmpty(), false)
                    : new Phase.Vetoed(ended);
        }
        if (removal.isEmpty()) {
            return missing.isEmpty() ? seen : new Phase.Missing(missing.get(), seen);
        }
        return state == HandoffState.WAITING
                ? new Phase.Gone(missing.orElseThrow(), removal.get(), seen)
                : new Phase.FollowingUp(missing.orElseThrow(), removal.get(), seen);
    }

    private static Phase open(JsonNode handoff, boolean replacing) {
        Optional<Reason> cause = text(handoff, "withdrawing").map(Reason::valueOf);
        boolean overdue = handoff.required("overdue").asBoolean() && cause.isEmpty();
        Phase phase = handoff.required("tags").isEmpty() ? new Phase.Removing() : new Phase.Tagging(overdue);
        if (handoff.required("tagged").asBoolean()) {
            phase = replacing ? new Phase.Replacing(overdue) : new Phase.Waiting(overdue);
        }
        return cause.isEmpty() ? phase : new Phase.Untagging(cause.get(), phase);
    }

    private static Optional<String> text(JsonNode owner, String field) {
        return Optional.ofNullable(owner.get(field)).map(JsonNode::asText);
    }
}
