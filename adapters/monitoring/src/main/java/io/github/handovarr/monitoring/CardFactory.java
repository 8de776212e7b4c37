package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Replacement;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.policy.Job;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the ledger's entries into what the template shows. Every text from outside is cleaned and bounded. */
record CardFactory(StatusSnapshot snapshot, ZoneId zone, boolean withButtons) {
    static final int LIST_LIMIT = 100;
    private static final int TEXT_LIMIT = 400;
    private static final int UNFOLDED_LIMIT = 3;
    private static final Pattern AFTER_DOT = Pattern.compile("(?<=\\.)");
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);

    /** A time, with the word that says what it is the time of. */
    record When(String verb, String iso, String date, String age) {}

    /** A title, split after each dot so that a narrow screen may break it, and the link to its download, if any. */
    record Title(List<String> words, String link) {}

    record Line(String term, String text) {}

    record Button(String label, String href) {}

    /** The downloads that one cause has stuck. A long list is folded away. */
    record Group(List<Title> titles, boolean unfolded, int left) {}

    /** One entry of a list. Its {@code key} lets the page's script know it again after an update. */
    static final class Card {
        final String key;
        final Title title;
        final String badge;
        final String tone;
        final List<Line> lines = new ArrayList<>();

        @Nullable
        When when;

        @Nullable
        Group group;

        List<String> facts = List.of();
        List<Button> buttons = List.of();

        Card(String key, Title title, String badge, String tone) {
            this.key = key;
            this.title = title;
            this.badge = badge;
            this.tone = tone;
        }

        /** Adds a line, unless its text is empty. */
        void line(String term, String text) {
            if (!text.isEmpty()) {
                lines.add(new Line(term, shown(text)));
            }
        }
    }

    Card cause(AttentionGroup cause) {
        Attention first = cause.first();
        int size = cause.entries().size();
        Card card;
        if (size == 1) {
            Optional<DownloadStory> story = DownloadStory.of(snapshot.ledger(), first.hash());
            card = new Card(first.hash(), title(first.title(), first.download()), "needs you", "warning");
            card.facts = facts(Phrases.service(first.download().service()));
            card.line("Why", first.text());
            card.buttons = buttons(
                    first.hash(), kind -> story.isPresent() && story.get().allows(kind));
        } else {
            List<Title> titles = cause.entries().stream()
                    .limit(LIST_LIMIT)
                    .map(entry -> title(entry.title(), entry.download()))
                    .toList();
            Title heading = new Title(List.of(shown(Phrases.sentence(first.text()))), "");
            card = new Card(first.hash(), heading, cause.count(), "warning");
            card.group = new Group(titles, size <= UNFOLDED_LIMIT, size - titles.size());
        }
        card.when = when("since", first.since());
        card.line("To do", first.advice());
        return card;
    }

    Card handoff(Handoff handoff) {
        boolean waits = Phrases.waits(handoff);
        Reason reason = waits ? Phrases.standing(handoff) : handoff.reason();
        String until = Phrases.seededAt(handoff)
                .or(() -> Phrases.deadline(handoff))
                .map(at -> date(at) + " (" + Phrases.timeLeft(handoff, snapshot.now()) + ")")
                .orElse("");
        // What replaced it says more than that it was blocklisted.
        String end = handoff.followedUp() && !Phrases.replacement(handoff).isEmpty() ? "" : handoff.text();
        Style style = !waits
                ? handoff.replacement().map(Style::of).orElse(Style.PLAIN)
                : handoff.overdue() ? Style.BAD : Style.of(reason);
        String tone = waits && style == Style.PLAIN ? "active" : Phrases.key(style);
        Card card = new Card(
                "handoff " + handoff.id(), title(handoff.title(), handoff.download()), badge(handoff, reason), tone);
        card.when = waits || handoff.ended().isEmpty()
                ? when("since", handoff.since())
                : when("ended", handoff.ended().get());
        card.facts = facts(
                Phrases.service(handoff.download().service()),
                Phrases.privacy(handoff.privacy()),
                handoff.cleanerGroup().map(group -> "cleaner's group " + group).orElse(""),
                Phrases.overrides(handoff.overrides()));
        String seen = handoff.cause() + " (" + handoff.job().key() + ")";
        card.line("Why", handoff.job() == Job.MANUAL || handoff.cause().isEmpty() ? Phrases.cause(handoff) : seen);
        card.line("Gone", handoff.removal().map(Reason::text).orElse(""));
        card.line(waits ? "Now" : "End", waits ? Phrases.now(handoff) : end);
        card.line("Until", until);
        card.line("Result", Phrases.replacement(handoff));
        card.line("Next", waits || handoff.lingering() ? reason.next() : "");
        card.buttons = buttons(Phrases.id(handoff.download()), kind -> DownloadStory.allows(kind, handoff));
        return card;
    }

    private static String badge(Handoff handoff, Reason reason) {
        if (Phrases.waits(handoff)) {
            // "Replaced early" would contradict a card which says that no replacement has been found.
            String state = handoff.replacedEarly() && handoff.replacement().isEmpty()
                    ? "waiting"
                    : Phrases.state(handoff).replace('_', ' ');
            return handoff.overdue() ? "overdue" : reason.isHold() ? "held" : state;
        }
        return handoff.replacement()
                .map(next -> next.state() == Replacement.State.FAILED ? "replacement failed" : "replaced")
                .orElse(Phrases.replacement(handoff).isEmpty() ? handoff.state().key() : "not replaced yet");
    }

    Card decision(Decision decision) {
        Reason reason = decision.reason();
        boolean struck = reason == Reason.STRUCK;
        long strikesLeft = decision.maxStrikes() + 1L - decision.strikes();

        String due = snapshot.lastCycle()
                .filter(at -> struck && strikesLeft > 0 && decision.strikes() > 0)
                .map(at ->
                        "about " + date(at.plus(snapshot.timer().multipliedBy(strikesLeft))) + ", unless it recovers")
                .orElse("");
        Optional<Watch> watch = Optional.ofNullable(snapshot.ledger().watches().get(decision.download()));
        Title title = title(decision.title(), decision.download());
        Card card = new Card(decision.hash(), title, badge(decision), Phrases.key(Style.of(reason)));
        watch.map(it -> it.strikes().get(decision.job()))
                .ifPresent(strikes -> card.when = when("since", strikes.first()));
        card.facts = facts(
                Phrases.service(decision.download().service()),
                Phrases.privacy(decision.privacy()),
                Phrases.overrides(decision.overrides()));
        card.line("Why", why(decision) + " (" + decision.job().key() + ")");
        card.line("Next", struck ? "" : reason.next());
        card.line("Until", due);
        card.line(snapshot.testRun() && decision.hold().isEmpty() ? "Would" : "Then", Phrases.action(decision));
        card.buttons = buttons(decision.hash(), kind -> watch.isPresent() && DownloadStory.allows(kind, watch.get()));
        return card;
    }

    private String badge(Decision decision) {
        Reason reason = decision.reason();
        boolean acts = reason == Reason.STRUCK
                && decision.hold().isEmpty()
                && (decision.strikes() > decision.maxStrikes() || decision.strikes() == 0);
        if (reason.isHold()) {
            return "held";
        } else if (reason.kind() == Reason.Kind.SKIP) {
            return "left alone";
        } else if (snapshot.testRun() && acts) {
            return "would act now";
        }
        return decision.strikes() == 0 ? "flagged" : "strike " + Phrases.strikes(decision);
    }

    private static String why(Decision decision) {
        if (decision.reason() != Reason.STRUCK) {
            return decision.text();
        } else if (!decision.detail().isEmpty()) {
            return decision.detail();
        }
        return decision.job() == Job.MANUAL ? "a person put the tag on, or asked to have it replaced" : decision.text();
    }

    Card request(Request request) {
        boolean open = HistorySearch.isOpen(request);
        String tone = open ? "active" : request.granted() ? "good" : "warning";
        Card card = new Card(request.id(), title(request.title(), request.download()), "your request", tone);
        card.when = when("asked", request.at());
        card.line("What", Phrases.asked(request));
        card.line(open ? "Now" : "End", Phrases.answer(request));
        card.line("Next", open ? request.reason().next() : "");
        return card;
    }

    List<Button> buttons(String id, Predicate<Request.Kind> allowed) {
        return Stream.of(Request.Kind.values())
                .filter(kind -> withButtons && allowed.test(kind))
                .map(kind -> new Button(Phrases.sentence(Phrases.key(kind)), link(id) + "&ask=" + Phrases.key(kind)))
                .toList();
    }

    When when(String verb, Instant instant) {
        return new When(verb, JsonFields.time(instant), date(instant), Phrases.age(instant, snapshot.now()));
    }

    String date(Instant instant) {
        return DATE.format(instant.atZone(zone));
    }

    /** A link is only a query, so it works at whatever address a proxy shows the page. */
    static String link(String id) {
        return "?download=" + URLEncoder.encode(id, StandardCharsets.UTF_8);
    }

    private static Title title(String title, DownloadId download) {
        return new Title(words(title), link(Phrases.id(download)));
    }

    static List<String> words(String title) {
        return AFTER_DOT.splitAsStream(shown(title)).toList();
    }

    private static List<String> facts(String... facts) {
        return Stream.of(facts)
                .filter(fact -> !fact.isEmpty())
                .map(CardFactory::shown)
                .toList();
    }

    static String shown(String outside) {
        return Text.shorten(Text.clean(outside), TEXT_LIMIT);
    }
}
