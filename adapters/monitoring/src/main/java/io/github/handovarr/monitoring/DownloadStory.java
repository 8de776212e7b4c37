package io.github.handovarr.monitoring;

import io.github.handovarr.Match;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * All that the ledger has on one download, in every *arr that queues it.
 *
 * @param id its {@link Phrases#id}
 * @param title its latest title
 * @param handoffs oldest first
 * @param requests oldest first
 * @param watches what is remembered of it while it is queued
 */
record DownloadStory(String id, String title, List<Handoff> handoffs, List<Request> requests, List<Watch> watches) {
    /** One thing that happened to a download. */
    record Step(Instant at, Style style, String text) {}

    /** Returns nothing for a download that was never flagged, since the ledger then has no title for it. */
    static Optional<DownloadStory> of(Ledger ledger, String id) {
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
        List<String> titles = new ArrayList<>();
        requests.forEach(request -> titles.add(request.title()));
        handoffs.forEach(handoff -> titles.add(handoff.title()));
        watches.forEach(watch -> watch.attention().map(Attention::title).ifPresent(titles::add));
        watches.forEach(watch -> watch.decision().map(Decision::title).ifPresent(titles::add));
        return last(titles)
                .map(title -> new DownloadStory(id.toLowerCase(Locale.ROOT), title, handoffs, requests, watches));
    }

    /** Returns all that happened to it, oldest first. */
    List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (Watch watch : watches) {
            watch.strikes()
                    .forEach((job, strikes) ->
                            steps.add(new Step(strikes.first(), Style.PLAIN, "first strike (" + job.key() + ")")));
        }
        for (Request request : requests) {
            steps.add(new Step(request.at(), Style.PLAIN, Phrases.asked(request) + "; " + Phrases.answer(request)));
        }
        handoffs.forEach(handoff -> steps.addAll(steps(handoff)));
        steps.sort(Comparator.comparing(Step::at));
        return steps;
    }

    /** Returns a handoff's events, and then its replacement. */
    static List<Step> steps(Handoff handoff) {
        List<Step> steps = new ArrayList<>();
        for (Event event : handoff.events()) {
            steps.add(new Step(
                    event.at(), Style.of(event.reason()), event.reason().text(event.detail())));
        }
        handoff.replacement()
                .ifPresent(next -> steps.add(new Step(next.at(), Style.of(next), Phrases.replacement(handoff))));
        return steps;
    }

    Optional<Request> lastRequest() {
        return last(requests);
    }

    /** Returns the download as a request names it; or nothing, if such a request could have no effect. */
    Optional<Match> subject(Request.Kind kind) {
        List<Handoff> live = handoffs.stream().filter(Phrases::waits).toList();
        if (!live.isEmpty()) {
            return live.stream()
                    .filter(handoff -> allows(kind, handoff))
                    .findFirst()
                    .map(handoff -> new Match(handoff.download(), handoff.torrent(), title));
        }
        return watches.stream()
                .filter(watch -> allows(kind, watch))
                .findFirst()
                .map(watch -> new Match(watch.download(), watch.torrent(), title));
    }

    boolean allows(Request.Kind kind) {
        return subject(kind).isPresent();
    }

    static boolean allows(Request.Kind kind, Handoff handoff) {
        return Phrases.waits(handoff)
                && handoff.removal().isEmpty()
                && (kind == Request.Kind.KEEP
                        || (handoff.state() == HandoffState.WAITING
                                && !handoff.requested()
                                && isOfArr(handoff.download())));
    }

    static boolean allows(Request.Kind kind, Watch watch) {
        return watch.absentSince().isEmpty()
                && watch.decision()
                        .map(Decision::reason)
                        .or(() -> watch.attention().map(Attention::reason))
                        .filter(reason -> reason != Reason.PROTECTED && reason != Reason.IGNORED_CLIENT)
                        .isPresent()
                && (kind == Request.Kind.KEEP || isOfArr(watch.download()));
    }

    private static <T> Optional<T> last(List<T> list) {
        return list.stream().reduce((earlier, later) -> later);
    }

    private static boolean isOfArr(DownloadId download) {
        return download.service().type().isArr();
    }
}
