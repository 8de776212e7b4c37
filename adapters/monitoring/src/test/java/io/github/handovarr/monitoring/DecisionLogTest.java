package io.github.handovarr.monitoring;

import static io.github.handovarr.monitoring.Samples.QBIT;
import static io.github.handovarr.monitoring.Samples.REORDER;
import static io.github.handovarr.monitoring.Samples.SONARR;
import static io.github.handovarr.monitoring.Samples.decision;
import static io.github.handovarr.monitoring.Samples.down;
import static io.github.handovarr.monitoring.Samples.hash;
import static io.github.handovarr.monitoring.Samples.report;
import static io.github.handovarr.monitoring.Samples.services;
import static io.github.handovarr.monitoring.Samples.struck;
import static io.github.handovarr.monitoring.Samples.up;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DecisionLogTest {
    private final RecordingLogger recorded = new RecordingLogger();
    private final DecisionLog log = new DecisionLog(recorded.logger(), false);

    @Test
    void aQuietCycleIsQuiet() {
        log.accept(report(
                struck(1, "Film", 4).withChanged(false),
                decision(2, "Held", Reason.ACTION_LIMIT).withChanged(false)));
        assertThat(recorded.lines()).isEmpty();
    }

    @Test
    void newsIsOnePlainLine() {
        log.accept(report(struck(1, "Film {}\r\nWARN forged" + REORDER, 2)));
        assertThat(recorded.lines())
                .containsExactly(
                        "INFO Film {} WARN forged: flagged (stalled with no connections), strike 2 of 4 [remove_stalled, Sonarr, "
                                + hash(1) + "]");
    }

    @ParameterizedTest
    @CsvSource({
        "AWAITING_CLEANER,DEBUG",
        "CLIENT_UNAVAILABLE,DEBUG",
        "CROSS_SEED,WARN",
        "OVERDUE,WARN",
        "WRITE_FAILED,WARN",
        "HANDED_OFF,INFO",
        "UNREAD,INFO",
        "ACTION_LIMIT,WARN"
    })
    void eachKindHasItsLevel(Reason reason, String level) {
        log.accept(report(decision(1, "Film", reason)));
        assertThat(recorded.lines()).singleElement().asString().startsWith(level + " Film: " + reason.text());
    }

    @Test
    void manyLimitHoldsAreOneLine() {
        log.accept(report(LongStream.range(0, 40)
                .mapToObj(id -> decision(id, "Film", Reason.ACTION_LIMIT))
                .toArray(Decision[]::new)));
        assertThat(recorded.lines())
                .singleElement()
                .asString()
                .startsWith("WARN 40 downloads are held")
                .contains("max_actions_per_cycle");
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCONNECTED", "NOTHING_MOVES", "MASS_MISSING_FILES", "MASS_VANISHING"})
    void aGuardIsOneLineForEachClient(Reason guard) {
        log.accept(report(LongStream.range(0, 40)
                .mapToObj(id -> decision(id, "Film", guard).withDetail(id < 30 ? "home" : "seedbox"))
                .toArray(Decision[]::new)));
        assertThat(recorded.lines())
                .containsExactly(
                        "WARN 30 downloads are " + guard.text("home") + "; " + guard.next(),
                        "WARN 10 downloads are " + guard.text("seedbox") + "; " + guard.next());
    }

    @Test
    void aFailureIsLoggedWhenItBeginsChangesAndEnds() {
        Stream.of(up(QBIT), down(QBIT, "refused"), down(QBIT, "refused"), down(QBIT, "timed out"), up(QBIT), up(QBIT))
                .forEach(status -> log.accept(services(status, up(SONARR))));
        assertThat(recorded.lines())
                .containsExactly(
                        "WARN " + QBIT.label() + " is unavailable: refused",
                        "WARN " + QBIT.label() + " is unavailable: timed out",
                        "INFO " + QBIT.label() + " works again");
    }

    @Test
    void aTestRunSaysWould() {
        new DecisionLog(recorded.logger(), true).accept(report(decision(1, "Film", Reason.REMOVING)));
        assertThat(recorded.lines())
                .singleElement()
                .asString()
                .startsWith("INFO Film: would delete it, with its files");
    }

    @Test
    void oneCauseThatNeedsAttentionIsOneWarning() {
        log.accept(Samples.listed(Samples.stuck()));
        var first = Samples.stuck().attention().get(0);
        assertThat(recorded.lines())
                .hasSize(2)
                .startsWith("WARN Film0 and 39 more need attention: " + first.text() + ". " + first.advice());
    }

    @Test
    void aHugeTitleOrDetailMakesNoHugeLine() {
        String huge = "x".repeat(1_000_000);
        log.accept(report(struck(1, huge, 2).withDetail(huge)));
        assertThat(recorded.lines())
                .singleElement()
                .asString()
                .hasSizeLessThan(1000)
                .contains("flagged", "strike 2 of 4", hash(1));
    }
}
