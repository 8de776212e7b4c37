package io.github.handovarr.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.handovarr.CycleReport;
import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffOrigin;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.ResolvedAction;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Ledgers and reports to show. The titles are invented, or those of films in the public domain. */
public final class Samples {
    public static final Instant NOW = Instant.parse("2026-03-14T12:00:00Z");
    static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    public static final Service SONARR = new Service(ServiceType.SONARR, "", "http://sonarr:8989");
    static final Service RADARR = new Service(ServiceType.RADARR, "", "http://radarr:7878");
    static final Service QBIT = new Service(ServiceType.QBITTORRENT, "", "http://qbittorrent:8080");
    static final ResolvedAction TAG = new ResolvedAction(ResolvedAction.Kind.HAND_OFF, List.of("cleanup-ready"), true);
    public static final String REORDER = Character.toString(0x202E);
    static final String HOSTILE = "<img src=x onerror=alert(1)>{{style}}\033[2J\r\n" + REORDER + (char) 0x9B + "end";

    private Samples() {}

    public static String hash(long id) {
        return "abcdef%034x".formatted(id);
    }

    public static Decision decision(long id, String title, Reason reason) {
        return Decision.builder()
                .download(new DownloadId(SONARR, hash(id).toUpperCase(Locale.ROOT)))
                .title(title)
                .job(Job.REMOVE_STALLED)
                .reason(reason)
                .privacy(Privacy.PUBLIC)
                .changed(true)
                .build();
    }

    static Decision struck(long id, String title, int strikes) {
        return decision(id, title, Reason.STRUCK)
                .withStrikes(strikes)
                .withMaxStrikes(3)
                .withAction(TAG)
                .withDetail("stalled with no connections");
    }

    static Handoff handoff(long id, String title, Duration age) {
        Instant since = NOW.minus(age);
        return Handoff.builder()
                .id(id)
                .download(new DownloadId(RADARR, hash(id).toUpperCase(Locale.ROOT)))
                .title(title)
                .job(Job.REMOVE_STALLED)
                .cause("stalled with no connections")
                .torrent(new TorrentRef(QBIT, TorrentId.of(hash(id), since)))
                .privacy(Privacy.PUBLIC)
                .origin(HandoffOrigin.builder()
                        .usenet(false)
                        .downloadClient("qBittorrent")
                        .addItemIds(id)
                        .historyMark(0)
                        .url(RADARR.url())
                        .build())
                .addTags("cleanup-ready")
                .phase(new Phase.Waiting(false))
                .reason(Reason.AWAITING_CLEANER)
                .since(since)
                .addEvents(new Event(since, Reason.HANDED_OFF, "cleanup-ready"))
                .build();
    }

    public static Handoff finished(long id, String title) {
        Handoff open = handoff(id, title, Duration.ofMinutes(190));
        Instant end = NOW.minus(Duration.ofMinutes(64));
        return open.withPhase(new Phase.Done(end, Optional.of(Reason.REMOVED_BY_OTHER)))
                .withReason(Reason.BLOCKLISTED)
                .withEvents(
                        open.events().get(0),
                        new Event(end.minusSeconds(60), Reason.REMOVED_BY_OTHER, ""),
                        new Event(end, Reason.BLOCKLISTED, ""));
    }

    static Handoff seeding(long id, String title) {
        return handoff(id, title, Duration.ofDays(8))
                .withPrivacy(Privacy.PRIVATE)
                .withReason(Reason.AWAITING_SEEDING)
                .withOverrides("tracker alpha.example")
                .updateCleaner(notes -> notes.withSeededAt(NOW.plus(Duration.ofHours(122))));
    }

    static Request asked(long id, String title, Request.Kind kind) {
        return new KnownDownload(new DownloadId(SONARR, hash(id)), Optional.empty(), title).request(kind, NOW);
    }

    static Ledger ledger(List<Handoff> handoffs, Decision... flagged) {
        Ledger.Builder ledger = Ledger.builder().cycleAt(NOW.minusSeconds(125));
        handoffs.forEach(handoff -> ledger.putHandoffs(handoff.id(), handoff));
        for (Decision decision : flagged) {
            Strikes strikes = new Strikes(decision.strikes(), NOW.minusSeconds(600L * decision.strikes()), NOW);
            ledger.putWatches(
                    decision.download(),
                    Watch.builder()
                            .download(decision.download())
                            .decision(decision.withChanged(false))
                            .putStrikes(decision.job(), strikes)
                            .build());
        }
        return ledger.build();
    }

    /** Forty downloads that wait for disk space, and one that waits for a person. */
    public static Ledger stuck() {
        Ledger.Builder ledger = Ledger.builder().cycleAt(NOW);
        for (int id = 0; id <= 40; id++) {
            Decision held = id < 40
                    ? decision(id, "Film" + id, Reason.SYSTEM_FAULT).withDetail("Not enough free space")
                    : decision(id, HOSTILE, Reason.NEEDS_PERSON).withDetail(HOSTILE);
            Instant since = NOW.minus(Duration.ofHours(50 - id));
            ledger.putWatches(
                    held.download(),
                    Watch.builder()
                            .download(held.download())
                            .decision(held)
                            .attention(new Attention(
                                    held.download(), held.title(), held.reason(), held.detail(), since, 3, true))
                            .build());
        }
        return ledger.build();
    }

    static Handoff replacedEarly(long id, String title) {
        return replacedEarly(id, title, false);
    }

    static Handoff replacedEarly(long id, String title, boolean overdue) {
        Handoff done = finished(id, title);
        return done.withPhase(new Phase.Replaced(done.phase().endedAt().orElseThrow(), true, overdue));
    }

    public static CycleReport listed(Ledger ledger) {
        return new CycleReport(NOW, List.of(), List.of(), List.of(), ledger.attention());
    }

    /** One of everything. */
    static Ledger busy() {
        return ledger(
                List.of(
                        handoff(1, "The.General.1926.1080p.BluRay.x264", Duration.ofHours(220))
                                .withJob(Job.REMOVE_FAILED_IMPORTS)
                                .withCause("Not an upgrade for the existing movie file")
                                .withPrivacy(Privacy.PRIVATE)
                                .updateCleaner(notes -> notes.withGroup("handoff_private")),
                        handoff(2, "Nosferatu.1922.2160p.WEB-DL.x265", Duration.ofHours(77))
                                .withPhase(new Phase.Waiting(true)),
                        finished(3, "A.Trip.to.the.Moon.1902.720p")),
                struck(4, "Harbour.Lanterns.S02E05.1080p.WEB.h264", 2),
                struck(5, "The.Quiet.Orchard.S01.1080p.BluRay", 4)
                        .withReason(Reason.CROSS_SEED)
                        .withDetail("")
                        .withPrivacy(Privacy.PRIVATE));
    }

    static Ledger huge() {
        return ledger(LongStream.range(0, 5000)
                .mapToObj(
                        id -> handoff(id, "Film." + id, Duration.ofMinutes(id)).withPhase(new Phase.Waiting(id == 7)))
                .toList());
    }

    public static CycleReport.ServiceStatus up(Service service) {
        return new CycleReport.ServiceStatus(service, true, Optional.empty());
    }

    public static CycleReport.ServiceStatus down(Service service, String problem) {
        return new CycleReport.ServiceStatus(service, false, Optional.of(problem));
    }

    public static CycleReport report(Decision... decisions) {
        return new CycleReport(
                NOW, List.of(decisions), List.of(up(SONARR), up(RADARR), up(QBIT)), List.of(), List.of());
    }

    public static CycleReport services(CycleReport.ServiceStatus... services) {
        return new CycleReport(NOW, List.of(), List.of(services), List.of(), List.of());
    }

    static Terminal pipe(PrintWriter out) {
        return Terminal.detect(out, Map.of(), false, () -> "");
    }

    static String printed(Function<PrintWriter, Terminal> terminal, Consumer<Terminal> print) {
        return written(out -> print.accept(terminal.apply(out)));
    }

    static String written(Consumer<PrintWriter> write) {
        StringWriter text = new StringWriter();
        write.accept(new PrintWriter(text));
        return text.toString().replace(System.lineSeparator(), "\n");
    }

    public static JsonNode parse(String json) {
        try {
            return new ObjectMapper().readTree(json);
        } catch (IOException e) {
            throw new AssertionError(json, e);
        }
    }

    public static void await(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
            Thread.sleep(10);
        }
    }
}
