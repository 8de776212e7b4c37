package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.ValueStyle;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.immutables.value.Value;

/** What has been read for the next pass. */
@Value.Immutable
@ValueStyle
interface PassInput extends WithPassInput {
    /** Returns when each service was asked for its listing or queue. */
    Map<Service, Instant> askedAt();

    /** Returns when the last of them answered. */
    Optional<Instant> answeredAt();

    Map<Service, Reading<Listing>> listings();

    Map<Service, Reading<List<QueueRow>>> queues();

    @Value.Default
    default Details details() {
        return Details.NONE;
    }

    /** Returns how often the reconciler has asked for more details. */
    @Value.Default
    default int fetches() {
        return 0;
    }

    static PassInput empty() {
        return new Builder().build();
    }

    default boolean has(Service service) {
        return listings().containsKey(service) || queues().containsKey(service);
    }

    default PassInput asked(Service service, Instant now) {
        return new Builder().from(this).putAskedAt(service, now).build();
    }

    /** Adds the answer to a {@link ServiceCall.Observe}. */
    default PassInput answered(Service service, CallResult answer, Instant now) {
        Builder next = new Builder().from(this).answeredAt(now);
        return (answer instanceof CallResult.Listed it
                        ? next.putListings(service, it.listing())
                        : next.putQueues(service, ((CallResult.Queued) answer).queue()))
                .build();
    }

    default PassInput unavailable(Service service, String why, Instant now) {
        return answered(
                service,
                service.type().isArr()
                        ? new CallResult.Queued(Reading.unavailable(why))
                        : new CallResult.Listed(Reading.unavailable(why)),
                now);
    }

    /** Returns what was read of some services. */
    default PassInput only(Predicate<Service> kept) {
        return new Builder()
                .askedAt(filter(askedAt(), kept))
                .answeredAt(answeredAt())
                .listings(filter(listings(), kept))
                .queues(filter(queues(), kept))
                .details(details().only(kept))
                .build();
    }

    /** Returns the snapshot for a pass that goes without some services. */
    default Snapshot snapshot(EngineSettings setup, Set<Service> leftOut, Instant now) {
        PassInput seen = only(service -> !leftOut.contains(service));
        Instant at = answeredAt().orElse(now);
        for (Service service : leftOut) {
            seen = seen.unavailable(service, "it has yet to answer an earlier request", at);
        }
        return Snapshot.builder()
                .now(at)
                .readFrom(seen.askedAt().values().stream()
                        .min(Comparator.naturalOrder())
                        .orElse(at))
                .full(false)
                .busy(leftOut)
                .listings(seen.listings())
                .queues(seen.queues())
                .details(seen.details())
                .clientNames(setup.clientNames())
                .abilities(setup.abilities())
                .build();
    }

    private static <T> Map<Service, T> filter(Map<Service, T> all, Predicate<Service> kept) {
        Map<Service, T> left = new LinkedHashMap<>(all);
        left.keySet().removeIf(kept.negate());
        return left;
    }

    final class Builder extends ImmutablePassInput.Builder {}
}
