package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.IGNORED_CLIENT;
import static io.github.handovarr.ledger.Reason.PROTECTED;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.ResolvedAction;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to a flagged download: the gentler of the action mode and the tracker handling. */
class ResolvedActionTest extends Scenario {
    @ParameterizedTest(name = "{0} under {1}, private {2}: {3}")
    @CsvSource({
        "SKIP,     SKIP,         false, SKIPPED_BY_MODE,     leave alone",
        "SKIP,     OBSOLETE_TAG, false, SKIPPED_BY_MODE,     leave alone",
        "SKIP,     REMOVE,       false, SKIPPED_BY_MODE,     leave alone",
        "SKIP,     SKIP,         true,  SKIPPED_BY_MODE,     leave alone",
        "SKIP,     OBSOLETE_TAG, true,  SKIPPED_BY_MODE,     leave alone",
        "SKIP,     REMOVE,       true,  SKIPPED_BY_MODE,     leave alone",
        "TAG_ONLY, SKIP,         false, SKIPPED_BY_HANDLING, leave alone",
        "TAG_ONLY, OBSOLETE_TAG, false, AWAITING_CLEANER,    tag cleanup-ready and cleanup-ready-public",
        "TAG_ONLY, REMOVE,       false, AWAITING_CLEANER,    tag cleanup-ready and cleanup-ready-public",
        "TAG_ONLY, SKIP,         true,  SKIPPED_BY_HANDLING, leave alone",
        "TAG_ONLY, OBSOLETE_TAG, true,  AWAITING_CLEANER,    tag cleanup-ready and cleanup-ready-private",
        "TAG_ONLY, REMOVE,       true,  AWAITING_CLEANER,    tag cleanup-ready and cleanup-ready-private",
        "REMOVE,   SKIP,         false, SKIPPED_BY_HANDLING, leave alone",
        "REMOVE,   OBSOLETE_TAG, false, AWAITING_CLEANER,    tag Obsolete",
        "REMOVE,   REMOVE,       false, CONFIRMING_REMOVAL,  remove",
        "REMOVE,   SKIP,         true,  SKIPPED_BY_HANDLING, leave alone",
        "REMOVE,   OBSOLETE_TAG, true,  AWAITING_CLEANER,    tag Obsolete",
        "REMOVE,   REMOVE,       true,  CONFIRMING_REMOVAL,  remove"
    })
    void theGentlerWins(ActionMode mode, TrackerHandling handling, boolean isPrivate, Reason reason, String end) {
        enable(REMOVE_STALLED, job -> job.maxStrikes(0).actionMode(mode));
        handlings(handling, handling);
        Download show = isPrivate ? stalled("Show").makePrivate() : stalled("Show");
        cycle();

        assertThat(endState(show)).isEqualTo(end);
        assertDecided(show, reason);
        assertThat(decision(show).privacy()).isEqualTo(isPrivate ? Privacy.PRIVATE : Privacy.PUBLIC);
        assertThat(decision(show).action().orElseThrow().text())
                .isEqualTo(end.equals("leave alone") ? end : end + ", then blocklist");
    }

    static Stream<Arguments> pairsOfHandlings() {
        return Stream.of(TrackerHandling.values())
                .flatMap(one -> Stream.of(TrackerHandling.values()).map(other -> Arguments.of(one, other)));
    }

    @ParameterizedTest(name = "private {0}, public {1}")
    @MethodSource("pairsOfHandlings")
    @DisplayName("Decluttarr PR 256, 285: a private and a public torrent each follow their own handling")
    void eachFollowsItsOwnHandling(TrackerHandling forPrivate, TrackerHandling forPublic) {
        Map<TrackerHandling, String> ends = Map.of(
                TrackerHandling.SKIP,
                "leave alone",
                TrackerHandling.OBSOLETE_TAG,
                "tag Obsolete",
                TrackerHandling.REMOVE,
                "remove");
        removeAtOnce(REMOVE_STALLED);
        handlings(forPrivate, forPublic);
        qbit.version(4);
        Download secret = stalled("Private").makePrivate();
        Download open = stalled("Public");
        cycle();

        assertThat(endState(secret)).isEqualTo(ends.get(forPrivate));
        assertThat(endState(open)).isEqualTo(ends.get(forPublic));
    }

    @Test
    @DisplayName("Decluttarr PR 336: tag_only does not override a private handling of skip")
    void tagOnlyDoesNotOverrideSkip() {
        tagAtOnce(REMOVE_STALLED);
        handlings(TrackerHandling.SKIP, TrackerHandling.REMOVE);
        Download show = stalled("Show").makePrivate();
        cycles(2);

        assertUntouched(show);
    }

    @Test
    void byDefaultAPrivateTorrentIsOnlyTaggedAndThenFollowedUp() {
        removeAtOnce(REMOVE_STALLED);
        Download show = stalled("Show").makePrivate();
        cycles(2);
        assertThat(endState(show)).isEqualTo("tag Obsolete");
        assertNothingBlocklisted();

        clean(show);
        assertReplacedOnce(show);
    }

    @Test
    void thePrivateTagComesInTheSameCall() {
        tagAtOnce(REMOVE_STALLED);
        handOff(stalled("Show").makePrivate());

        assertThat(wire.writes()).singleElement().extracting(Call::values).isEqualTo(List.of(TAG, PRIVATE_TAG));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Keep", "keep", "to-KEEP-forever"})
    @DisplayName("Decluttarr 75: nothing at all happens to a protected private torrent")
    void protectedMeansHandsOff(String tag) {
        removeAtOnce(REMOVE_STALLED);
        Download show = stalled("Show").makePrivate().tag(tag);
        cycles(2);

        assertUntouched(show);
        assertDecided(show, PROTECTED);
        assertThat(decision(show).action()).contains(ResolvedAction.NOTHING);
    }

    @Test
    void takingTheProtectionOffStartsFromZero() {
        enable(REMOVE_STALLED);
        Download show = stalled("Show");
        cycles(3);
        show.tag("Keep");
        cycle();
        show.untag("Keep");
        cycle();

        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(1);
    }

    @Test
    void anIgnoredClientMeansHandsOff() {
        removeAtOnce(REMOVE_STALLED);
        general(policy -> policy.addIgnoredDownloadClients("other", "QBIT"));
        Download show = stalled("Show");
        cycle();

        assertUntouched(show);
        assertDecided(show, IGNORED_CLIENT);
    }

    private static String endState(Download download) {
        if (!download.exists()) {
            return "remove";
        }
        return download.tags().isEmpty() ? "leave alone" : "tag " + String.join(" and ", download.tags());
    }
}
