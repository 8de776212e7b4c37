package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How long a job's match must last before it acts. Proof needs no time, and a suspicion that could cost data a day. */
public final class Patience {
    /** A gap between cycles may be a jump of the clock, or a night with the client off, so it counts for this part at most. */
    private static final int GAPS_TO_OUTLAST = 4;

    private final View view;
    private final Duration time;

    public Patience(Facts facts) {
        this.view = facts.view();
        this.time = facts.settings().patienceFor(risksData(facts));
    }

    /** Returns whether this job's match would be only a suspicion, about a download that has data. */
    public static boolean risksData(Facts facts) {
        Download download = facts.download();
        return switch (facts.settings().job()) {
            case REMOVE_STALLED, REMOVE_SLOW -> download.completedBytes() > 0;
            case REMOVE_MISSING_FILES -> MissingFilesRule.lacksFiles(download);
            case REMOVE_FAILED_IMPORTS ->
                ImportMessage.of(download, facts.watch()).stream()
                        .anyMatch(message -> message.fault().isSystem());
            default -> false;
        };
    }

    /** Returns when the trouble began, less the time until now in which nothing showed that it went on. */
    public Instant start(Strikes strikes) {
        if (time.isZero()) {
            return strikes.first();
        }
        Duration counted = Collections.max(List.of(view.longestUsualGap(), time.dividedBy(GAPS_TO_OUTLAST)));
        Instant seenUntil = strikes.pausedAt()
                .or(() -> view.ledger
                        .cycleAt()
                        .filter(last -> view.hasPassed(counted, last))
                        .map(last -> last.plus(counted)))
                .orElse(view.now);
        return strikes.first().plus(Duration.between(seenUntil, view.now));
    }

    /** Returns when it runs out for strikes that this cycle has brought up to date, unless there is none. */
    public Optional<Instant> until(Strikes strikes) {
        return Optional.of(time).filter(it -> !it.isZero()).map(strikes.first()::plus);
    }

    /** Returns whether it has run out, by a job's strikes before this cycle and after it. */
    public boolean isOver(Optional<Strikes> before, Strikes after) {
        return view.hasPassed(time, after.first())
                && view.hasSurelyPassed(time, before.orElse(after).first());
    }
}
