package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the page puts first: the attention list, and whatever needs the user but is too new to be on it.
 * A notification waits a few cycles, in case a fault passes. Someone who is looking should be told at once.
 */
final class LiveAttentionList {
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

    /** The headline for each kind of failed write. The cause of such an entry begins with that kind, and a comma. */
    private static final Map<String, String> WRITES = Map.of(
            Phrases.key(Write.TAG), "Tagging fails",
            Phrases.key(Write.BLOCKLIST), "Blocklisting fails",
            Phrases.key(Write.REMOVE), "Removing fails",
            Phrases.key(Write.SEARCH), "Searching fails");

    /** The holds that only a person can end. */
    private static final Set<Reason> FOR_A_PERSON = Set.of(
            Reason.NEEDS_PERSON,
            Reason.CLIENT_NOT_CONFIGURED,
            Reason.SERVICE_NOT_CONFIGURED,
            Reason.CLIENT_TIE,
            Reason.FILES_NOT_LOOKED_FOR,
            Reason.GRAB_MISMATCH);

    private LiveAttentionList() {}

    /** Returns one entry for each download that is in trouble, oldest first. */
    static List<Attention> of(Ledger ledger, Instant now) {
        // A handoff and a request come first, since only they know which write it is that fails.
        List<Attention> all = new ArrayList<>();
        ledger.openHandoffs().forEach(handoff -> all.add(entry(handoff, ledger, now)));
        for (Request it : HistorySearch.openRequests(ledger)) {
            all.add(entry(it.download(), it.title(), it.reason(), it.detail(), it.at()));
        }
        for (Watch watch : ledger.watches().values()) {
            watch.attention().filter(it -> watch.absentSince().isEmpty()).ifPresent(all::add);
        }
        ledger.flagged().forEach(it -> all.add(entry(it.download(), it.title(), it.reason(), it.detail(), now)));
        all.addAll(ledger.attention());
        Map<DownloadId, Attention> found = new HashMap<>();
        all.stream()
                .filter(entry ->
                        entry.listed() || FAULTS.containsKey(entry.reason()) || FOR_A_PERSON.contains(entry.reason()))
                .forEach(entry -> found.putIfAbsent(entry.download(), entry));
        return found.values().stream()
                .sorted(Comparator.comparing(Attention::since).thenComparing(Attention::download))
                .toList();
    }

    /** Returns the headline of an entry that is a fault of the user's system. */
    static Optional<String> headline(Attention entry) {
        return Optional.ofNullable(FAULTS.get(entry.reason()))
                .map(fault -> entry.reason() == Reason.WRITE_FAILED
                        ? WRITES.getOrDefault(entry.cause().replaceFirst("(?s),.*", ""), fault)
                        : fault);
    }

    /** Returns the service's own message where only that names the fault, such as a full disk; or empty. */
    static String detail(Attention entry) {
        return entry.reason() == Reason.SYSTEM_FAULT || entry.reason() == Reason.CLIENT_ERROR ? entry.cause() : "";
    }

    /** Returns the headline of a client's trouble, which may hold no download just now. */
    static String headline(Ledger.Trouble trouble) {
        return FAULTS.getOrDefault(trouble.reason(), trouble.reason().text(""));
    }

    private static Attention entry(Handoff handoff, Ledger ledger, Instant now) {
        boolean sending = handoff.reason().kind() == Reason.Kind.WRITE || handoff.reason() == Reason.AWAITING_OUTCOME;
        if (sending && !handoff.attempts().isEmpty()) {
            var latest = Collections.max(
                    handoff.attempts().entrySet(),
                    Comparator.comparing(it -> it.getValue().last()));
            Attempts made = latest.getValue();
            // The handoff's reason does not say that a write has failed, but an error or a second attempt does.
            if (made.count() > 1 || !made.error().isEmpty()) {
                String error = made.error().isEmpty() ? "" : ": " + made.error();
                String what = Phrases.key(latest.getKey()) + ", attempt " + made.count() + error;
                return entry(handoff.download(), handoff.title(), Reason.WRITE_FAILED, what, handoff.since());
            }
        }
        Instant since = Optional.ofNullable(ledger.watches().get(handoff.download()))
                .flatMap(Watch::attention)
                .map(Attention::since)
                .orElse(now);
        return entry(handoff.download(), handoff.title(), handoff.reason(), handoff.detail(), since);
    }

    private static Attention entry(DownloadId download, String title, Reason reason, String cause, Instant since) {
        return new Attention(download, title, reason, cause, since, 0, false);
    }
}
