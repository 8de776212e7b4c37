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
import java.util.stream.Collectors;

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

    private final Map<Service, Probe> probes = new HashMap<>();

    private record Probe(Need.Trackers need, boolean answeredBefore) {}

    TrackerGuard(View view) {
        List<Probe> known = new ArrayList<>();
        for (Download download : view.downloads()) {
            Optional<Boolean> before = Optional.ofNullable(view.ledger.watches().get(download.id))
                    .filter(watch -> watch.decision().isPresent())
                    .flatMap(Watch::trackerReply)
                    .map(TrackerReply::showsAWayToPeers);
            download.listed
                    .filter(TrackerGuard::isInQuestion)
                    .ifPresent(listed -> before.ifPresent(answered -> known.add(new Probe(need(listed), answered))));
        }
        // Scrambling the time gives each its turn, however evenly the cycles are spaced.
        long turn = (view.now.getEpochSecond() * 0x9E3779B97F4A7C15L) >>> Integer.SIZE;
        known.stream()
                .collect(Collectors.groupingBy(probe -> probe.need().service()))
                .forEach((client, own) -> probes.put(client, own.get((int) (turn % own.size()))));
    }

    @Override
    Optional<Hold> examine(Facts facts, Evidence evidence) {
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

    private Optional<TrackerReply> reply(Facts facts, Evidence evidence, Listed listed) {
        Optional<TrackerReply> remembered = facts.watch().trackerReply();
        Probe probe = probes.get(listed.service());
        if (facts.fresh() || remembered.isEmpty() || probe == null) {
            return evidence.read("trackers", need(listed));
        }
        boolean workedBefore = remembered.get().showsAWayToPeers();
        return evidence.read("trackers", probe.need())
                .map(TrackerReply::showsAWayToPeers)
                .flatMap(works -> works == probe.answeredBefore() && (works || !workedBefore)
                        ? remembered
                        : evidence.read("trackers", need(listed)));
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

    private static boolean isInQuestion(Listed listed) {
        return !listed.torrent().trackerHosts().isEmpty()
                && listed.torrent().trackerReply().isEmpty();
    }

    private static Need.Trackers need(Listed listed) {
        return new Need.Trackers(listed.service(), listed.hash());
    }
}
