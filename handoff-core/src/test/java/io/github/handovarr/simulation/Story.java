package io.github.handovarr.simulation;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Job;
import io.github.handovarr.world.Claim;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Everything in a history that is not Handovarr: the swarm, the *arr, the cleaner, the user and bad luck. */
final class Story {
    static final String GROUP_TAG = "~share_limit_0.2.handoff-private";
    static final ShareLimits GROUP_LIMITS = new ShareLimits(-1, 20_160, -2, ShareLimits.AtLimit.GLOBAL);

    private static final int MOST_DOWNLOADS = 14;

    private final World world;
    private final Trace trace;
    private final Outages outages;

    Story(World world, Setting setting, Trace trace) {
        this.world = world;
        this.trace = trace;
        this.outages = new Outages(world, setting.has(Setting.Quirk.SIBLINGS_KEEP_THEIR_NAMES));
    }

    void play(Step step) {
        if (step instanceof Step.ToDownload it) {
            note(it.change(), target(it).map(download -> befall(it, download)).orElse(null));
        } else if (step instanceof Step.ToService it) {
            note(it.kind(), outages.play(it));
        } else if (step instanceof Step.Grab it) {
            note("GRAB", hasRoom() ? grab(it) : null);
        } else if (step instanceof Step.Replace) {
            note("REPLACE", replace());
        } else if (step instanceof Step.Clean it) {
            note("CLEAN", clean(it));
        } else {
            elapseOrRestart(step);
            note(step, "");
        }
    }

    /** Plays a step between two passes of one cycle, unless it takes time or a restart. Then the queues refresh. */
    void interrupt(Step step) {
        if (step instanceof Step.ToDownload || step instanceof Step.Grab || step instanceof Step.Clean) {
            play(step);
        } else {
            world.refresh();
            note("REFRESH", "");
        }
    }

    /** Puts every service back. */
    void calm() {
        outages.mend();
        outages.configureAgain();
        trace.note(() -> "-- faults stop --");
    }

    /** A step that did nothing has no subject, and is left out. */
    private void note(Object what, Object subject) {
        if (subject != null) {
            trace.note(
                    () -> (what + " " + (subject instanceof Download download ? describe(download) : subject)).strip());
        }
    }

    private void elapseOrRestart(Step step) {
        if (step instanceof Step.Wait it) {
            world.advance(it.span());
        } else if (step instanceof Step.ClockJump it) {
            // No one can wait out a late request by a clock that jumps, so those arrive first.
            if (!world.wire().inFlight().isEmpty()) {
                world.advance(Duration.ofMinutes(2));
            }
            world.clock().jump(it.by());
        } else if (step instanceof Step.Edit it) {
            List<Job> busy =
                    world.ledger().openHandoffs().stream().map(Handoff::job).toList();
            world.policy(Policies.edited(world.policy(), it, busy));
        } else if (step instanceof Step.Refresh) {
            world.refresh();
        } else if (step instanceof Step.Restart) {
            world.restart();
        } else {
            throw new IllegalArgumentException(step.toString());
        }
    }

    private Download replace() {
        return world.downloads().stream()
                .flatMap(it -> it.claims().stream())
                .findFirst()
                .filter(claim -> claim.parentId().isPresent())
                .map(claim -> claim.arr()
                        .grab(world.client(), "Release" + world.downloads().size(), claim.itemIds())
                        .stall())
                .orElse(null);
    }

    private Object befall(Step.ToDownload step, Download download) {
        boolean torrent = !download.client().isUsenet();
        return switch (step.change()) {
            case STALL -> download.stall();
            case RECOVER -> download.resume().gain(2 << 20);
            case COMPLETE -> download.complete();
            case TRICKLE -> download.downloadAt(5_000);
            case GAIN_A_LITTLE_AND_STALL -> download.stall().gain(100_000);
            case LOSE_FILES -> download.complete().state(TorrentState.MISSING_FILES);
            case ERROR -> download.state(TorrentState.ERROR);
            case PAUSE -> download.state(TorrentState.OTHER);
            case FINISH_SEEDING -> download.finishSeeding().category("");
            case FINISH_SEEDING_IN_TARGET_CATEGORY -> download.finishSeeding().category("done");
            case DELETE -> delete(download);
            case COME_BACK -> comeBack(download);
            case ADD_AGAIN -> addAgain(download, false, false);
            case ADD_AGAIN_AND_DELETE -> addAgain(download, false, true);
            case GRAB_AGAIN -> addAgain(download, true, false);
            case GRAB_AGAIN_AND_DELETE -> addAgain(download, true, true);
            case CROSS_SEED -> torrent && hasRoom() ? download.crossSeed() : null;
            case DELETE_CROSS_SEED ->
                listed().stream()
                        .filter(download::sharesFilesWith)
                        .findFirst()
                        .map(Story::delete)
                        .orElse(null);
            case SHARE -> share(download, false);
            case SHARE_AS_UNKNOWN_ITEM -> share(download, true);
            case COPY_TO_OTHER_CLIENT -> torrent ? copy(download) : null;
            case TOGGLE_PROTECTED_TAG -> toggle(download, "Keep");
            case TOGGLE_TAG_THAT_HOLDS_THE_PROTECTED_TAG -> toggle(download, "to-KEEP");
            case TOGGLE_HANDOFF_TAG -> toggle(download, handoffTags(download).get(0));
            case TOGGLE_PRIVACY_TAG -> toggle(download, Cast.pick(handoffTags(download), 1));
            case TOGGLE_CLEANUP_READY -> toggle(download, "cleanup-ready");
            case TOGGLE_BIN -> toggle(download, "bin");
            case TOGGLE_OBSOLETE -> toggle(download, "Obsolete");
            case TOGGLE_MINE -> toggle(download, "mine");
            case ASK_TO_KEEP -> ask(Request.Kind.KEEP, download);
            case ASK_TO_REPLACE -> ask(Request.Kind.REPLACE, download);
            case CLAIM_FOR_A_GROUP ->
                Collections.disjoint(download.tags(), Policies.TAGS)
                        ? null
                        : download.tag(GROUP_TAG).limits(GROUP_LIMITS);
            default ->
                download.claims().isEmpty() ? null : befall(step.change(), Cast.pick(download.claims(), step.arr()));
        };
    }

    private Object befall(Change change, Claim claim) {
        FakeArr arr = claim.arr();
        boolean hasParts = claim.itemIds().size() > 1 || arr.service().type() == ServiceType.LIDARR;
        if (claim.parentId().isEmpty() || (change == Change.IMPORT_PART && !hasParts)) {
            return null;
        }
        switch (change) {
            case NOT_AN_UPGRADE -> claim.failImport("Not an upgrade");
            case NOTHING_TO_IMPORT -> claim.failImport("No files found are eligible for import in /data");
            case NO_SPACE_TO_IMPORT -> claim.failImport("Not enough free space");
            case IMPORT -> claim.importAll();
            case IMPORT_PART -> claim.importPart();
            case UNMONITOR -> claim.itemIds().forEach(item -> arr.monitor(item, false));
            case UNMONITOR_FIRST_ITEM -> arr.monitor(claim.itemIds().get(0), false);
            case MONITOR -> claim.itemIds().forEach(item -> arr.monitor(item, true));
            case DELETE_PARENT -> arr.deleteParent(claim.parentId().orElseThrow());
            case MARK_FAILED -> arr.markFailed(claim);
            default -> throw new IllegalArgumentException(change.name());
        }
        return claim.download() + " in " + arr;
    }

    private Download grab(Step.Grab grab) {
        Download download = Cast.download(world, grab);
        boolean asUnknownItem = grab.traits().contains(Cast.Trait.SHARED_AS_UNKNOWN_ITEM);
        if (asUnknownItem || grab.traits().contains(Cast.Trait.SHARED)) {
            share(download, asUnknownItem);
        }
        return download;
    }

    /** A person can name only what a configured *arr has. */
    private Download ask(Request.Kind kind, Download download) {
        if (download.claims().isEmpty() || !download.claim().arr().isConfigured()) {
            return null;
        }
        world.ask(kind, download);
        return download;
    }

    private static Download delete(Download download) {
        download.delete();
        return download;
    }

    /** Returns the tags of its handoff, or else the usual one. */
    private List<String> handoffTags(Download download) {
        return world.handoff(download)
                .map(Handoff::tags)
                .filter(tags -> !tags.isEmpty())
                .orElse(Policies.TAGS.subList(0, 1));
    }

    private static Download toggle(Download download, String tag) {
        if (!download.client().can(Ability.TAG)) {
            return null;
        }
        download.editByHand();
        return download.tags().contains(tag) ? download.untag(tag) : download.tag(tag);
    }

    private Download addAgain(Download download, boolean byGrab, boolean deleted) {
        if (!hasRoom() || download.client().isUsenet()) {
            return null;
        }
        boolean known =
                !download.claims().isEmpty() && download.claim().parentId().isPresent();
        Download again = (byGrab && known ? download.grabAgain() : download.addAgain()).stall();
        return deleted ? delete(again) : again;
    }

    private Download share(Download download, boolean asUnknownItem) {
        if (download.claims().size() != 1 || world.arrs().size() == 1) {
            return null;
        }
        FakeArr arr = world.arrs().get(1 - world.arrs().indexOf(download.claim().arr()));
        arr.claim(download, asUnknownItem ? List.of() : arr.newItems(1));
        return download;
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

    private Object clean(Step.Clean clean) {
        List<Download> taken = listed();
        taken.removeIf(download -> !download.client().isUp()
                || Collections.disjoint(download.tags(), Policies.TAGS)
                || (Rules.isProtected(download) && !clean.evenProtected()));
        if (clean.overlooks() != Step.Clean.NONE && clean.overlooks() < taken.size()) {
            taken.remove(clean.overlooks());
        }
        taken.forEach(Download::delete);
        return taken.isEmpty() ? null : taken;
    }

    private Download comeBack(Download download) {
        if (world.downloads().stream().anyMatch(other -> other.exists() && Rules.names(other.hash(), download))) {
            return null;
        }
        download.comeBack();
        return download;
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

    private Optional<Download> target(Step.ToDownload step) {
        List<Download> all = step.change() == Change.COME_BACK
                ? world.downloads().stream().filter(it -> !it.exists()).toList()
                : listed();
        List<Download> withHandoff = step.withHandoff()
                ? all.stream().filter(it -> world.handoff(it).isPresent()).toList()
                : List.of();
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(Cast.pick(withHandoff.isEmpty() ? all : withHandoff, step.download()));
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
