package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Job;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the page's template shows, as maps. Every list and text is bounded, however large the ledger. */
final class PageModel {
    static final int LIST_LIMIT = 100;
    static final int HISTORY_LIMIT = 20;
    private static final int TEXT_LIMIT = 400;
    private static final Pattern AFTER_DOT = Pattern.compile("(?<=\\.)");

    private final Situation situation;
    private final ZoneId zone;

    private record Happening(Handoff handoff, int index) {
        Event event() {
            return handoff.events().get(index);
        }
    }

    PageModel(Situation situation, ZoneId zone) {
        this.situation = situation;
        this.zone = zone;
    }

    Map<String, Object> values() {
        Ledger ledger = situation.ledger();
        List<Handoff> open = ledger.openHandoffs();
        Flagged flagged = Flagged.besideAttention(ledger);
        List<Cause> causes = Cause.of(ledger.attention());
        List<CycleReport.ServiceStatus> services = situation.activity().services();
        long overdue = open.stream().filter(Handoff::overdue).count();
        long held = Flagged.of(ledger).holds().size()
                + open.stream().filter(handoff -> handoff.reason().isHold()).count();
        String heldUnder = !flagged.holds().isEmpty() ? "holds" : causes.isEmpty() ? "handoffs" : "attention";
        long failing =
                services.stream().filter(status -> status.problem().isPresent()).count();

        Map<String, Object> page = new HashMap<>();
        page.put(
                "headline",
                headline(open.size(), overdue, failing, ledger.attention().size()));
        page.put("stuck", !situation.healthy());
        page.put("testRun", situation.testRun());
        page.put("cycle", situation.lastCycle().map(this::time).stream().toList());
        page.put(
                "tiles",
                List.of(
                        tile("Open", "handoffs", open.size(), "active"),
                        tile("Overdue", "handoffs", overdue, "bad"),
                        tile("Held", heldUnder, held, "warning"),
                        tile("Strikes", "strikes", flagged.strikes().size(), "plain")));
        page.put("services", services.stream().map(PageModel::service).toList());
        page.put(
                "sections",
                Stream.of(
                                section("attention", "Needs attention", "", causes, this::cause),
                                section(
                                        "handoffs",
                                        "Open handoffs",
                                        "No download is waiting for the cleaner.",
                                        open,
                                        this::handoff),
                                section(
                                        "holds",
                                        "Holds",
                                        causes.isEmpty() ? "Nothing is held back from a strike or a handoff." : "",
                                        flagged.holds(),
                                        this::decision),
                                section(
                                        "strikes",
                                        "Strikes",
                                        "No download is on its way to a handoff.",
                                        flagged.strikes(),
                                        this::decision),
                                section("kept", "Kept", "", flagged.kept(), this::decision))
                        // A section that has nothing to say when it is empty is left out.
                        .filter(section ->
                                !Objects.equals(section.get("count"), 0) || !"".equals(section.get("nothing")))
                        .toList());
        page.put("history", history(ledger));
        return page;
    }

    private String headline(int open, long overdue, long failing, int stuck) {
        if (!situation.healthy()) {
            return "Cycles have stopped";
        }
        if (failing > 0) {
            return failing == 1 ? "A service is failing" : failing + " services are failing";
        }
        if (stuck > 0) {
            return Words.count(stuck, "download") + (stuck == 1 ? " needs" : " need") + " attention";
        }
        if (overdue > 0) {
            return Words.count(overdue, "handoff") + (overdue == 1 ? " is" : " are") + " overdue";
        }
        return open == 0
                ? "No handoff is open"
                : Words.count(open, "handoff") + (open == 1 ? " is" : " are") + " under way";
    }

    private static Map<String, Object> tile(String label, String anchor, long count, String tone) {
        return Map.of("label", label, "anchor", anchor, "count", count, "tone", count == 0 ? "quiet" : tone);
    }

    private static Map<String, Object> service(CycleReport.ServiceStatus status) {
        boolean fine = status.available() && status.problem().isEmpty();
        return Map.of(
                "name", shown(Words.service(status.service())),
                "url", shown(status.service().url()),
                "state", fine ? "up" : status.available() ? "failing" : "down",
                "tone", fine ? "good" : status.available() ? "warning" : "bad",
                "problem", shown(status.problem().orElse("")));
    }

    private static <T> Map<String, Object> section(
            String id, String heading, String empty, List<T> all, Function<T, Map<String, Object>> item) {
        return Map.of(
                "id",
                id,
                "heading",
                heading,
                "nothing",
                all.isEmpty() ? empty : "",
                "count",
                all.size(),
                "items",
                all.stream().limit(LIST_LIMIT).map(item).toList(),
                "more",
                Math.max(0, all.size() - LIST_LIMIT));
    }

    private Map<String, Object> cause(Cause cause) {
        Attention first = cause.first();
        return Map.of(
                "title", words(first.text()),
                "badge", cause.count(),
                "tone", "warning",
                "since", List.of(time(first.since())),
                "verb", "began",
                "job", "",
                "lines", lines("Do", first.advice(), "Stuck", cause.titles()));
    }

    private Map<String, Object> handoff(Handoff handoff) {
        Reason reason = Words.standing(handoff);
        Map<String, Object> item = item(handoff.title(), handoff.download(), handoff.job(), handoff.privacy());
        String state = Words.state(handoff).replace('_', ' ');
        item.put("badge", handoff.overdue() ? "overdue" : reason.isHold() ? "held" : state);
        Style style = handoff.overdue() ? Style.BAD : Style.of(reason);
        item.put("tone", style == Style.PLAIN ? "active" : Words.key(style));
        item.put("since", List.of(time(handoff.since())));
        item.put("group", shown(handoff.cleanerGroup().orElse("")));
        item.put("verb", "began");
        item.put("lines", lines("Why", handoff.cause(), "Now", Words.now(handoff), "Next", reason.next()));
        return item;
    }

    private Map<String, Object> decision(Decision decision) {
        Reason reason = decision.reason();
        Map<String, Object> item = item(decision.title(), decision.download(), decision.job(), decision.privacy());
        String strikes = decision.strikes() == 0 ? "flagged" : "strike " + Words.strikes(decision);
        item.put("badge", reason.isHold() ? "held" : reason.kind() == Reason.Kind.SKIP ? "kept" : strikes);
        item.put("tone", Words.key(Style.of(reason)));
        item.put(
                "since",
                Optional.ofNullable(situation.ledger().watches().get(decision.download()))
                        .map(watch -> watch.strikes().get(decision.job()))
                        .map(struck -> time(struck.first()))
                        .stream()
                        .toList());
        item.put("verb", "flagged");
        item.put("group", "");
        item.put(
                "lines",
                lines(
                        "Why", decision.text(),
                        "Next", reason.next(),
                        "Then", Words.action(decision)));
        return item;
    }

    private static Map<String, Object> item(String title, DownloadId download, Job job, Privacy privacy) {
        return new HashMap<>(Map.of(
                "title", words(title),
                "service", shown(Words.service(download.service())),
                "job", job.key(),
                "privacy", Words.privacy(privacy)));
    }

    /** Takes terms and texts in turn, and leaves out each term whose text is empty. */
    private static List<Map<String, String>> lines(String... pairs) {
        return IntStream.iterate(0, i -> i < pairs.length, i -> i + 2)
                .filter(i -> !pairs[i + 1].isEmpty())
                .mapToObj(i -> Map.of("term", pairs[i], "text", shown(pairs[i + 1])))
                .toList();
    }

    private List<Map<String, Object>> history(Ledger ledger) {
        Comparator<Happening> oldestFirst = Comparator.comparing(
                        (Happening happening) -> happening.event().at())
                .thenComparingLong(happening -> happening.handoff().id())
                .thenComparingInt(Happening::index);
        TreeSet<Happening> latest = new TreeSet<>(oldestFirst);
        for (Handoff handoff : ledger.handoffs().values()) {
            for (int i = 0; i < handoff.events().size(); i++) {
                Reason.Kind kind = handoff.events().get(i).reason().kind();
                // A write is followed by its effect, which says the same.
                if (kind != Reason.Kind.WRITE && kind != Reason.Kind.WAIT) {
                    latest.add(new Happening(handoff, i));
                }
                if (latest.size() > HISTORY_LIMIT) {
                    latest.pollFirst();
                }
            }
        }
        return latest.descendingSet().stream().map(this::happening).toList();
    }

    private Map<String, Object> happening(Happening happening) {
        Event event = happening.event();
        return Map.of(
                "title", words(happening.handoff().title()),
                "text", shown(event.reason().text(event.detail())),
                "tone", Words.key(Style.of(event.reason())),
                "at", time(event.at()));
    }

    private Map<String, String> time(Instant instant) {
        return Map.of(
                "iso", Fields.time(instant),
                "local", Words.time(instant, zone) + " " + zone.getId(),
                "age", Words.age(instant, situation.now()));
    }

    /** Splits a release's title after each dot, where a narrow screen may break it. */
    private static List<String> words(String title) {
        return AFTER_DOT.splitAsStream(shown(title)).toList();
    }

    private static String shown(String outside) {
        return Text.shorten(Text.clean(outside), TEXT_LIMIT);
    }
}
