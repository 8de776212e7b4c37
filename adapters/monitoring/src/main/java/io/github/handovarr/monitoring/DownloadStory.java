package io.github.handovarr.monitoring;

import io.github.handovarr.KnownDownload;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * All that is known of one download, in every *arr that queues it, and what may still be asked of it.
 *
 * @param id its {@link Phrases#id}
 * @param title its latest title
 * @param handoffs oldest first
 * @param requests oldest first
 * @param watches what is remembered of it while it is queued
 * @param queued its entry in the queues, if they were read lately
 */
record DownloadStory(
        String id,
        String title,
        List<Handoff> handoffs,
        List<Request> requests,
        List<Watch> watches,
        Optional<KnownDownload> queued) {

    /** One thing that happened to a download. */
    record Step(Instant at, Style style, String text) {}

    /** Returns nothing if no title is known for it, as when it was never flagged and the queues were not read. */
    static Optional<DownloadStory> of(StatusSnapshot snapshot, String id) {
        Ledger ledger = snapshot.ledger();
        Predicate<DownloadId> meant = download -> download.id().equalsIgnoreCase(id);
        List<Handoff> handoffs = ledger.handoffs().values().stream()
                .filter(handoff -> meant.test(handoff.download()))
                .sorted(Comparator.comparingLong(Handoff::id))
                .toList();
        List<Request> requests = ledger.requests().stream()
                .filter(request -> meant.test(request.download()))
                .toList();
        List<Watch> watches = ledger.watches().values().stream()
                .filter(watch ->
                        meant.test(watch.download()) && watch.absentSince().isEmpty())
                .sorted(Comparator.comparing(Watch::download))
                .toList();
        Optional<KnownDownload> queued = snapshot.queued().stream()
                .filter(it -> meant.test(it.download()))
                .findFirst();
        List<String> titles = new ArrayList<>();
        snapshot.planned().stream().filter(it -> meant.test(it.download())).forEach(it -> titles.add(it.title()));
        queued.ifPresent(it -> titles.add(it.title()));
        requests.forEach(request -> titles.add(request.title()));
        handoffs.forEach(handoff -> titles.add(handoff.title()));
        watches.forEach(watch -> watch.attention().map(Attention::title).ifPresent(titles::add));
        watches.forEach(watch -> watch.decision().map(Decision::title).ifPresent(titles::add));
        return last(titles.stream())
                .map(title ->
                        new DownloadStory(id.toLowerCase(Locale.ROOT), title, handoffs, requests, watches, queued));
    }

    /** Returns all that happened to it, oldest first. */
    List<Step> steps(Ledger ledger) {
        List<Step> steps = new ArrayList<>();
        for (Watch watch : watches) {
            watch.strikes()
                    .forEach((job, strikes) ->
                            steps.add(new Step(strikes.first(), Style.PLAIN, "first strike (" + job.key() + ")")));
        }
        for (Request request : requests) {
            if (Phrases.isEndedKeep(request)) {
                steps.add(new Step(request.at(), Style.PLAIN, Phrases.asked(request)));
                steps.add(new Step(request.ended().orElse(request.at()), Style.WARNING, request.text()));
            } else {
                steps.add(new Step(request.at(), Style.PLAIN, Phrases.asked(request) + "; " + Phrases.answer(request)));
            }
        }
        handoffs.forEach(handoff -> steps.addAll(steps(handoff, ledger)));
        steps.sort(Comparator.comparing(Step::at));
        return steps;
    }

    /** Returns a handoff's events, and then its replacement. */
    static List<Step> steps(Handoff handoff, Ledger ledger) {
        List<Step> steps = new ArrayList<>();
        for (Event event : handoff.events()) {
            steps.add(new Step(
                    event.at(), Style.of(event.reason()), event.reason().text(event.detail())));
        }
        handoff.followUp()
                .replacement()
                .ifPresent(
                        next -> steps.add(new Step(next.at(), Style.of(next), Phrases.replacement(handoff, ledger))));
        return steps;
    }

    Optional<Request> lastRequest() {
        return last(requests.stream());
    }

    /** Returns the download as a request names it; or nothing, if such a request could have no effect. */
    Optional<KnownDownload> subject(Request.Kind kind) {
        Stream<KnownDownload> candidates = switch (kind) {
            case KEEP -> isKept() ? Stream.empty() : stillThere(handoff -> true);
            case UNKEEP -> protectedOnes();
            case REPLACE ->
                isKept()
                        ? Stream.empty()
                        : stillThere(handoff -> !isBeingReplaced(handoff))
                                .filter(it -> it.download().service().type().isArr() && !wasBlocklisted(it));
        };
        return candidates.filter(it -> !isWaitingFor(kind)).findFirst();
    }

    /** Returns whether only the queues can tell if it is still there. */
    boolean needsQueues() {
        return handoffs.isEmpty()
                && !isKept()
                && watches.stream().noneMatch(watch -> reason(watch).isPresent());
    }

    private Stream<KnownDownload> stillThere(Predicate<Handoff> meant) {
        List<Handoff> live = handoffs.stream().filter(Phrases::waits).toList();
        return live.isEmpty()
                ? inQueues().filter(it -> !wasRemoved(it))
                : live.stream()
                        .filter(it -> it.phase() instanceof Phase.Present && meant.test(it))
                        .map(it -> new KnownDownload(it.download(), it.torrent(), title));
    }

    /** Returns it if a keep stands or is on its way, or if a job found the protected tag on it. */
    private Stream<KnownDownload> protectedOnes() {
        return Stream.concat(
                requests.stream()
                        .filter(it -> it.stillKeeps() || (it.kind() == Request.Kind.KEEP && HistorySearch.isOpen(it)))
                        .map(it -> new KnownDownload(it.download(), it.torrent(), title)),
                watches.stream()
                        .filter(watch -> reason(watch).equals(Optional.of(Reason.PROTECTED)) && !wasReleased())
                        .map(watch -> new KnownDownload(watch.download(), watch.torrent(), title)));
    }

    /** A watch says "protected" until the next cycle, even though the tag has been taken off since. */
    boolean wasReleased() {
        return lastRequest().filter(it -> it.reason() == Reason.UNKEPT).isPresent();
    }

    boolean allows(Request.Kind kind) {
        return subject(kind).isPresent();
    }

    /** Returns why it does not {@linkplain #allows allow} a request, in a sentence for the person who asked. */
    String whyNot(Request.Kind kind) {
        Optional<Handoff> latest = last(handoffs.stream());
        if (isWaitingFor(kind)) {
            return "Already asked: your request waits its turn.";
        } else if (kind == Request.Kind.UNKEEP) {
            return "Already done: it is not kept.";
        } else if (isKept()) {
            return kind == Request.Kind.KEEP
                    ? "Already done: it is kept."
                    : "It is kept, so it is not replaced. Stop keeping it first.";
        } else if (kind == Request.Kind.REPLACE
                && latest.filter(it -> isBeingReplaced(it) || Phrases.wasBlocklisted(it))
                        .isPresent()) {
            return "Already done: it has been replaced, or is being replaced now.";
        } else if (latest.filter(it -> it.phase() instanceof Phase.Absent
                        || it.phase().removedBy().isPresent())
                .isPresent()) {
            return "Too late: the download is gone.";
        }
        return "That cannot be asked of it now: it is protected, ignored or no longer in a queue.";
    }

    boolean isWaitingFor(Request.Kind kind) {
        return lastRequest()
                .filter(it -> it.kind() == kind && HistorySearch.isOpen(it))
                .isPresent();
    }

    boolean isBlocklisted() {
        return last(handoffs.stream()).filter(Phrases::wasBlocklisted).isPresent();
    }

    Privacy privacy() {
        Stream<Privacy> flagged =
                watches.stream().flatMap(watch -> watch.decision().stream()).map(Decision::privacy);
        return last(Stream.concat(handoffs.stream().filter(Phrases::waits).map(Handoff::privacy), flagged))
                .orElse(Privacy.UNKNOWN);
    }

    private boolean isKept() {
        return requests.stream().anyMatch(Request::stillKeeps);
    }

    private Stream<KnownDownload> inQueues() {
        if (watches.stream().noneMatch(watch -> reason(watch).isPresent())) {
            return queued.filter(it -> it.handsOff().isEmpty() || wasReleased()).stream();
        }
        return watches.stream()
                .filter(DownloadStory::isFlagged)
                .map(watch -> new KnownDownload(watch.download(), watch.torrent(), title));
    }

    /** A queue's row outlasts its download for a while. The same hash, added anew, is another torrent. */
    private boolean wasRemoved(KnownDownload download) {
        return handoffs.stream()
                .anyMatch(it -> it.phase().removedBy().isPresent()
                        && (download.torrent().isEmpty() || download.torrent().equals(it.torrent())));
    }

    private boolean wasBlocklisted(KnownDownload download) {
        return handoffs.stream()
                .anyMatch(it -> Phrases.wasBlocklisted(it) && it.torrent().equals(download.torrent()));
    }

    private static boolean isBeingReplaced(Handoff handoff) {
        HandoffState state = handoff.phase().state();
        return state == HandoffState.FOLLOWING_UP
                || Phrases.isFollowedUp(handoff)
                || Phrases.isReplacedEarly(handoff)
                || (handoff.requested() && state != HandoffState.WITHDRAWN);
    }

    private static boolean isFlagged(Watch watch) {
        return reason(watch)
                .filter(it -> it != Reason.PROTECTED && it != Reason.IGNORED_CLIENT)
                .isPresent();
    }

    private static Optional<Reason> reason(Watch watch) {
        return watch.decision().map(Decision::reason).or(() -> watch.attention().map(Attention::reason));
    }

    private static <T> Optional<T> last(Stream<T> stream) {
        return stream.reduce((earlier, later) -> later);
    }
}
