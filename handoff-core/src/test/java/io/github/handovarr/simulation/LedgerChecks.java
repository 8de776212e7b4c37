package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Promise.HANDS_OFF;
import static io.github.handovarr.simulation.Promise.NOT_EARLY;
import static io.github.handovarr.simulation.Promise.NOT_LOST;
import static io.github.handovarr.simulation.Promise.ONCE;
import static io.github.handovarr.simulation.Promise.ONE_OWNER;
import static io.github.handovarr.simulation.Promise.UNKNOWN_HOLDS;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.Strikes;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Item;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.World;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges each saved ledger. No handoff may drop out of it while open, and each must end for a reason that is true in
 * the world. With convergence, that leaves no way to lose a follow-up.
 */
final class LedgerChecks {
    private static final Set<Job> NEED_THE_LINE =
            EnumSet.of(Job.REMOVE_STALLED, Job.REMOVE_SLOW, Job.REMOVE_METADATA_MISSING);

    private static final Set<Reason> FOLLOWED_THROUGH = EnumSet.of(
            Reason.BLOCKLISTED,
            Reason.BLOCKLISTED_AND_SEARCHED,
            Reason.ALREADY_BLOCKLISTED,
            Reason.NOTHING_TO_FOLLOW_UP,
            Reason.NO_GRAB);

    private final World world;
    private final Witness witness;
    private final Judge judge;
    private final Set<Reason> reached;
    private Ledger before = Ledger.empty();
    private boolean stepsMayWait;

    LedgerChecks(World world, Witness witness, Judge judge, Set<Reason> reached) {
        this.judge = judge;
        this.world = world;
        this.witness = witness;
        this.reached = reached;
    }

    void saved() {
        Ledger ledger = world.ledger();
        for (Case it : witness.cases().values()) {
            judge.require(
                    NOT_LOST, !it.isOpen() || ledger.handoffs().containsKey(it.handoff.id()), "it left the ledger", it);
        }
        witness.cases().keySet().retainAll(ledger.handoffs().keySet());
        // The steps of an earlier plan may still wait, if this save adds only requests or goes without a slow service.
        stepsMayWait = world.network().isBusy()
                || (ledger.requests().size() > before.requests().size()
                        && ledger.equals(before.withRequests(ledger.requests())));
        ledger.handoffs().values().forEach(this::check);
        ledger.watches().values().forEach(this::check);
        ledger.requests().forEach(this::check);
        before = ledger;
    }

    /** After a whole cycle, a handoff whose client never answered must say that it is held. */
    void cycleEnded() {
        for (Case it : witness.cases().values()) {
            if (it.handoff.state() == HandoffState.WAITING
                    && it.handoff.torrent().isPresent()) {
                judge.require(
                        UNKNOWN_HOLDS,
                        witness.answered(it.download.client())
                                || it.handoff.reason().isHold(),
                        "its client did not answer, and it names no hold",
                        it);
            }
        }
    }

    /** After a cycle without faults, a tag of Handovarr's may be there only where the cleaner may act on it. */
    void cleanerArrives() {
        for (Case it : witness.cases().values()) {
            Download download = it.download;
            List<String> tags = it.handoff.tags();
            if (!(it.isOpen() || it.handoff.phase().lingering())
                    || tags.isEmpty()
                    || !download.exists()
                    || !download.tags().contains(tags.get(0))) {
                continue;
            }
            boolean isPrivate = download.isPrivate() && download.hasMetadata();
            boolean handsOff = Rules.isProtected(download)
                    || Rules.skips(
                            world.policy(),
                            it.settings(world.policy()),
                            download,
                            isPrivate || it.handoff.privacy() == Privacy.PRIVATE);
            judge.require(HANDS_OFF, !Rules.isProtected(download), "a protected torrent keeps the tag", it);
            judge.require(
                    HANDS_OFF,
                    !handsOff || !it.handoff.tagging().added().contains(tags.get(0)),
                    "a skipped torrent keeps the tag",
                    it);
            judge.require(
                    ONE_OWNER, handsOff || !Rules.isCrossSeeded(download), "a cross-seeded torrent keeps the tag", it);
            judge.require(
                    ONE_OWNER,
                    !isPrivate
                            || handsOff
                            || (Rules.marksPrivate(tags.get(0), download.tags())
                                    && !download.tags().contains(tags.get(0) + "-public")),
                    "the cleaner would take a private torrent for a public one",
                    it);
        }
    }

    private void check(Handoff handoff) {
        Case it = witness.cases().get(handoff.id());
        Handoff old = it == null ? null : it.handoff;
        if (it == null) {
            Download download = download(handoff);
            it = new Case(
                    handoff,
                    download,
                    witness.of(download),
                    arr(handoff.download().service()),
                    world);
            witness.cases().put(handoff.id(), it);
            // It came back after an earlier removal, in a client whose listings Handovarr does not read.
            it.facts.removedByHandovarr &= !download.exists();
        }
        TransitionsTest.saw(old, handoff);
        it.mayWait = stepsMayWait && old != null
                ? Stream.of(Write.values()).filter(it::attempted).toList()
                : List.of();
        it.previous = old;
        it.handoff = handoff;
        it.policyEdited = it.policyEdited || !world.policy().equals(it.firstPolicy);
        it.facts.removalSaved |= it.attempted(Write.REMOVE);
        judge.require(
                ONE_OWNER,
                !handoff.requested() || Rules.wasAsked(world, Request.Kind.REPLACE, it.download),
                "nobody asked to replace it",
                it);
        it.everImported |= it.arr != null && it.hasImported();
        if (!it.isOpen() && (old == null || old.state().isOpen())) {
            judge.require(NOT_LOST, isTrue(handoff.reason(), it), "it ended for a reason that is not so", it);
            judge.require(NOT_LOST, !owesSearch(it) || it.wasSearchedFor(), "ensure_search ensured nothing", it);
            reached.add(handoff.reason());
        }
        if (handoff.phase().removedBy().isPresent()
                && (old == null || old.phase().removedBy().isEmpty())) {
            checkRemoval(it, handoff.phase().removedBy().orElseThrow());
        }
    }

    /** A request ends once, and only as carried out if it was. */
    private void check(Request request) {
        Request old = before.requests().stream()
                .filter(it -> it.id().equals(request.id()))
                .findFirst()
                .orElse(null);
        boolean hadEnded = old != null && old.ended().isPresent();
        judge.require(
                ONCE,
                !hadEnded || (request.ended().isPresent() && request.reason() == old.reason()) || mayGoOn(old, request),
                "a request is taken up again",
                request);
        if (!hadEnded && request.reason() == Reason.REQUESTED) {
            judge.require(
                    NOT_LOST,
                    witness.cases().values().stream()
                            .anyMatch(it -> Rules.names(request.download().id(), it.download)
                                    && (it.handoff.requested()
                                            || !request.wish().replacesAtOnce())),
                    "a request to replace ended without a handoff",
                    request);
        }
    }

    /** A keep that stood may end, and one that came too late goes on if its very torrent is back. */
    private boolean mayGoOn(Request old, Request next) {
        Download download = world.asked().entrySet().stream()
                .filter(asked -> asked.getKey().id().equals(old.id()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
        if (old.kind() != Request.Kind.KEEP || download == null) {
            return false;
        }
        Witness.Facts facts = witness.of(download);
        return switch (next.reason()) {
            case KEEP_TAG_TAKEN_OFF -> old.stillKeeps() && !facts.shownProtected;
            case KEPT_BUT_GONE -> old.stillKeeps() && !facts.listed;
            default -> old.reason() == Reason.NO_LONGER_THERE && facts.listed;
        };
    }

    /** In a settled world every request has been saved, and each torrent that was to be kept has had its tag. */
    void settled() {
        world.asked().forEach((request, download) -> {
            judge.require(
                    NOT_LOST,
                    world.ledger().requests().stream()
                            .anyMatch(saved -> saved.id().equals(request.id())),
                    "a request is lost",
                    request);
            judge.require(
                    NOT_LOST,
                    request.kind() != Request.Kind.KEEP
                            || request.torrent().isEmpty()
                            || !download.exists()
                            || !download.client().can(Ability.TAG)
                            || (!download.client().can(Ability.TAG_APART_FROM_CATEGORY)
                                    && Rules.isBeingKept(world, download))
                            || witness.of(download).everProtected
                            || world.ledger().requests().stream()
                                    .anyMatch(saved -> saved.id().equals(request.id())
                                            && saved.reason() == Reason.NO_LONGER_THERE),
                    "a torrent was never kept",
                    request);
        });
    }

    private void checkRemoval(Case it, Reason by) {
        Witness.Facts facts = it.facts;
        if (it.handoff.torrent().isPresent()) {
            judge.require(NOT_EARLY, witness.showedGone(it.download), "it counts as gone too soon", it);
        }
        judge.require(
                NOT_LOST,
                by == Reason.REMOVED_BY_HANDOVARR
                        ? facts.removalSaved
                        // Without a torrent, nothing ties the records of two *arr together, nor a hybrid's two ids.
                        : !facts.removedByHandovarr
                                || (it.handoff.torrent().isEmpty()
                                        && (it.download.claims().size() > 1 || !it.knows(it.download.queueId()))),
                "the history names the wrong remover",
                it);
        reached.add(by);
    }

    private boolean isTrue(Reason ending, Case it) {
        Download download = it.download;
        Handoff handoff = it.handoff;
        Witness.Facts facts = it.facts;
        JobPolicy job = it.settings(world.policy());
        boolean tagsAreOff =
                !download.exists() || !facts.listed || Collections.disjoint(download.tags(), handoff.tags());
        // A change of the configuration, or of a share limit, takes off only what Handovarr put on.
        boolean ownTagIsOff =
                tagsAreOff || !handoff.tagging().added().contains(handoff.tags().get(0));
        if (it.arr == null && handoff.job() == Job.MANUAL && handoff.state() == HandoffState.WITHDRAWN) {
            // It only takes off tags that no handoff accounts for, and repeats the reason of an earlier withdrawal.
            return tagsAreOff || ending == Reason.CONFIG_CHANGED;
        }
        return switch (ending) {
            case BLOCKLISTED, BLOCKLISTED_AND_SEARCHED, ALREADY_BLOCKLISTED ->
                it.isBlocklisted() || it.newestGrab().isEmpty();
            case SEARCHED -> it.wasSearchedFor();
            case NOTHING_TO_FOLLOW_UP ->
                it.arr == null || !job.blocklist() || it.newestGrab().isEmpty();
            case FOLLOW_UP_OFF -> !job.deferredArrFollowup();
            case NO_GRAB -> it.newestGrab().isEmpty();
            case IMPORTED -> it.everImported || it.mayHaveImported();
            case GRABBED_AGAIN -> it.since(HistoryRow.Type.GRABBED);
            case SUPERSEDED ->
                world.downloads().stream()
                        .anyMatch(other -> !other.equals(download) && Rules.names(other.hash(), download));
            case RECOVERED -> handoff.job() == Job.REMOVE_DONE_SEEDING ? ownTagIsOff : tagsAreOff;
            case NOT_AT_FAULT -> tagsAreOff;
            case FINISHED_AFTER_ALL ->
                tagsAreOff
                        && handoff.sent(Write.IGNORE)
                                        + it.history()
                                                .filter(row -> row.type() == HistoryRow.Type.FAILED)
                                                .count()
                                > 0;
            case CROSS_SEED_LEFT -> handoff.besideCrossSeed() && !Rules.isCrossSeeded(download);
            case NOW_PROTECTED ->
                (facts.everProtected || hasProtectedTwin(it) || Rules.wasAsked(world, Request.Kind.KEEP, download))
                        && tagsAreOff;
            case CONFIG_CHANGED ->
                (it.policyEdited
                                || !world.policy().overrides().isEmpty()
                                || download.isPrivate()
                                || (handoff.torrent().isEmpty()
                                        && download.client().isConfigured()))
                        && ownTagIsOff;
            case CROSS_SEED_APPEARED -> facts.everCrossSeeded && tagsAreOff;
            case NOW_SHARED -> download.claims().size() > 1 && tagsAreOff;
            case TAG_TAKEN_OFF ->
                (!facts.listed || !download.tags().contains(handoff.tags().get(0)))
                        && (download.wasEditedByHand()
                                || world.clock().hasJumped()
                                || download.client().can(Ability.KEEP_TAGS_THROUGH_A_CRASH)
                                || download.claims().size() > 1);
            default -> false;
        };
    }

    /** A record without a torrent has only the hash to go by, which the same torrent added anew has too. */
    private boolean hasProtectedTwin(Case it) {
        return it.handoff.torrent().isEmpty()
                && world.downloads().stream()
                        .anyMatch(other -> Rules.names(other.hash(), it.download) && witness.of(other).everProtected);
    }

    /** With no grab to match, an *arr at another URL may be another server, whose item ids mean other things. */
    private boolean owesSearch(Case it) {
        Handoff handoff = it.handoff;
        return FOLLOWED_THROUGH.contains(handoff.reason())
                && it.arr != null
                && it.settings(world.policy()).ensureSearch()
                && it.arr.items(handoff.origin().itemIds()).stream().anyMatch(Item::monitored)
                && !it.since(HistoryRow.Type.GRABBED)
                && !it.isReplaced()
                && (it.newestGrab().isPresent()
                        || handoff.origin().url().equals(it.arr.service().url()));
    }

    private void check(Watch watch) {
        watch.strikes().forEach((job, strikes) -> {
            int gained = strikes.count() - strikesBefore(watch.download(), job);
            if (gained <= 0) {
                return;
            }
            judge.require(UNKNOWN_HOLDS, gained == 1, "several strikes at once", watch);
            FakeArr arr = arr(watch.download().service());
            judge.require(
                    UNKNOWN_HOLDS,
                    arr == null || witness.answered(arr),
                    "a strike while its *arr did not answer",
                    watch);
            for (FakeArr.Queued queued : arr == null ? List.<FakeArr.Queued>of() : arr.queued()) {
                FakeClient client = queued.claim().download().client();
                if (queued.downloadId().equals(watch.download().id())
                        && client.isConfigured()
                        && client.downloads().contains(queued.claim().download())) {
                    judge.require(
                            UNKNOWN_HOLDS, witness.answered(client), "a strike while its client did not answer", watch);
                    judge.require(
                            UNKNOWN_HOLDS,
                            client.hasLine() || !NEED_THE_LINE.contains(job),
                            "a strike without a line",
                            watch);
                }
            }
        });
    }

    /** Goes by the hash alone, since a watch is filed anew when its service is renamed or its id changes. */
    private int strikesBefore(DownloadId download, Job job) {
        int most = 0;
        for (Watch watch : before.watches().values()) {
            Strikes strikes = watch.strikes().get(job);
            String id = watch.download().id();
            if (strikes != null && id.regionMatches(true, 1, download.id(), 1, id.length() - 1)) {
                most = Math.max(most, strikes.count());
            }
        }
        return most;
    }

    private FakeArr arr(Service service) {
        return world.arrs().stream()
                .filter(arr -> arr.service().equals(service))
                .findFirst()
                .orElse(null);
    }

    private Download download(Handoff handoff) {
        Stream<Download> candidates = handoff.torrent().isPresent()
                ? world.downloads().stream()
                        .filter(download -> download.id()
                                .sameAs(handoff.torrent().orElseThrow().id()))
                : arr(handoff.download().service()).queued().stream()
                        .filter(queued ->
                                queued.downloadId().equals(handoff.download().id()))
                        .map(queued -> queued.claim().download());
        return candidates.findFirst().orElseThrow(() -> new AssertionError("a handoff of nothing: " + handoff));
    }
}
