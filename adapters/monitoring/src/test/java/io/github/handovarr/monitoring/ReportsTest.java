package io.github.handovarr.monitoring;

import static io.github.handovarr.monitoring.Samples.CLOCK;
import static io.github.handovarr.monitoring.Samples.HOSTILE;
import static io.github.handovarr.monitoring.Samples.NOW;
import static io.github.handovarr.monitoring.Samples.QBIT;
import static io.github.handovarr.monitoring.Samples.SONARR;
import static io.github.handovarr.monitoring.Samples.TAG;
import static io.github.handovarr.monitoring.Samples.busy;
import static io.github.handovarr.monitoring.Samples.decision;
import static io.github.handovarr.monitoring.Samples.down;
import static io.github.handovarr.monitoring.Samples.finished;
import static io.github.handovarr.monitoring.Samples.handoff;
import static io.github.handovarr.monitoring.Samples.hash;
import static io.github.handovarr.monitoring.Samples.ledger;
import static io.github.handovarr.monitoring.Samples.parse;
import static io.github.handovarr.monitoring.Samples.printed;
import static io.github.handovarr.monitoring.Samples.replacedEarly;
import static io.github.handovarr.monitoring.Samples.report;
import static io.github.handovarr.monitoring.Samples.services;
import static io.github.handovarr.monitoring.Samples.struck;
import static io.github.handovarr.monitoring.Samples.stuck;
import static io.github.handovarr.monitoring.Samples.up;
import static io.github.handovarr.monitoring.Samples.written;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
    private static String plan(CycleReport report) {
        return printed(
                Samples::pipe,
                terminal -> PlanReport.text(report, Policy.builder().build(), Ledger.empty(), terminal));
    }

    private static String status(Ledger ledger) {
        return printed(Samples::pipe, terminal -> StatusReport.text(ledger, CLOCK, terminal));
    }

    private static String history(Ledger ledger, String filter) {
        return printed(Samples::pipe, terminal -> HistoryReport.text(ledger, filter, CLOCK, terminal));
    }

    @Test
    void planShowsEachDownloadOnceInItsSection() {
        String text = plan(report(
                struck(1, "Ripe", 4),
                decision(1, "Ripe", Reason.TAGGING)
                        .withState(HandoffState.WAITING)
                        .withAction(TAG),
                struck(2, "Shared", 4)
                        .withReason(Reason.CROSS_SEED)
                        .withDetail("")
                        .withChanged(false),
                struck(3, "Waiting", 4)
                        .withReason(Reason.AWAITING_CLEANER)
                        .withState(HandoffState.WAITING)
                        .withChanged(false),
                decision(4, "Seeding", Reason.STILL_SEEDING).withChanged(false),
                decision(5, "Wanted", Reason.SEARCHING)
                        .withJob(Job.SEARCH_MISSING)
                        .withChanged(false)));

        assertThat(text.replaceAll(" +", " "))
                .containsSubsequence(
                        "Flagged (1)",
                        "Ripe remove_stalled 4 of 4 public Sonarr",
                        "would tag it",
                        "in the end: tag cleanup-ready, then blocklist",
                        "Held (1)",
                        "Shared",
                        Reason.CROSS_SEED.text(),
                        Reason.CROSS_SEED.next(),
                        "Handoffs (1)",
                        "Waiting",
                        "waiting for the cleaner",
                        "Kept (1)",
                        "Seeding",
                        Reason.STILL_SEEDING.text(),
                        "Searches (1)",
                        "Wanted search_missing",
                        "would search for it",
                        "nothing was changed")
                .containsOnlyOnce("Ripe")
                .doesNotContainPattern("(?s)Waiting.*in the end");
    }

    @ParameterizedTest
    @EnumSource(Reason.class)
    void noNewsInAPlanReadsAsDone(Reason reason) {
        assertThat(Phrases.would(decision(1, "Film", reason).withDetail("why")))
                .startsWith("would ")
                .endsWith("(why)");
    }

    @Test
    void everyWriteHasAVerbOfItsOwnInAPlan() {
        assertThat(Stream.of(Reason.values())
                        .filter(reason -> reason.kind() == Reason.Kind.WRITE)
                        .map(reason -> Phrases.would(decision(1, "Film", reason))))
                .isNotEmpty()
                .noneMatch(text -> text.startsWith("would be "));
    }

    @Test
    void anEmptyPlanSaysWhetherEverythingWasRead() {
        assertThat(plan(report())).startsWith("Nothing to do");
        assertThat(plan(services(up(QBIT), down(SONARR, "connection refused"))))
                .contains(
                        "Services that failed (1)",
                        "Sonarr at http://sonarr:8989  connection refused",
                        "what could be read")
                .doesNotContain("Nothing to do");
    }

    @Test
    void planAsJson() {
        JsonNode json = parse(written(out -> PlanReport.json(report(struck(10, "Film", 2)), Ledger.empty(), out)));
        assertThat(json.get("ok").asBoolean()).isTrue();
        assertThat(json.get("services").findValuesAsText("type")).containsExactly("sonarr", "radarr", "qbittorrent");
        assertThat(json.at("/decisions/0")).isEqualTo(parse("""
                {"hash": "abcdef000000000000000000000000000000000a", "title": "Film", "service": "Sonarr at http://sonarr:8989",
                 "job": "remove_stalled", "privacy": "public", "strikes": 2, "max_strikes": 3, "state": null,
                 "action": "hand_off", "tags": ["cleanup-ready"], "blocklist": true, "hold": null, "patient_until": null, "reason": "struck", "kind": "strike",
                 "detail": "stalled with no connections", "text": "flagged (stalled with no connections)", "held": false,
                 "next": "%s", "overrides": [], "changed": true, "overdue": false}
                """.formatted(Reason.STRUCK.next())));
    }

    @Test
    void statusPutsTheOverdueFirstAndNamesTheGroup() {
        assertThat(status(busy()).replaceAll(" +", " "))
                .containsSubsequence(
                        "Open handoffs (2)",
                        "Nosferatu",
                        "3d 5h",
                        "overdue",
                        "The.General",
                        "9d 4h private handoff_private",
                        "Holds (1)",
                        "The.Quiet.Orchard",
                        Reason.CROSS_SEED.text(),
                        Reason.CROSS_SEED.next(),
                        "Strikes (1)",
                        "Harbour.Lanterns",
                        "2 of 4",
                        "Last cycle: 2026-03-14 11:57:55, 2m ago.")
                .containsOnlyOnce("overdue")
                .doesNotContain("Moon");
    }

    @Test
    void anOverdueHandoffStillShowsItsHold() {
        Handoff held = handoff(1, "Film", Duration.ofDays(4))
                .withPhase(new Phase.Waiting(true))
                .withReason(Reason.MASS_VANISHING);
        assertThat(status(ledger(List.of(held))))
                .containsSubsequence("overdue", Reason.MASS_VANISHING.text(), Reason.MASS_VANISHING.next())
                .doesNotContain(Reason.OVERDUE.text());
    }

    @Test
    void statusAsJson() {
        JsonNode json = parse(written(out -> StatusReport.json(busy(), out)));
        assertThat(json.fieldNames())
                .toIterable()
                .containsExactly(
                        "last_cycle",
                        "attention",
                        "handoffs",
                        "bytes_waiting",
                        "unreplaced",
                        "holds",
                        "strikes",
                        "kept",
                        "outages",
                        "requests");
        assertThat(json.get("handoffs")).hasSize(2);
        assertThat(json.at("/handoffs/0")).isEqualTo(parse("""
                {"id": 2, "hash": "abcdef0000000000000000000000000000000002", "title": "Nosferatu.1922.2160p.WEB-DL.x265",
                 "service": "Radarr at http://radarr:7878", "job": "remove_stalled", "cause": "stalled with no connections",
                 "privacy": "public", "state": "waiting", "since": "2026-03-11T07:00:00Z", "ended": null, "overdue": true,
                 "tags": ["cleanup-ready"], "cleaner_group": null, "replaced_early": false,
                 "removed_by": null, "reason": "awaiting_cleaner",
                 "kind": "wait", "detail": "", "text": "waiting for the cleaner", "held": false,
                 "next": "%s", "requested": false, "overrides": [], "seeded_at": null, "overdue_at": null, "followed_up": false,
                 "replacement": null, "seeding_on": false, "size": null, "percent_done": null, "tracker_host": null,
                 "indexer": null, "release_group": null}
                """.formatted(Reason.AWAITING_CLEANER.next())));
        assertThat(json.at("/holds/0/reason").asText()).isEqualTo("cross_seed");
        assertThat(json.at("/strikes/0/strikes").asInt()).isEqualTo(2);
    }

    @Test
    void emptyStatesSayWhy() {
        assertThat(status(Ledger.empty())).contains("No cycle is recorded", "test_run");
        assertThat(status(ledger(List.of()))).contains("Nothing is waiting", "Last cycle");
        assertThat(history(Ledger.empty(), "")).startsWith("No history");
        assertThat(history(busy(), "Metropolis")).contains("\"Metropolis\"", "3 handoffs");
        assertThat(parse(written(out -> StatusReport.json(Ledger.empty(), out)))
                        .get("handoffs")
                        .toString())
                .isEqualTo("[]");
    }

    @Test
    void historyTellsWhatHappenedAndWhoRemovedIt() {
        assertThat(history(busy(), "moon").lines())
                .containsExactly(
                        "A.Trip.to.the.Moon.1902.720p",
                        "  done, Radarr at http://radarr:7878, public, " + hash(3),
                        "  why: remove_stalled (stalled with no connections)",
                        "  2026-03-14 08:50:00  handed off to the cleaner (cleanup-ready)",
                        "  2026-03-14 10:55:00  " + Reason.REMOVED_BY_OTHER.text(),
                        "  2026-03-14 10:56:00  blocklisted, so the *arr will not pick this release again",
                        "  no replacement has been found since");
        JsonNode json = parse(written(out -> HistoryReport.json(busy(), "MOON", out)));
        assertThat(json.get("handoffs")).hasSize(1);
        assertThat(json.at("/handoffs/0/removed_by").asText()).isEqualTo("other");
        assertThat(json.at("/handoffs/0/events").findValuesAsText("reason"))
                .containsExactly("handed_off", "removed_by_other", "blocklisted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AMÉLIE",
                "amélie 2001",
                " 1111AAAA ",
                "2222bbbb",
                "3333CCCC",
                "abcdef0000000000000000000000000000000009"
            })
    void historyFindsATitleOrAnyHashInAnyCase(String filter) {
        TorrentId hybrid = new TorrentId("1111aaaa", "2222bbbb", "0".repeat(56) + "3333cccc", NOW);
        Handoff wanted =
                handoff(9, "Ame" + (char) 0x301 + "lie.2001", Duration.ZERO).withTorrent(new TorrentRef(QBIT, hybrid));
        Ledger ledger = ledger(List.of(wanted, handoff(8, "Other", Duration.ZERO)));
        assertThat(history(ledger, filter)).contains("lie.2001", "now: waiting").doesNotContain("Other");
    }

    @Test
    void outsideTextCannotSteerATerminalYetArrivesWholeInJson() {
        Handoff handoff = handoff(1, HOSTILE, Duration.ZERO)
                .withCause(HOSTILE)
                .withDetail(HOSTILE)
                .updateCleaner(notes -> notes.withGroup(HOSTILE))
                .withEvents(new Event(NOW, Reason.WRITE_FAILED, HOSTILE));
        Decision decision = struck(2, HOSTILE, 1).withDetail(HOSTILE);
        Ledger ledger = ledger(List.of(handoff), decision);
        String json = written(out -> StatusReport.json(ledger, out));

        assertThat(List.of(
                        status(ledger),
                        history(ledger, ""),
                        history(busy(), HOSTILE),
                        plan(report(decision)),
                        plan(services(down(QBIT, HOSTILE))),
                        json))
                .allSatisfy(text -> assertThat(text).contains("onerror").matches("[\\n -~]*"));
        assertThat(parse(json).at("/handoffs/0/title").asText()).isEqualTo(HOSTILE);
    }

    @Test
    void planShowsTheHoldThatWillStopTheAction() {
        Decision struck = struck(1, "Film", 1).withHold(Reason.CROSS_SEED);
        assertThat(List.of(plan(report(struck)), plan(report(struck.withReason(Reason.CROSS_SEED)))))
                .allSatisfy(text -> assertThat(text)
                        .containsOnlyOnce(Reason.CROSS_SEED.text())
                        .containsOnlyOnce(Reason.CROSS_SEED.next())
                        .doesNotContain("cleanup-ready", "blocklist"));
        assertThat(parse(written(out -> PlanReport.json(report(struck), Ledger.empty(), out)))
                        .at("/decisions/0/hold")
                        .asText())
                .isEqualTo("cross_seed");
    }

    @Test
    void statusHasOneLineForOneCauseAndItsJsonEveryDownload() {
        Attention first = stuck().attention().get(0);
        assertThat(status(stuck()).replaceAll(" +", " "))
                .containsSubsequence(
                        "Needs attention (2)",
                        first.text() + " 40 downloads 2d 2h",
                        first.advice(),
                        "Film0, Film1",
                        "Film39")
                .containsOnlyOnce("Not enough free space")
                .doesNotContain("Holds", "Nothing is waiting", "\033");

        JsonNode attention =
                parse(written(out -> StatusReport.json(stuck(), out))).get("attention");
        assertThat(attention).hasSize(41);
        assertThat(Stream.of("hash", "title", "reason", "detail", "since", "advice"))
                .map(field -> attention.get(0).get(field).asText())
                .containsExactly(
                        hash(0),
                        "Film0",
                        "system_fault",
                        "Not enough free space",
                        "2026-03-12T10:00:00Z",
                        first.advice());
    }

    @Test
    void whatWasReplacedEarlyStillWaitsAndCanBeOverdue() {
        Ledger ledger = ledger(List.of(replacedEarly(1, "Waits"), replacedEarly(2, "Late", true)));
        assertThat(status(ledger))
                .containsSubsequence(
                        "Late",
                        "replaced_early",
                        Reason.OVERDUE.text(),
                        "Waits",
                        "replaced_early",
                        "waiting for the cleaner",
                        "only the torrent is left",
                        "nothing more is due");
        assertThat(history(ledger, "Waits")).contains("now: waiting for the cleaner");
    }

    @Test
    void metricsCountTheAttentionListAndWhatWasReplacedEarly() {
        Ledger ledger = stuck().withHandoffs(Map.of(1L, replacedEarly(1, "Late", true)));
        assertThat(Metrics.render(new StatusSnapshot(
                                NOW,
                                Duration.ofMinutes(10),
                                false,
                                CycleStats.startedAt(NOW),
                                ledger,
                                List.of(),
                                List.of(),
                                Optional.empty()))
                        .lines())
                .contains(
                        "handovarr_attention{kind=\"hold\",reason=\"system_fault\"} 40",
                        "handovarr_attention{kind=\"skip\",reason=\"no_job\"} 0",
                        "handovarr_handoffs_open{state=\"replaced_early\"} 1",
                        "handovarr_handoffs_overdue 1");
    }

    @Test
    void historySaysThatAPersonAsked() {
        assertThat(history(ledger(List.of(handoff(1, "Film", Duration.ZERO).withJob(Job.MANUAL))), ""))
                .contains("why: manual (a person put the tag on)");
    }

    @ParameterizedTest
    @CsvSource({"1,0,1 of 1", "3,2,3 of 3", "2,3,2 of 4", "9,3,4 of 4"})
    void theLastStrikeIsTheOneThatActs(int strikes, int maxStrikes, String text) {
        assertThat(Phrases.strikes(struck(1, "Film", strikes).withMaxStrikes(maxStrikes)))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @EnumSource(Reason.class)
    void aReasonNamesNoOneClientAndAHoldSaysWhatFollows(Reason reason) {
        String advice = new Attention(struck(1, "", 1).download(), "", reason, "", NOW, 3, true).advice();
        assertThat(reason.text() + reason.next() + advice).doesNotContain("qBittorrent");
        assertThat(reason.isHold() && reason.next().isEmpty()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"GRABBED,is not imported yet", "IMPORTED,was imported", "FAILED,failed or was removed"})
    void historyEndsWithTheReplacement(Replacement.State state, String words) {
        Ledger ledger = ledger(List.of(finished(1, "Film")
                .updateFollowUp(notes -> notes.withReplacement(new Replacement("Film.PROPER", "AB", state, NOW)))));
        assertThat(history(ledger, ""))
                .contains("12:00:00  replaced by Film.PROPER, which " + words)
                .doesNotContain("no replacement");
        assertThat(parse(written(out -> HistoryReport.json(ledger, "", out))).at("/handoffs/0/replacement"))
                .isEqualTo(parse("""
                {"hash": "ab", "title": "Film.PROPER", "state": "%s", "at": "2026-03-14T12:00:00Z"}
                """.formatted(Phrases.key(state))));
    }

    @Test
    void overridesAndTheSeedingLeftAreShown() {
        Ledger ledger = ledger(List.of(
                Samples.seeding(1, "Film"), replacedEarly(2, "Early").updateCleaner(notes -> notes.withSeededAt(NOW))));
        assertThat(List.of(status(ledger), history(ledger, "")))
                .allSatisfy(text -> assertThat(text)
                        .contains(
                                "about 5d 2h of seeding left",
                                "override: tracker alpha.example",
                                "it has seeded long enough")
                        .doesNotContain("waiting for the cleaner"));
        JsonNode json =
                parse(written(out -> HistoryReport.json(ledger, "Film", out))).at("/handoffs/0");
        assertThat(json.get("seeded_at").asText()).isEqualTo("2026-03-19T14:00:00Z");
        assertThat(json.at("/overrides/0").asText()).isEqualTo("tracker alpha.example");
        assertThat(plan(report(struck(1, "Film", 1).withOverrides("a", "b")))).contains("overrides: a; b");
    }

    @Test
    void aHandoffSaysUntilWhenItWaitsForItsCleaner() {
        Duration timeout = Duration.ofDays(3);
        Ledger ledger = ledger(List.of(
                Samples.handoff(1, "Film", Duration.ofHours(5)).updateCleaner(notes -> notes.withTimeout(timeout))));
        assertThat(List.of(status(ledger), history(ledger, "")))
                .allSatisfy(text -> assertThat(text).contains("overdue in 2d 19h"));
        assertThat(parse(written(out -> StatusReport.json(ledger, out)))
                        .at("/handoffs/0/overdue_at")
                        .asText())
                .isEqualTo("2026-03-17T07:00:00Z");
        Ledger others = ledger(List.of(
                Samples.finished(2, "Gone").updateCleaner(notes -> notes.withTimeout(timeout)),
                Samples.seeding(3, "Seeds").updateCleaner(notes -> notes.withTimeout(Duration.ofDays(30)))));
        assertThat(history(others, "")).contains("of seeding left").doesNotContain("overdue");
    }

    @Test
    void requestsAreInTheHistoryAsTheUsersAndInTheStatusWhileTheyWait() {
        Request kept = Samples.asked(7, "Mine", Request.Kind.KEEP)
                .withReason(Reason.KEPT)
                .withEnded(NOW);
        Request held = Samples.asked(8, "Bad", Request.Kind.REPLACE).withReason(Reason.CROSS_SEED);
        Ledger ledger = ledger(List.of()).withRequests(kept, held);
        assertThat(history(ledger, ""))
                .containsSubsequence(
                        "Mine",
                        "your request",
                        "you asked to keep it",
                        "done",
                        "Bad",
                        "you asked to have it replaced",
                        Reason.CROSS_SEED.text(),
                        Reason.CROSS_SEED.next());
        assertThat(status(ledger))
                .containsSubsequence("Your requests (1)", "Bad", "replace")
                .doesNotContain("Mine", "Nothing is waiting");
        JsonNode requests =
                parse(written(out -> HistoryReport.json(ledger, "mine", out))).get("requests");
        assertThat(requests).hasSize(1);
        assertThat(Stream.of("request", "granted", "hash"))
                .map(field -> requests.get(0).get(field).asText())
                .containsExactly("keep", "true", hash(7));
    }

    @Test
    void statusSaysSinceWhenAServiceIsDown() {
        Ledger ledger = ledger(List.of())
                .withOutages(Map.of(SONARR, "refused"))
                .withDownSince(new Ledger.Down(SONARR, NOW.minusSeconds(600)));
        assertThat(status(ledger)).contains("down since 2026-03-14 11:50:00, for 10m");
        assertThat(parse(written(out -> StatusReport.json(ledger, out)))
                        .at("/outages/0/since")
                        .asText())
                .isEqualTo("2026-03-14T11:50:00Z");
    }
}
