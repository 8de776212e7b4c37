package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.BLOCKLISTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Condition;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Claim;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.Wire;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The words that scenarios are told in. Each begins with one Sonarr, one qBittorrent 5 and every job off. A cycle takes
 * ten minutes, and a removal is confirmed by the cycle after the one that first misses the torrent.
 */
abstract class Scenario {
    static final String TAG = "cleanup-ready";
    static final String PUBLIC_TAG = "cleanup-ready-public";
    static final String PRIVATE_TAG = "cleanup-ready-private";
    static final String NOT_AN_UPGRADE = "Not an upgrade for existing episode file";
    static final String NOTHING_ELIGIBLE = "No files found are eligible for import in /data/Show";
    static final long MIB = 1024 * 1024;

    final World world = new World(Policy.builder().build());
    final FakeArr sonarr = world.arr();
    final FakeClient qbit = world.client();
    final Wire wire = world.wire();
    CycleReport report;

    /** Edits the general settings, which restarts Handovarr. */
    void general(UnaryOperator<Policy.Builder> edit) {
        world.policy(edit.apply(Policy.builder().from(world.policy())).build());
    }

    void handlings(TrackerHandling forPrivate, TrackerHandling forPublic) {
        general(policy -> policy.privateTrackerHandling(forPrivate).publicTrackerHandling(forPublic));
    }

    void enable(Job job) {
        general(policy -> policy.enable(job));
    }

    void enable(Job job, UnaryOperator<JobPolicy.Builder> settings) {
        general(policy -> policy.enable(job, settings));
    }

    void override(UnaryOperator<Condition.Builder> when, UnaryOperator<JobPolicy.Builder> settings) {
        general(policy -> policy.override(when, settings));
    }

    /** Returns what has come of a request, as it is saved. */
    Request saved(Request request) {
        return world.ledger().requests().stream()
                .filter(it -> it.id().equals(request.id()))
                .findFirst()
                .orElseThrow();
    }

    void disableAllJobs() {
        general(policy -> policy.jobs(Map.of()));
    }

    /** Has the job hand off at its first strike. */
    void tagAtOnce(Job job) {
        tagAtOnce(job, UnaryOperator.identity());
    }

    void tagAtOnce(Job job, UnaryOperator<JobPolicy.Builder> more) {
        enable(
                job,
                settings -> more.apply(settings.actionMode(ActionMode.TAG_ONLY).maxStrikes(0)));
    }

    /** Has the job remove at its first strike. */
    void removeAtOnce(Job job) {
        enable(job, settings -> settings.maxStrikes(0));
    }

    Download stalled(String title) {
        return world.grab(title).stall();
    }

    /** Adds a torrent that Sonarr matches to an item, but never grabbed. */
    Download addedByHand(String title) {
        return sonarr.claim(qbit.add(title), sonarr.newItems(1)).download();
    }

    /** Edits the settings for a download that a person asks to have replaced. */
    void manual(UnaryOperator<JobPolicy.Builder> settings) {
        general(policy ->
                policy.manual(settings.apply(JobPolicy.builder(Job.MANUAL)).build()));
    }

    /** Returns the reasons of the attention list. */
    List<Reason> attention() {
        return world.ledger().attention().stream().map(Attention::reason).toList();
    }

    /** Has every job that judges downloads do so with its defaults. */
    void enableAllRemoveJobs() {
        Job.configurable().stream().filter(job -> !job.isSearch()).forEach(this::enable);
    }

    /** Runs the cycle that hands a bad download off. */
    Download handOff(Download download) {
        cycle();
        assertThat(download.tags()).contains(TAG);
        return download;
    }

    /** The cleaner deletes it, and the two cycles pass that confirm this. */
    void clean(Download download) {
        download.delete();
        cycles(2);
    }

    /** Adds seeding torrents that no *arr knows. */
    List<Download> bystanders(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> qbit.add("Bystander." + index).complete())
                .toList();
    }

    /** Adds a second *arr that has this download too, for an item of its own. */
    FakeArr shareWithRadarr(Download download) {
        FakeArr radarr = world.addArr(ServiceType.RADARR, "radarr");
        radarr.grab(download, radarr.newItems(1));
        return radarr;
    }

    void unmonitor(Claim claim) {
        claim.itemIds().forEach(item -> claim.arr().monitor(item, false));
    }

    void deleteParent(Download download) {
        sonarr.deleteParent(download.claim().parentId().orElseThrow());
    }

    /** Changes the world just as the next call of this kind is sent. */
    void justBefore(Op op, Runnable change) {
        wire.beforeEach(call -> {
            if (call.op() == op) {
                wire.beforeEach(later -> {});
                change.run();
            }
        });
    }

    void cycle() {
        cycleAfter(world.policy().timer());
    }

    void cycles(int count) {
        for (int i = 0; i < count; i++) {
            cycle();
        }
    }

    void looks(int count) {
        for (int i = 0; i < count; i++) {
            world.look();
        }
    }

    void cycleAfter(Duration pause) {
        world.advance(pause);
        world.refresh();
        cycleOnStaleQueues(Duration.ZERO);
    }

    void cycleOnStaleQueues(Duration pause) {
        world.advance(pause);
        report = world.cycleNow().orElse(null);
    }

    /** Runs a cycle one second before this much time has passed. */
    void cycleJustShortOf(Duration pause) {
        cyclesFor(pause.minusSeconds(1));
    }

    /** Lets this much time pass. One cycle after a long pause could be a clock that jumped, so it ends with two. */
    void cyclesFor(Duration pause) {
        Duration timer = world.policy().timer();
        if (pause.toHours() > 0) {
            cycleAfter(pause.minus(timer));
        }
        cycleAfter(pause.toHours() > 0 ? timer : pause);
    }

    /** Has the client seen, in one cycle, that its line is far faster than any download here. */
    void showAFastLine() {
        Download fast = qbit.add("Fast").downloadAt(100_000_000);
        cycle();
        fast.complete();
    }

    /** Returns the kinds of call that were made meanwhile. */
    List<Op> callsDuring(Runnable work) {
        int before = wire.calls().size();
        work.run();
        return wire.calls().stream().skip(before).map(Call::op).toList();
    }

    List<Op> writes() {
        return wire.writes().stream().map(Call::op).toList();
    }

    Handoff handoff(Download download) {
        return world.handoff(download).orElseThrow();
    }

    List<Reason> events(Download download) {
        return handoff(download).events().stream().map(Event::reason).toList();
    }

    int strikes(Download download, Job job) {
        return world.ledger().watches().values().stream()
                .filter(watch -> watch.download().id().equalsIgnoreCase(download.queueId()))
                .flatMap(watch -> Stream.ofNullable(watch.strikes().get(job)))
                .mapToInt(Strikes::count)
                .max()
                .orElse(0);
    }

    /** Returns what the last cycle said of it. */
    List<Decision> decisions(Download download) {
        return report.decisions().stream()
                .filter(decision -> decision.title().equals(download.name()))
                .toList();
    }

    /** Returns the last cycle's last word on it. */
    Decision decision(Download download) {
        List<Decision> all = decisions(download);
        assertThat(all).as("decisions about %s", download).isNotEmpty();
        return all.get(all.size() - 1);
    }

    void assertDecided(Download download, Reason reason) {
        assertThat(decision(download).reason()).as("%s", decisions(download)).isEqualTo(reason);
    }

    void assertDecided(Download download, Reason reason, String detail) {
        assertDecided(download, reason);
        assertThat(decision(download).detail()).isEqualTo(detail);
    }

    void assertHandoff(Download download, HandoffState state, Reason reason) {
        Handoff handoff = handoff(download);
        assertThat(List.of(handoff.state(), handoff.reason()))
                .as("%s", handoff.events())
                .isEqualTo(List.of(state, reason));
    }

    void assertWaiting(Download download, Reason reason) {
        assertHandoff(download, HandoffState.WAITING, reason);
    }

    void assertFollowingUp(Download download, Reason reason) {
        assertHandoff(download, HandoffState.FOLLOWING_UP, reason);
    }

    void assertDone(Download download, Reason reason) {
        assertHandoff(download, HandoffState.DONE, reason);
    }

    void assertWithdrawn(Download download, Reason reason) {
        assertHandoff(download, HandoffState.WITHDRAWN, reason);
        assertThat(download.tags()).doesNotContain(TAG);
        assertNothingBlocklisted();
    }

    /** It was never handed off, and no service was written to. */
    void assertUntouched(Download download) {
        assertThat(download.exists()).isTrue();
        assertThat(world.handoff(download)).isEmpty();
        assertThat(wire.writes()).isEmpty();
    }

    void assertNothingBlocklisted() {
        assertThat(sonarr.blocklisted()).isEmpty();
    }

    /** It is done, with one blocklist entry and one search that its own row did not spoil. */
    void assertReplacedOnce(Download download) {
        assertDone(download, BLOCKLISTED);
        assertThat(sonarr.blocklisted()).containsExactly(download.name());
        assertThat(sonarr.searches())
                .containsExactly(new FakeArr.Search(download.claim().itemIds(), true, false));
    }
}
