package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/** Tells private torrents from public ones, and never guesses where it could read. */
final class Privacies {
    /** A private tracker flags nearly all of its torrents, so a sample finds one. Each costs a request on qBittorrent 4. */
    private static final int MOST_READ_PER_TRACKER = 50;

    private Privacies() {}

    static Reading<Privacy> of(Pass pass, Listed listed) {
        Torrent torrent = listed.torrent();
        // A magnet has no flag to read yet, and has downloaded nothing that it could owe.
        Reading<Privacy> flag =
                torrent.hasMetadata() && !torrent.hasPasskey() ? flag(pass, listed) : Reading.of(Privacy.PUBLIC);
        return flag.value().equals(Optional.of(Privacy.PUBLIC)) ? byTrackers(pass, torrent) : flag;
    }

    /** Returns the privacy of a handoff's torrent now. A private one stays private, and a flag is read only once. */
    static Reading<Privacy> of(Pass pass, Listed listed, Handoff handoff) {
        if (handoff.privacyGuessed()) {
            return of(pass, listed);
        }
        return handoff.privacy() == Privacy.PUBLIC ? byTrackers(pass, listed.torrent()) : Reading.of(handoff.privacy());
    }

    private static Reading<Privacy> flag(Pass pass, Listed listed) {
        if (listed.torrent().privacy() != Privacy.UNKNOWN) {
            return Reading.of(listed.torrent().privacy());
        }
        Reading<Boolean> answer = pass.ask(new Need.IsPrivate(listed.client().service, listed.hash()));
        return answer.value()
                .map(isPrivate -> Reading.of(isPrivate ? Privacy.PRIVATE : Privacy.PUBLIC))
                .orElseGet(() -> Reading.unavailable(answer.problem()));
    }

    /** Some private trackers leave the flag off. A passkey gives them away, and so does another torrent's flag. */
    private static Reading<Privacy> byTrackers(Pass pass, Torrent torrent) {
        if (torrent.hasPasskey()) {
            return Reading.of(Privacy.PRIVATE);
        }
        return any(
                new TreeSet<>(torrent.trackerHosts()),
                host -> pass.clients.trackerPrivacy(host, others -> ofTracker(pass, others)));
    }

    private static Reading<Privacy> ofTracker(Pass pass, List<Listed> torrents) {
        if (torrents.stream().anyMatch(listed -> listed.torrent().privacy() == Privacy.PRIVATE)) {
            return Reading.of(Privacy.PRIVATE);
        }
        List<Listed> sample = torrents.stream()
                .sorted(Comparator.comparing(Listed::hash).thenComparing(listed -> listed.client().service))
                .limit(MOST_READ_PER_TRACKER)
                .toList();
        return any(sample, listed -> {
            Reading<Privacy> flag = flag(pass, listed);
            return flag.problem().equals(Need.TORRENT_LEFT) ? Reading.of(Privacy.PUBLIC) : flag;
        });
    }

    /** Returns private if any of them is, public if all are, and otherwise why one could not be read. */
    private static <T> Reading<Privacy> any(Collection<T> all, Function<T, Reading<Privacy>> read) {
        Reading<Privacy> result = Reading.of(Privacy.PUBLIC);
        for (T each : all) {
            Reading<Privacy> privacy = read.apply(each);
            if (privacy.value().equals(Optional.of(Privacy.PRIVATE))) {
                return privacy;
            }
            result = privacy.value().isEmpty() ? privacy : result;
        }
        return result;
    }
}
