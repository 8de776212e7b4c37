package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Need;
import io.github.handovarr.model.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The calls that wait for a worker, and those under way. A worker gets one call at a time, so that no write can sit in a
 * queue after the loop has allowed it.
 */
record CallQueue(List<ServiceCall> waiting, List<ServiceCall> underWay) {
    static final CallQueue EMPTY = new CallQueue(List.of(), List.of());

    CallQueue plus(List<? extends ServiceCall> calls) {
        return new CallQueue(Stream.concat(waiting.stream(), calls.stream()).toList(), underWay);
    }

    /** Returns the first call that waits for an idle worker. */
    Optional<ServiceCall> next() {
        return waiting.stream().filter(call -> isIdle(call.worker())).findFirst();
    }

    CallQueue started(ServiceCall call) {
        List<ServiceCall> left = new ArrayList<>(waiting);
        left.remove(call);
        return new CallQueue(
                left, Stream.concat(underWay.stream(), Stream.of(call)).toList());
    }

    CallQueue finished(Worker worker) {
        return new CallQueue(
                waiting,
                underWay.stream().filter(call -> !call.worker().equals(worker)).toList());
    }

    CallQueue withNoneWaiting() {
        return new CallQueue(List.of(), underWay);
    }

    boolean isIdle(Worker worker) {
        return underWay.stream().noneMatch(call -> call.worker().equals(worker));
    }

    /** Returns the services whose ordinary worker has something to do. */
    Stream<Service> busy() {
        return all().map(ServiceCall::worker)
                .filter(worker -> !worker.background())
                .map(Worker::service);
    }

    /** Returns the slow reads that have yet to be answered. */
    List<Need<?>> inBackground() {
        return all().filter(call -> call.worker().background())
                .flatMap(call -> ((ServiceCall.Fetch) call).needs().stream())
                .toList();
    }

    private Stream<ServiceCall> all() {
        return Stream.concat(underWay.stream(), waiting.stream());
    }
}
