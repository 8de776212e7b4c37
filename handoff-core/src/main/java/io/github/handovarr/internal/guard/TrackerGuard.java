package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.TrackerReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Holds a strike unless there is evidence that the torrent could download, if only it had peers.
 *
 * <p>Asking a tracker's status costs a request for each torrent. So a watch remembers the answer, and each cycle asks
 * again about just one torrent of each client, the probe. If that shows trouble or its end, the others are asked too. A write always
 * rests on a fresh answer.
 */
public final class TrackerGuard extends Guard {
    /** The holds which show that a torrent could not have downloaded, so that its earlier strikes were unfair. */
    public static final Set<Reason> NO_WAY_TO_PEERS =
            Set.of(Reason.LINE_UNPROVEN, Reason.TRACKER_REFUSES_USER, Reason.DHT_EMPTY);

    /** A client shows a tracker as working until its next announce fails, and announces at least this often. */
    private static final Duration WORD_IS_RENEWED_WITHIN = Duration.ofHours(2);

    private static final Need.Budget ONE_IN_TURN = new Need.Budget("trackers", 1, Need.Budget.Kind.READS);

    /** For each client, the torrents with a remembered answer that this pass has asked about again. */
    private final Map<Service, List<Probe>> probes = new HashMap<>();

    private record Probe(Need.Trackers need, boolean workedBefore) {}

    TrackerGuard(View view) {
        for (Download download : view.downloads()) {
            Optional<TrackerReply> before =
                    Optional.ofNullable(view.ledger.watches().get(download.id)).flatMap(Watch::trackerReply);
            download.listed
                    .filter(listed -> before.isPresent() && wasRead(view, listed))
                    .ifPresent(listed -> probes.computeIfAbsent(listed.service(), client -> new ArrayList<>())
                            .add(new Probe(need(listed), before.orElseThrow().showsAWayToPeers())));
        }
    }

    @Override
    Optional<Hold> examine(Facts facts, GuardReads evidence) {
        return facts.download().listed.flatMap(listed -> {
            boolean moving = listed.client().moving;
            boolean trackerless = listed.torrent().trackerHosts().isEmpty();
            Optional<TrackerReply> listedReply = listed.torrent().trackerReply();
            // A public torrent finds peers without its tracker, so a line that works is enough.
            if (moving
                    && (trackerless
                            || listedReply
                                    .filter(TrackerReply::showsAWayToPeers)
                                    .isPresent()
                            || evidence.privacy(listed)
                                    .filter(Privacy.PRIVATE::equals)
                                    .isEmpty())) {
                return Optional.empty();
            }
            return listedReply
                    .or(() -> trackerless ? Optional.empty() : reply(facts, evidence, listed))
                    .flatMap(reply -> switch (reply.kind()) {
                        case REFUSES_TORRENT -> Optional.empty();
                        case WORKS ->
                            moving
                                            || facts.view()
                                                    .hasSurelyPassed(
                                                            WORD_IS_RENEWED_WITHIN,
                                                            facts.pace().stuckSince())
                                    ? Optional.empty()
                                    : Hold.of(
                                            Reason.TRACKER_WORD_OLD,
                                            listed.service().label());
                        case REFUSES_USER -> Hold.of(Reason.TRACKER_REFUSES_USER, reply.message());
                        case DHT_EMPTY ->
                            Hold.of(Reason.DHT_EMPTY, listed.service().label());
                        // With no tracker and no DHT it cannot find a peer on any line.
                        case SILENT ->
                            trackerless
                                    ? Optional.empty()
                                    : Hold.of(
                                            Reason.LINE_UNPROVEN,
                                            listed.service().label());
                    });
        });
    }

    private Optional<TrackerReply> reply(Facts facts, GuardReads evidence, Listed listed) {
        Optional<TrackerReply> remembered = facts.watch().trackerReply();
        List<Probe> own = probes.getOrDefault(listed.service(), List.of());
        if (facts.fresh() || remembered.isEmpty() || wasRead(facts.view(), listed)) {
            return evidence.read("trackers", need(listed));
        } else if (own.isEmpty()) {
            // Each offers to be the probe, and the engine picks one. If that has not come to pass, each is read.
            Need<TrackerReply> offer = need(listed).inTurn(ONE_IN_TURN, Duration.ZERO);
            return evidence.read("trackers", facts.lookup().ask(offer).isPending() ? offer : need(listed));
        }
        boolean workedBefore = remembered.get().showsAWayToPeers();
        for (Probe probe : own) {
            Optional<Boolean> works = evidence.read("trackers", probe.need()).map(TrackerReply::showsAWayToPeers);
            if (works.isEmpty()) {
                return Optional.empty();
            } else if (works.get() != probe.workedBefore() || (workedBefore && !works.get())) {
                return evidence.read("trackers", need(listed));
            }
        }
        return remembered;
    }

    private static boolean wasRead(View view, Listed listed) {
        return view.snapshot.details().get(need(listed)).isPresent();
    }

    /** Returns whether its tracker may be out of reach, by what is known without a further request. */
    static boolean mayBeCutOff(Listed listed, Watch watch) {
        if (listed.torrent().trackerHosts().isEmpty()) {
            return listed.torrent()
                    .trackerReply()
                    .filter(reply -> reply.kind() == TrackerReply.Kind.DHT_EMPTY)
                    .isPresent();
        }
        return !listed.torrent()
                .trackerReply()
                .or(watch::trackerReply)
                .map(TrackerReply::showsAWayToPeers)
                .orElse(listed.client().moving);
    }

    private static Need.Trackers need(Listed listed) {
        return new Need.Trackers(listed.service(), listed.hash());
    }
}
