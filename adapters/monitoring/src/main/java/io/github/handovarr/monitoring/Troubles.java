package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Write;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What the page puts first: the attention list, and the faults of the user's system that are too new to be on it.
 * A notification waits a few cycles, in case a fault passes. Someone who is looking should be told at once.
 */
final class Troubles {
    /** The faults, each with its headline. */
    private static final Map<Reason, String> FAULTS = Map.of(
            Reason.WRITE_FAILED, "A change keeps failing",
            Reason.BLOCKLIST_ATTEMPTS, "Blocklisting fails",
            Reason.DISCONNECTED, "The torrent client is disconnected",
            Reason.MASS_MISSING_FILES, "A disk may be offline",
            Reason.MASS_VANISHING, "Many torrents have vanished",
            Reason.MOUNT_LOST, "The download folder cannot be seen",
            Reason.SYSTEM_FAULT, "Imports are blocked",
            Reason.CLIENT_ERROR, "The download client reports an error");

    /** The headline for a failed write, by the name with which its particulars begin. */
    private static final Map<String, String> WRITES = Map.of(
            Words.key(Write.TAG), "Tagging fails",
            Words.key(Write.BLOCKLIST), "Blocklisting fails",
            Words.key(Write.REMOVE), "Removing fails",
            Words.key(Write.SEARCH), "Searching fails");

    private Troubles() {}

    /** Returns one entry for each download that is in trouble, oldest first. */
    static List<Attention> of(Ledger ledger, Instant now) {
        Map<DownloadId, Attention> found = new HashMap<>();
        Consumer<Attention> add = entry -> {
            if (entry.listed() || FAULTS.containsKey(entry.reason())) {
                found.putIfAbsent(entry.download(), entry);
            }
        };
        // A handoff and a request come first, since only they know which write it is that fails.
        ledger.openHandoffs()
                .forEach(handoff -> add.accept(failing(handoff)
                        .map(what ->
                                entry(handoff.download(), handoff.title(), Reason.WRITE_FAILED, what, handoff.since()))
                        .orElseGet(() -> entry(
                                handoff.download(),
                                handoff.title(),
                                handoff.reason(),
                                handoff.detail(),
                                stuckSince(ledger, handoff.download()).orElse(now)))));
        History.openRequests(ledger)
                .forEach(it -> add.accept(entry(it.download(), it.title(), it.reason(), it.detail(), it.at())));
        ledger.watches()
                .values()
                .forEach(watch -> watch.attention()
                        .filter(it -> watch.absentSince().isEmpty())
                        .ifPresent(add));
        ledger.flagged().forEach(it -> add.accept(entry(it.download(), it.title(), it.reason(), it.detail(), now)));
        return found.values().stream()
                .sorted(Comparator.comparing(Attention::since).thenComparing(Attention::download))
                .toList();
    }

    /** Returns the headline of the oldest fault among the entries, if there is one. */
    static Optional<String> headline(List<Attention> entries) {
        return entries.stream()
                .filter(entry -> FAULTS.containsKey(entry.reason()))
                .findFirst()
                .map(entry -> entry.reason() == Reason.WRITE_FAILED
                        ? WRITES.getOrDefault(entry.cause().replaceFirst("(?s),.*", ""), FAULTS.get(entry.reason()))
                        : FAULTS.get(entry.reason()));
    }

    /** Returns the headline of a client's trouble, which may hold no download just now. */
    static String headline(Ledger.Trouble trouble) {
        return FAULTS.getOrDefault(trouble.reason(), trouble.reason().text(""));
    }

    /** A write that got an error, or is being sent again, has failed, though the handoff's reason does not say so. */
    private static Optional<String> failing(Handoff handoff) {
        boolean sending = handoff.reason().kind() == Reason.Kind.WRITE || handoff.reason() == Reason.AWAITING_OUTCOME;
        return handoff.attempts().entrySet().stream()
                .max(Comparator.comparing(made -> made.getValue().last()))
                .filter(made -> sending
                        && (made.getValue().count() > 1
                                || !made.getValue().error().isEmpty()))
                .map(made -> Words.key(made.getKey()) + ", attempt "
                        + made.getValue().count()
                        + (made.getValue().error().isEmpty()
                                ? ""
                                : ": " + made.getValue().error()));
    }

    private static Optional<Instant> stuckSince(Ledger ledger, DownloadId download) {
        return Optional.ofNullable(ledger.watches().get(download))
                .flatMap(Watch::attention)
                .map(Attention::since);
    }

    private static Attention entry(DownloadId download, String title, Reason reason, String cause, Instant since) {
        return new Attention(download, title, reason, cause, since, 0, false);
    }
}
