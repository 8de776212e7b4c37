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
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the ledger's entries into what the template shows. Every text from outside is cleaned and bounded. */
final class Cards {
    static final int LIST_LIMIT = 100;
    private static final int TEXT_LIMIT = 400;
    private static final int UNFOLDED_LIMIT = 3;
    private static final Pattern AFTER_DOT = Pattern.compile("(?<=\\.)");
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);

    private final Situation situation;
    private final ZoneId zone;
    private final boolean buttons;

    /** A time, with the word that says what it is the time of. */
    record When(String verb, String iso, String date, String age) {}

    /** A title, split after each dot so that a narrow screen may break it, and the link to its download, if any. */
    record Title(List<String> words, String link) {}

    record Line(String term, String text) {}

    record Button(String label, String href) {}

    /** The downloads that one cause has stuck. A long list is folded away. */
    record Group(List<Title> titles, boolean unfolded, int left) {}

    /** One entry of a list. Its {@code key} lets the page's script know it again after an update. */
    record Card(
            String key,
            Title title,
            String badge,
            String tone,
            List<When> when,
            List<String> facts,
            List<Line> lines,
            List<Group> group,
            List<Button> buttons) {}

    Cards(Situation situation, ZoneId zone, boolean buttons) {
        this.situation = situation;
        this.zone = zone;
        this.buttons = buttons;
    }

    Card cause(Cause cause) {
        Attention first = cause.first();
        int size = cause.entries().size();
        List<When> since = List.of(when("since", first.since()));
        if (size == 1) {
            Optional<Story> story = Story.of(situation.ledger(), first.hash());
            return new Card(
                    first.hash(),
                    title(first.title(), first.download()),
                    "needs you",
                    "warning",
                    since,
                    facts(Words.service(first.download().service())),
                    lines("Why", first.text(), "To do", first.advice()),
                    List.of(),
                    buttons(
                            first.hash(),
                            kind -> story.flatMap(it -> it.subject(kind)).isPresent()));
        }
        List<Title> titles = cause.entries().stream()
                .limit(LIST_LIMIT)
                .map(entry -> title(entry.title(), entry.download()))
                .toList();
        return new Card(
                first.hash(),
                new Title(List.of(shown(Words.sentence(first.text()))), ""),
                cause.count(),
                "warning",
                since,
                List.of(),
                lines("To do", first.advice()),
                List.of(new Group(titles, size <= UNFOLDED_LIMIT, size - titles.size())),
                List.of());
    }

    Card handoff(Handoff handoff) {
        boolean waits = Words.waits(handoff);
        Reason reason = waits ? Words.standing(handoff) : handoff.reason();
        String until = Words.seededAt(handoff)
                .or(() -> Words.deadline(handoff))
                .map(at -> date(at) + " (" + Words.timeLeft(handoff, situation.now()) + ")")
                .orElse("");
        // What replaced it says more than that it was blocklisted.
        String end = handoff.followedUp() && !Words.replacement(handoff).isEmpty() ? "" : handoff.text();
        Style style = !waits
                ? handoff.replacement().map(Style::of).orElse(Style.PLAIN)
                : handoff.overdue() ? Style.BAD : Style.of(reason);
        return new Card(
                "handoff " + handoff.id(),
                title(handoff.title(), handoff.download()),
                badge(handoff, reason),
                waits && style == Style.PLAIN ? "active" : Words.key(style),
                List.of(handoff.ended()
                        .filter(at -> !waits)
                        .map(at -> when("ended", at))
                        .orElseGet(() -> when("since", handoff.since()))),
                facts(
                        Words.service(handoff.download().service()),
                        Words.privacy(handoff.privacy()),
                        handoff.cleanerGroup()
                                .map(group -> "cleaner's group " + group)
                                .orElse(""),
                        Words.overrides(handoff.overrides())),
                lines(
                        "Why",
                        handoff.job() == Job.MANUAL || handoff.cause().isEmpty()
                                ? Words.cause(handoff)
                                : handoff.cause() + " (" + handoff.job().key() + ")",
                        "Gone",
                        handoff.removal().map(Reason::text).orElse(""),
                        waits ? "Now" : "End",
                        waits ? Words.now(handoff) : end,
                        "Until",
                        until,
                        "Result",
                        Words.replacement(handoff),
                        "Next",
                        waits || handoff.lingering() ? reason.next() : ""),
                List.of(),
                buttons(Words.id(handoff.download()), kind -> Story.allows(kind, handoff)));
    }

    private static String badge(Handoff handoff, Reason reason) {
        if (Words.waits(handoff)) {
            // "Replaced early" would contradict a card which says that no replacement has been found.
            String state = handoff.replacedEarly() && handoff.replacement().isEmpty()
                    ? "waiting"
                    : Words.state(handoff).replace('_', ' ');
            return handoff.overdue() ? "overdue" : reason.isHold() ? "held" : state;
        }
        return handoff.replacement()
                .map(next -> next.state() == Replacement.State.FAILED ? "replacement failed" : "replaced")
                .orElse(Words.replacement(handoff).isEmpty() ? handoff.state().key() : "not replaced yet");
    }

    Card decision(Decision decision) {
        Reason reason = decision.reason();
        boolean struck = reason == Reason.STRUCK;
        long strikesLeft = decision.maxStrikes() + 1L - decision.strikes();
        String badge = reason.isHold()
                ? "held"
                : reason.kind() == Reason.Kind.SKIP
                        ? "left alone"
                        : situation.testRun()
                                        && struck
                                        && (strikesLeft <= 0 || decision.strikes() == 0)
                                        && decision.hold().isEmpty()
                                ? "would act now"
                                : decision.strikes() == 0 ? "flagged" : "strike " + Words.strikes(decision);
        String due = situation
                .lastCycle()
                .filter(at -> struck && strikesLeft > 0 && decision.strikes() > 0)
                .map(at ->
                        "about " + date(at.plus(situation.timer().multipliedBy(strikesLeft))) + ", unless it recovers")
                .orElse("");
        return new Card(
                decision.hash(),
                title(decision.title(), decision.download()),
                badge,
                Words.key(Style.of(reason)),
                watch(decision.download())
                        .map(watch -> watch.strikes().get(decision.job()))
                        .map(strikes -> when("since", strikes.first()))
                        .stream()
                        .toList(),
                facts(
                        Words.service(decision.download().service()),
                        Words.privacy(decision.privacy()),
                        Words.overrides(decision.overrides())),
                lines(
                        "Why",
                        why(decision),
                        "Next",
                        struck ? "" : reason.next(),
                        "Until",
                        due,
                        situation.testRun() && decision.hold().isEmpty() ? "Would" : "Then",
                        Words.action(decision)),
                List.of(),
                buttons(
                        decision.hash(),
                        kind -> watch(decision.download())
                                .filter(watch -> Story.allows(kind, watch))
                                .isPresent()));
    }

    private static String why(Decision decision) {
        String seen = decision.job() == Job.MANUAL
                ? "a person put the tag on, or asked to have it replaced"
                : decision.text();
        String text = decision.reason() != Reason.STRUCK
                ? decision.text()
                : decision.detail().isEmpty() ? seen : decision.detail();
        return text + " (" + decision.job().key() + ")";
    }

    Card request(Request request) {
        boolean open = History.isOpen(request);
        return new Card(
                request.id(),
                title(request.title(), request.download()),
                "your request",
                open ? "active" : request.granted() ? "good" : "warning",
                List.of(when("asked", request.at())),
                List.of(),
                lines(
                        "What",
                        Words.asked(request),
                        open ? "Now" : "End",
                        Words.answer(request),
                        "Next",
                        open ? request.reason().next() : ""),
                List.of(),
                List.of());
    }

    private Optional<Watch> watch(DownloadId download) {
        return Optional.ofNullable(situation.ledger().watches().get(download));
    }

    List<Button> buttons(String id, Predicate<Request.Kind> allowed) {
        return Stream.of(Request.Kind.values())
                .filter(kind -> buttons && allowed.test(kind))
                .map(kind -> new Button(Words.sentence(Words.key(kind)), link(id) + "&ask=" + Words.key(kind)))
                .toList();
    }

    When when(String verb, Instant instant) {
        return new When(verb, Fields.time(instant), date(instant), Words.age(instant, situation.now()));
    }

    String date(Instant instant) {
        return DATE.format(instant.atZone(zone));
    }

    /** A link is only a query, so it works at whatever address a proxy shows the page. */
    static String link(String id) {
        return "?download=" + URLEncoder.encode(id, StandardCharsets.UTF_8);
    }

    private static Title title(String title, DownloadId download) {
        return new Title(words(title), link(Words.id(download)));
    }

    static List<String> words(String title) {
        return AFTER_DOT.splitAsStream(shown(title)).toList();
    }

    private static List<String> facts(String... facts) {
        return Stream.of(facts)
                .filter(fact -> !fact.isEmpty())
                .map(Cards::shown)
                .toList();
    }

    /** Takes terms and texts in turn, and leaves out each term whose text is empty. */
    private static List<Line> lines(String... pairs) {
        return IntStream.iterate(0, i -> i < pairs.length, i -> i + 2)
                .filter(i -> !pairs[i + 1].isEmpty())
                .mapToObj(i -> new Line(pairs[i], shown(pairs[i + 1])))
                .toList();
    }

    static String shown(String outside) {
        return Text.shorten(Text.clean(outside), TEXT_LIMIT);
    }
}
