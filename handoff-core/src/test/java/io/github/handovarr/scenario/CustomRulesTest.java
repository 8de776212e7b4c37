package io.github.handovarr.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.handovarr.job.Rule;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Download;
import org.junit.jupiter.api.Test;

/** An embedder's own rules, which go through the same strikes, guards and handoff as any job. */
class CustomRulesTest extends Scenario {
    private static final Rule NO_CAMS =
            download -> download.title().contains("CAM") ? Verdict.match("filmed in a cinema") : Verdict.CLEAR;

    private final Download cam = world.grab("Film.CAM");

    @Test
    void aMatchIsStruckAndThenReplaced() {
        enable(Job.CUSTOM);
        world.rule(NO_CAMS);
        Download good = world.grab("Film.WEB");
        cycles(3);
        assertDecided(cam, Reason.STRUCK, "filmed in a cinema");
        cycles(3);
        assertReplacedOnce(cam);
        assertThat(good.exists()).isTrue();
    }

    @Test
    void aRuleThatUsesTheWordsOfARequestWaitsForTheCleanerLikeAnyOther() {
        enable(Job.CUSTOM, job -> job.maxStrikes(0).actionMode(ActionMode.TAG_ONLY));
        world.rule(download -> Verdict.match("you asked to have it replaced"));
        cycles(3);
        assertThat(world.handoff(cam).orElseThrow().reason()).isEqualTo(Reason.AWAITING_CLEANER);
        assertThat(world.arr().blocklisted()).isEmpty();
        cam.delete();
        cycles(3);
        assertReplacedOnce(cam);
    }

    @Test
    void aRuleThatUsesTheWordsOfAnUnreadDetailDoesNotHoldUpAnAdoption() {
        enable(Job.CUSTOM, job -> job.actionMode(ActionMode.TAG_ONLY));
        world.rule(download -> Verdict.held(Reason.UNREAD, "my list is not read yet"));
        cam.tag("cleanup-ready");
        cycle();
        assertThat(world.handoff(cam).orElseThrow().reason()).isEqualTo(Reason.AWAITING_CLEANER);
    }

    @Test
    void theGuardsApply() {
        removeAtOnce(Job.CUSTOM);
        world.rule(download -> Verdict.match("anything"));
        cam.tag("Keep");
        world.grab("Shared").crossSeed();
        addedByHand("Mine");
        cycles(3);
        assertThat(writes()).isEmpty();
    }

    @Test
    void aRuleMayAskForTheFiles() {
        removeAtOnce(Job.CUSTOM);
        world.rule(download -> download.files()
                .value()
                .map(files -> files.stream().anyMatch(file -> file.path().endsWith(".avi"))
                        ? Verdict.match("an AVI file")
                        : Verdict.CLEAR)
                .orElseGet(() -> Verdict.unread("file list", download.files())));
        cam.files("a.avi");
        cycle();
        assertThat(cam.exists()).isFalse();
    }

    @Test
    void aRuleThatThrowsHoldsItsOwnJobAloneAndItsMessageIsNotShown() {
        removeAtOnce(Job.CUSTOM);
        removeAtOnce(Job.REMOVE_STALLED);
        world.rule(download -> {
            throw new IllegalStateException("token=secret");
        });
        Download stalled = stalled("Show");
        cycle();
        assertDecided(cam, Reason.UNREAD, "a custom rule threw java.lang.IllegalStateException");
        assertThat(stalled.exists()).isFalse();
    }

    @Test
    void aRuleNeedsItsJob() {
        assertThatIllegalStateException()
                .isThrownBy(() -> world.builder().rule(NO_CAMS))
                .withMessageContaining("enable(Job.CUSTOM)");
    }

    @Test
    void theFirstMatchCountsWhateverTheLaterRulesSay() {
        enable(Job.CUSTOM);
        world.rule(NO_CAMS);
        world.rule(download -> Verdict.NO_EVIDENCE);
        world.rule(download -> Verdict.match("anything"));
        cycle();
        assertDecided(cam, Reason.STRUCK, "filmed in a cinema");
    }
}
