package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.History;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The last step of a follow-up: searches where {@code ensure_search} asks for it, or the *arr's own search was wasted. */
final class ReplacementSearch {
    /** The *arr dates a search by its own clock, in whole seconds. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(5);

    private ReplacementSearch() {}

    /**
     * Returns the next step, which is the handoff's ending once nothing is left to do.
     *
     * @param ending how it ends if Handovarr does not search
     * @param failedGrab the grab that is marked as failed, if any
     * @param wasted whether that happened while its row was queued, so that the *arr rejected all that it found
     */
    static NextStep next(HandoffContext it, Reason ending, Optional<HistoryRow> failedGrab, boolean wasted) {
        Handoff handoff = it.handoff();
        boolean ensured = it.job().ensureSearch();
        // With no grab to match, only an unchanged address shows that the item ids mean anything to this server.
        boolean rightServer = handoff.origin().grab().isPresent()
                || handoff.origin().url().equals(it.service().url());
        if (!(ensured || wasted)
                || handoff.followUp().skipsSearch()
                || handoff.origin().itemIds().isEmpty()
                || !rightServer) {
            return NextStep.finish(ending);
        }
        Reason searched = ending == Reason.BLOCKLISTED ? Reason.BLOCKLISTED_AND_SEARCHED : Reason.SEARCHED;
        if (it.attempts(Write.SEARCH, Outcome.ACCEPTED).isPresent()) {
            return NextStep.finish(searched);
        }
        return NextStep.onceRead("redownload setting", searchesItself(it, failedGrab), itself -> {
            boolean wanted = wasted ? itself || ensured : !itself;
            return !wanted
                    ? NextStep.finish(ending)
                    : NextStep.onceRead(
                            "history",
                            unreplaced(it, failedGrab.filter(grab -> wasted)),
                            ids -> ids.isEmpty()
                                    ? NextStep.finish(ending)
                                    : NextStep.onceRead(
                                            "items",
                                            it.lookup().ask(new Need.Items(it.service(), ids)),
                                            items -> search(it, items, ending, searched)));
        });
    }

    private static Reading<Boolean> searchesItself(HandoffContext it, Optional<HistoryRow> failedGrab) {
        return failedGrab
                .map(grab -> it.lookup()
                        .ask(new Need.RedownloadSetting(it.service()))
                        .map(setting ->
                                setting.automatic() && (setting.afterInteractiveSearch() || !grab.interactive())))
                .orElse(Reading.of(false));
    }

    /** Returns its items, less those for which something was grabbed or imported after this grab. */
    private static Reading<List<Long>> unreplaced(HandoffContext it, Optional<HistoryRow> after) {
        List<Long> items = it.handoff().origin().itemIds();
        return after.map(grab -> History.ofItems(it.lookup(), it.service(), items)
                        .map(history -> items.stream()
                                .filter(item -> !history.isReplaced(item, grab.id()))
                                .toList()))
                .orElse(Reading.of(items));
    }

    private static NextStep search(HandoffContext it, List<Item> items, Reason ending, Reason searched) {
        List<Long> wanted = items.stream()
                .filter(item -> item.monitored() && item.available())
                .map(Item::id)
                .sorted()
                .toList();
        Optional<Attempts> unknown = it.attempts(Write.SEARCH, Outcome.UNKNOWN);
        if (unknown.filter(made -> items.stream()
                        .flatMap(item -> item.lastSearch().stream())
                        .anyMatch(at -> !at.isBefore(made.last().minus(CLOCK_TOLERANCE))))
                .isPresent()) {
            return NextStep.finish(searched);
        }
        return it.awaitOutcome(unknown)
                .or(() -> wanted.isEmpty() ? Optional.of(NextStep.finish(ending)) : Optional.empty())
                .or(() -> it.backOff(Write.SEARCH)
                        .filter(hold -> unknown.isEmpty())
                        .map(NextStep::waitFor))
                .orElseGet(() -> NextStep.send(new Action.Search(it.service(), wanted), Reason.SEARCHING, ""));
    }
}
