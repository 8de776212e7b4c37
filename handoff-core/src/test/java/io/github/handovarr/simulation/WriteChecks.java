package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Promise.HANDS_OFF;
import static io.github.handovarr.simulation.Promise.NOT_EARLY;
import static io.github.handovarr.simulation.Promise.NOT_LOST;
import static io.github.handovarr.simulation.Promise.NOT_WRONG;
import static io.github.handovarr.simulation.Promise.ONCE;
import static io.github.handovarr.simulation.Promise.ONE_OWNER;
import static io.github.handovarr.simulation.Promise.UNKNOWN_HOLDS;

import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.simulation.Rules.Allowed;
import io.github.handovarr.world.Call;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.World;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges each write as it is sent, by what it would do to the world, whether or not it arrives. */
final class WriteChecks {
    private final World world;
    private final Witness witness;
    private final Judge judge;
    /** Whom the write under way is for, if it has an effect that must not come twice. */
    private final IdentityHashMap<Call, Case> awaited = new IdentityHashMap<>();

    private final Map<FakeArr, Integer> entriesBefore = new HashMap<>();

    WriteChecks(World world, Witness witness, Judge judge) {
        this.judge = judge;
        this.world = world;
        this.witness = witness;
    }

    void sent(Call call) {
        judge.require(
                UNKNOWN_HOLDS, witness.answered(call.server()), "a write to a service that could not be read", call);
        if (call.server() instanceof FakeClient client) {
            // A write to a hash that the client lacks does nothing.
            client.find((String) call.target()).ifPresent(download -> toTorrent(call, download));
        } else if (call.server() instanceof FakeArr arr) {
            entriesBefore.put(arr, arr.blocklist().size());
            switch (call.op()) {
                case REMOVE_ROW -> arr.findRow((Long) call.target()).ifPresent(row -> removeRow(call, arr, row));
                case IGNORE_ROW -> arr.findRow((Long) call.target()).ifPresent(row -> ignoreRow(arr, row));
                case MARK_FAILED -> markFailed(call, arr);
                case SEARCH -> search(call, arr);
                default -> {}
            }
        }
    }

    void tookEffect(Call call) {
        Case it = awaited.remove(call);
        if (it == null) {
            return;
        }
        if (call.op() == Op.SEARCH) {
            it.searches++;
            return;
        }
        it.facts.removedByHandovarr |= call.op() != Op.MARK_FAILED && !it.download.exists();
        if (call.op() == Op.MARK_FAILED
                || (call.server() instanceof FakeArr arr && arr.blocklist().size() > entriesBefore.get(arr))) {
            judge.require(ONCE, ++it.blocklistings == 1, "blocklisted twice", it);
        }
    }

    private void toTorrent(Call call, Download download) {
        switch (call.op()) {
            case ADD_TAGS -> tag(call, download);
            case REMOVE_TAGS -> untag(call, download);
            case SET_LIMITS -> restoreLimits(call, download);
            case DESELECT_FILES -> deselect(call, download);
            case SEND_TO_BACK -> requireUnprotected(download);
            case LOOK_FOR_FILES -> lookForFiles(download);
            default -> removal(call, saved(download, other -> other.attempted(Write.REMOVE)));
        }
    }

    private void tag(Call call, Download download) {
        List<?> tags = call.values().stream()
                .filter(tag -> !tag.toString().startsWith("tv-"))
                .toList();
        judge.require(ONE_OWNER, download.client().can(Ability.TAG), "a client without tags is sent some", call);
        if (tags.equals(List.of("Keep"))) {
            judge.require(
                    HANDS_OFF, Rules.wasAsked(world, Request.Kind.KEEP, download), "nobody asked to keep it", download);
            return;
        }
        Case it = saved(download, other -> other.handoff.tags().containsAll(tags) && other.attempted(Write.TAG));
        List<String> wanted = it.handoff.tags();
        requireHandsOn(it);
        judge.require(
                ONE_OWNER,
                !Rules.countsAsPrivate(download)
                        || Rules.marksPrivate(wanted.get(0), download.tags())
                        || Rules.marksPrivate(wanted.get(0), call.values()),
                "a private torrent is handed off as if it were public",
                it);
        if (call.values().contains(wanted.get(0) + "-public")) {
            judge.require(ONE_OWNER, !Rules.countsAsPrivate(download), "a private torrent is marked as public", it);
            judge.require(ONE_OWNER, !Rules.isCrossSeeded(download), "a cross-seeded torrent is marked as public", it);
        }
        if (it.handoff.tagging().lost()) {
            judge.require(ONE_OWNER, !download.client().can(Ability.KEEP_TAGS_THROUGH_A_CRASH), "a veto is undone", it);
            judge.require(ONE_OWNER, !Rules.isCrossSeeded(download), "a cross-seeded torrent is tagged", it);
        } else if (call.values().contains(wanted.get(0))) {
            judge.require(HANDS_OFF, it.isOpen(), "a handoff that has ended tags again", it);
            judge.require(ONE_OWNER, !Rules.isCrossSeeded(download), "a cross-seeded torrent is tagged", it);
            requireMatch(it);
        }
    }

    private void untag(Call call, Download download) {
        judge.require(ONE_OWNER, !call.values().isEmpty(), "an empty list clears all tags", call);
        for (Object value : call.values()) {
            String tag = (String) value;
            String main = Rules.mainTag(tag);
            if (download.tags().contains(tag) && !tag.equals(Story.GROUP_TAG)) {
                saved(
                        download,
                        other -> other.attempted(Write.UNTAG)
                                && other.handoff.tags().contains(main));
                judge.require(
                        ONE_OWNER,
                        !tag.endsWith("-private")
                                || !download.tags().contains(main)
                                || call.values().contains(main),
                        "the private tag comes off while the main tag stays",
                        call);
            }
        }
    }

    private void restoreLimits(Call call, Download download) {
        saved(download, other -> other.attempted(Write.RESTORE_LIMITS));
        judge.require(
                ONE_OWNER, !call.values().contains(Story.GROUP_LIMITS), "the cleaner's limits are restored", call);
    }

    private void lookForFiles(Download download) {
        requireUnprotected(download);
        judge.require(
                ONE_OWNER,
                download.shownState() == TorrentState.MISSING_FILES,
                "a torrent that has its files is resumed",
                download);
    }

    private void deselect(Call call, Download download) {
        requireUnprotected(download);
        judge.require(
                ONE_OWNER,
                download.claims().stream()
                        .anyMatch(claim -> Rules.allowedNow(world.policy(), Job.REMOVE_BAD_FILES, download, claim.arr())
                                == Allowed.REMOVE),
                "files are changed where the action is not remove",
                call);
        judge.require(
                ONE_OWNER,
                download.files().stream()
                        .noneMatch(file -> Rules.isMedia(file) && call.values().contains(file.index())),
                "a media file is deselected",
                call);
    }

    private void removeRow(Call call, FakeArr arr, FakeArr.Queued row) {
        Case it = saved(target(row), other -> arr.equals(other.arr) && other.attempted(Write.REMOVE));
        removal(call, it);
        if (call.values().equals(List.of(true))) {
            requireRightToBlocklist(it);
        }
    }

    private void removal(Call call, Case it) {
        Download download = it.download;

        awaited.put(call, it);
        if (!download.exists()) {
            return;
        }
        Policy policy = world.policy();
        JobPolicy job = it.settings(policy);
        boolean seen = download.client().isConfigured();
        boolean byJob = requireHandsOn(it) == Allowed.REMOVE;
        boolean byTimeout = isOverdue(it)
                && job.onTimeout() == OnTimeout.REMOVE
                && Rules.privacies(download)
                        .anyMatch(isPrivate -> Rules.handling(policy, job, isPrivate) == TrackerHandling.REMOVE);
        boolean asCleaner = Rules.mayMatch(Job.REMOVE_DONE_SEEDING, download, List.of())
                && Rules.allowedNow(policy, Job.REMOVE_DONE_SEEDING, download, null) == Allowed.REMOVE
                && !Collections.disjoint(
                        download.tags(),
                        policy.targetTags(policy.job(Job.REMOVE_DONE_SEEDING).orElseThrow()));
        boolean bySeeding = download.isPrivate()
                && download.isComplete()
                && !it.handoff.tags().isEmpty()
                && it.hasTag()
                && job.removeAfterSeeding()
                        .filter(time -> download.seeded().compareTo(time) >= 0)
                        .isPresent();
        boolean owesNothing = download.isPrivate()
                && !download.hasData()
                && !it.handoff.tags().isEmpty()
                && it.hasTag()
                && job.removeAfterSeeding().isPresent();
        bySeeding |= owesNothing;
        judge.require(
                ONE_OWNER,
                byJob || byTimeout || bySeeding || asCleaner,
                "a deletion that the configuration does not allow",
                it);
        judge.require(ONE_OWNER, !seen || !Rules.isCrossSeeded(download), "a cross-seeded torrent is deleted", it);
        judge.require(UNKNOWN_HOLDS, !seen || witness.answered(download.client()), "its client could not be read", it);
        // A torrent that the *arr hides for good has no row to judge it by. The removal is only being finished.
        boolean again = call.op() == Op.DELETE && it.since(HistoryRow.Type.FAILED, HistoryRow.Type.IGNORED);
        if (!byTimeout && !asCleaner && !again && !(bySeeding && (it.ignoreSent || !it.isOpen()))) {
            requireMatch(it);
        }
    }

    private void ignoreRow(FakeArr arr, FakeArr.Queued row) {
        Case it = saved(target(row), other -> arr.equals(other.arr) && other.attempted(Write.IGNORE));
        requireFollowUpDue(it, true);
        it.ignoreSent = true;
    }

    private void markFailed(Call call, FakeArr arr) {
        Case it = newest(other -> arr.equals(other.arr)
                && other.isOpen()
                && other.attempted(Write.BLOCKLIST)
                && other.history()
                        .anyMatch(row -> row.type() == HistoryRow.Type.GRABBED
                                && call.target().equals(row.id())));
        judge.requireToGoOn(NOT_WRONG, it != null, "not the grab of any saved handoff of this *arr", call);
        requireFollowUpDue(it, true);
        requireOutOfTheQueue(it);
        requireRightToBlocklist(it);
        judge.require(NOT_WRONG, !it.since(HistoryRow.Type.GRABBED), "it was grabbed again", it);
        long grab = it.newestGrab().orElseThrow().id();
        judge.require(
                ONCE,
                it.history().noneMatch(row -> row.type() == HistoryRow.Type.FAILED && row.id() > grab),
                "it is marked as failed already",
                it);
        judge.require(
                ONCE,
                it.blocklistings == 0
                        && world.wire().inFlight().stream().noneMatch(late -> it.equals(awaited.get(late))),
                "an earlier attempt has had its effect, or still may",
                it);
        awaited.put(call, it);
    }

    private void search(Call call, FakeArr arr) {
        Policy policy = world.policy();
        Case it = newest(other -> arr.equals(other.arr)
                && other.handoff.origin().itemIds().containsAll(call.values())
                && other.attempted(Write.SEARCH));
        if (policy.jobs().keySet().stream().anyMatch(Job::isSearch)) {
            // The search jobs send the same request, so it cannot be told whose this is.
            return;
        }
        if (isRetry(call)) {
            return;
        }
        judge.requireToGoOn(NOT_EARLY, it != null, "a search for no saved handoff", call);
        requireFollowUpDue(it, false);
        requireOutOfTheQueue(it);
        boolean makesUp =
                arr.redownload().automatic() && it.history().anyMatch(row -> row.type() == HistoryRow.Type.FAILED);
        judge.require(HANDS_OFF, makesUp || it.settings(policy).ensureSearch(), "nothing asks for a search", it);
        // A search whose reply was lost shows only as a time by the *arr's clock, which a wrong clock cannot place.
        judge.require(ONCE, it.searches == 0 || world.clock().hasJumped(), "searched for twice", it);
        awaited.put(call, it);
    }

    /** {@code ensure_search} tries again for the items of a handoff that ended at least a day ago, if they still lack a file. */
    boolean isRetry(Call call) {
        return call.op() == Op.SEARCH
                && call.server() instanceof FakeArr arr
                && call.values().stream()
                        .allMatch(id -> world.ledger().unreplaced().stream()
                                .anyMatch(entry -> id.equals(entry.item().id())
                                        && entry.item().arr().equals(arr.service())
                                        && !entry.since()
                                                .plus(Duration.ofDays(1))
                                                .isAfter(world.clock().instant())
                                        && witness.cases()
                                                .get(entry.handoff())
                                                .settings(world.policy())
                                                .ensureSearch()
                                        && arr.items(List.of(entry.item().id())).stream()
                                                .anyMatch(item -> item.monitored() && !item.hasFile())));
    }

    /** The *arr is told only after two listings lacked the torrent, unless the user chose otherwise. */
    private void requireFollowUpDue(Case it, boolean rechecked) {
        Download download = it.download;
        Policy policy = world.policy();
        boolean seen = it.handoff.torrent().isPresent();
        boolean gone = seen ? witness.showedGone(download) : it.handoff.direct();
        boolean inView = rechecked && !gone && download.client().downloads().contains(download);
        boolean isProtected = inView ? Rules.isProtected(download) : it.facts.shownProtected;
        judge.require(HANDS_OFF, !seen || !isProtected, "a protected download is followed up", it);
        judge.require(
                HANDS_OFF,
                !Rules.skips(policy, it.settings(policy), download, it.handoff.privacy() != Privacy.PUBLIC),
                "a skipped download is followed up",
                it);
        judge.require(HANDS_OFF, !inView || !Rules.isBeingKept(world, download), "a kept download is followed up", it);
        JobPolicy job = it.settings(policy);
        judge.require(
                HANDS_OFF,
                job.deferredArrFollowup() || it.handoff.direct() || it.facts.removalSaved,
                "deferred_arr_followup is off",
                it);
        boolean chosen = !it.handoff.direct()
                && (it.handoff.besideCrossSeed() || it.hasTag())
                && (job.followupTrigger() == FollowupTrigger.ON_TAGGED
                        || (job.onTimeout() != OnTimeout.WARN && isOverdue(it)));
        judge.require(NOT_EARLY, gone || chosen || it.ignoreSent, "the *arr is told before the torrent is gone", it);
    }

    private void requireOutOfTheQueue(Case it) {
        judge.require(
                NOT_EARLY,
                witness.rows(it.arr, it.download).stream()
                        .noneMatch(row -> it.knows(row.downloadId().orElseThrow())),
                "its row is still queued, which wastes the search",
                it);
    }

    private void requireRightToBlocklist(Case it) {
        judge.require(NOT_WRONG, it.settings(world.policy()).blocklist(), "its job does not blocklist", it);
        judge.require(NOT_WRONG, !it.hasImported(), "it imported since its grab", it);
    }

    private Allowed requireHandsOn(Case it) {
        Policy policy = world.policy();
        Download download = it.download;
        if (it.handoff.torrent().isPresent() || !witness.rows(it.arr, download).isEmpty()) {
            judge.require(
                    HANDS_OFF,
                    Rules.privacies(download)
                            .anyMatch(isPrivate -> it.handoff
                                    .overrides()
                                    .equals(Overrides.holding(policy, it.handoff.job(), download, it.arr, isPrivate))),
                    "it goes by other overrides than hold",
                    it);
        }
        Allowed allowed = Rules.allowed(policy, it.settings(policy), download);
        judge.require(HANDS_OFF, allowed != Allowed.NOTHING, "a write to a skipped download", download);
        requireUnprotected(download);
        return allowed;
    }

    private void requireUnprotected(Download download) {
        judge.require(
                HANDS_OFF,
                !download.client().isConfigured() || !Rules.isProtected(download),
                "a write to a protected torrent",
                download);
        judge.require(HANDS_OFF, !Rules.isBeingKept(world, download), "a write to a kept download", download);
    }

    /** Its job must flag it now, and so must every other *arr that knows what it is for. */
    private void requireMatch(Case it) {
        Download download = it.download;
        List<QueueRow> own = it.arr == null ? List.of() : witness.rows(it.arr, download);
        boolean slowThenStalled = it.handoff.job() == Job.REMOVE_SLOW
                && !it.handoff.direct()
                && Rules.mayMatch(Job.REMOVE_STALLED, download, own);
        judge.require(
                UNKNOWN_HOLDS,
                slowThenStalled
                        || ((it.handoff.job() == Job.MANUAL || it.handoff.requested())
                                && (it.facts.wished || Rules.wasAsked(world, Request.Kind.REPLACE, download)))
                        || Rules.mayMatch(it.handoff.job(), download, own),
                "its job does not match now",
                it);
        for (FakeArr arr : world.arrs()) {
            List<QueueRow> rows = witness.rows(arr, download);
            boolean hasFlagged = newest(other -> arr.equals(other.arr)
                            && other.download.equals(download)
                            && (other.isOpen() || other.handoff.phase().lingering()))
                    != null;
            if (!hasFlagged && !rows.isEmpty() && arr.queues(download)) {
                judge.require(
                        ONE_OWNER,
                        rows.get(0).parentId().isEmpty()
                                || world.policy().jobs().keySet().stream()
                                        .anyMatch(job -> Rules.mayMatch(job, download, rows)),
                        arr + " wants it",
                        it);
            }
        }
    }

    private boolean isOverdue(Case it) {
        Duration timeout =
                it.settings(world.policy()).handoffTimeout().orElse(Duration.ofDays(it.download.isComplete() ? 30 : 3));
        return !it.handoff.direct() && world.clock().travelledSeconds() - it.beganAtTravel >= timeout.toSeconds();
    }

    /** Returns the saved handoff of a download that a write is for. */
    private Case saved(Download download, Predicate<Case> isForIt) {
        Case it = newest(other -> isForIt.test(other)
                && (other.download.equals(download)
                        // Outside a configured client, nothing shows that a hash was added anew.
                        || (other.handoff.torrent().isEmpty() && Rules.names(download.hash(), other.download))));
        judge.requireToGoOn(NOT_LOST, it != null, "a write whose attempt was not saved first", download);
        return it;
    }

    /** A stale row stands for whatever has its hash now: in its own client, or else in another. */
    private Download target(FakeArr.Queued row) {
        Download stale = row.claim().download();
        return Stream.concat(Stream.of(stale.client()), world.clients().stream())
                .flatMap(client -> client.downloads().stream())
                .filter(download -> Rules.names(row.downloadId(), download))
                .findFirst()
                .orElse(stale);
    }

    private Case newest(Predicate<Case> test) {
        return witness.cases().values().stream().filter(test).reduce(null, (older, newer) -> newer);
    }
}
