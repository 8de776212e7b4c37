package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Fault;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * SIGKILL with a write on the wire, which the service either never carries out or carries out without Handovarr
 * hearing of it. The ledger is the same in both cases, so only a read can tell them apart.
 */
class KillIT extends Packaged {
    private static final int KILLED = 128 + 9;
    private static final Duration NOT_SETTLED = Duration.ofMinutes(1);
    private static final Duration SETTLED = Duration.ofMinutes(6);
    private static final String HAND_OFF = "action_mode: tag_only";

    enum Moment {
        BEFORE,
        AFTER
    }

    private Download download;

    @BeforeEach
    void grab() {
        download = arr.grab("Show.S01E01");
    }

    @ParameterizedTest
    @EnumSource
    void tag(Moment moment) {
        configure(HAND_OFF);

        killAt(moment, proxy.on("POST", "torrents/addTags"));
        assertThat(download.tags()).hasSize(moment == Moment.AFTER ? 2 : 0);
        cycle();

        assertThat(download.tags()).containsExactly(TAG, PUBLIC_TAG);
        assertThat(arr.writes()).isEmpty();
        new Cleaner(qbit).run();
        cycle();
        assertDoneOnce();
    }

    @Test
    void tagThatTheCleanerActsOnBeforeItIsReadBack() {
        configure(HAND_OFF);

        killAt(Moment.AFTER, proxy.on("POST", "torrents/addTags"));
        new Cleaner(qbit).run();
        cycle();

        assertDoneOnce();
    }

    @ParameterizedTest
    @EnumSource
    void untag(Moment moment) {
        configure(HAND_OFF);
        cycle();
        qbit.addTags(download.hash(), "Keep");

        killAt(moment, proxy.on("POST", "torrents/removeTags"));
        assertThat(download.tags()).hasSize(moment == Moment.AFTER ? 1 : 3);
        cycle();

        assertThat(download.tags()).containsExactly("Keep");
        assertThat(home.handoff(download).reason()).isEqualTo(Reason.NOW_PROTECTED);
        download.delete();
        cycleAfter(SETTLED);
        assertThat(arr.writes()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void refresh(Moment moment) {
        handOffAndClean(HAND_OFF);

        killAt(moment, command("RefreshMonitoredDownloads"));
        assertThat(download.rows()).hasSize(moment == Moment.AFTER ? 0 : 1);
        assertNotFollowedUp(download);
        cycle();

        assertDoneOnce();
    }

    @ParameterizedTest
    @EnumSource
    void ignore(Moment moment) {
        configure(HAND_OFF + ", followup_trigger: on_tagged");

        killAt(moment, arr.on("DELETE", "queue"));
        assertThat(download.rows()).hasSize(moment == Moment.AFTER ? 0 : 1);
        assertNotFollowedUp(download);
        cycle();

        assertDoneOnce();
        assertThat(arr.history("downloadIgnored")).hasSize(1);
        assertThat(download.tags()).containsExactly(TAG, PUBLIC_TAG);
    }

    @ParameterizedTest
    @EnumSource
    void markFailed(Moment moment) {
        handOffAndClean(HAND_OFF);

        killAt(moment, arr.on("POST", "history/failed"));
        assertThat(download.blocklist()).hasSize(moment == Moment.AFTER ? 1 : 0);

        assertNothingIsSentUntilItHasSettled();
    }

    @ParameterizedTest
    @EnumSource
    void search(Moment moment) {
        arr.settings().redownload(false);
        handOffAndClean(HAND_OFF + ", ensure_search: true");

        killAt(moment, command("EpisodeSearch"));
        assertThat(download.searches()).hasSize(moment == Moment.AFTER ? 1 : 0);

        assertNothingIsSentUntilItHasSettled();
    }

    @ParameterizedTest
    @EnumSource
    void directRemoval(Moment moment) {
        configure("action_mode: remove");

        killAt(moment, arr.on("DELETE", "queue"));
        assertThat(download.exists()).isEqualTo(moment == Moment.BEFORE);
        cycle();

        assertThat(download.exists()).isFalse();
        assertDoneOnce();
        assertThat(home.handoff(download).phase().removedBy()).contains(Reason.REMOVED_BY_HANDOVARR);
    }

    private void handOffAndClean(String keys) {
        configure(keys);
        cycle();
        assertThat(new Cleaner(qbit).run()).hasSize(1);
    }

    private Fault command(String name) {
        return arr.on("POST", "command").when(request -> request.body().contains(name));
    }

    private void killAt(Moment moment, Fault write) {
        var run = new CompletableFuture<JarProcess>();
        Runnable kill = () -> run.join().kill();
        if (moment == Moment.BEFORE) {
            write.once().before(kill).loseRequest();
        } else {
            write.once().after(kill);
        }
        run.complete(launch("run", "--once"));
        run.join().exitsWith(KILLED);
    }

    /** For the writes that must never be doubled: one that shows no effect may still be on its way. */
    private void assertNothingIsSentUntilItHasSettled() {
        arr.clearRequests();
        runOnce();
        cycleAfter(NOT_SETTLED);
        assertThat(arr.writes()).isEmpty();

        cycleAfter(SETTLED);
        assertDoneOnce();
    }

    private void assertDoneOnce() {
        assertFollowedUpOnce(download);
        cycleAfter(SETTLED.multipliedBy(2));
        assertFollowedUpOnce(download);
        assertThat(arr.history("downloadFailed")).hasSize(1);
        assertThat(home.handoff(download).state()).isEqualTo(HandoffState.DONE);
    }
}
