package io.github.handovarr.monitoring;

import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.MissingItem;
import io.github.handovarr.ledger.Phase;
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
import java.util.stream.Stream;

/** Makes the page's card for each kind of entry in the ledger. */
record CardFactory(StatusSnapshot snapshot, ZoneId zone, boolean withButtons) {
    static final int LIST_LIMIT = 100;

    private static final String RELEASED = "it is no longer kept, so the next cycle judges it";
    private static final int UNFOLDED_LIMIT = 3;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);

    Card attention(AttentionGroup group) {
        Attention first = group.first();
        int size = group.entries().size();
        Card card;
        if (size == 1) {
            card = new Card(first.hash(), title(first.title(), first.download()), "needs you", "warning");
            card.setFacts(snapshot.nameOf(first.download().service()));
            card.line("Why", first.text());
            card.buttons = buttons(first.hash());
        } else {
            List<Card.Title> titles = group.entries().stream()
                    .limit(LIST_LIMIT)
                    .map(entry -> title(entry.title(), entry.download()))
                    .toList();
            // The cause is the key, so that the list stays open when its first download leaves it.
            card = new Card(first.text(), Card.Title.of(Phrases.sentence(first.text()), ""), group.count(), "warning");
            card.group = new Card.Group(titles, size <= UNFOLDED_LIMIT, size - titles.size());
        }
        card.when = when("since", first.since());
        Optional<PatienceNote> patience = PatienceNote.of(group, snapshot.ledger(), snapshot.now());
        return card.line("To do", first.advice())
                .line("When", patience.map(this::text).orElse(""));
    }

    Card unreplaced(UnreplacedItem item) {
        MissingItem missing = item.missing();
        String service = snapshot.nameOf(missing.item().arr());
        String link = item.handoff().map(it -> link(Phrases.id(it.download()))).orElse("");
        Card card = new Card(
                service + " " + missing.item().id(), Card.Title.of(missing.title(), link), "no file", "warning");
        card.when = when("since", missing.since());
        card.setFacts(service);
        return card.line("Why", item.why()).line("Next", item.next());
    }

    /** Returns a handoff's card for the download's own page, which has room for where the release came from. */
    Card handoffWithSource(Handoff handoff) {
        return handoff(handoff).line("From", ReleaseDetails.source(handoff));
    }

    Card handoff(Handoff handoff) {
        if (!Phrases.waits(handoff)) {
            return ended(handoff);
        }
        // A test run saves no step of a handoff, so what its cycle decided says more than the ledger does.
        List<Decision> news = snapshot.plannedFor(handoff.download()).stream()
                .filter(it -> it.reason() != handoff.reason() || it.reason().kind() == Reason.Kind.WRITE)
                .toList();
        if (news.isEmpty()) {
            return open(handoff);
        }
        Card card = handoffCard(handoff, "would change", "active");
        news.forEach(decision -> card.line("Plan", Phrases.would(decision.withChanged(true))));
        return card;
    }

    private Card open(Handoff handoff) {
        Reason reason = Phrases.standing(handoff);
        boolean overdue = handoff.phase().overdue();
        Style style = overdue ? Style.BAD : Style.of(reason);
        // "Replaced early" would contradict a card which says that no replacement has been found.
        String state = Phrases.state(handoff).equals(Phrases.REPLACED_EARLY)
                        && handoff.followUp().replacement().isEmpty()
                ? "waiting"
                : Phrases.state(handoff).replace('_', ' ');
        String badge = overdue ? "overdue" : reason.isHold() ? "held" : state;
        String tone = handoff.seedsOn() ? "plain" : style == Style.PLAIN ? "active" : Phrases.key(style);
        boolean tagged = handoff.phase() instanceof Phase.Waiting || handoff.phase() instanceof Phase.Replaced;
        String timeLeft = Phrases.timeLeft(handoff, snapshot.now());
        // Only the end of its seeding is a date that Handovarr knows. When a cleaner deletes it is not.
        Optional<String> until = Phrases.seededAt(handoff).map(at -> date(at) + " (" + timeLeft + ")");
        return handoffCard(handoff, badge, tone)
                .line("Now", Phrases.now(handoff))
                .line("Tag", tagged ? String.join(", ", handoff.tags()) : "")
                .line("Until", until.orElse(""))
                .line("Result", replacement(handoff))
                .line("Next", Phrases.outlook(handoff))
                .line("Tip", Phrases.sooner(handoff, withButtons ? "press Replace" : "run 'handovarr replace'"))
                .line("Note", until.isEmpty() ? timeLeft : "");
    }

    private Card ended(Handoff handoff) {
        String result = replacement(handoff);
        String note = Phrases.staysBlocklisted(handoff);
        String unreplaced = Phrases.isSearching(handoff, snapshot.ledger()) ? "searching" : "not replaced yet";
        String badge = handoff.followUp()
                .replacement()
                .map(next -> next.state() == Replacement.State.FAILED ? "replacement failed" : "replaced")
                .orElse(result.isEmpty() ? handoff.phase().state().key() : unreplaced);
        Style style =
                note.isEmpty() ? handoff.followUp().replacement().map(Style::of).orElse(Style.PLAIN) : Style.WARNING;
        Card card = handoffCard(handoff, badge, Phrases.key(style));
        handoff.phase().endedAt().ifPresent(at -> card.when = when("ended", at));
        Phase seen = handoff.phase().lastSeen();
        // What replaced it says more than that it was blocklisted.
        return card.line("End", Phrases.isFollowedUp(handoff) && !result.isEmpty() ? "" : handoff.text())
                .line("Note", note)
                .line("Result", result)
                .line(
                        "Next",
                        seen instanceof Phase.Replaced || seen instanceof Phase.Vetoed
                                ? handoff.reason().next()
                                : "");
    }

    private Card handoffCard(Handoff handoff, String badge, String tone) {
        Card card = new Card("handoff " + handoff.id(), title(handoff.title(), handoff.download()), badge, tone);
        card.when = when("since", handoff.since());
        card.setFacts(
                snapshot.nameOf(handoff.download().service()),
                Phrases.privacy(handoff.privacy()),
                ReleaseDetails.size(handoff),
                handoff.cleaner()
                        .group()
                        .map(group -> "cleaner's group " + group)
                        .orElse(""),
                Phrases.overrides(handoff.overrides()));
        card.buttons = Phrases.waits(handoff) ? buttons(Phrases.id(handoff.download())) : List.of();
        String seen = handoff.cause() + " (" + handoff.job().key() + ")";
        return card.line(
                        "Why", handoff.job() == Job.MANUAL || handoff.cause().isEmpty() ? Phrases.cause(handoff) : seen)
                .line("Gone", handoff.phase().removedBy().map(Reason::text).orElse(""));
    }

    private String replacement(Handoff handoff) {
        return Phrases.replacement(handoff, snapshot.ledger());
    }

    Card decision(Decision decision) {
        Reason reason = decision.reason();
        boolean struck = reason == Reason.STRUCK;
        long strikesLeft = decision.maxStrikes() + 1L - decision.strikes();
        Optional<Instant> lastStrike = snapshot.lastCycle()
                .filter(at -> struck && strikesLeft > 0 && decision.strikes() > 0)
                .map(at -> at.plus(snapshot.timer().multipliedBy(strikesLeft)));
        // The job waits for both its strikes and its patience, so only the later of the two is shown.
        Optional<PatienceNote> patience = PatienceNote.of(decision, lastStrike.orElse(snapshot.now()));
        String due = lastStrike
                .filter(at -> patience.isEmpty())
                .map(at -> "about " + date(at) + ", unless it recovers")
                .orElse("");
        Optional<Watch> watch = Optional.ofNullable(snapshot.ledger().watches().get(decision.download()));
        Card.Title title = title(decision.title(), decision.download());
        Card card = new Card(decision.hash(), title, badge(decision), Phrases.key(Style.of(reason)));
        watch.map(it -> it.strikes().get(decision.job()))
                .ifPresent(strikes -> card.when = when("since", strikes.first()));
        card.setFacts(
                snapshot.nameOf(decision.download().service()),
                Phrases.privacy(decision.privacy()),
                Phrases.overrides(decision.overrides()));
        card.buttons = buttons(decision.hash());
        if (isOutdated(reason, decision.hash())) {
            return card.line("Now", RELEASED);
        }
        card.line("Why", why(decision) + " (" + decision.job().key() + ")")
                .line("Next", struck ? "" : reason.next())
                .line("Until", due)
                .line("When", patience.map(this::text).orElse(""))
                .line(
                        snapshot.testRun() && decision.hold().isEmpty() ? "Would" : "Then",
                        Phrases.action(decision, snapshot.policy()));
        snapshot.plannedFor(decision.download()).stream()
                .filter(it -> it.reason().kind() == Reason.Kind.WRITE)
                .forEach(it -> card.line("Plan", Phrases.would(it)));
        return card;
    }

    private String text(PatienceNote patience) {
        return patience.text(at -> "on " + date(at));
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
        } else if (reason == Reason.PATIENT) {
            return "given time";
        } else if (snapshot.testRun() && acts) {
            return "would act now";
        }
        return decision.strikes() == 0 ? "flagged" : "strike " + Phrases.strikes(decision);
    }

    private static String why(Decision decision) {
        if (decision.reason().kind() != Reason.Kind.STRIKE) {
            return decision.text();
        } else if (!decision.detail().isEmpty()) {
            return decision.detail();
        }
        return decision.job() == Job.MANUAL ? "a person put the tag on, or asked to have it replaced" : decision.text();
    }

    /** Returns the card of a write that a test run would send, and that no other card shows. */
    Card planned(Decision decision) {
        Card.Title title = decision.job().isSearch()
                ? Card.Title.of(decision.title(), "")
                : title(decision.title(), decision.download());
        Card card = new Card(decision.reason().key() + decision.hash(), title, "would act now", "active");
        card.setFacts(
                snapshot.nameOf(decision.download().service()), decision.job().key());
        return card.line("Plan", Phrases.would(decision));
    }

    Card queued(KnownDownload download) {
        String id = Phrases.id(download.download());
        Card card = new Card(id, title(download.title(), download.download()), "not flagged", "plain");
        card.setFacts(snapshot.nameOf(download.download().service()));
        card.buttons = buttons(id);
        return card.line(
                "Now",
                download.handsOff()
                        .map(reason -> isOutdated(reason, id) ? RELEASED : reason.text())
                        .orElse("it is in the queue, and no job flags it"));
    }

    /** What was last read of a download says that it is kept until it is read again, which takes a timer at most. */
    private boolean isOutdated(Reason reason, String id) {
        return (reason == Reason.PROTECTED || reason == Reason.KEPT)
                && DownloadStory.of(snapshot, id)
                        .filter(DownloadStory::wasReleased)
                        .flatMap(DownloadStory::lastRequest)
                        .flatMap(Request::ended)
                        .filter(at -> at.plus(snapshot.timer()).isAfter(snapshot.now()))
                        .isPresent();
    }

    Card request(Request request) {
        boolean open = HistorySearch.isOpen(request);

        String tone = open ? "active" : request.granted() ? "good" : Phrases.isEndedKeep(request) ? "plain" : "warning";
        Card card = new Card(request.id(), title(request.title(), request.download()), "your request", tone);
        card.when = when("asked", request.at());
        card.buttons = request.stillKeeps() ? buttons(Phrases.id(request.download())) : List.of();
        return card.line("What", Phrases.asked(request))
                .line(open ? "Now" : "End", Phrases.answer(request))
                .line("Next", open ? request.reason().next() : "");
    }

    List<Card.Button> buttons(String id) {
        Optional<DownloadStory> story = withButtons ? DownloadStory.of(snapshot, id) : Optional.empty();
        return story.stream()
                .flatMap(it -> Stream.of(Request.Kind.values()).filter(it::allows))
                .map(kind -> new Card.Button(label(kind), link(id) + "&ask=" + Phrases.key(kind)))
                .toList();
    }

    private static String label(Request.Kind kind) {
        return switch (kind) {
            case KEEP -> "Keep";
            case UNKEEP -> "Stop keeping";
            case REPLACE -> "Replace";
        };
    }

    Card.When when(String verb, Instant instant) {
        return new Card.When(verb, JsonFields.time(instant), date(instant), Phrases.age(instant, snapshot.now()));
    }

    String date(Instant instant) {
        return DATE.format(instant.atZone(zone));
    }

    /** A link is only a query, so it works at whatever address a proxy shows the page. */
    static String link(String id) {
        return "?download=" + URLEncoder.encode(id, StandardCharsets.UTF_8);
    }

    private static Card.Title title(String title, DownloadId download) {
        return Card.Title.of(title, link(Phrases.id(download)));
    }
}
