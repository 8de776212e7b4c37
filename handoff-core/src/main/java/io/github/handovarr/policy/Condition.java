package io.github.handovarr.policy;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.ValueStyle;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** The {@code when} of an override. All that is given must hold, and a list means any of its entries. */
@Value.Immutable
@ValueStyle
public interface Condition {
    /** Returns the jobs. */
    List<Job> jobs();

    /** Returns the *arr, each by its name or its type, in any letter case. */
    List<String> instances();

    /** Returns the download clients, each by its name or its type, in any letter case. */
    List<String> clients();

    /** Returns the protocols. */
    List<Protocol> protocols();

    /** Returns the client's categories, in any letter case. */
    List<String> categories();

    /** Returns the tags, of which the torrent must have one, in any letter case. */
    List<String> tags();

    /** Returns the trackers' hosts. Each covers its sub-domains too. */
    List<String> trackers();

    /** Returns the privacies. */
    List<Privacy> privacies();

    /** Returns the percentage that its progress must exceed. */
    OptionalDouble progressAbove();

    /** Returns the percentage that its progress must be under. */
    OptionalDouble progressBelow();

    /** Returns the bytes that its size must exceed. */
    OptionalLong sizeAbove();

    /** Returns the bytes that its size must be under. */
    OptionalLong sizeBelow();

    /** Returns it in words, such as {@code tracker: alpha.example, privacy: private}. Ledgers store this. */
    @Value.Lazy
    default String text() {
        Map<String, Stream<?>> parts = new LinkedHashMap<>();
        parts.put("job", jobs().stream().map(Job::key));
        parts.put("instance", instances().stream());
        parts.put("client", clients().stream());
        parts.put(
                "protocol", protocols().stream().map(protocol -> protocol.name().toLowerCase(Locale.ROOT)));
        parts.put("category", categories().stream());
        parts.put("tag", tags().stream());
        parts.put("tracker", trackers().stream());
        parts.put("privacy", privacies().stream().map(privacy -> privacy.name().toLowerCase(Locale.ROOT)));
        parts.put("progress_above", progressAbove().stream().mapToObj(Condition::number));
        parts.put("progress_below", progressBelow().stream().mapToObj(Condition::number));
        parts.put("size_above", sizeAbove().stream().mapToObj(Condition::size));
        parts.put("size_below", sizeBelow().stream().mapToObj(Condition::size));
        return parts.entrySet().stream()
                .map(part -> part.getKey() + ": "
                        + part.getValue().map(String::valueOf).collect(Collectors.joining(" or ")))
                .filter(part -> !part.endsWith(": "))
                .collect(Collectors.joining(", "));
    }

    /** Returns whether it can hold for this job at all. */
    default boolean covers(Job job) {
        return jobs().isEmpty() || jobs().contains(job);
    }

    /** Returns whether it can hold for a torrent of this privacy at all. */
    default boolean coversTorrents(Privacy privacy) {
        return (protocols().isEmpty() || protocols().contains(Protocol.TORRENT))
                && (privacies().isEmpty() || privacies().contains(privacy));
    }

    /** Returns whether it tells torrents apart by nothing but the job and the privacy. */
    default boolean asksOnlyJobAndPrivacy() {
        return Stream.of(instances(), clients(), categories(), tags(), trackers())
                        .allMatch(List::isEmpty)
                && progressAbove().isEmpty()
                && progressBelow().isEmpty()
                && sizeAbove().isEmpty()
                && sizeBelow().isEmpty();
    }

    /** Returns whether it holds. That is unknown only if no part fails and some part cannot be read. */
    default Reading<Boolean> holds(Job job, Subject subject) {
        Reading<Boolean> yes = Reading.of(true);
        Stream<String> instance = subject.instance().stream()
                .flatMap(arr -> Stream.of(arr.name(), arr.type().name()));
        List<Supplier<Reading<Boolean>>> parts = List.of(
                () -> Reading.of(covers(job)
                        && anyOf(instances(), instance)
                        && anyOf(clients(), subject.clientNames().stream())),
                () -> protocols().isEmpty() ? yes : test(subject.protocol(), protocols()::contains),
                () -> categories().isEmpty() && tags().isEmpty() ? yes : test(subject.torrent(), this::holds),
                () -> trackers().isEmpty() ? yes : holdsForTrackers(subject),
                () -> progressAbove().isEmpty() && progressBelow().isEmpty()
                        ? yes
                        : test(
                                subject.progress(),
                                percent -> percent > progressAbove().orElse(-1)
                                        && percent < progressBelow().orElse(Double.MAX_VALUE)),
                () -> sizeAbove().isEmpty() && sizeBelow().isEmpty()
                        ? yes
                        : test(
                                subject.size(),
                                bytes -> bytes > sizeAbove().orElse(-1)
                                        && bytes < sizeBelow().orElse(Long.MAX_VALUE)),
                () -> privacies().isEmpty() ? yes : test(subject.privacy(), privacies()::contains));
        Reading<Boolean> result = yes;
        for (Supplier<Reading<Boolean>> part : parts) {
            Reading<Boolean> answer = part.get();
            if (answer.equals(Reading.of(false))) {
                return answer;
            }
            result = answer.value().isEmpty() ? answer : result;
        }
        return result;
    }

    private boolean holds(Torrent torrent) {
        return anyOf(categories(), Stream.of(torrent.category())) && anyOf(tags(), torrent.tags().stream());
    }

    private Reading<Boolean> holdsForTrackers(Subject subject) {
        Reading<Optional<Torrent>> reading = subject.torrent();
        boolean listsNone = reading.value()
                .flatMap(torrent -> torrent)
                .filter(torrent -> torrent.trackerHosts().isEmpty())
                .isPresent();
        // A private torrent belongs to some tracker, whose rules still bind it when the client no longer says which.
        if (listsNone && !subject.privacy().value().equals(Optional.of(Optional.of(Privacy.PUBLIC)))) {
            return Reading.unavailable("its client lists no tracker for it");
        }
        return test(
                reading,
                torrent -> trackers().stream()
                        .map(host -> "." + host.toLowerCase(Locale.ROOT))
                        .anyMatch(domain ->
                                torrent.trackerHosts().stream().anyMatch(host -> ("." + host).endsWith(domain))));
    }

    private static <T> Reading<Boolean> test(Reading<Optional<T>> fact, Predicate<T> test) {
        return fact.map(value -> value.filter(test).isPresent());
    }

    private static boolean anyOf(List<String> wanted, Stream<String> present) {
        return wanted.isEmpty() || present.anyMatch(name -> wanted.stream().anyMatch(name::equalsIgnoreCase));
    }

    private static String number(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static String size(long bytes) {
        return Stream.of(
                        Map.entry("GiB", 1L << 30),
                        Map.entry("GB", 1_000_000_000L),
                        Map.entry("MiB", 1L << 20),
                        Map.entry("MB", 1_000_000L))
                .filter(unit -> bytes > 0 && bytes % unit.getValue() == 0)
                .findFirst()
                .map(unit -> bytes / unit.getValue() + unit.getKey())
                .orElse(bytes + "B");
    }

    /** Refuses one that would hold for every download. */
    @Value.Check
    default void check() {
        Checks.that(
                !text().isEmpty(), "an override's when is empty: give a condition, or put its keys in job_defaults");
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Condition}. */
    final class Builder extends ImmutableCondition.Builder {}
}
