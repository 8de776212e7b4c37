package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.RecentProgress;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps downloads from being blamed for a line that is down: the client says so, or all stopped at once. */
public final class LineGuard extends Guard {
    private static final Duration LONGEST_STILLNESS = Duration.ofHours(6);

    private final Map<Client, Instant> stillSince = new HashMap<>();

    LineGuard(LedgerDraft draft) {
        View view = draft.view;
        Set<Client> gaining = new HashSet<>();
        Set<Client> justStalled = new HashSet<>();
        for (Download download : view.downloads()) {
            RecentProgress pace = RecentProgress.of(draft, download);
            boolean progressed = pace.hasProgressed()
                    || pace.last().filter(Progress::progressing).isPresent();
            download.listed.filter(listed -> pace.gained() > 0).ifPresent(listed -> gaining.add(listed.client()));
            download.listed
                    .filter(listed -> progressed && download.isStalled())
                    .ifPresent(listed -> justStalled.add(listed.client()));
        }
        for (Client client : view.services.clients()) {
            view.baseline(client.service)
                    .stillSince()
                    .filter(since -> !gaining.contains(client))
                    .or(() -> justStalled.contains(client) ? Optional.of(view.now) : Optional.empty())
                    .filter(since -> !client.moving && !view.hasSurelyPassed(LONGEST_STILLNESS, since))
                    .ifPresent(since -> stillSince.put(client, since));
        }
    }

    /** Returns since when nothing has moved in a client, after a download that was progressing stalled. */
    public Optional<Instant> stillSince(Client client) {
        return Optional.ofNullable(stillSince.get(client));
    }

    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        return facts.download().listed.flatMap(listed -> check(listed.client()));
    }

    public Optional<Hold> check(Client client) {
        return client.transfer.connected()
                ? stillSince(client).map(since -> new Hold(Reason.NOTHING_MOVES, client.service.label()))
                : Hold.of(Reason.DISCONNECTED, client.service.label());
    }
}
