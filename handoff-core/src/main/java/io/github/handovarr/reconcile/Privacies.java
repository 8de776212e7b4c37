package io.github.handovarr.reconcile;

import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Tells private torrents from public ones, and never guesses where it could read. */
final class Privacies {
    private Privacies() {}

    static Reading<Privacy> of(Pass pass, Listed listed) {
        Torrent torrent = listed.torrent();
        if (!torrent.hasMetadata()) {
            return ofMagnet(pass, torrent);
        }
        if (torrent.privacy() != Privacy.UNKNOWN) {
            return Reading.of(torrent.privacy());
        }
        Reading<Boolean> answer = pass.ask(new Need.IsPrivate(listed.client().service, listed.hash()));
        return answer.value()
                .map(isPrivate -> Reading.of(isPrivate ? Privacy.PRIVATE : Privacy.PUBLIC))
                .orElseGet(() -> Reading.unavailable(answer.problem()));
    }

    /** A magnet has downloaded nothing, so it is public unless it announces to a private torrent's tracker. */
    private static Reading<Privacy> ofMagnet(Pass pass, Torrent magnet) {
        Reading<Privacy> result = Reading.of(Privacy.PUBLIC);
        for (String host : new TreeSet<>(magnet.trackerHosts())) {
            Reading<Privacy> tracker = pass.clients.trackerPrivacy(host, others -> ofTracker(pass, others));
            if (tracker.value().equals(Optional.of(Privacy.PRIVATE))) {
                return tracker;
            }
            result = tracker.value().isEmpty() ? tracker : result;
        }
        return result;
    }

    private static Reading<Privacy> ofTracker(Pass pass, List<Listed> torrents) {
        Reading<Privacy> result = Reading.of(Privacy.PUBLIC);
        for (Listed listed : torrents) {
            Reading<Privacy> privacy = of(pass, listed);
            if (privacy.value().equals(Optional.of(Privacy.PRIVATE))) {
                return privacy;
            }
            result = privacy.value().isEmpty() ? privacy : result;
        }
        return result;
    }
}
