package io.github.handovarr.simulation;

import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A world under default settings, in which each release is good or bad, and bad days come and go. */
final class Truth {
    private static final Duration CLOCK_ERROR = Duration.ofDays(7305);
    private static final int CYCLES_TO_NEXT_ANNOUNCE = 6;
    private static final Duration NIGHT = Duration.ofHours(10);
    private static final long NARROW_LINE = 400_000;
    private static final long ALTERNATIVE_LIMIT = 1024;
    private static final Policy TAGGING = everyRemoveJob(ActionMode.TAG_ONLY);
    private static final Policy REMOVING = everyRemoveJob(ActionMode.REMOVE);
    private static final List<Fault> FAULTS =
            List.of(Fault.UNREACHABLE, Fault.LOST_REPLY, Fault.CRASH_BEFORE, Fault.CRASH_AFTER);

    /** One thing that happens. */
    sealed interface Move {
        record Grab(Release release, boolean isPrivate, boolean secondDisk) implements Move {}

        /** Six healthy downloads begin at once. */
        record GrabSeason() implements Move {}

        /** A release that is no upgrade finishes, and a private torrent comes to use its files. */
        record GrabCrossSeeded(CrossSeed kind, boolean inSecondClient) implements Move {}

        record Begin(BadDay day) implements Move {}

        record End(BadDay day) implements Move {}

        /** Every download that can finish does. */
        record Finish() implements Move {}

        /** The user asks to keep a download if it is good, and to replace it if it is bad. */
        record Ask(int download) implements Move {}

        record Cycles(int count, boolean hoursApart) implements Move {}
    }

    /** How a second torrent uses a download's files. */
    enum CrossSeed {
        SAME_PATH,
        /** It has the whole video, and never gets its last small file. */
        UNFINISHED,
        /** It is a season pack of symbolic links. */
        LINKED_PACK
    }

    /** What stays the same through a history. */
    record Setting(
            boolean tagOnly,
            boolean oldClient,
            boolean uploading,
            boolean faultyCalls,
            boolean tuned,
            boolean narrowLine) {}

    /** Evidence that a guard depends on. A world that lies about it is one with that guard taken out. */
    enum Lie {
        NONE,
        TRACKERS_ALWAYS_ANSWER,
        ARCHIVES_LOOK_LIKE_VIDEO,
        A_LOST_DISK_SPARES_THE_LIBRARY,
        EVERYTHING_WAS_GRABBED
    }

    private static final class Known {
        final Release release;
        final boolean secondDisk;
        boolean finished;
        boolean partlyImported;
        boolean imported;
        boolean kept;
        boolean everCutOff;
        int staleAnnounce;
        Instant asleepUntil = Instant.MIN;
        Instant unmountedUntil = Instant.MIN;
        Download crossSeed;

        Known(Release release, boolean secondDisk) {
            this.release = release;
            this.secondDisk = secondDisk;
        }
    }

    private final World world;
    private final FakeClient usenet;
    private final FakeClient secondClient;
    private final FakeArr secondArr;
    private boolean faultyCalls;
    private final Lie lie;
    private final Map<Download, Known> downloads = new LinkedHashMap<>();
    private final List<Download> secondDiskSeeds = new ArrayList<>();
    private final Set<BadDay> today = EnumSet.noneOf(BadDay.class);

    private Truth(Setting setting, Lie lie) {
        this.lie = lie;
        Policy policy = setting.tagOnly() ? TAGGING : REMOVING;
        world = new World(setting.tuned() ? tuned(policy) : policy);
        usenet = world.addUsenetClient("sab");
        secondClient = world.addClient("second");
        secondArr = world.addArr(ServiceType.SONARR, "other");
        faultyCalls = setting.faultyCalls();
        world.client().useDht();
        if (setting.narrowLine()) {
            world.client().lineSpeed(NARROW_LINE);
        }
        world.client().version(setting.oldClient() ? 4 : 5).uploadSpeed(setting.uploading() ? 50_000 : 0);
        for (int i = 0; i < 4; i++) {
            world.client().add("Seed" + i).complete().makePrivate();
        }
        for (int i = 0; i < 2; i++) {
            secondDiskSeeds.add(world.client()
                    .add("Other seed" + i)
                    .complete()
                    .listedAs(torrent -> torrent.withSavePath("/second")));
        }
        world.wire().beforeEach(this::check);
        Dice dice = new Dice(1);
        world.wire().failBy(op -> faultyCalls && dice.percent(op.isWrite() ? 30 : 4) ? dice.pick(FAULTS) : Fault.NONE);
    }

    private static Policy everyRemoveJob(ActionMode mode) {
        Policy.Builder policy = Policy.builder();
        Job.configurable().stream()
                .filter(job -> !job.isSearch())
                .forEach(job -> policy.enable(job, settings -> settings.actionMode(mode)));
        return policy.build();
    }

    /** Overrides and the built-in cleaner make a job bolder, but not about whose fault it is. */
    private static Policy tuned(Policy policy) {
        return Policy.builder()
                .from(policy)
                .override(
                        when -> when.addTrackers("private.test"),
                        job -> job.removeAfterSeeding(Duration.ZERO).followupTrigger(FollowupTrigger.ON_TAGGED))
                .override(when -> when.addPrivacies(Privacy.PUBLIC), job -> job.actionMode(ActionMode.REMOVE))
                .build();
    }

    /** Plays a history, and fails if a good download is harmed or goes unreported, or if a bad one stays. */
    static void check(Setting setting, List<Move> moves, Lie lie) {
        if (moves.stream()
                .noneMatch(move -> move instanceof Move.Grab
                        || move instanceof Move.GrabSeason
                        || move instanceof Move.GrabCrossSeeded)) {
            // Every check is about a download.
            return;
        }
        Truth truth = new Truth(setting, lie);
        moves.forEach(truth::play);
        truth.world.wire().heal();
        truth.requireThatTheUserHears();
        List.copyOf(truth.today).forEach(day -> truth.play(new Move.End(day)));
        truth.downloads.values().forEach(Truth::endWhatEndsByItself);
        truth.downloads.forEach(truth::show);
        truth.play(new Move.Finish());
        truth.requireThatBadOnesGo();
    }

    private void finishIfRunning(Download download, Known known) {
        if (!known.finished
                && known.release.canFinish()
                && (download.speed() > 0 || download.client().isUsenet())) {
            known.finished = true;
            show(download, known);
        }
    }

    private static void endWhatEndsByItself(Known known) {
        known.asleepUntil = Instant.MIN;
        known.unmountedUntil = Instant.MIN;
        if (known.crossSeed != null) {
            known.crossSeed.delete();
            known.crossSeed = null;
        }
    }

    private void play(Move move) {
        if (move instanceof Move.Grab grab) {
            grab(grab);
        } else if (move instanceof Move.GrabSeason) {
            for (int i = 0; i < 6; i++) {
                grab(new Move.Grab(Release.PLAIN, false, false));
            }
        } else if (move instanceof Move.GrabCrossSeeded grab) {
            grabCrossSeeded(grab);
        } else if (move instanceof Move.Begin begin && today.add(begin.day())) {
            turn(begin.day(), true);
        } else if (move instanceof Move.End end && today.remove(end.day())) {
            turn(end.day(), false);
        } else if (move instanceof Move.Finish) {
            downloads.forEach(this::finishIfRunning);
        } else if (move instanceof Move.Ask ask && !downloads.isEmpty()) {
            Download download = Cast.pick(List.copyOf(downloads.keySet()), ask.download());
            Known known = downloads.get(download);
            known.kept = known.release.good;
            world.ask(known.kept ? Request.Kind.KEEP : Request.Kind.REPLACE, download);
        } else if (move instanceof Move.Cycles cycles) {
            cycles(
                    cycles.count(),
                    cycles.hoursApart() ? Duration.ofHours(7) : world.policy().timer());
        }
        downloads.forEach(this::show);
    }

    /** Nothing can know of a cross-seed that its client has never shown, so one cycle sees it in full. */
    private void grabCrossSeeded(Move.GrabCrossSeeded grab) {
        FakeClient client = grab.inSecondClient() && secondClient.isUp() ? secondClient : world.client();
        String season = "Show" + (char) ('a' + downloads.size() % 26) + ".S%02d".formatted(downloads.size() + 1);
        Download download = grab(new Move.Grab(Release.NO_UPGRADE, false, false), season + "E01.1080p-GRP");
        Known known = downloads.get(download);
        known.finished = true;
        show(download, known);
        known.crossSeed = switch (grab.kind()) {
            case SAME_PATH -> download.crossSeedIn(client);
            case UNFINISHED -> download.crossSeedIn(client).stall();
            case LINKED_PACK -> download.linkedFrom(client, season + ".1080p-GRP");
        };
        boolean faulty = faultyCalls;
        faultyCalls = false;
        cycle(world.policy().timer());
        faultyCalls = faulty;
    }

    private void grab(Move.Grab grab) {
        grab(grab, grab.release() + "." + "S01E%02d".formatted(downloads.size()));
    }

    private Download grab(Move.Grab grab, String title) {
        Release release = grab.release();
        FakeArr arr = world.arr();
        Download download = (release == Release.USENET ? usenet : world.client()).add(title);
        List<Long> items = arr.newItems(release == Release.PACK ? 2 : 1);
        arr.interactive(release == Release.PICKED_BY_HAND);
        arr.monitor(items.get(0), release != Release.PICKED_BY_HAND);
        if (release == Release.ADDED_BY_HAND && lie != Lie.EVERYTHING_WAS_GRABBED) {
            arr.claim(download, items);
        } else if (release == Release.OF_ANOTHER_ARR) {
            arr.claim(download, items);
            secondArr.grab(download, secondArr.newItems(1));
            download.claims().get(1).importAll();
        } else {
            arr.grab(download, items);
        }
        download.files(
                release.isArchive() && lie == Lie.ARCHIVES_LOOK_LIKE_VIDEO ? new String[] {"a.mkv"} : release.files());
        if (release == Release.DHT_MAGNET) {
            download.trackerless().magnet();
        } else if (grab.isPrivate()) {
            download.makePrivate();
        }
        if (release == Release.SKIPPED_RAR) {
            download.skip("a.rar");
        }
        Known known = new Known(release, grab.secondDisk());
        known.finished = release == Release.OF_ANOTHER_ARR;
        downloads.put(download, known);
        download.listedAs(torrent -> torrent.withSavePath(known.secondDisk ? "/second" : torrent.savePath())
                .withBytesLeft(release == Release.NEARLY_DONE ? 1_000_000 : torrent.bytesLeft())
                .withTrackerReply(
                        known.staleAnnounce > 0 || lie == Lie.TRACKERS_ALWAYS_ANSWER
                                ? Optional.of(TrackerReply.of(TrackerReply.Kind.WORKS))
                                : torrent.trackerReply()));
        return download;
    }

    private void turn(BadDay day, boolean on) {
        FakeClient client = world.client();
        FakeClient.Tracker tracker = on ? FakeClient.Tracker.DOWN : FakeClient.Tracker.WORKS;
        switch (day) {
            case LINE_CUT -> {
                downloads.forEach((download, known) -> cutLine(download, known, on));
                client.lineCut(on);
            }
            case THROTTLED -> client.downloadLimit(on ? ALTERNATIVE_LIMIT : 0);
            case SECOND_CLIENT_DOWN -> secondClient.up(!on);
            case SEEDERS_ASLEEP -> {
                today.remove(day);
                running()
                        .forEach(download -> downloads.get(download.gain(2 << 20)).asleepUntil =
                                world.clock().trueNow().plus(NIGHT));
            }
            case LATE_MOUNT -> {
                today.remove(day);
                running()
                        .filter(download -> !downloads.get(download).secondDisk)
                        .limit(2)
                        .toList()
                        .forEach(
                                download -> downloads.get(download.gain(2 << 20).unmount()).unmountedUntil =
                                        world.clock().trueNow().plus(NIGHT));
            }
            case DISCONNECTED -> client.connected(!on);
            case PRIVATE_TRACKER_DOWN -> client.tracker("private.test", tracker);
            case PUBLIC_TRACKER_DOWN -> client.tracker("public.test", tracker);
            case DISK_LOST ->
                secondDiskSeeds.forEach(seed -> seed.state(
                        on && lie != Lie.A_LOST_DISK_SPARES_THE_LIBRARY
                                ? TorrentState.MISSING_FILES
                                : TorrentState.SEEDING));
            case CLOCK_AHEAD, CLOCK_BEHIND -> {
                world.clock().jump(on == (day == BadDay.CLOCK_AHEAD) ? CLOCK_ERROR : CLOCK_ERROR.negated());
                downloads.values().forEach(known -> known.staleAnnounce = 0);
            }
            default -> {}
        }
    }

    /** The client shows a tracker as working until the next announce to it fails. */
    private static void cutLine(Download download, Known known, boolean cut) {
        boolean ran = cut && download.speed() > 0 && download.tracker() == FakeClient.Tracker.WORKS;
        known.staleAnnounce = ran && known.release != Release.DHT_MAGNET ? CYCLES_TO_NEXT_ANNOUNCE : 0;
        // The first cut may come just after the grab. Between two cuts, the line was up for a moment.
        download.gain(ran && known.everCutOff ? 100_000 : 0);
        known.everCutOff |= cut;
    }

    /** Returns the good torrents that receive data now. */
    private Stream<Download> running() {
        return downloads.keySet().stream()
                .filter(download -> downloads.get(download).release.good
                        && download.speed() > 0
                        && !download.client().isUsenet());
    }

    /** Has the services show a download as its release and today's trouble make it. */
    private void show(Download download, Known known) {
        Release release = known.release;
        boolean torrent = release != Release.USENET;
        Instant now = world.clock().trueNow();
        boolean throttled = torrent && today.contains(BadDay.THROTTLED);
        if (!now.isBefore(known.unmountedUntil)) {
            download.mount();
        }
        if (known.imported) {
            download.complete();
        } else if (known.finished) {
            tryToImport(download, known);
        } else if (!download.hasMetadata() && (throttled || !world.client().hasLine())) {
            download.magnet();
        } else {
            switch (release) {
                case DEAD, ADDED_BY_HAND -> download.stall();
                case DEAD_MAGNET -> download.magnet();
                case TRICKLE, NEARLY_DONE -> download.downloadAt(5_000);
                default -> download.resume();
            }
            // Under so low a limit, a real client shows even healthy torrents as stalled.
            if (download.hasMetadata() && (throttled || now.isBefore(known.asleepUntil))) {
                download.stall();
            }
            if (torrent && download.hasMetadata() && today.contains(BadDay.DOWNLOAD_DISK_FULL)) {
                download.state(TorrentState.ERROR);
            }
        }
        if (torrent && download.hasMetadata() && isOnLostDisk(known)) {
            download.state(TorrentState.MISSING_FILES);
        }
    }

    private boolean isOnLostDisk(Known known) {
        return known.secondDisk && today.contains(BadDay.DISK_LOST);
    }

    private void tryToImport(Download download, Known known) {
        Release release = known.release;
        Optional<String> objection =
                release.objection().filter(text -> !release.isArchive() || today.contains(BadDay.SLOW_UNPACKER));
        if (today.contains(BadDay.MOUNT_LOST) || isOnLostDisk(known) || !download.exists()) {
            download.failImport("No files found are eligible for import in /data/" + download.name());
        } else if (objection.isPresent()) {
            download.failImport(objection.get());
        } else if (known.partlyImported) {
            download.failImport("Not an upgrade for existing episode file(s)");
        } else if (today.contains(BadDay.LIBRARY_FULL)) {
            download.failImport(downloads.size() % 2 == 0 ? "Not enough free space" : "Failed to import episode");
        } else if (release == Release.PACK) {
            known.partlyImported = true;
            download.claim().importPart();
        } else {
            known.imported = true;
            download.claim().unblockImport();
            download.importAll();
        }
    }

    /** Until the first grab, cycles in a row all see the same seeds, so only the first and the last are run. */
    private void cycles(int count, Duration apart) {
        for (int i = 0; i < count; i++) {
            if (downloads.isEmpty() && i > 0 && i < count - 1) {
                world.advance(apart);
            } else {
                cycle(apart);
            }
        }
    }

    private void cycle(Duration after) {
        downloads.values().forEach(known -> known.staleAnnounce -= after.toHours() > 0 ? CYCLES_TO_NEXT_ANNOUNCE : 1);
        world.advance(after);
        downloads.forEach(this::showWhatHasEnded);
        world.refresh();
        world.cycleNow();
        world.wire().calls().clear();
        Policies.TAGS.forEach(world::clean);
    }

    private void showWhatHasEnded(Download download, Known known) {
        if (!known.asleepUntil.equals(Instant.MIN) || !known.unmountedUntil.equals(Instant.MIN)) {
            show(download, known);
        }
    }

    private void check(Call call) {
        if (!call.op().isWrite()
                || call.op() == Op.LOOK_FOR_FILES
                || call.values().equals(List.of("Keep"))) {
            return;
        }
        downloads.forEach((download, known) -> {
            boolean costsFiles = call.op() != Op.IGNORE_ROW && call.op() != Op.MARK_FAILED;
            require(
                    known.crossSeed == null || !costsFiles || !concerns(call, download),
                    "a good download is harmed: a cross-seed loses its files",
                    call);
            if (known.release.good && concerns(call, download)) {
                boolean junk = call.op() == Op.DESELECT_FILES
                        && download.files().stream()
                                .filter(file -> call.values().contains(file.index()))
                                .allMatch(file -> file.path().matches(".*(exe|bat)"));
                boolean blocklists =
                        call.op() == Op.MARK_FAILED || call.values().equals(List.of(true));
                require(
                        junk || (known.partlyImported && !blocklists),
                        "a good download is harmed",
                        call + ", " + download + ", " + today);
            }
        });
    }

    private boolean concerns(Call call, Download download) {
        return switch (call.op()) {
            case REMOVE_ROW, IGNORE_ROW ->
                world.arr()
                        .findRow((Long) call.target())
                        .filter(row -> row.claim().download().equals(download))
                        .isPresent();
            case MARK_FAILED ->
                world.arr().history().stream()
                        .anyMatch(row -> call.target().equals(row.id())
                                && download.claim().owns(row));
            default -> call.target().equals(download.hash());
        };
    }

    private void requireThatTheUserHears() {
        if (today.isEmpty()) {
            return;
        }
        downloads.values().forEach(known -> known.staleAnnounce = 0);
        // Progress from before the trouble shows in the next two samples at most. Three cycles then make the list.
        for (int i = 0; i < 5 && !isEveryoneTold(); i++) {
            cycle(Duration.ofHours(13));
        }
        require(isEveryoneTold(), "a good download is stuck, and nobody is told", List.of(today, standing()));
    }

    private List<String> standing() {
        return world.ledger().flagged().stream()
                .map(it -> it.title() + ": " + it.reason())
                .toList();
    }

    private boolean isEveryoneTold() {
        Set<String> listed =
                world.ledger().attention().stream().map(Attention::title).collect(Collectors.toSet());
        return downloads.entrySet().stream()
                .allMatch(entry -> !isGoodAndStuck(entry.getKey(), entry.getValue())
                        || listed.contains(entry.getKey().name()));
    }

    private static boolean isGoodAndStuck(Download download, Known known) {
        boolean still = download.speed() == 0 && !download.client().isUsenet();
        return known.release.good
                && !known.kept
                && !known.imported
                && !known.partlyImported
                && (known.finished || still);
    }

    private void requireThatBadOnesGo() {
        // The long waits outlast the guard for a client in which nothing moves, any back-off, and a day's patience.
        for (int i = 0; i < 14 && anyBadOne().isPresent(); i++) {
            downloads.forEach(this::finishIfRunning);
            cycle(i < 9 ? Duration.ofHours(7) : world.policy().timer());
        }
        require(anyBadOne().isEmpty(), "a bad download stays after the bad day", List.of(anyBadOne(), standing()));
        downloads.forEach((download, known) -> require(
                !known.release.good
                        || ((download.exists() || known.partlyImported)
                                && !world.arr().blocklisted().contains(download.name())),
                "a good download is lost",
                download));
    }

    private Optional<Download> anyBadOne() {
        return downloads.keySet().stream()
                .filter(download -> !downloads.get(download).release.good && download.exists())
                // A person had it replaced while a cross-seed needed its files, so those stay.
                .filter(download -> world.handoff(download)
                        .filter(it -> it.besideCrossSeed() && it.followedUp())
                        .isEmpty())
                .findFirst();
    }

    private static void require(boolean condition, String otherwise, Object subject) {
        if (!condition) {
            throw new Violation(Promise.GOOD_STAYS, otherwise, subject);
        }
    }
}
