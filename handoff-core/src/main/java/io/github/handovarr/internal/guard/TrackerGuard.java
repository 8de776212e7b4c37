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
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Holds a strike unless there is evidence that the torrent could download, if only it had peers.
 *
 * <p>Asking a tracker's status costs a request for each torrent. So a watch remembers the answer, and each cycle asks
 * again about just one torrent of each client, the probe. If that shows trouble or its end, the others are asked too. A write always
 * rests on a fresh answer.
 */
public final class TrackerGuard implements Guard {
    private final Map<Service, Probe> probes = new HashMap<>();

    private record Probe(Need.TrackerAnswers need, boolean answeredBefore) {}

    TrackerGuard(View view) {
        List<Probe> known = new ArrayList<>();
        for (Download download : view.downloads()) {
            Optional<Boolean> before = Optional.ofNullable(view.ledger.watches().get(download.id))
                    .filter(watch -> watch.decision().isPresent())
                    .flatMap(Watch::trackerAnswered);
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
    public Optional<Hold> check(Facts facts) {
        return facts.download().listed.filter(TrackerGuard::isInQuestion).flatMap(listed -> {
            // A public torrent finds peers without its tracker, so a line that works is enough.
            if (listed.client().moving) {
                Reading<Privacy> privacy = facts.inquiry().privacy(listed);
                if (!privacy.value().equals(Optional.of(Privacy.PRIVATE))) {
                    return Hold.ifUnread("privacy", privacy);
                }
            }
            Reading<Boolean> answers = answers(facts, listed);
            return answers.value().equals(Optional.of(false))
                    ? Hold.of(Reason.LINE_UNPROVEN, listed.service().label())
                    : Hold.ifUnread("trackers", answers);
        });
    }

    private Reading<Boolean> answers(Facts facts, Listed listed) {
        Optional<Boolean> remembered = facts.watch().trackerAnswered();
        Optional<Probe> probe = Optional.ofNullable(probes.get(listed.service()));
        if (facts.fresh() || remembered.isEmpty() || probe.isEmpty()) {
            return facts.inquiry().ask(need(listed));
        }
        Reading<Boolean> sign = facts.inquiry().ask(probe.get().need());
        if (sign.isPending()) {
            return sign;
        }
        boolean stands = sign.value()
                .filter(now -> now == probe.get().answeredBefore() && (now || !remembered.get()))
                .isPresent();
        return stands ? Reading.of(remembered.get()) : facts.inquiry().ask(need(listed));
    }

    /** Returns whether its tracker may be out of reach, by what is known without a further request. */
    public static boolean mayBeCutOff(Listed listed, Watch watch) {
        return isInQuestion(listed) && !watch.trackerAnswered().orElse(listed.client().moving);
    }

    private static boolean isInQuestion(Listed listed) {
        return !listed.torrent().trackerHosts().isEmpty() && !listed.torrent().trackerWorking();
    }

    private static Need.TrackerAnswers need(Listed listed) {
        return new Need.TrackerAnswers(listed.service(), listed.hash());
    }
}
