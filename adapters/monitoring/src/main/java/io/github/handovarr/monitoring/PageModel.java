package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport.ServiceStatus;
import io.github.handovarr.Explanation;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.monitoring.PageSections.Section;
import io.github.handovarr.monitoring.ProblemSummary.Headline;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The template's values for each of the page's views. A view shows a bounded part of each list, and links to the rest. */
final class PageModel {
    private static final int RECENT_LIMIT = 10;

    private final StatusSnapshot snapshot;
    private final CardFactory cards;
    private final ProblemSummary problems;
    private final PageSections sections;
    private final String token;
    private final Map<String, Object> page = new HashMap<>();

    /** The part of a section that is shown. {@code more} cards follow at the address {@code rest}. */
    record Part(String id, String heading, int count, List<Card> cards, int more, String rest) {}

    record Tile(String label, String anchor, int count, String tone) {}

    record Status(String name, String url, String state, String tone) {}

    record Step(Card.When when, String tone, String text) {}

    record Subject(List<String> words, String hash, List<Card.Button> actions) {}

    /** Why a button did nothing, and where to go from there. */
    record Refusal(String heading, String text, String back) {}

    /** Creates one. Without a {@code token} for its forms, the page has no buttons. */
    PageModel(StatusSnapshot snapshot, ZoneId zone, String token) {
        this.snapshot = snapshot;
        this.cards = new CardFactory(snapshot, zone, !token.isEmpty());
        this.problems = new ProblemSummary(cards);
        this.sections = new PageSections(cards, problems);
        this.token = token;
        page.put("zone", zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
        page.put("readOnly", token.isEmpty());
        page.put("testRun", snapshot.testRun());
        snapshot.lastCycle().ifPresent(at -> page.put("cycle", cards.when("", at)));
        page.put(
                "problems",
                problems.headlines().stream()
                        .filter(it -> it.tone().equals("bad"))
                        .toList());
    }

    Map<String, Object> overview() {
        List<Section> current = sections.current(true);
        Map<String, Integer> sizes = current.stream()
                .collect(Collectors.toMap(Section::id, it -> it.cards().size()));
        boolean idle = current.stream()
                .allMatch(it -> it.id().equals("kept") || it.cards().isEmpty());
        Headline calm = snapshot.cycles().began().isEmpty()
                ? new Headline("quiet", "The first cycle is under way", "")
                : new Headline("good", idle ? "All clear" : "Nothing needs you", "");
        Headline headline = problems.headlines().stream().findFirst().orElse(calm);
        page.put("overview", headline);
        page.put("pageTitle", headline.text());
        page.put("problems", problems.headlines().stream().skip(1).toList());
        page.put(
                "tiles",
                List.of(
                        tile("Need you", "attention", problems.count(), "warning"),
                        tile("Waiting", "handoffs", sizes.getOrDefault("handoffs", 0), "active"),
                        tile("Flagged", "strikes", sizes.getOrDefault("strikes", 0), "plain"),
                        tile("Held", "holds", sizes.getOrDefault("holds", 0), "warning")));
        page.put(
                "services",
                snapshot.cycles().services().stream().map(this::service).toList());
        List<Part> parts = new ArrayList<>();
        current.forEach(it -> parts.add(part(it, 0, CardFactory.LIST_LIMIT, nextOf("?list=" + it.id(), 0))));
        parts.add(part(sections.ended(), 0, RECENT_LIMIT, "?history="));
        return with(parts);
    }

    /** Returns one of the overview's lists alone, from this position on. */
    Map<String, Object> list(String id, int from) {
        List<Section> chosen = sections.current(false).stream()
                .filter(it -> it.id().equals(id))
                .toList();
        page.put("pageTitle", chosen.isEmpty() ? "Nothing here" : chosen.get(0).heading());
        page.put("emptyList", chosen.stream().allMatch(it -> it.cards().size() <= from));
        return paged(chosen, from, "?list=" + URLEncoder.encode(id, StandardCharsets.UTF_8));
    }

    Map<String, Object> search(String text, int from, boolean readingQueues) {
        List<Section> found = sections.found(text);
        boolean none = found.stream().allMatch(it -> it.cards().isEmpty());
        page.put("searching", Map.of("none", none, "reading", readingQueues));
        page.put("query", Card.shown(text));
        page.put("pageTitle", text.isBlank() ? "History" : "Search");
        return paged(found, from, "?history=" + URLEncoder.encode(text, StandardCharsets.UTF_8));
    }

    /** Returns a download's page, with the question whether to {@code ask} for something, or why that cannot be asked. */
    Map<String, Object> download(DownloadStory story, Optional<Explanation> explanation, Optional<Request.Kind> ask) {
        Optional<ExplanationText> why = explanation.map(it -> new ExplanationText(it, cards::date));
        Optional<Request.Kind> asked = ask.filter(kind -> !token.isEmpty());
        Optional<Request.Kind> question = asked.filter(story::allows);
        question.ifPresent(kind -> page.put("confirm", Confirmation.of(story, why, kind, token)));
        asked.filter(kind -> question.isEmpty()).ifPresent(kind -> page.put("whyNot", story.whyNot(kind)));
        List<Card.Button> actions = question.isEmpty() ? cards.buttons(story.id()) : List.of();
        page.put("pageTitle", Card.shown(story.title()));
        page.put("story", new Subject(Card.Title.of(story.title(), "").words(), Card.shown(story.id()), actions));
        List<DownloadStory.Step> steps = story.steps(snapshot.ledger());
        page.put(
                "steps",
                steps.stream()
                        .skip(Math.max(0, steps.size() - CardFactory.LIST_LIMIT))
                        .map(it -> new Step(cards.when("", it.at()), Phrases.key(it.style()), Card.shown(it.text())))
                        .toList());
        List<Card> reasons = why.stream()
                .flatMap(it -> it.blocks().stream())
                .map(PageModel::card)
                .toList();
        return with(List.of(
                part(sections.about(story), 0, Integer.MAX_VALUE, ""),
                new Part("why", "Why", reasons.size(), reasons, 0, "")));
    }

    private static Card card(ExplanationText.Block block) {
        Card card = new Card(block.heading(), Card.Title.of("", ""), block.heading(), Phrases.key(block.style()));
        block.lines().forEach(line -> card.line(line.term(), line.text()));
        return card;
    }

    /** Returns the page of a download that has recovered, or whose history has expired. */
    Map<String, Object> unknownDownload() {
        page.put("unknown", true);
        page.put("pageTitle", "Nothing on this download");
        return with(List.of());
    }

    /** Returns the answer to a form that changed nothing. */
    Map<String, Object> refusal(String text, String back) {
        page.put("refusal", new Refusal("Nothing was changed", text, back));
        page.put("pageTitle", "Nothing was changed");
        return with(List.of());
    }

    private Status service(ServiceStatus status) {
        String name = Card.shown(snapshot.nameOf(status.service()));
        String url = Card.shown(status.service().url());
        Optional<String> fault = status.available() ? problems.troubleOf(status) : Optional.of("down");
        if (fault.isPresent()) {
            return new Status(name, url, fault.get(), "bad");
        }
        return status.problem().isEmpty()
                ? new Status(name, url, "up", "good")
                : new Status(name, url, "failing", "warning");
    }

    private static Tile tile(String label, String anchor, int count, String tone) {
        return new Tile(label, count == 0 ? "" : anchor, count, count == 0 ? "quiet" : tone);
    }

    private Map<String, Object> paged(List<Section> lists, int from, String address) {
        return with(lists.stream()
                .map(it -> part(it, from, CardFactory.LIST_LIMIT, nextOf(address, from)))
                .toList());
    }

    private static String nextOf(String address, int from) {
        return address + "&from=" + (from + CardFactory.LIST_LIMIT);
    }

    private Part part(Section section, int from, int limit, String rest) {
        List<Card> shown = section.cards().stream()
                .skip(from)
                .limit(limit)
                .map(Supplier::get)
                .toList();
        int count = section.cards().size();
        // One card there may stand for many downloads, and the heading must agree with the tile.
        int stated = section.id().equals("attention") ? problems.count() : count;
        return new Part(section.id(), section.heading(), stated, shown, count - from - shown.size(), rest);
    }

    private Map<String, Object> with(List<Part> parts) {
        page.put(
                "sections",
                parts.stream().filter(part -> !part.cards().isEmpty()).toList());
        return page;
    }
}
