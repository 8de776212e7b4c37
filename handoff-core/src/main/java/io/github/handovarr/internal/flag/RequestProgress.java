package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.Protection;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What every kind of request needs: finding its download, waiting for one that is missing, and ending. */
final class RequestProgress {
    static final StageResult UNCHANGED = new StageResult.Builder().build();

    /** How long a download may be missing from its queue, as after a restart of the *arr, before a request lapses. */
    static final Duration LONGEST_ABSENCE = Duration.ofHours(2);

    /** What came of one request in this pass: its changes, and any flags that are to begin its handoff. */
    record Result(StageResult changes, List<Flag> due) {
        Result(Request request) {
            this(saved(request), List.of());
        }
    }

    private RequestProgress() {}

    /** Returns what a request is about: the torrent's download in each *arr, or else the torrent alone. */
    static List<Download> downloads(View view, Request request) {
        List<Download> found = view.downloads().stream()
                .filter(download ->
                        download.isSubjectOf(request) && (download.isQueued() || download.listed.isPresent()))
                .sorted(Comparator.comparing(download -> !download.isQueued()))
                .toList();
        if (!found.isEmpty() || request.torrent().isEmpty()) {
            return found;
        }
        TorrentRef ref = request.torrent().get();
        // Its client may have been renamed while the request waited in the inbox, so the old name matches none.
        return view.services.find(ref.id().hashes()).stream()
                .filter(listed -> listed.service().equals(ref.client()) || !view.services.isConfigured(ref.client()))
                .map(listed -> Download.of(view.protection, listed))
                .filter(download -> download.isSubjectOf(request))
                .toList();
    }

    /** Returns whether two requests are about the same download. */
    static boolean sameDownload(Request one, Request other) {
        return Protection.isAbout(one, other.download(), other.torrent().map(TorrentRef::id));
    }

    /** Returns the newest handoff of a request's download, even one that is over. */
    static Optional<Handoff> lastHandoff(LedgerDraft draft, Request request) {
        return Stream.concat(
                        draft.view.ledger.handoffs().values().stream(),
                        draft.tracked.stream().map(TrackedHandoff::handoff))
                .filter(handoff -> Protection.isAbout(
                        request, handoff.download(), handoff.torrent().map(TorrentRef::id)))
                .reduce((one, other) -> one.id() > other.id() ? one : other);
    }

    /** Returns whether its download was deleted. A client or an *arr that lists nothing may only be starting. */
    static boolean isGone(LedgerDraft draft, Request request) {
        View view = draft.view;
        boolean unlisted = request.torrent()
                .map(ref -> view.services.outage(ref.client()).isEmpty()
                        && view.services
                                .find(ref)
                                .filter(listed -> listed.torrent().id().sameAs(ref.id()))
                                .isEmpty())
                .orElseGet(() -> downloads(view, request).isEmpty());
        boolean listsOthers = request.torrent()
                .flatMap(ref -> view.services.client(ref.client()))
                .filter(client -> !client.torrents.isEmpty())
                .isPresent();
        return unlisted
                && (listsOthers
                        || lastHandoff(draft, request)
                                .filter(RequestProgress::wasRemoved)
                                .isPresent());
    }

    private static boolean wasRemoved(Handoff handoff) {
        return handoff.phase().removedBy().isPresent()
                || handoff.attemptsAt(Write.REMOVE)
                        .filter(made -> made.outcome() == Outcome.ACCEPTED)
                        .isPresent();
    }

    /** For a request whose download is missing: it waits for this long, not counting an outage, and then lapses. */
    static Request missing(View view, Request old, Duration longest) {
        Optional<Hold> outage = view.services
                .outage(old.torrent()
                        .map(TorrentRef::client)
                        .orElse(old.download().service()))
                .filter(hold -> hold.reason().kind() == Reason.Kind.OUTAGE);
        Request request = old.withMissingSince(
                outage.isPresent() ? Optional.empty() : old.missingSince().or(() -> Optional.of(view.now)));
        boolean lapsed = view.hasPassed(longest, request.missingSince());
        if (request.stillKeeps()) {
            return lapsed ? ended(view, request, Reason.KEPT_BUT_GONE) : request;
        }
        Reason missing = request.torrent().isPresent() ? Reason.NOT_LISTED : Reason.NOT_QUEUED;
        return with(view, request, outage.orElse(new Hold(lapsed ? Reason.NO_LONGER_THERE : missing, "")));
    }

    static Request ended(View view, Request request, Reason ending) {
        return with(view, request, new Hold(ending, ""));
    }

    /** Returns the change that saves a request as it stands now. */
    static StageResult saved(Request request) {
        return new StageResult.Builder().addRequests(request).build();
    }

    /** Returns the request with this outcome. It ends, unless the outcome is only a reason to wait. */
    static Request with(View view, Request request, Hold outcome) {
        Reason reason = outcome.reason();
        boolean waits = (reason.isHold() && reason != Reason.CLIENT_NOT_CONFIGURED)
                || reason == Reason.REQUEST_WAITS
                || reason == Reason.WRITE_FAILED;
        return request.withReason(reason)
                .withDetail(outcome.detail())
                .withEnded(waits ? Optional.empty() : Optional.of(view.now));
    }
}
