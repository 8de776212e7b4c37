package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells private torrents from public ones, and never guesses where it could read. */
public final class PrivacyClassifier {
    /** A private tracker flags nearly all of its torrents, so a sample finds one. Each costs a request on qBittorrent 4. */
    private static final int MOST_READ_PER_TRACKER = 50;

    private static final Reading<Privacy> PUBLIC = Reading.of(Privacy.PUBLIC);
    private static final Reading<Privacy> PRIVATE = Reading.of(Privacy.PRIVATE);

    private final Collection<Client> clients;
    private final LastKnownTorrents footprints;

    /** Both are caches, filled when first needed: most passes ask about few trackers, or none. */
    private final Map<String, Reading<Privacy>> settledTrackers = new HashMap<>();

    private @Nullable Map<String, List<Listed>> samples;

    PrivacyClassifier(Collection<Client> clients, LastKnownTorrents footprints) {
        this.clients = clients;
        this.footprints = footprints;
    }

    public Reading<Privacy> of(DetailSource source, Listed listed) {
        Torrent torrent = listed.torrent();
        // A magnet has no flag to read yet, and has downloaded nothing that it could owe.
        Reading<Privacy> flag = torrent.hasMetadata() && !torrent.hasPasskey() ? flag(source, listed) : PUBLIC;
        return flag.equals(PUBLIC) ? byTrackers(source, torrent) : flag;
    }

    /** Returns the privacy of a handoff's torrent now. A private one stays private, and a flag is read only once. */
    public Reading<Privacy> of(DetailSource source, Listed listed, Handoff handoff) {
        if (handoff.privacyGuessed()) {
            return of(source, listed);
        }
        return handoff.privacy() == Privacy.PUBLIC
                ? byTrackers(source, listed.torrent())
                : Reading.of(handoff.privacy());
    }

    private static Reading<Privacy> flag(DetailSource source, Listed listed) {
        return listed.torrent().privacy() != Privacy.UNKNOWN
                ? Reading.of(listed.torrent().privacy())
                : source.ask(new Need.IsPrivate(listed.service(), listed.hash()))
                        .map(flagged -> flagged ? Privacy.PRIVATE : Privacy.PUBLIC);
    }

    /** Some private trackers leave the flag off. A passkey gives them away, and so does another torrent's flag. */
    private Reading<Privacy> byTrackers(DetailSource source, Torrent torrent) {
        return torrent.hasPasskey()
                ? PRIVATE
                : any(new TreeSet<>(torrent.trackerHosts()), host -> ofTracker(source, host));
    }

    private Reading<Privacy> ofTracker(DetailSource source, String host) {
        List<Listed> sample = samples().getOrDefault(host, List.of());
        Reading<Privacy> privacy = settledTrackers.get(host);
        if (privacy == null) {
            privacy = any(sample, listed -> {
                Reading<Privacy> flag = flag(source, listed);
                return flag.isUnavailable(Reading.Cause.TORRENT_LEFT) ? PUBLIC : flag;
            });
            if (privacy.value().isPresent()) {
                settledTrackers.put(host, privacy);
            }
        }
        Optional<Service> unanswered = footprints
                .mayKnowAsPrivate(host)
                .filter(client -> !settledTrackers.getOrDefault(host, PUBLIC).equals(PRIVATE))
                .findFirst();
        return unanswered.isPresent() ? Reading.unavailable(unanswered.get().label() + " did not answer") : privacy;
    }

    /** Returns, for each tracker that the listings do not settle, some of its torrents whose flag must be read. */
    private Map<String, List<Listed>> samples() {
        if (samples == null) {
            samples = new HashMap<>();
            for (Client client : clients) {
                for (Torrent torrent : client.torrents) {
                    for (String host : torrent.hasMetadata() ? torrent.trackerHosts() : List.<String>of()) {
                        if (torrent.privacy() == Privacy.PRIVATE) {
                            settledTrackers.put(host, PRIVATE);
                        } else if (torrent.privacy() == Privacy.UNKNOWN) {
                            samples.computeIfAbsent(host, key -> new ArrayList<>())
                                    .add(new Listed(client, torrent));
                        }
                    }
                }
            }
            samples.replaceAll((host, all) -> all.stream()
                    .sorted(Listed.ORDER)
                    .limit(MOST_READ_PER_TRACKER)
                    .toList());
        }
        return samples;
    }

    /** Returns private if any of them is, public if all are, and otherwise why one could not be read. */
    private static <T> Reading<Privacy> any(Collection<T> all, Function<T, Reading<Privacy>> read) {
        Reading<Privacy> result = PUBLIC;
        for (T each : all) {
            Reading<Privacy> privacy = read.apply(each);
            if (privacy.equals(PRIVATE)) {
                return privacy;
            }
            result = privacy.value().isEmpty() ? privacy : result;
        }
        return result;
    }
}
