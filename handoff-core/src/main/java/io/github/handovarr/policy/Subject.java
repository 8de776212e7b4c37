package io.github.handovarr.policy;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import java.util.List;
import java.util.Optional;

/**
 * What an override's condition may ask about a download. Each answer is unavailable where it cannot be read, and empty
 * where the download has no such thing, as usenet has no tracker.
 */
public interface Subject {
    /** Returns the *arr that queues it. */
    Optional<Service> instance();

    /** Returns the names that its download client goes by, in the *arr and in the configuration. */
    List<String> clientNames();

    /** Returns how it arrives. By default that is known only of a download whose torrent is at hand. */
    default Reading<Optional<Protocol>> protocol() {
        if (torrent().value().flatMap(torrent -> torrent).isPresent()) {
            return Reading.of(Optional.of(Protocol.TORRENT));
        }
        // What is in no client is no download, such as a search.
        return clientNames().isEmpty()
                ? Reading.of(Optional.empty())
                : Reading.unavailable("its protocol is not known");
    }

    /** Returns its torrent. */
    Reading<Optional<Torrent>> torrent();

    /** Returns its torrent's privacy. It may cost a request, and so is asked last. */
    Reading<Optional<Privacy>> privacy();

    /** Returns its size in bytes. */
    Reading<Optional<Long>> size();

    /** Returns how much of it is downloaded, in percent. */
    Reading<Optional<Double>> progress();
}
