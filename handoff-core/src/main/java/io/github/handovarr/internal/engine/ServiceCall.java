package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.HistoryRow;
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
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One piece of work for a service's worker. Only {@link #make} touches a port, and only a worker calls it. */
sealed interface ServiceCall {
    Service service();

    CallResult make(Ports ports);

    default Worker worker() {
        return new Worker(service(), false);
    }

    /** Reads a client's listing or an *arr's queue. */
    record Observe(Service service, Policy policy) implements ServiceCall {
        @Override
        public CallResult make(Ports ports) {
            boolean withMonitored = policy.job(Job.REMOVE_UNMONITORED).isPresent();
            return service.type().isArr()
                    ? new CallResult.Queued(Ports.read(() -> ports.arr(service).queue(withMonitored)))
                    : new CallResult.Listed(Ports.read(ports.client(service)::listing));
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
        public CallResult make(Ports ports) {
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
                    answers.add(
                            left
                                    ? Details.unavailable(need, Reading.Cause.TORRENT_LEFT)
                                    : Details.unavailable(need, Ports.message(e)));
                    if (!left) {
                        problems.add(Ports.message(e));
                    }
                }
            }
            return new CallResult.Fetched(
                    needs, Details.NONE.plus(answers), problems.stream().findFirst());
        }

        private static <T> Details fetch(Need<T> need, Ports ports) throws ServiceException {
            return Details.of(need, Reading.of(Ports.call(() -> need.readFrom(new PortReader(ports)))));
        }
    }

    /** One of a look's small reads. */
    sealed interface Glance extends ServiceCall {
        CallResult.Glance read(Ports ports) throws ServiceException;

        @Override
        default CallResult make(Ports ports) {
            return Ports.read(() -> read(ports)).value().orElseGet(CallResult.NothingSeen::new);
        }
    }

    /** Reads the torrents that have a handoff. */
    record ReadWatched(Service service, Set<String> hashes) implements Glance {
        @Override
        public CallResult.Glance read(Ports ports) throws ServiceException {
            return new CallResult.Watched(ports.client(service).torrents(hashes));
        }
    }

    /** Reads a history since a date, or the first time since its last import. */
    record ReadHistory(Service service, Optional<Instant> since, Instant now) implements Glance {
        @Override
        public CallResult.Glance read(Ports ports) throws ServiceException {
            Instant from = since.isPresent() ? since.get() : lastImport(ports);
            try {
                return new CallResult.NewHistory(from, ports.arr(service).historySince(from));
            } catch (ServiceException e) {
                return e.kind() == ServiceException.Kind.UNREACHABLE
                        ? new CallResult.NothingSeen()
                        : new CallResult.HistoryUnread();
            }
        }

        /** If that is dated in the future, one of the clocks is wrong. Ours could be years behind, which is too much to read. */
        private Instant lastImport(Ports ports) throws ServiceException {
            return ports.arr(service).newestImports(1).orElse(List.of()).stream()
                    .map(HistoryRow::date)
                    .map(date -> date.isAfter(now) ? date.minus(Duration.ofDays(1)) : date)
                    .findFirst()
                    .orElse(Instant.EPOCH);
        }
    }

    /** Reads the torrents that have one of these hashes, and their files. */
    record ReadGrabbed(Service service, Set<String> hashes, boolean withNewest) implements Glance {
        @Override
        public CallResult.Glance read(Ports ports) throws ServiceException {
            ClientPort client = ports.client(service);
            Map<TorrentId, Torrent> found = new LinkedHashMap<>();
            Stream.concat(client.torrents(hashes).stream(), withNewest ? client.newest().stream() : Stream.empty())
                    .filter(torrent ->
                            !Collections.disjoint(hashes, torrent.id().hashes()))
                    .forEach(torrent -> found.put(torrent.id(), torrent));
            Map<TorrentId, List<TorrentFile>> files = new HashMap<>();
            try {
                for (Torrent torrent : found.values()) {
                    if (torrent.hasMetadata()) {
                        files.put(torrent.id(), client.files(torrent.id().hash()));
                    }
                }
            } catch (ServiceException e) {
                // The next look asks for the rest.
            }
            return new CallResult.Grabbed(List.copyOf(found.values()), files);
        }
    }

    /** Reads which downloads an *arr queues. */
    record ReadQueuedIds(Service service) implements Glance {
        @Override
        public CallResult.Glance read(Ports ports) throws ServiceException {
            return new CallResult.QueuedIds(ports.arr(service).queue(false).stream()
                    .flatMap(row -> row.downloadId().stream())
                    .map(id -> id.toLowerCase(Locale.ROOT))
                    .collect(Collectors.toSet()));
        }
    }

    /** Reads a torrent once more. The snapshot is as old as the slowest service, which is time enough to protect it. */
    record Recheck(Step step, TorrentRef torrent) implements ServiceCall {
        @Override
        public Service service() {
            return torrent.client();
        }

        @Override
        public CallResult make(Ports ports) {
            try {
                List<Torrent> found = Ports.call(() ->
                        ports.client(service()).torrents(Set.of(torrent.id().hash())));
                return new CallResult.Rechecked(
                        step,
                        found.stream()
                                .filter(it -> it.id().sameAs(torrent.id()))
                                .findFirst());
            } catch (ServiceException e) {
                return new CallResult.StepFailed(step, false, e);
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
        public CallResult make(Ports ports) {
            try {
                return Ports.call(() -> {
                    step.action().sendTo(new PortWriter(ports));
                    return new CallResult.Accepted(step);
                });
            } catch (ServiceException e) {
                return new CallResult.StepFailed(step, true, e);
            }
        }
    }
}
