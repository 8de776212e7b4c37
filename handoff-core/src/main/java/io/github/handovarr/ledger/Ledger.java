package io.github.handovarr.ledger;

import io.github.handovarr.ledger.bookkeeping.Bookmark;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** All that Handovarr remembers. The order of its maps carries no meaning. */
@Value.Immutable
@ValueStyle
public interface Ledger extends WithLedger {
    /** Returns the services that are configured or still referred to, each with its guards' baseline. */
    Map<Service, ServiceBaseline> services();

    /** Returns what is remembered of each download. */
    Map<DownloadId, Watch> watches();

    /** Returns the handoffs by id: the open ones, and those that ended within 90 days or still linger. */
    Map<Long, Handoff> handoffs();

    /** Returns when a search job last searched for each item. */
    Map<ItemId, Instant> searches();

    /** Returns the items whose download was handed off, and that are not known to have a file since. */
    List<MissingItem> missingItems();

    /** Returns how far the search jobs have come in each wanted list that has several pages. */
    List<Bookmark> bookmarks();

    /** Returns the services that the last pass could not read, and why. It is for showing, and decides nothing. */
    Map<Service, String> outages();

    /** Returns since when each of those services has not answered. */
    List<Down> downSince();

    /** Returns the trouble that a client shows as a whole, whether or not it holds a download. It is for showing too. */
    List<Trouble> troubles();

    /** Returns what people have asked for, oldest first. */
    List<Request> requests();

    /** Returns when the last cycle began. */
    Optional<Instant> cycleAt();

    /** Returns when the cycle before the last began, if so long lay between the two that the clock may have jumped. */
    Optional<Instant> cycleBeforeGap();

    /** Returns when the downloads' progress was last noted. */
    Optional<Instant> sampledAt();

    /** Returns how much of {@code max_actions_per_cycle} this cycle has used. */
    @Value.Default
    default int actionsUsed() {
        return 0;
    }

    /** Returns the highest id that a handoff has had, so that pruning frees none for another. */
    @Value.Default
    default long lastHandoffId() {
        return 0;
    }

    /** Returns how far the clock has gone back. The stored times went with it, and return when the clock does. */
    @Value.Default
    default Duration clockSetBack() {
        return Duration.ZERO;
    }

    /** Returns the attention list, oldest first: what is stuck, and is no job's to remove. */
    default List<Attention> attention() {
        return Stream.concat(
                        watches().values().stream().flatMap(watch -> watch.attention().stream()),
                        handoffs().values().stream()
                                .flatMap(handoff -> Attention.afterRepeatedFakes(handoff)
                                        .filter(entry -> missingItems().stream()
                                                .anyMatch(item -> item.handoff() == handoff.id()))
                                        .stream()))
                .filter(Attention::listed)
                .sorted(Comparator.comparing(Attention::since).thenComparing(Attention::download))
                .toList();
    }

    /** Returns the handoffs that are open, or whose torrent is still there after its replacement: the overdue first, then the oldest. */
    default List<Handoff> openHandoffs() {
        return handoffs().values().stream()
                .filter(handoff -> handoff.state().isOpen() || handoff.phase().replacedEarly() || handoff.seedsOn())
                .sorted(Comparator.comparing(
                                (Handoff handoff) -> !handoff.phase().overdue())
                        .thenComparing(Handoff::since)
                        .thenComparingLong(Handoff::id))
                .toList();
    }

    /** Returns the items that were followed up in vain: monitored, with no file and nothing in the queue. Oldest first. */
    default List<MissingItem> unreplaced() {
        return missingItems().stream()
                .filter(item -> item.confirmedAt().isPresent())
                .toList();
    }

    /** Returns the last decision about each download that is flagged or held, and has no handoff. */
    default List<Decision> flagged() {
        return watches().values().stream()
                .flatMap(watch -> watch.decision().stream())
                .sorted(Comparator.comparing(Decision::download))
                .toList();
    }

    /**
     * A service that does not answer.
     *
     * @param service the service
     * @param since when a pass first failed to read it
     */
    record Down(Service service, Instant since) {}

    /** A client that answers, but is disconnected or seems to have lost a disk. */
    record Trouble(Service client, Reason reason) {}

    /** Returns a ledger that remembers nothing. */
    static Ledger empty() {
        return builder().build();
    }

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Ledger}. */
    final class Builder extends ImmutableLedger.Builder {}
}
