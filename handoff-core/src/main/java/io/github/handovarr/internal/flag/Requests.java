package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.job.Manual;
import io.github.handovarr.internal.view.Changes;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Inquiry;
import io.github.handovarr.internal.view.Records;
import io.github.handovarr.internal.view.Retries;
import io.github.handovarr.internal.view.Tracked;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The stage that carries out what people asked for. A request to keep already protects its download, through the view.
 * A request to replace becomes a flag, and goes through the same guards as any other.
 *
 * @param changes the requests as they stand now, and the protected tags to send
 * @param due the flags that are to begin a handoff
 */
public record Requests(Changes changes, List<Flag> due) {
    private static final Verdict ASKED = Verdict.match("you asked to have it replaced");

    /** A client that saves its tags only now and then may lose a new one in a crash for this long. */
    private static final Duration TAG_IS_SAVED_AFTER = Duration.ofMinutes(10);

    /** How long a download may be missing from its queue, as after a restart of the *arr, before a request lapses. */
    private static final Duration LONGEST_ABSENCE = Duration.ofHours(2);

    /** A download that comes back without its protection could be removed, so a request to keep it waits much longer. */
    private static final Duration LONGEST_ABSENCE_OF_KEPT = Duration.ofDays(7);

    public static Requests run(Records records) {
        Inquiry inquiry = new Inquiry(records);
        Changes.Builder changes = new Changes.Builder();
        Map<Download, Flag> due = new LinkedHashMap<>();
        for (Request saved : records.view.ledger.requests()) {
            if (saved.ended().isEmpty()) {
                List<Download> downloads = downloads(records.view, saved);
                Request request = saved.withMissingSince(Optional.empty());
                if (downloads.isEmpty()) {
                    changes.addRequests(absent(records.view, saved));
                } else if (request.kind() == Request.Kind.KEEP) {
                    downloads.stream()
                            .filter(download -> download.hasArr() && !request.granted())
                            .forEach(download -> changes.addWatches(records.watch(download)
                                    .withStrikes(Map.of())
                                    .withDecision(Optional.empty())));
                    changes.plus(keep(inquiry, request, downloads.get(0)));
                } else {
                    Optional<Hold> outcome = outcome(records, request, downloads);
                    List<Flag> flags = outcome.isPresent() ? List.of() : flags(inquiry, request, downloads);
                    Optional<Hold> hold = outcome.or(() -> flags.stream()
                                    .flatMap(flag -> obstacle(flag).stream())
                                    .findFirst())
                            .or(() -> whyItWaits(records, downloads))
                            .or(() -> flags.isEmpty() ? unqueued(records.view, request) : Optional.empty());
                    hold.ifPresentOrElse(
                            it -> changes.addRequests(with(records.view, request, it)),
                            () -> flags.forEach(flag -> due.putIfAbsent(flag.download(), flag)));
                }
            }
        }
        return new Requests(changes.addAllNeeds(inquiry.needs()).build(), List.copyOf(due.values()));
    }

    /** After the handoffs have begun: notes for each request to replace that was due that it has one, or what holds it. */
    public static Changes conclude(Records records, List<Flag> due) {
        Changes.Builder changes = new Changes.Builder();
        for (Flag flag : due) {
            Optional<Hold> held = records.watch(flag.download())
                    .decision()
                    .map(decision -> new Hold(decision.reason(), decision.detail()));
            Hold outcome =
                    records.handoff(flag.download()).isPresent() ? new Hold(Reason.REQUESTED, "") : held.orElseThrow();
            records.view
                    .replaceRequest(flag.download())
                    .ifPresent(request -> changes.addRequests(with(records.view, request, outcome)));
        }
        return changes.build();
    }

    /** Returns what a request is about: the torrent's download in each *arr, or else the torrent alone. */
    private static List<Download> downloads(View view, Request request) {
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

    private static Request absent(View view, Request old) {
        Optional<Hold> outage = view.services
                .outage(old.torrent()
                        .map(TorrentRef::client)
                        .orElse(old.download().service()))
                .filter(hold -> hold.reason().kind() == Reason.Kind.OUTAGE);
        // A client that is starting may list nothing, so a request outlasts an absence.
        Request request = old.withMissingSince(
                outage.isPresent() ? Optional.empty() : old.missingSince().or(() -> Optional.of(view.now)));
        Duration longest = request.kind() == Request.Kind.KEEP ? LONGEST_ABSENCE_OF_KEPT : LONGEST_ABSENCE;
        boolean lapsed = view.hasPassed(longest, request.missingSince());
        if (request.granted()) {
            return lapsed ? request.withEnded(view.now) : request;
        }
        Reason missing = request.torrent().isPresent() ? Reason.NOT_LISTED : Reason.NOT_QUEUED;
        return with(view, request, outage.orElse(new Hold(lapsed ? Reason.NO_LONGER_THERE : missing, "")));
    }

    private static Changes keep(Inquiry inquiry, Request request, Download download) {
        View view = inquiry.view;
        Changes.Builder changes = new Changes.Builder();
        // A queue row can outlast its torrent, or be there while a client that is starting lists nothing.
        Optional<Hold> unseen = download.doubt.or(() -> request.torrent().isPresent() && download.listed.isEmpty()
                ? Hold.of(Reason.NOT_LISTED, "")
                : Optional.empty());
        if (unseen.isPresent()) {
            return changes.addRequests(request.granted() ? request : with(view, request, unseen.get()))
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
            Request kept = request.withReason(Reason.KEPT)
                    .withDetail(tagged ? "" : "it cannot be tagged, so only Handovarr knows");
            if (!request.granted()) {
                changes.addDecisions(decision(kept));
            }
            return changes.addRequests(tagged && lasts ? kept.withEnded(view.now) : kept)
                    .build();
        }
        Reading<List<String>> tags =
                inquiry.tagsToSend(download, download.clientName(), List.of(view.policy.protectedTag()));
        // The cleaner may delete the torrent meanwhile, so every cycle tries again.
        Optional<Hold> hold = Retries.backOff(
                        view, Write.TAG, request.attempts().filter(made -> !view.snapshot.full()))
                .or(() -> Hold.ifUnread("category", tags));
        if (hold.isPresent()) {
            return changes.addRequests(with(view, request, hold.get())).build();
        }
        Request sending = request.withReason(Reason.KEEPING)
                .withDetail("")
                .withAttempts(Retries.next(request.attempts(), view.now));
        return changes.addRequests(sending)
                .addSteps(new Step(
                        download.id,
                        OptionalLong.empty(),
                        new Action.AddTags(
                                download.listed.orElseThrow().ref(),
                                tags.value().orElseThrow())))
                .addDecisions(decision(sending))
                .addWakeUps(view.now)
                .build();
    }

    /** Returns what has come of a request to replace that needs no new handoff. */
    private static Optional<Hold> outcome(Records records, Request request, List<Download> downloads) {
        List<Handoff> live = records.liveHandoffs(downloads.get(0)).stream()
                .map(Tracked::handoff)
                .toList();
        boolean taken = live.stream()
                .anyMatch(handoff -> handoff.requested()
                        || (request.tag().isPresent()
                                && handoff.state().isOpen()
                                && handoff.withdrawing().isEmpty()));
        boolean replaced = live.stream().anyMatch(handoff -> handoff.state() == HandoffState.DONE);
        return downloads.stream()
                .flatMap(download -> download.handsOff.stream())
                .findFirst()
                .or(() -> taken ? Optional.of(Reason.REQUESTED) : Optional.empty())
                .or(() -> replaced ? Optional.of(Reason.ALREADY_REPLACED) : Optional.empty())
                .map(reason -> new Hold(reason, ""));
    }

    /** A handoff that is under way takes the request up by itself, or ends first. */
    private static Optional<Hold> whyItWaits(Records records, List<Download> downloads) {
        if (downloads.stream().anyMatch(download -> records.handoff(download).isPresent())
                || !records.liveHandoffs(downloads.get(0)).isEmpty()) {
            return Hold.of(Reason.REQUEST_WAITS, "");
        }
        return Optional.empty();
    }

    private static List<Flag> flags(Inquiry inquiry, Request request, List<Download> downloads) {
        boolean anyKnowsIt = downloads.stream().anyMatch(Download::hasParent);
        return downloads.stream()
                .filter(download -> download.isQueued() && (download.hasParent() || !anyKnowsIt))
                .map(download -> {
                    Reading<JobPolicy> settings = inquiry.settings(inquiry.view.policy.manual(), download);
                    JobPolicy defaults = settings.value().orElse(inquiry.view.policy.manual());
                    Privacy privacy = download.listed
                            .flatMap(listed -> inquiry.privacy(listed).value())
                            .orElse(Privacy.UNKNOWN);
                    JobPolicy job = request.tag()
                            .map(tag -> Manual.tagged(defaults, tag))
                            .orElseGet(() -> Manual.requested(defaults, privacy, download.isUsenet()));
                    return Flag.of(
                            Facts.of(inquiry, download, job),
                            Hold.ifUnknown(settings)
                                    .map(Hold::verdict)
                                    .orElse(request.tag().isPresent() ? Jobs.ASKED : ASKED));
                })
                .toList();
    }

    private static Optional<Hold> unqueued(View view, Request request) {
        return view.services
                .outage(request.download().service())
                .or(() -> Hold.of(
                        view.hasPassed(LONGEST_ABSENCE, request.at()) ? Reason.NO_LONGER_THERE : Reason.NOT_QUEUED,
                        ""));
    }

    private static Optional<Hold> obstacle(Flag flag) {
        return flag.obstacle()
                .or(() ->
                        flag.verdict().matches() ? Optional.empty() : Optional.of(Hold.insteadOfMatch(flag.verdict())));
    }

    /** A request ends unless it only has to wait. */
    private static Request with(View view, Request request, Hold outcome) {
        Reason reason = outcome.reason();
        boolean waits = (reason.isHold() && reason != Reason.CLIENT_NOT_CONFIGURED)
                || reason == Reason.REQUEST_WAITS
                || reason == Reason.WRITE_FAILED;
        return request.withReason(reason)
                .withDetail(outcome.detail())
                .withEnded(waits ? Optional.empty() : Optional.of(view.now));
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
