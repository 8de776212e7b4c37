package io.github.handovarr.runner.store;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Baseline;
import io.github.handovarr.ledger.Census;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.FileFact;
import io.github.handovarr.ledger.GrabCheck;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Progress;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Strikes;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.ResolvedAction;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads what {@link Encoder} wrote. One decoder serves one load, whose thousands of rows share a few services. */
final class Decoder {
    private final Map<Service, Service> services = new HashMap<>();
    private final Map<DownloadId, DownloadId> downloads = new HashMap<>();

    Service service(Fields in) {
        var service = new Service(in.constant("type", ServiceType.class), in.text("name"), in.text("url"));
        return services.computeIfAbsent(service, Function.identity());
    }

    DownloadId download(Fields in) {
        var download = new DownloadId(service(in.object("service")), in.text("id"));
        return downloads.computeIfAbsent(download, Function.identity());
    }

    ItemId item(Fields in) {
        return new ItemId(service(in.object("arr")), in.number("id"));
    }

    void cycle(Fields in, Ledger.Builder ledger) {
        ledger.cycleAt(in.optionalTime("cycle_at"))
                .sampledAt(in.optionalTime("sampled_at"))
                .actionsUsed(in.count("actions_used"));
        in.list("outages", Fields.class)
                .forEach(outage -> ledger.putOutages(service(outage.object("service")), outage.text("problem")));
    }

    static Baseline baseline(Fields in, Census bystanders, Census vanished) {
        return new Baseline(bystanders, vanished, in.optionalTime("vanished_at"), in.optionalTime("still_since"));
    }

    static Census census(Fields in) {
        LongBuffer fingerprints = ByteBuffer.wrap(Base64.getDecoder().decode(in.text("fingerprints")))
                .asLongBuffer();
        return Census.of(IntStream.range(0, fingerprints.limit()).mapToLong(fingerprints::get));
    }

    Watch watch(Fields in) {
        return Watch.builder()
                .download(download(in.object("download")))
                .torrent(in.optionalObject("torrent").map(this::torrent))
                .itemIds(in.list("item_ids", Long.class))
                .hasParent(in.flag("has_parent"))
                .strikes(byName(in.object("strikes"), Job.class, Decoder::strikes))
                .progress(in.optionalObject("progress").map(Decoder::progress))
                .files(in.list("files", String.class).stream()
                        .map(FileFact::valueOf)
                        .toList())
                .deselecting(in.optionalObject("deselecting").map(Decoder::attempts))
                .grabCheck(in.optionalObject("grab_check").map(Decoder::grabCheck))
                .absentSince(in.optionalTime("absent_since"))
                .decision(in.optionalObject("decision").map(this::decision))
                .build();
    }

    Handoff handoff(Fields in) {
        return Handoff.builder()
                .id(in.number("id"))
                .download(download(in.object("download")))
                .title(in.text("title"))
                .job(in.constant("job", Job.class))
                .cause(in.text("cause"))
                .torrent(in.optionalObject("torrent").map(this::torrent))
                .privacy(in.constant("privacy", Privacy.class))
                .privacyGuessed(in.flag("privacy_guessed"))
                .usenet(in.flag("usenet"))
                .downloadClient(in.text("download_client"))
                .parentId(in.optionalNumber("parent_id"))
                .itemIds(in.list("item_ids", Long.class))
                .grab(in.optionalObject("grab").map(Decoder::historyRow))
                .historyMark(in.number("history_mark"))
                .originUrl(in.text("origin_url"))
                .tags(in.list("tags", String.class))
                .addedTags(in.list("added_tags", String.class))
                .tagged(in.flag("tagged"))
                .state(in.constant("state", HandoffState.class))
                .reason(in.constant("reason", Reason.class))
                .detail(in.text("detail"))
                .since(in.time("since"))
                .ended(in.optionalTime("ended"))
                .overdue(in.flag("overdue"))
                .missingSince(in.optionalTime("missing_since"))
                .removal(in.optionalConstant("removal", Reason.class))
                .withdrawing(in.optionalConstant("withdrawing", Reason.class))
                .attempts(byName(in.object("attempts"), Write.class, Decoder::attempts))
                .cleanerGroup(in.optional("cleaner_group", in::text))
                .lingering(in.flag("lingering"))
                .events(in.list("events", Fields.class).stream()
                        .map(Decoder::event)
                        .toList())
                .build();
    }

    private Decision decision(Fields in) {
        return Decision.builder()
                .download(download(in.object("download")))
                .title(in.text("title"))
                .job(in.constant("job", Job.class))
                .reason(in.constant("reason", Reason.class))
                .detail(in.text("detail"))
                .strikes(in.count("strikes"))
                .maxStrikes(in.count("max_strikes"))
                .privacy(in.constant("privacy", Privacy.class))
                .action(in.optionalObject("action").map(Decoder::action))
                .state(in.optionalConstant("state", HandoffState.class))
                .changed(in.flag("changed"))
                .build();
    }

    private static ResolvedAction action(Fields in) {
        return new ResolvedAction(
                in.constant("kind", ResolvedAction.Kind.class), in.list("tags", String.class), in.flag("blocklist"));
    }

    private TorrentRef torrent(Fields in) {
        return new TorrentRef(
                service(in.object("client")),
                new TorrentId(in.text("hash"), in.text("v1"), in.text("v2"), in.time("added_on")));
    }

    private static Strikes strikes(Fields in) {
        return new Strikes(in.count("count"), in.time("first"), in.time("last"));
    }

    private static Progress progress(Fields in) {
        return new Progress(in.number("bytes"), in.flag("running"), in.flag("progressing"), in.optionalNumber("speed"));
    }

    private static Attempts attempts(Fields in) {
        return new Attempts(
                in.count("count"),
                in.count("refused"),
                in.time("last"),
                in.constant("outcome", Outcome.class),
                in.text("error"));
    }

    private static GrabCheck grabCheck(Fields in) {
        return new GrabCheck(in.flag("grabbed"), false, in.time("at"));
    }

    private static HistoryRow historyRow(Fields in) {
        return new HistoryRow(
                in.number("id"),
                in.constant("type", HistoryRow.Type.class),
                in.text("download_id"),
                in.text("source_title"),
                in.time("date"),
                in.optionalNumber("item_id"),
                in.flag("interactive"));
    }

    private static Event event(Fields in) {
        return new Event(in.time("at"), in.constant("reason", Reason.class), in.text("detail"));
    }

    private static <K extends Enum<K>, V> Map<K, V> byName(Fields in, Class<K> type, Function<Fields, V> decode) {
        var map = new LinkedHashMap<K, V>();
        in.names().forEach(name -> map.put(Enum.valueOf(type, name), decode.apply(in.object(name))));
        return map;
    }
}
