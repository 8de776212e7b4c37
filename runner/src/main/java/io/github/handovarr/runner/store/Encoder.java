package io.github.handovarr.runner.store;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Census;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Progress;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.ResolvedAction;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The ledger's values in format 1; {@link Decoder} is its mirror. Users keep their ledgers for ever, so no name here
 * may change, and neither may the order of the fields in a key.
 */
final class Encoder {
    private Encoder() {}

    static Fields service(Service service) {
        return new Fields()
                .put("type", service.type())
                .put("name", service.name())
                .put("url", service.url());
    }

    static Fields download(DownloadId download) {
        return new Fields().put("service", service(download.service())).put("id", download.id());
    }

    static Fields item(ItemId item) {
        return new Fields().put("arr", service(item.arr())).put("id", item.id());
    }

    static Fields cycle(Ledger ledger) {
        return new Fields()
                .put("cycle_at", ledger.cycleAt())
                .put("sampled_at", ledger.sampledAt())
                .put("actions_used", ledger.actionsUsed())
                .put(
                        "outages",
                        new TreeMap<>(ledger.outages())
                                .entrySet().stream()
                                        .map(outage -> new Fields()
                                                .put("service", service(outage.getKey()))
                                                .put("problem", outage.getValue()))
                                        .toList());
    }

    /** Leaves out the two censuses, which are large and have rows of their own. */
    static Fields baseline(Baseline baseline) {
        return new Fields().put("vanished_at", baseline.vanishedAt()).put("still_since", baseline.stillSince());
    }

    static Fields census(Census census) {
        ByteBuffer bytes = ByteBuffer.allocate(census.size() * Long.BYTES);
        census.fingerprints().forEach(bytes::putLong);
        return new Fields().put("fingerprints", Base64.getEncoder().encodeToString(bytes.array()));
    }

    static Fields watch(Watch watch) {
        return new Fields()
                .put("download", download(watch.download()))
                .put("torrent", watch.torrent().map(Encoder::torrent))
                .put("item_ids", watch.itemIds())
                .put("has_parent", watch.hasParent())
                .put("strikes", byName(watch.strikes(), Encoder::strikes))
                .put("progress", watch.progress().map(Encoder::progress))
                .put("files", watch.files())
                .put("deselecting", watch.deselecting().map(Encoder::attempts))
                .put("grab_check", watch.grabCheck().map(Encoder::grabCheck))
                .put("absent_since", watch.absentSince())
                .put("decision", watch.decision().map(Encoder::decision));
    }

    static Fields handoff(Handoff handoff) {
        return new Fields()
                .put("id", handoff.id())
                .put("download", download(handoff.download()))
                .put("title", handoff.title())
                .put("job", handoff.job())
                .put("cause", handoff.cause())
                .put("torrent", handoff.torrent().map(Encoder::torrent))
                .put("privacy", handoff.privacy())
                .put("privacy_guessed", handoff.privacyGuessed())
                .put("usenet", handoff.usenet())
                .put("download_client", handoff.downloadClient())
                .put("parent_id", handoff.parentId())
                .put("item_ids", handoff.itemIds())
                .put("grab", handoff.grab().map(Encoder::historyRow))
                .put("history_mark", handoff.historyMark())
                .put("origin_url", handoff.originUrl())
                .put("tags", handoff.tags())
                .put("added_tags", handoff.addedTags())
                .put("tagged", handoff.tagged())
                .put("state", handoff.state())
                .put("reason", handoff.reason())
                .put("detail", handoff.detail())
                .put("since", handoff.since())
                .put("ended", handoff.ended())
                .put("overdue", handoff.overdue())
                .put("missing_since", handoff.missingSince())
                .put("removal", handoff.removal())
                .put("withdrawing", handoff.withdrawing())
                .put("attempts", byName(handoff.attempts(), Encoder::attempts))
                .put("cleaner_group", handoff.cleanerGroup())
                .put("lingering", handoff.lingering())
                .put("events", handoff.events().stream().map(Encoder::event).toList());
    }

    private static Fields decision(Decision decision) {
        return new Fields()
                .put("download", download(decision.download()))
                .put("title", decision.title())
                .put("job", decision.job())
                .put("reason", decision.reason())
                .put("detail", decision.detail())
                .put("strikes", decision.strikes())
                .put("max_strikes", decision.maxStrikes())
                .put("privacy", decision.privacy())
                .put("action", decision.action().map(Encoder::action))
                .put("state", decision.state())
                .put("changed", decision.changed());
    }

    private static Fields action(ResolvedAction action) {
        return new Fields()
                .put("kind", action.kind())
                .put("tags", action.tags())
                .put("blocklist", action.blocklist());
    }

    private static Fields torrent(TorrentRef torrent) {
        return new Fields()
                .put("client", service(torrent.client()))
                .put("hash", torrent.id().hash())
                .put("v1", torrent.id().v1())
                .put("v2", torrent.id().v2())
                .put("added_on", torrent.id().addedOn());
    }

    private static Fields strikes(Strikes strikes) {
        return new Fields()
                .put("count", strikes.count())
                .put("first", strikes.first())
                .put("last", strikes.last());
    }

    private static Fields progress(Progress progress) {
        return new Fields()
                .put("bytes", progress.bytes())
                .put("running", progress.running())
                .put("progressing", progress.progressing())
                .put("speed", progress.speed());
    }

    private static Fields attempts(Attempts attempts) {
        return new Fields()
                .put("count", attempts.count())
                .put("refused", attempts.refused())
                .put("last", attempts.last())
                .put("outcome", attempts.outcome())
                .put("error", attempts.error());
    }

    private static Fields grabCheck(GrabCheck check) {
        return new Fields().put("grabbed", check.grabbed()).put("at", check.at());
    }

    private static Fields historyRow(HistoryRow row) {
        return new Fields()
                .put("id", row.id())
                .put("type", row.type())
                .put("download_id", row.downloadId())
                .put("source_title", row.sourceTitle())
                .put("date", row.date())
                .put("item_id", row.itemId())
                .put("interactive", row.interactive());
    }

    private static Fields event(Event event) {
        return new Fields().put("at", event.at()).put("reason", event.reason()).put("detail", event.detail());
    }

    private static <K extends Enum<K>, V> Fields byName(Map<K, V> map, Function<V, Fields> encode) {
        var fields = new Fields();
        map.forEach((key, value) -> fields.put(key.name(), encode.apply(value)));
        return fields;
    }
}
