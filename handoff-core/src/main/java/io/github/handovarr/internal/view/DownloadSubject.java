package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Protocol;
import io.github.handovarr.policy.Subject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A download, as an override's condition sees it. */
record DownloadSubject(View view, DetailSource source, Download download, Optional<Handoff> handoff)
        implements Subject {
    private static final String NOT_LISTED = "no configured client lists its torrent";

    @Override
    public Optional<Service> instance() {
        return Optional.of(download.id.service()).filter(service -> download.hasArr());
    }

    @Override
    public List<String> clientNames() {
        return Stream.concat(
                        Stream.of(nameInTheArr()),
                        download.listed.stream()
                                .flatMap(listed -> Stream.concat(
                                        listed.client().names(),
                                        Stream.of(listed.service().type().name()))))
                .toList();
    }

    private String nameInTheArr() {
        return handoff.map(known -> known.origin().downloadClient()).orElseGet(download::clientName);
    }

    @Override
    public Reading<Optional<Protocol>> protocol() {
        // Once its row has left the queue, only its handoff knows.
        boolean seedsNothing = download.isUsenet()
                || handoff.filter(known -> known.origin().usenet()).isPresent();
        if (download.listed.isPresent() || !seedsNothing) {
            return Reading.of(Optional.of(Protocol.TORRENT));
        }
        return Reading.of(Optional.of(view.policy.isDebrid(nameInTheArr()) ? Protocol.DEBRID : Protocol.USENET));
    }

    @Override
    public Reading<Optional<Torrent>> torrent() {
        return download.torrent.isPresent() || download.isUsenet()
                ? Reading.of(download.torrent)
                : Reading.unavailable(NOT_LISTED);
    }

    @Override
    public Reading<Optional<Privacy>> privacy() {
        return download.listed
                .map(listed -> handoff.filter(known -> known.privacy() == Privacy.PRIVATE)
                        .map(known -> Reading.of(Privacy.PRIVATE))
                        .orElseGet(() -> view.privacies.of(source, listed))
                        .map(Optional::of))
                .orElseGet(() -> torrent().map(none -> Optional.empty()));
    }

    @Override
    public Reading<Optional<Long>> size() {
        return download.torrent
                .map(Torrent::size)
                .filter(size -> size > 0)
                .or(() -> download.rows.stream()
                        .map(QueueRow::size)
                        .filter(size -> size > 0)
                        .findFirst())
                .map(size -> Reading.of(Optional.of(size)))
                .orElse(Reading.unavailable("its size is not known yet"));
    }

    @Override
    public Reading<Optional<Double>> progress() {
        // A check counts up from zero, so it shows less than there is.
        if (download.torrent.filter(Torrent::checking).isPresent()
                || (download.torrent.isEmpty() && !download.isQueued())) {
            return Reading.unavailable("its progress is not known just now");
        }
        double done = (double) download.completedBytes();
        return Reading.of(Optional.of(
                download.isComplete() ? 100 : done == 0 ? 0 : 100 * done / (done + (double) download.bytesLeft())));
    }
}
