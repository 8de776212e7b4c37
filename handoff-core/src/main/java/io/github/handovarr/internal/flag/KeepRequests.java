package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.Protection;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Carries out {@code keep} and {@code unkeep}. A keep protects through the ledger from the moment that it is saved, and
 * through the protected tag once that is safely on. It is then watched until the tag or the torrent goes.
 */
final class KeepRequests {
    /** A client that saves its tags only now and then may lose a new one in a crash for this long. */
    private static final Duration TAG_IS_SAVED_AFTER = Duration.ofMinutes(10);

    /** A download that comes back without its protection could be removed, so a keep without a tag waits long for it. */
    private static final Duration LONGEST_ABSENCE_OF_KEPT = Duration.ofDays(7);

    private KeepRequests() {}

    static StageResult keep(DetailLookup lookup, Request saved) {
        View view = lookup.view;
        // A keep that came too late goes on after all if the same torrent is back, as after a client's crash.
        boolean isBack = Protection.cameTooLate(saved) && listed(view, saved).isPresent();
        if (saved.ended().isPresent() && !saved.stillKeeps() && !isBack) {
            return RequestProgress.UNCHANGED;
        } else if (others(view, saved, Request.Kind.UNKEEP, true)
                .anyMatch(later -> later.ended().isEmpty())) {
            return RequestProgress.UNCHANGED;
        } else if (saved.ended().isPresent() && !isBack) {
            return watch(view, saved);
        } else if (!saved.granted() && RequestProgress.isGone(lookup.draft, saved)) {
            return RequestProgress.saved(RequestProgress.ended(view, saved, Reason.NO_LONGER_THERE));
        }
        List<Download> downloads = RequestProgress.downloads(view, saved);
        if (downloads.isEmpty()) {
            return withNews(saved, RequestProgress.missing(view, saved, LONGEST_ABSENCE_OF_KEPT));
        }
        Request request = saved.withMissingSince(Optional.empty()).withEnded(Optional.empty());
        StageResult.Builder changes = new StageResult.Builder();
        downloads.stream()
                .filter(download -> download.hasArr() && !request.granted())
                .forEach(download -> changes.addWatches(
                        lookup.draft.watch(download).withStrikes(Map.of()).withDecision(Optional.empty())));
        return changes.plus(protect(lookup, request, downloads.get(0))).build();
    }

    /** For a keep that the tag has taken over: notes when the tag is taken off, or the torrent goes. */
    private static StageResult watch(View view, Request keep) {
        Optional<Listed> listed = listed(view, keep);
        if (listed.isEmpty()) {
            boolean clientAnswers = keep.torrent()
                    .filter(ref -> view.services.outage(ref.client()).isEmpty())
                    .isPresent();
            return clientAnswers
                    ? withNews(keep, RequestProgress.missing(view, keep, RequestProgress.LONGEST_ABSENCE))
                    : RequestProgress.UNCHANGED;
        }
        Request seen = keep.withMissingSince(Optional.empty());
        return withNews(
                keep,
                view.policy.protects(listed.get().torrent().tags())
                        ? seen
                        : RequestProgress.ended(view, seen, Reason.KEEP_TAG_TAKEN_OFF));
    }

    private static StageResult protect(DetailLookup lookup, Request request, Download download) {
        View view = lookup.view;
        StageResult.Builder changes = new StageResult.Builder();
        // A queue row can outlast its torrent, or be there while a client that is starting lists nothing.
        Optional<Hold> unseen =
                download.locationHold.or(() -> request.torrent().isPresent() && download.listed.isEmpty()
                        ? Hold.of(Reason.NOT_LISTED, "")
                        : Optional.empty());
        if (unseen.isPresent()) {
            return changes.addRequests(request.granted() ? request : RequestProgress.with(view, request, unseen.get()))
                    .build();
        }
        boolean tagged = download.torrent
                .filter(torrent -> view.policy.protects(torrent.tags()))
                .isPresent();
        // Only a queue row says which category must come with the first tag, so until there is one the ledger keeps it.
        if (tagged || !download.clientCan(Ability.TAG) || (download.needsCategory() && !download.isQueued())) {
            boolean lasts = download.clientCan(Ability.KEEP_TAGS_THROUGH_A_CRASH)
                    || request.attempts()
                            .map(made -> view.hasPassed(TAG_IS_SAVED_AFTER, made.last()))
                            .orElse(true);
            Request kept = request.withReason(Reason.KEPT).withDetail(whatItLeavesOpen(view, download, tagged));
            if (!request.granted()) {
                changes.addDecisions(decision(kept));
            }
            return changes.addRequests(tagged && lasts ? kept.withEnded(view.now) : kept)
                    .build();
        }
        Reading<List<String>> tags =
                lookup.tagsToSend(download, download.clientName(), List.of(view.policy.protectedTag()));
        // The cleaner may delete the torrent meanwhile, so every cycle tries again.
        Optional<Hold> hold = Retries.backOff(
                        view, Write.TAG, request.attempts().filter(made -> !view.snapshot.full()))
                .or(() -> Hold.ifUnread("category", tags));
        if (hold.isPresent()) {
            return changes.addRequests(RequestProgress.with(view, request, hold.get()))
                    .build();
        }
        return send(
                view,
                request,
                Reason.KEEPING,
                download,
                new Action.AddTags(
                        download.listed.orElseThrow().ref(), tags.value().orElseThrow()));
    }

    private static String whatItLeavesOpen(View view, Download download, boolean tagged) {
        if (tagged) {
            return "a cleaner's rule that ignores the tag " + view.policy.protectedTag()
                    + " can still delete it: 'handovarr check --qbit-manage FILE' names those";
        }
        return "it cannot be tagged, so only Handovarr knows"
                + (download.isUsenet() ? "" : ", and a cleaner can still delete it");
    }

    /** Takes the protected tag off, and then ends the keeps that were asked for before it. */
    static StageResult unkeep(LedgerDraft draft, Request saved) {
        View view = draft.view;
        if (saved.ended().isPresent()) {
            return RequestProgress.UNCHANGED;
        } else if (others(view, saved, Request.Kind.KEEP, true).findAny().isPresent()) {
            return RequestProgress.saved(RequestProgress.ended(view, saved, Reason.KEPT_AGAIN));
        }
        // Without a torrent only the ledger holds the keep, so no service need answer.
        Optional<Download> download = RequestProgress.downloads(view, saved).stream()
                .filter(it -> it.listed.isPresent())
                .findFirst();
        if (download.isEmpty() && saved.torrent().isPresent()) {
            return RequestProgress.saved(
                    RequestProgress.isGone(draft, saved)
                            ? RequestProgress.ended(view, saved, Reason.NO_LONGER_THERE)
                            : RequestProgress.missing(view, saved, RequestProgress.LONGEST_ABSENCE));
        }
        Request request = saved.withMissingSince(Optional.empty());
        List<String> protecting = download.flatMap(it -> it.torrent).map(Torrent::tags).orElse(List.of()).stream()
                .filter(tag -> view.policy.protects(List.of(tag)))
                .sorted()
                .toList();
        // A tag that only contains the protected one is the user's own, and may mean something to another program.
        List<String> own = protecting.stream()
                .filter(view.policy.protectedTag()::equalsIgnoreCase)
                .toList();
        if (!own.isEmpty()) {
            return Retries.backOff(view, Write.UNTAG, request.attempts())
                    .map(hold -> RequestProgress.saved(RequestProgress.with(view, request, hold)))
                    .orElseGet(() -> send(
                            view,
                            request,
                            Reason.UNKEEPING,
                            download.get(),
                            new Action.RemoveTags(
                                    download.get().listed.orElseThrow().ref(), own)));
        }
        List<Request> keeps = others(view, saved, Request.Kind.KEEP, false)
                .filter(keep -> keep.ended().isEmpty() || keep.stillKeeps() || Protection.cameTooLate(keep))
                .toList();
        Hold outcome = keeps.isEmpty() && request.attempts().isEmpty()
                ? new Hold(Reason.NOT_KEPT, "")
                : new Hold(
                        Reason.UNKEPT, download.map(it -> whoJudges(view, it)).orElse(""));
        Request ended = RequestProgress.with(
                view,
                request,
                protecting.isEmpty()
                        ? outcome
                        : new Hold(Reason.PROTECTED, "its tag " + protecting.get(0) + " counts as one"));
        StageResult.Builder changes =
                new StageResult.Builder().addRequests(ended).addDecisions(decision(ended));
        keeps.forEach(keep -> changes.addRequests(RequestProgress.ended(view, keep, Reason.KEEP_TAKEN_BACK)));
        return changes.build();
    }

    /** Returns who looks at a torrent that is no longer kept; or empty, if its *arr does not say whether it queues it. */
    private static String whoJudges(View view, Download download) {
        if (download.isQueued()) {
            return "the jobs judge it again";
        } else if (view.services.outage(download.id.service()).isPresent()) {
            return "";
        }
        return "it is in no queue, so no job"
                + (view.policy.job(Job.REMOVE_DONE_SEEDING).isPresent() ? " but remove_done_seeding" : "")
                + " looks at it: delete it yourself once its tracker allows";
    }

    private static StageResult send(View view, Request request, Reason reason, Download download, Action action) {
        Request sending =
                request.withReason(reason).withDetail("").withAttempts(Retries.next(request.attempts(), view.now));
        return new StageResult.Builder()
                .addRequests(sending)
                .addSteps(new Step(download.id, OptionalLong.empty(), action))
                .addDecisions(decision(sending))
                .addWakeUps(view.now)
                .build();
    }

    /** Returns the requests of one kind about the same download that came after this one, or those that came before. */
    private static Stream<Request> others(View view, Request request, Request.Kind kind, boolean later) {
        List<Request> all = view.ledger.requests();
        int at = all.indexOf(request);
        return (later ? all.subList(at + 1, all.size()) : all.subList(0, at))
                .stream().filter(other -> other.kind() == kind && RequestProgress.sameDownload(other, request));
    }

    private static Optional<Listed> listed(View view, Request request) {
        return request.torrent()
                .flatMap(ref -> view.services
                        .find(ref)
                        .filter(listed -> listed.torrent().id().sameAs(ref.id())));
    }

    /** Saves a keep, and tells the user if it has just stopped standing. */
    private static StageResult withNews(Request old, Request next) {
        StageResult.Builder changes = new StageResult.Builder().addRequests(next);
        return (old.stillKeeps() && !next.stillKeeps() ? changes.addDecisions(decision(next)) : changes).build();
    }

    private static Decision decision(Request request) {
        return Decision.builder()
                .download(request.download())
                .title(request.title())
                .job(Job.MANUAL)
                .reason(request.reason())
                .detail(request.detail())
                .changed(true)
                .build();
    }
}
