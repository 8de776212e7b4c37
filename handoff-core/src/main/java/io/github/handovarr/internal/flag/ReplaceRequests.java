package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.flag.RequestProgress.Result;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import java.util.List;
import java.util.Optional;

/** Carries out {@code replace}. The request becomes a flag, unless its download has a handoff that takes it up. */
final class ReplaceRequests {
    private ReplaceRequests() {}

    static Result replace(DetailLookup lookup, Request saved) {
        LedgerDraft draft = lookup.draft;
        View view = lookup.view;
        if (saved.ended().isPresent()) {
            return new Result(RequestProgress.UNCHANGED, List.of());
        } else if (RequestProgress.isGone(draft, saved)) {
            boolean replaced = RequestProgress.lastHandoff(draft, saved)
                    .filter(handoff -> handoff.requested() || handoff.followedUp())
                    .isPresent();
            return new Result(
                    RequestProgress.ended(view, saved, replaced ? Reason.ALREADY_REPLACED : Reason.NO_LONGER_THERE));
        }
        List<Download> downloads = RequestProgress.downloads(view, saved);
        if (downloads.isEmpty()) {
            return new Result(RequestProgress.missing(view, saved, RequestProgress.LONGEST_ABSENCE));
        }
        Request request = saved.withMissingSince(Optional.empty());
        Optional<Hold> outcome = outcome(draft, request, downloads);
        List<Flag> flags = outcome.isPresent() ? List.of() : flags(lookup, request, downloads);
        return outcome.or(() ->
                        flags.stream().flatMap(flag -> holdOn(flag).stream()).findFirst())
                .or(() -> whyItWaits(draft, downloads))
                .or(() -> flags.isEmpty() ? unqueued(view, request) : Optional.empty())
                .map(hold -> new Result(RequestProgress.with(view, request, hold)))
                .orElseGet(() -> new Result(RequestProgress.UNCHANGED, flags));
    }

    /** Returns what has come of a request to replace that needs no new handoff. */
    private static Optional<Hold> outcome(LedgerDraft draft, Request request, List<Download> downloads) {
        List<Handoff> live = draft.liveHandoffs(downloads.get(0)).stream()
                .map(TrackedHandoff::handoff)
                .toList();
        // A handoff that was done before this pass cannot be this request's doing.
        boolean wasDone = live.stream()
                .anyMatch(handoff -> Optional.ofNullable(
                                draft.view.ledger.handoffs().get(handoff.id()))
                        .filter(before -> before.state() == HandoffState.DONE)
                        .isPresent());
        boolean taken = !wasDone
                && live.stream()
                        .anyMatch(handoff -> handoff.requested()
                                || (!request.wish().replacesAtOnce()
                                        && handoff.state().isOpen()
                                        && handoff.phase().withdrawing().isEmpty()));
        boolean replaced = live.stream().anyMatch(handoff -> handoff.state() == HandoffState.DONE);
        return downloads.stream()
                .flatMap(download -> download.handsOff.stream())
                .findFirst()
                .or(() -> taken ? Optional.of(Reason.REQUESTED) : Optional.empty())
                .or(() -> replaced ? Optional.of(Reason.ALREADY_REPLACED) : Optional.empty())
                .map(reason -> new Hold(reason, ""));
    }

    /** A handoff that is under way takes the request up by itself, or ends first. */
    private static Optional<Hold> whyItWaits(LedgerDraft draft, List<Download> downloads) {
        if (downloads.stream().anyMatch(download -> draft.handoff(download).isPresent())
                || !draft.liveHandoffs(downloads.get(0)).isEmpty()) {
            return Hold.of(Reason.REQUEST_WAITS, "");
        }
        return Optional.empty();
    }

    private static List<Flag> flags(DetailLookup lookup, Request request, List<Download> downloads) {
        boolean anyKnowsIt = downloads.stream().anyMatch(Download::hasParent);
        return downloads.stream()
                .filter(download -> download.isQueued() && (download.hasParent() || !anyKnowsIt))
                .map(download -> WishFlagger.flag(lookup, download, request.wish(), Optional.empty()))
                .toList();
    }

    private static Optional<Hold> unqueued(View view, Request request) {
        return view.services
                .outage(request.download().service())
                .or(() -> Hold.of(
                        view.hasPassed(RequestProgress.LONGEST_ABSENCE, request.at())
                                ? Reason.NO_LONGER_THERE
                                : Reason.NOT_QUEUED,
                        ""));
    }

    private static Optional<Hold> holdOn(Flag flag) {
        return flag.hold()
                .or(() ->
                        flag.verdict().matches() ? Optional.empty() : Optional.of(Hold.insteadOfMatch(flag.verdict())));
    }
}
