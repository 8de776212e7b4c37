package io.github.handovarr.simulation;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Claim;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Everything in a history that is not Handovarr: the swarm, the *arr, the cleaner, the user and bad luck. */
final class Story {
    static final String GROUP_TAG = "~share_limit_0.2.handoff-private";
    static final ShareLimits GROUP_LIMITS = new ShareLimits(-1, 20_160, -2, ShareLimits.AtLimit.GLOBAL);

    private static final int MOST_DOWNLOADS = 14;
    private static final List<Duration> SPANS = List.of(
            Duration.ofSeconds(25),
            Duration.ofMinutes(6),
            Duration.ofHours(7),
            Duration.ofHours(25),
            Duration.ofDays(4));
    private static final List<Op> WRITES =
            Stream.of(Op.values()).filter(Op::isWrite).toList();

    private final World world;
    private final Dice dice;
    private final Trace trace;
    private final Outages outages;

    Story(World world, Dice dice, Trace trace) {
        this.world = world;
        this.dice = dice;
        this.trace = trace;
        this.outages = new Outages(world, dice);
    }

    void play(Happening happening) {
        Object subject = switch (happening) {
            case GRAB -> shareSome(grab());
            case CLEAN -> clean();
            case COME_BACK -> comeBack();
            case EDIT_POLICY -> editPolicy();
            case RENAME_OR_MOVE -> outages.renameOrMove();
            case REMOVE_OR_ADD_SERVICE -> outages.removeOrAdd();
            case OUTAGE -> outages.takeDown();
            case DISCONNECT -> outages.disconnect();
            case CUT_THE_LINE -> outages.cutTheLine();
            case LOSE_DISK -> outages.loseDisk();
            case LOSE_RESUME_STORE -> outages.loseResumeStore();
            case MEND -> outages.mend();
            case RESTART_ARR -> outages.restartArr();
            case RESTART_HANDOVARR -> restart();
            case BREAK_A_WRITE -> breakAWrite();
            case WAIT -> waitAWhile();
            case CLOCK_JUMP -> jump();
            default ->
                someDownload().map(download -> befall(happening, download)).orElse(null);
        };
        if (subject != null) {
            trace.note(() -> happening + " " + (subject instanceof Download download ? describe(download) : subject));
        }
    }

    /** Something that happens between Handovarr's reading and its writing, which its last look must catch. */
    void race() {
        play(dice.pick(List.of(Happening.PROTECT, Happening.PROTECT, Happening.DELETE)));
    }

    /** Something that happens between two passes of one cycle, or else a refresh of the queues. */
    void interrupt(Happening happening) {
        if (happening.fitsBetweenPasses()) {
            play(happening);
        } else {
            world.refresh();
            trace.note(() -> "REFRESH");
        }
    }

    /** Replaces the first release at once with another for the same items, which is just as bad. */
    void replace() {
        Download first = world.downloads().stream()
                .filter(it -> !it.claims().isEmpty())
                .findFirst()
                .orElseThrow();
        Claim claim = first.claim();
        if (claim.parentId().isPresent()) {
            Download next = claim.arr()
                    .grab(world.client(), "Release" + world.downloads().size(), claim.itemIds());
            next.stall();
            trace.note(() -> "REPLACE " + describe(next));
        }
    }

    /** A store that says yes has saved, and an *arr that returns a search command has queued it. */
    static Fault possible(Op op, Fault fault) {
        return fault == Fault.NO_EFFECT && (op == Op.SAVE || op == Op.SEARCH) ? Fault.REJECTED : fault;
    }

    /** Ends every fault, and puts every service back. */
    void calm() {
        world.wire().heal();
        outages.mend();
        outages.configureAgain();
        trace.note(() -> "-- faults stop --");
    }

    private Object befall(Happening happening, Download download) {
        Claim claim = download.claims().isEmpty() ? null : dice.pick(download.claims());
        boolean known = claim != null && claim.parentId().isPresent();
        boolean torrent = !download.client().isUsenet();
        switch (happening) {
            case STALL -> download.stall();
            case RECOVER -> download.resume().gain(2 << 20);
            case CHANGE_STATE -> changeState(download);
            case FINISH_SEEDING -> download.finishSeeding().category(dice.percent(50) ? "done" : "");
            case DELETE -> download.delete();
            case PROTECT -> toggle(download, dice.percent(80) ? "Keep" : "to-KEEP");
            case EDIT_TAGS -> editTags(download);
            case CLAIM_FOR_A_GROUP -> {
                return Collections.disjoint(download.tags(), Policies.TAGS)
                        ? null
                        : download.tag(GROUP_TAG).limits(GROUP_LIMITS);
            }
            case ADD_AGAIN -> {
                return addAgain(download);
            }
            case CROSS_SEED -> {
                return torrent && hasRoom() ? download + " by " + download.crossSeed() : null;
            }
            case SHARE -> {
                return share(download);
            }
            case COPY_TO_OTHER_CLIENT -> {
                return torrent ? copy(download) : null;
            }
            default -> {
                return known ? befall(happening, claim) : null;
            }
        }
        return download;
    }

    private Object befall(Happening happening, Claim claim) {
        FakeArr arr = claim.arr();
        switch (happening) {
            case FAIL_IMPORT ->
                claim.failImport(
                        dice.percent(50) ? "Not an upgrade" : "No files found are eligible for import in /data");
            case IMPORT -> claim.importAll();
            case IMPORT_PART -> {
                if (claim.itemIds().size() == 1 && arr.service().type() != ServiceType.LIDARR) {
                    return null;
                }
                claim.importPart();
            }
            case UNMONITOR -> claim.itemIds().forEach(item -> arr.monitor(item, dice.percent(20)));
            case DELETE_PARENT -> arr.deleteParent(claim.parentId().orElseThrow());
            case MARK_FAILED -> arr.markFailed(claim);
            default -> throw new IllegalArgumentException(happening.name());
        }
        return claim.download() + " in " + arr;
    }

    private Download shareSome(Download download) {
        if (download != null && dice.percent(25)) {
            share(download);
        }
        return download;
    }

    private Download grab() {
        FakeArr arr = dice.pick(world.arrs());
        List<Long> items = dice.percent(8) ? List.of() : arr.newItems(dice.percent(20) ? 3 : 1);
        return hasRoom() ? Cast.download(world, arr, items, dice) : null;
    }

    private void changeState(Download download) {
        switch (dice.below(7)) {
            case 0 -> download.complete();
            case 1 -> download.downloadAt(5_000);
            case 2 -> download.stall().gain(100_000);
            case 3 -> download.complete().state(TorrentState.MISSING_FILES);
            case 4 -> download.state(TorrentState.ERROR);
            default -> download.state(TorrentState.OTHER);
        }
    }

    private void editTags(Download download) {
        Optional<Handoff> handoff =
                world.handoff(download).filter(it -> !it.tags().isEmpty());
        toggle(
                download,
                dice.pick(
                        handoff.isPresent() && dice.percent(85)
                                ? handoff.orElseThrow().tags()
                                : Policies.TAGS));
    }

    private static void toggle(Download download, String tag) {
        if (download.tags().contains(tag)) {
            download.untag(tag);
        } else {
            download.tag(tag);
        }
    }

    /** Half of the time, the new one is gone again before Handovarr can see it. */
    private Object addAgain(Download download) {
        boolean byGrab =
                !download.claims().isEmpty() && download.claim().parentId().isPresent() && dice.percent(65);
        if (!hasRoom() || download.client().isUsenet()) {
            return null;
        }
        Download again = (byGrab ? download.grabAgain() : download.addAgain()).stall();
        if (dice.percent(35)) {
            again.delete();
        }
        return download
                + (byGrab ? " is grabbed again as " : " is added by hand as ")
                + again
                + (again.exists() ? "" : ", and deleted");
    }

    private Object share(Download download) {
        if (download.claims().size() != 1 || world.arrs().size() == 1) {
            return null;
        }
        FakeArr arr = world.arrs().get(1 - world.arrs().indexOf(download.claim().arr()));
        Claim claim = arr.claim(download, dice.percent(25) ? List.of() : arr.newItems(1));
        return download + " with " + arr + " for items " + claim.itemIds();
    }

    private Object copy(Download download) {
        for (FakeClient client : world.clients()) {
            boolean hasIt = world.downloads().stream()
                    .anyMatch(other -> other.client().equals(client) && Rules.names(other.hash(), download));
            if (!client.isUsenet() && !hasIt && hasRoom() && outages.keepClients()) {
                world.advance(Duration.ofSeconds(1));
                Download copy = client.add(download.name(), download.id().v1()).stall();
                return download.isPrivate() ? copy.makePrivate() : copy;
            }
        }
        return null;
    }

    /** The cleaner honours the protected tag most of the time. */
    private Object clean() {
        List<Download> taken = new ArrayList<>();
        for (Download download : listed()) {
            if (download.client().isUp()
                    && !Collections.disjoint(download.tags(), Policies.TAGS)
                    && dice.percent(Rules.isProtected(download) ? 20 : 85)) {
                download.delete();
                taken.add(download);
            }
        }
        return taken.isEmpty() ? null : taken;
    }

    private Download comeBack() {
        Download download = dice.pick(world.downloads());
        if (world.downloads().stream().anyMatch(other -> other.exists() && Rules.names(other.hash(), download))) {
            return null;
        }
        download.comeBack();
        return download;
    }

    private Object editPolicy() {
        List<Job> busy =
                world.ledger().openHandoffs().stream().map(Handoff::job).toList();
        world.policy(Policies.edited(world.policy(), busy, dice));
        trace.note(() -> "EDIT_POLICY " + Policies.describe(world.policy()));
        return null;
    }

    private Object restart() {
        world.restart();
        return "";
    }

    private Object breakAWrite() {
        Op op = dice.percent(50) ? Op.MARK_FAILED : dice.pick(WRITES);
        Fault fault = possible(op, dice.pick(List.of(Fault.NO_EFFECT, Fault.LOST_REQUEST, Fault.REJECTED)));
        world.wire().failAlways(op, fault);
        return op + " " + fault;
    }

    private Duration waitAWhile() {
        Duration span = dice.pick(SPANS);
        world.advance(span);
        return span;
    }

    /** No one can wait out a late request by a clock that jumps, so those arrive first. */
    private Duration jump() {
        if (!world.wire().inFlight().isEmpty()) {
            world.advance(Duration.ofMinutes(2));
        }
        Duration span = dice.pick(SPANS).multipliedBy(dice.percent(50) ? 1 : -1);
        world.clock().jump(span);
        return span;
    }

    private boolean hasRoom() {
        return world.downloads().size() < MOST_DOWNLOADS;
    }

    private List<Download> listed() {
        List<Download> all = new ArrayList<>();
        for (FakeClient client : world.clients()) {
            for (Download download : client.downloads()) {
                if (!Cast.isLibrary(download)) {
                    all.add(download);
                }
            }
        }
        return all;
    }

    /** Favours those that have a handoff. */
    private Optional<Download> someDownload() {
        List<Download> all = listed();
        if (dice.percent(50)
                && all.stream().anyMatch(download -> world.handoff(download).isPresent())) {
            all.removeIf(download -> world.handoff(download).isEmpty());
        }
        return all.isEmpty() ? Optional.empty() : Optional.of(dice.pick(all));
    }

    private static String describe(Download download) {
        return "%s in %s: %s %s%s%s, tags %s, items %s"
                .formatted(
                        download,
                        download.client(),
                        download.queueId().substring(0, 7),
                        download.isPrivate() ? "private " : "",
                        download.state(),
                        download.files().stream().allMatch(Rules::isMedia) ? "" : " with a bad file",
                        download.tags(),
                        download.claims().stream()
                                .map(claim -> claim.arr() + ":" + claim.itemIds())
                                .toList());
    }
}
