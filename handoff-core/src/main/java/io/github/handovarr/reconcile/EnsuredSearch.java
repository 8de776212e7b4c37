package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Attempts;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Outcome;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The last step of a follow-up: searches where {@code ensure_search} asks for it, or the *arr's own search was wasted. */
final class EnsuredSearch {
    /** The *arr dates a search by its own clock, in whole seconds. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(5);

    private EnsuredSearch() {}

    /**
     * Ends the handoff, once nothing is left to do.
     *
     * @param ending how it ends if Handovarr does not search
     * @param failedGrab the grab that is marked as failed, if any
     */
    static void advance(Pass pass, Draft draft, Reason ending, Optional<HistoryRow> failedGrab) {
        Handoff handoff = draft.get();
        // With no grab to match, only an unchanged address shows that the item ids mean anything to this server.
        boolean rightServer = handoff.grab().isPresent()
                || handoff.originUrl().equals(draft.service().url());
        boolean wasted = handoff.searchWasted() && failedGrab.isPresent();
        if (!(draft.job().ensureSearch() || wasted) || handoff.itemIds().isEmpty() || !rightServer) {
            draft.end(ending);
            return;
        }
        Reason searched = ending == Reason.BLOCKLISTED ? Reason.BLOCKLISTED_AND_SEARCHED : Reason.SEARCHED;
        if (draft.attempts(Write.SEARCH)
                .filter(made -> made.outcome() == Outcome.ACCEPTED)
                .isPresent()) {
            draft.end(searched);
            return;
        }
        searchedItself(pass, draft, failedGrab).ifPresent(itself -> {
            if (wasted ? !itself && !draft.job().ensureSearch() : itself) {
                draft.end(ending);
                return;
            }
            Reading<List<Long>> wanted = wasted
                    ? History.unreplaced(
                            pass,
                            draft.service(),
                            handoff.itemIds(),
                            failedGrab.orElseThrow().id())
                    : Reading.of(handoff.itemIds());
            draft.require("history", wanted).ifPresent(ids -> {
                if (ids.isEmpty()) {
                    draft.end(ending);
                } else {
                    draft.require("items", pass.ask(new Need.Items(draft.service(), ids)))
                            .ifPresent(items -> search(pass, draft, items, ending, searched));
                }
            });
        });
    }

    private static Optional<Boolean> searchedItself(Pass pass, Draft draft, Optional<HistoryRow> failedGrab) {
        if (failedGrab.isEmpty()) {
            return Optional.of(false);
        }
        return draft.require("redownload setting", pass.ask(new Need.RedownloadSetting(draft.service())))
                .map(setting -> setting.automatic()
                        && (setting.afterInteractiveSearch()
                                || !failedGrab.get().interactive()));
    }

    private static void search(Pass pass, Draft draft, List<Item> items, Reason ending, Reason searched) {
        List<Long> monitored = items.stream()
                .filter(item -> item.monitored() && item.available())
                .map(Item::id)
                .sorted()
                .toList();
        Optional<Attempts> unknown = draft.attempts(Write.SEARCH).filter(made -> made.outcome() == Outcome.UNKNOWN);
        if (unknown.filter(made -> showsSearch(items, made.last().minus(CLOCK_TOLERANCE)))
                .isPresent()) {
            draft.end(searched);
        } else if (unknown.filter(made -> !pass.hasPassed(Retries.SETTLING, made.last()))
                .isPresent()) {
            draft.status(Reason.AWAITING_OUTCOME, unknown.get().error());
            pass.wakeAt(unknown.get().last().plus(Retries.SETTLING));
        } else if (monitored.isEmpty()) {
            draft.end(ending);
        } else if (unknown.isPresent() || draft.mayTry(Write.SEARCH)) {
            draft.send(new Action.Search(draft.service(), monitored), Reason.SEARCHING, "");
        }
    }

    private static boolean showsSearch(List<Item> items, Instant since) {
        return items.stream()
                .anyMatch(item ->
                        item.lastSearch().filter(at -> !at.isBefore(since)).isPresent());
    }
}
