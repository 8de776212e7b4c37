package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The values of the page's three views: the overview, the history, and one download. Every list is bounded. */
final class PageModel {
    private static final int RECENT_LIMIT = 10;

    private final StatusSnapshot snapshot;
    private final Ledger ledger;
    private final CardFactory cards;
    private final String token;
    private final List<Attention> troubles;
    private final Map<String, Object> page = new HashMap<>();

    record Section(String id, String heading, int count, List<CardFactory.Card> cards, int more) {
        boolean past() {
            return id.equals("history");
        }
    }

    record Tile(String label, String anchor, int count, String tone) {}

    /** The headline, or a banner beneath it. */
    record Message(String tone, String text) {}

    record Status(String name, String url, String state, String tone) {}

    record Step(CardFactory.When when, String tone, String text) {}

    record Subject(List<String> words, String hash, List<CardFactory.Button> actions) {}

    record Confirm(String ask, boolean keep, String token, String back) {}

    /** A card that is sorted by its time, and made only if it is then shown. */
    private record Dated(Instant at, Supplier<CardFactory.Card> card) {}

    /** Creates one. Without a {@code token} for its forms, the page has no buttons. */
    PageModel(StatusSnapshot snapshot, ZoneId zone, String token) {
        this.snapshot = snapshot;
        this.ledger = snapshot.ledger();
        this.cards = new CardFactory(snapshot, zone, !token.isEmpty());
        this.token = token;
        this.troubles = LiveAttentionList.of(ledger, snapshot.now());
        page.put("zone", zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
        page.put("readOnly", token.isEmpty());
        page.put("testRun", snapshot.testRun());
        snapshot.lastCycle().ifPresent(at -> page.put("cycle", cards.when("", at)));
        page.put("banners", banners());
    }

    Map<String, Object> overview() {
        List<Handoff> open = ledger.openHandoffs();
        FlaggedDownloads flagged = FlaggedDownloads.beside(troubles, ledger);
        Message headline = headline(open, flagged);
        page.put("overview", headline);
        page.put("pageTitle", headline.text());
        page.put(
                "tiles",
                List.of(
                        tile("Need you", "attention", troubles.size(), "warning"),
                        tile("Waiting", "handoffs", open.size(), "active"),
                        tile("Flagged", "strikes", flagged.strikes().size(), "plain"),
                        tile("Held", "holds", flagged.holds().size(), "warning")));
        page.put(
                "services",
                snapshot.cycles().services().stream().map(this::service).toList());
        HistorySearch ended = new HistorySearch(
                ledger.handoffs().values().stream()
                        .filter(handoff -> !Phrases.waits(handoff))
                        .toList(),
                ledger.requests().stream()
                        .filter(request -> !HistorySearch.isOpen(request))
                        .toList());
        return sections(
                section("attention", "Needs attention", AttentionGroup.of(troubles), cards::cause),
                section("requests", "Your requests", HistorySearch.openRequests(ledger), cards::request),
                section("handoffs", "Waiting", open, cards::handoff),
                section(
                        "strikes",
                        snapshot.testRun() ? "Flagged, and what would happen" : "Flagged",
                        flagged.strikes(),
                        cards::decision),
                section("holds", "Held back", flagged.holds(), cards::decision),
                section("kept", "Left alone", flagged.kept(), cards::decision),
                past("What happened", ended, RECENT_LIMIT));
    }

    Map<String, Object> history(String text) {
        HistorySearch found = HistorySearch.matching(ledger, text);
        page.put("searching", Map.of("none", found.size() == 0));
        page.put("query", CardFactory.shown(text));
        page.put("pageTitle", "History");
        return sections(past(text.isBlank() ? "Newest first" : "Found", found, CardFactory.LIST_LIMIT));
    }

    /** Returns a download's page, with the question whether to {@code ask} for something, if that can be asked. */
    Map<String, Object> download(DownloadStory story, Optional<Request.Kind> ask) {
        Optional<Request.Kind> question = ask.filter(kind -> !token.isEmpty() && story.allows(kind));
        List<CardFactory.Button> actions = question.isEmpty() ? cards.buttons(story.id(), story::allows) : List.of();
        page.put("pageTitle", CardFactory.shown(story.title()));
        page.put("story", new Subject(CardFactory.words(story.title()), CardFactory.shown(story.id()), actions));
        question.map(kind ->
                        new Confirm(Phrases.key(kind), kind == Request.Kind.KEEP, token, CardFactory.link(story.id())))
                .ifPresent(confirm -> page.put("confirm", confirm));
        page.put("steps", newest(story.steps()));

        List<CardFactory.Card> now = new ArrayList<>();
        story.lastRequest().map(cards::request).ifPresent(now::add);
        List<Attention> own = troubles.stream()
                .filter(entry -> entry.hash().equals(story.id()))
                .toList();
        AttentionGroup.of(own).forEach(cause -> now.add(cards.cause(cause)));
        story.watches().stream()
                .flatMap(watch -> watch.decision().stream())
                .filter(decision -> own.stream().noneMatch(entry -> entry.reason() == decision.reason()))
                .forEach(decision -> now.add(cards.decision(decision)));
        story.handoffs().stream()
                .sorted(Comparator.comparingLong(Handoff::id).reversed())
                .forEach(handoff -> now.add(cards.handoff(handoff)));
        return sections(section("now", "Where it stands", now, card -> card));
    }

    /** Returns the page of a download that has recovered, or whose history has expired. */
    Map<String, Object> unknownDownload() {
        page.put("unknown", true);
        page.put("pageTitle", "Nothing on this download");
        return sections();
    }

    private List<Step> newest(List<DownloadStory.Step> steps) {
        return steps.stream()
                .skip(Math.max(0, steps.size() - CardFactory.LIST_LIMIT))
                .map(step ->
                        new Step(cards.when("", step.at()), Phrases.key(step.style()), CardFactory.shown(step.text())))
                .toList();
    }

    private Message headline(List<Handoff> open, FlaggedDownloads flagged) {
        Optional<String> fault = snapshot.cycles()
                .failure()
                .map(failure -> failure.ofLedger() ? "The ledger cannot be saved" : "Cycles are failing")
                .or(() -> Optional.of("Cycles have stopped").filter(text -> !snapshot.healthy()))
                .or(() -> services(status -> !status.available(), "down"))
                .or(() -> LiveAttentionList.headline(troubles))
                .or(() -> ledger.troubles().stream().findFirst().map(LiveAttentionList::headline))
                .or(() -> services(status -> status.problem().isPresent(), "failing"));
        long overdue = open.stream().filter(Handoff::overdue).count();
        int busy = open.size() + flagged.strikes().size() + flagged.holds().size();
        if (fault.isPresent()) {
            return new Message("bad", fault.get());
        } else if (!troubles.isEmpty()) {
            String need = troubles.size() == 1 ? " needs" : " need";
            return new Message("warning", Phrases.count(troubles.size(), "download") + need + " attention");
        } else if (overdue > 0) {
            String are = overdue == 1 ? " is" : " are";
            return new Message("warning", Phrases.count(overdue, "download") + are + " overdue at the cleaner");
        } else if (snapshot.cycles().began().isEmpty()) {
            return new Message("quiet", "The first cycle is under way");
        }
        return new Message("good", busy == 0 ? "All clear" : "Nothing needs you");
    }

    /** Returns a headline that names the services which are in a state, if any are. */
    private Optional<String> services(Predicate<CycleReport.ServiceStatus> in, String state) {
        List<String> names = snapshot.cycles().services().stream()
                .filter(in)
                .map(status -> Phrases.service(status.service()))
                .toList();
        return Optional.of(
                        CardFactory.shown(String.join(" and ", names)) + (names.size() == 1 ? " is " : " are ") + state)
                .filter(text -> !names.isEmpty());
    }

    private List<Message> banners() {
        List<Message> banners = new ArrayList<>();
        CycleStats.Failure failure = snapshot.cycles().failure().orElse(null);
        if (failure != null) {
            String what = failure.ofLedger() ? Phrases.LEDGER_FAILS : "cycles end in an error.";
            banners.add(new Message(
                    "bad", "Since " + cards.date(failure.since()) + ", " + what + " The log has the cause."));
        } else if (!snapshot.healthy()) {
            banners.add(new Message(
                    "bad", "No cycle has completed in time, so what follows is out of date. The log says why."));
        }
        for (CycleReport.ServiceStatus status : snapshot.cycles().services()) {
            String down = StatusReport.downSince(ledger, status.service())
                    .map(at -> " has been down since " + cards.date(at))
                    .orElse(" is down");
            String what = Phrases.service(status.service()) + (status.available() ? " failed a request" : down);
            String tone = status.available() ? "warning" : "bad";
            status.problem()
                    .ifPresent(problem -> banners.add(new Message(tone, CardFactory.shown(what + ": " + problem))));
        }
        for (Ledger.Trouble trouble : ledger.troubles()) {
            String what = Phrases.service(trouble.client()) + ": " + LiveAttentionList.headline(trouble);
            banners.add(new Message(
                    "bad", CardFactory.shown(what + ". " + trouble.reason().next())));
        }
        return banners;
    }

    private Status service(CycleReport.ServiceStatus status) {
        boolean fine = status.available() && status.problem().isEmpty();
        return new Status(
                CardFactory.shown(Phrases.service(status.service())),
                CardFactory.shown(status.service().url()),
                fine ? "up" : status.available() ? "failing" : "down",
                fine ? "good" : status.available() ? "warning" : "bad");
    }

    private static Tile tile(String label, String anchor, int count, String tone) {
        return new Tile(label, count == 0 ? "" : anchor, count, count == 0 ? "quiet" : tone);
    }

    /** Returns the newest of a history, each by when it ended. */
    private Section past(String heading, HistorySearch history, int limit) {
        List<CardFactory.Card> newest = Stream.concat(
                        history.handoffs().stream()
                                .map(it -> new Dated(it.ended().orElse(it.since()), () -> cards.handoff(it))),
                        history.requests().stream().map(it -> new Dated(it.at(), () -> cards.request(it))))
                .sorted(Comparator.comparing(Dated::at).reversed())
                .limit(limit)
                .map(dated -> dated.card().get())
                .toList();
        return new Section("history", heading, history.size(), newest, history.size() - newest.size());
    }

    private static <T> Section section(String id, String heading, List<T> all, Function<T, CardFactory.Card> card) {
        List<CardFactory.Card> shown =
                all.stream().limit(CardFactory.LIST_LIMIT).map(card).toList();
        return new Section(id, heading, all.size(), shown, all.size() - shown.size());
    }

    private Map<String, Object> sections(Section... sections) {
        page.put(
                "sections",
                Stream.of(sections).filter(section -> section.count() > 0).toList());
        return page;
    }
}
