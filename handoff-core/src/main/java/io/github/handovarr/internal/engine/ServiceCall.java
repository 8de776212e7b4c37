package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Step;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** One piece of work for a service's worker. Only {@link #make} touches a port, and only a worker calls it. */
sealed interface ServiceCall {
    Service service();

    Answer make(Ports ports);

    default Worker worker() {
        return new Worker(service(), false);
    }

    /** Reads a client's listing or an *arr's queue. */
    record Observe(Service service, Policy policy) implements ServiceCall {
        @Override
        public Answer make(Ports ports) {
            boolean withMonitored = policy.job(Job.REMOVE_UNMONITORED).isPresent();
            return service.type().isArr()
                    ? new Answer.Queued(Ports.read(() -> ports.arr(service).queue(withMonitored)))
                    : new Answer.Listed(Ports.read(ports.client(service)::listing));
        }
    }

    /** Reads details, one after the other. */
    record Fetch(Service service, List<Need<?>> needs, boolean background) implements ServiceCall {
        /** One detail that always hangs must not starve the others, and a service that hangs must not be asked for all. */
        private static final int MOST_SILENCES_IN_A_ROW = 2;

        @Override
        public Worker worker() {
            return new Worker(service, background);
        }

        @Override
        public Answer make(Ports ports) {
            List<Details> answers = new ArrayList<>();
            List<String> problems = new ArrayList<>();
            int silences = 0;
            for (Need<?> need :
                    needs.stream().<Need<?>>map(Need::plain).distinct().toList()) {
                if (silences == MOST_SILENCES_IN_A_ROW) {
                    answers.add(Details.unavailable(need, problems.get(problems.size() - 1)));
                    continue;
                }
                try {
                    answers.add(fetch(need, ports));
                    silences = 0;
                } catch (ServiceException e) {
                    silences = Ports.isSilence(e) ? silences + 1 : 0;
                    // A torrent may vanish between two calls, which is no fault of its client.
                    boolean left = e.kind() == ServiceException.Kind.NOT_FOUND
                            && !service.type().isArr();
                    answers.add(Details.unavailable(need, left ? Need.TORRENT_LEFT : Ports.message(e)));
                    if (!left) {
                        problems.add(Ports.message(e));
                    }
                }
            }
            return new Answer.Fetched(
                    needs, Details.NONE.plus(answers), problems.stream().findFirst());
        }

        private static <T> Details fetch(Need<T> need, Ports ports) throws ServiceException {
            return Details.of(need, Reading.of(Ports.call(() -> need.readFrom(new PortReader(ports)))));
        }
    }

    /** Reads the torrents that have a handoff. */
    record ReadWatched(Service service, Set<String> hashes) implements ServiceCall {
        @Override
        public Answer make(Ports ports) {
            return Ports.read(() -> ports.client(service).torrents(hashes))
                    .value()
                    .<Answer>map(Answer.Watched::new)
                    .orElseGet(Answer.NothingSeen::new);
        }
    }

    /** Reads the torrents that were added since a time, and the files of those that are not known. */
    record ReadNewest(Service service, Instant since, Predicate<TorrentId> known) implements ServiceCall {
        @Override
        public Answer make(Ports ports) {
            List<Torrent> torrents = new ArrayList<>();
            Map<TorrentId, List<TorrentFile>> files = new HashMap<>();
            try {
                for (Torrent torrent : Ports.call(ports.client(service)::newest)) {
                    TorrentId id = torrent.id();
                    if (torrent.hasMetadata() && !id.addedOn().isBefore(since)) {
                        if (!known.test(id)) {
                            files.put(id, Ports.call(() -> ports.client(service).files(id.hash())));
                        }
                        torrents.add(torrent);
                    }
                }
            } catch (ServiceException e) {
                // The next look asks for the rest.
            }
            return new Answer.Newest(torrents, files);
        }
    }

    /** Reads a torrent once more. The snapshot is as old as the slowest service, which is time enough to protect it. */
    record Recheck(Step step, TorrentRef torrent) implements ServiceCall {
        @Override
        public Service service() {
            return torrent.client();
        }

        @Override
        public Answer make(Ports ports) {
            try {
                List<Torrent> found = Ports.call(() ->
                        ports.client(service()).torrents(Set.of(torrent.id().hash())));
                return new Answer.Rechecked(
                        step,
                        found.stream()
                                .filter(it -> it.id().sameAs(torrent.id()))
                                .findFirst());
            } catch (ServiceException e) {
                return new Answer.StepFailed(step, false, e);
            }
        }
    }

    /** Sends a step's write. */
    record Send(Step step) implements ServiceCall {
        @Override
        public Service service() {
            return step.action().service();
        }

        @Override
        public Answer make(Ports ports) {
            try {
                return Ports.call(() -> {
                    step.action().sendTo(new PortWriter(ports));
                    return new Answer.Accepted(step);
                });
            } catch (ServiceException e) {
                return new Answer.StepFailed(step, true, e);
            }
        }
    }
}
