package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport.ServiceStatus;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * All that needs the user. The page's headline, its count and its first section are made from this alone, so they
 * cannot disagree.
 */
final class ProblemSummary {
    /** The downloads that are stuck, oldest first. */
    final List<Attention> stuck;

    /** The handoffs that are overdue, and not among the stuck. */
    final List<Handoff> overdue;

    /** The particulars of each problem that is not one download's. */
    final List<Card> systemCards = new ArrayList<>();

    private final Map<String, Headline> headlines = new LinkedHashMap<>();
    private final StatusSnapshot snapshot;
    private final CardFactory cards;

    /** One problem in one line. The detail is what the text alone would not tell, or empty. */
    record Headline(String tone, String text, String detail) {}

    ProblemSummary(CardFactory cards) {
        this.snapshot = cards.snapshot();
        this.cards = cards;
        this.stuck = LiveAttentionList.of(snapshot.ledger(), snapshot.now());
        Set<DownloadId> listed = stuck.stream().map(Attention::download).collect(Collectors.toSet());
        this.overdue = snapshot.ledger().openHandoffs().stream()
                .filter(handoff -> handoff.phase().overdue() && !listed.contains(handoff.download()))
                .toList();
        addCycles();
        addServices(status -> !status.available(), "down", "bad");
        stuck.forEach(entry ->
                LiveAttentionList.headline(entry).ifPresent(text -> add("bad", text, LiveAttentionList.detail(entry))));
        snapshot.ledger().troubles().forEach(this::addClient);
        addServices(status -> status.available() && status.problem().isPresent(), "failing", "warning");
        long others = stuck.stream()
                .filter(entry -> LiveAttentionList.headline(entry).isEmpty())
                .count();
        addCount(others, others == 1 ? " needs attention" : " need attention");
        addCount(overdue.size(), (overdue.size() == 1 ? " is" : " are") + " overdue at the cleaner");
    }

    /** Returns one for each problem, the worst first. */
    List<Headline> headlines() {
        return List.copyOf(headlines.values());
    }

    int count() {
        return systemCards.size() + stuck.size() + overdue.size();
    }

    /** Returns what is wrong with a client that answers, in a word or two. */
    Optional<String> troubleOf(ServiceStatus status) {
        return snapshot.ledger().troubles().stream()
                .filter(trouble -> trouble.client().equals(status.service()))
                .map(ProblemSummary::state)
                .findFirst();
    }

    private static String state(Ledger.Trouble trouble) {
        return trouble.reason() == Reason.DISCONNECTED ? "disconnected" : "missing files";
    }

    private void addCycles() {
        CycleStats.Failure failure = snapshot.cycles().failure().orElse(null);
        if (failure != null) {
            String text = failure.ofLedger() ? "The ledger cannot be saved" : "Cycles are failing";
            add("bad", text, "");
            Card card = addCard("Handovarr", "failing", "bad");
            card.when = cards.when("since", failure.since());
            card.line("To do", (failure.ofLedger() ? Phrases.LEDGER_FAILS + " " : "") + "The log has the cause.");
        } else if (!snapshot.healthy()) {
            add("bad", "Cycles have stopped", "");
            addCard("Handovarr", "stopped", "bad")
                    .line("Why", "No cycle has completed in time, so this page is out of date. The log says why.");
        }
    }

    private void addServices(Predicate<ServiceStatus> in, String state, String tone) {
        List<String> names = new ArrayList<>();
        for (ServiceStatus status :
                snapshot.cycles().services().stream().filter(in).toList()) {
            names.add(snapshot.nameOf(status.service()));
            Card card = addCard(snapshot.nameOf(status.service()), state, tone);
            StatusReport.downSince(snapshot.ledger(), status.service())
                    .ifPresent(at -> card.when = cards.when("since", at));
            card.line("Why", status.problem().orElse(""))
                    .line(
                            "Next",
                            status.available()
                                    ? ""
                                    : "its downloads are left alone until it answers; check that it runs");
        }
        if (!names.isEmpty()) {
            add(tone, String.join(" and ", names) + (names.size() == 1 ? " is " : " are ") + state, "");
        }
    }

    private void addClient(Ledger.Trouble trouble) {
        add("bad", LiveAttentionList.headline(trouble), "");
        // The card of the downloads that it holds says the same.
        if (stuck.stream().noneMatch(entry -> entry.reason() == trouble.reason())) {
            addCard(snapshot.nameOf(trouble.client()), state(trouble), "bad")
                    .line("Next", trouble.reason().next());
        }
    }

    private void addCount(long downloads, String predicate) {
        if (downloads > 0) {
            add("warning", Phrases.count(downloads, "download") + predicate, "");
        }
    }

    private void add(String tone, String text, String detail) {
        headlines.putIfAbsent(text, new Headline(tone, Card.shown(text), Card.shown(detail)));
    }

    private Card addCard(String name, String badge, String tone) {
        Card card = new Card(name, Card.Title.of(name, ""), badge, tone);
        systemCards.add(card);
        return card;
    }
}
