package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the tracker handlings and the protected tag leave of a job's action. */
class TrackerHandlingTest extends InProcess {
    private Download ofPrivate;
    private Download ofPublic;

    @BeforeEach
    void grabOneOfEach() {
        startServices();
        qbit.keepUploading();
        ofPrivate = arr.grab(Release.of("Private").privately());
        ofPublic = arr.grab("Public");
    }

    static Stream<Arguments> pairs() {
        var handlings = List.of("remove", "skip", "obsolete_tag");
        return handlings.stream().flatMap(first -> handlings.stream().map(second -> Arguments.of(first, second)));
    }

    @ParameterizedTest(name = "Decluttarr PR 256, 285: private {0}, public {1}")
    @MethodSource("pairs")
    void eachTorrentFollowsItsOwnHandling(String forPrivate, String forPublic) {
        start("""
                general:
                  private_tracker_handling: %s
                  public_tracker_handling: %s
                jobs:
                  remove_stalled:
                """.formatted(forPrivate, forPublic));

        cycles(UNTIL_FLAGGED + 1);

        assertHandled(ofPrivate, forPrivate);
        assertHandled(ofPublic, forPublic);
    }

    @Test
    void byDefaultAPrivateTorrentIsTaggedAndFollowedUpOnceItIsGone() {
        start("jobs: {remove_stalled: true}");

        cycles(UNTIL_FLAGGED);
        assertHandled(ofPrivate, "obsolete_tag");
        assertHandled(ofPublic, "remove");

        ofPrivate.delete();
        settle();
        assertFollowedUpOnce(ofPrivate);
    }

    @Test
    @DisplayName("Decluttarr PR 336: tag_only does not override a handling of skip")
    void theGentlerRuleWins() {
        start("""
                general: {private_tracker_handling: skip}
                jobs: {remove_stalled: {action_mode: tag_only}}
                """);

        cycles(UNTIL_FLAGGED);

        assertHandled(ofPrivate, "skip");
        assertThat(ofPublic.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @Test
    @DisplayName("Decluttarr 75: a protected private torrent gets nothing at all")
    void protectionComesFirst() {
        qbit.addTags(ofPrivate.hash(), "keepSeeding");
        start("jobs: {remove_stalled: true}");

        cycles(UNTIL_FLAGGED);

        assertThat(ofPrivate.tags()).containsExactly("keepSeeding");
        assertNotFollowedUp(ofPrivate);
        assertHandled(ofPublic, "remove");
    }

    private static void assertHandled(Download download, String handling) {
        if (handling.equals("remove")) {
            assertThat(download.exists()).as("%s exists", download).isFalse();
            assertFollowedUpOnce(download);
        } else {
            assertThat(download.tags()).isEqualTo(handling.equals("skip") ? List.of() : List.of("Obsolete"));
            assertThat(download.rows()).hasSize(1);
            assertNotFollowedUp(download);
        }
    }
}
