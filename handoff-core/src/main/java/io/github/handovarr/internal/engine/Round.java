package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.immutables.value.Value;

/** The engine's work from one pause to the next: a cycle, a look or a request, with all the passes that it leads to. */
@Value.Immutable
@ValueStyle
interface Round extends WithRound {
    /** The longest follow-up takes six: tag, ignore or refresh, blocklist, search, and the reads that confirm them. */
    int MOST_PASSES = 10;

    /** Which pass is wanted. */
    enum Wanted {
        /** The pass that begins a cycle. It waits for every service. */
        FULL,
        /** A read-back pass that waits for every service. */
        READ_BACK,
        /** A read-back pass that goes without the slow services, if there are any. */
        SOON
    }

    Set<Wanted> wanted();

    @Value.Default
    default PassInput observation() {
        return PassInput.empty();
    }

    /** Returns whether work has arisen since the {@link #observation()} began. */
    @Value.Default
    default boolean hasNewerWork() {
        return false;
    }

    /** Returns why some services could not be read earlier in this round. They are not waited for a second time. */
    Map<Service, String> down();

    /** Returns since when each service has been busy. */
    Map<Service, Duration> busySince();

    /** Returns what the listeners have yet to hear. */
    ReportDraft findings();

    /** Returns whether a pass has added to the {@link #findings()}. */
    @Value.Default
    default boolean hasNews() {
        return false;
    }

    /** Returns how many passes had every service in them. */
    @Value.Default
    default int passes() {
        return 0;
    }

    /** Returns how many passes in a row went without a slow service, with no new work in between. */
    @Value.Default
    default int partialPasses() {
        return 0;
    }

    /** Returns how often a slow service has answered since the last pass that had every service in it. */
    @Value.Default
    default int lateAnswers() {
        return 0;
    }

    /** Returns why the round ends early. */
    Optional<RuntimeException> failure();

    static Round begin(Instant now) {
        return new Builder().findings(new ReportDraft.Builder().at(now).build()).build();
    }

    default boolean wants(Wanted pass) {
        return wanted().contains(pass);
    }

    default Round wanting(Wanted pass) {
        return new Builder().from(this).addWanted(pass).build();
    }

    default Round found(UnaryOperator<ReportDraft.Builder> more) {
        return withFindings(
                more.apply(new ReportDraft.Builder().from(findings())).build());
    }

    final class Builder extends ImmutableRound.Builder {}
}
