package io.github.handovarr.internal.engine;

import io.github.handovarr.internal.engine.Grab.Awaits;
import io.github.handovarr.internal.view.FileKinds;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows the *arr's new grabs between cycles, so that a fake need not download until the next one, and a replacement
 * shows at once. It only says when a pass is worth making: the reconciler judges.
 *
 * @param bookmarks how far each *arr's history has been read
 * @param grabs the grabs that are being followed
 * @param suspects the torrents whose files look bad and that are queued, until a pass has judged them
 * @param hasCycled whether there was a cycle, which a single request does without
 */
record GrabMonitor(Map<Service, Bookmark> bookmarks, List<Grab> grabs, Set<TorrentRef> suspects, boolean hasCycled) {
    static final GrabMonitor START = new GrabMonitor(Map.of(), List.of(), Set.of(), false);

    /** A client may list a hybrid under another hash than was grabbed. After this, its newest torrents are read too. */
    private static final Duration SHOULD_BE_LISTED = Duration.ofSeconds(15);

    /** A grab that no client lists for this long went to one that is not configured. */
    private static final Duration LONGEST_UNLISTED = Duration.ofSeconds(45);

    /** A magnet that takes longer to get its metadata is left to the cycles. */
    private static final Duration LONGEST_FOLLOWED = Duration.ofMinutes(30);

    /** How much of a history is asked for again after a reply that could not be read. */
    private static final Duration ASKED_FOR_AGAIN = Duration.ofMinutes(2);

    private static final Pattern HASH = Pattern.compile("[0-9a-f]{40}([0-9a-f]{24})?");
    private static final int CLIENT_ID_LENGTH = 40;

    /**
     * Where to go on in a history. It goes by the *arr's own dates, since its clock may differ from ours.
     *
     * @param since the date to read from
     * @param lastId the highest id of a row that was read
     */
    record Bookmark(Instant since, long lastId) {}

    /** Only a job that acts at its first strike may act between cycles. */
    private static Optional<JobPolicy> job(Policy policy) {
        return policy.job(Job.REMOVE_BAD_FILES)
                .filter(job -> job.maxStrikes() == 0 && job.actionMode() != ActionMode.SKIP);
    }

    /** Returns the items of an *arr that were followed up within the last timer, and have no replacement yet. */
    private static Set<Long> searchedFor(Policy policy, Ledger ledger, Service arr, Instant now) {
        return ledger.handoffs().values().stream()
                .filter(handoff -> handoff.expectsReplacement()
                        && handoff.followUp().replacement().isEmpty()
                        && handoff.download().service().equals(arr)
                        && handoff.phase()
                                .endedAt()
                                .filter(now.minus(policy.timer())::isBefore)
                                .isPresent())
                .flatMap(handoff -> handoff.origin().itemIds().stream())
                .collect(Collectors.toSet());
    }

    /** Returns a call for each *arr whose grabs could matter. */
    List<ServiceCall> historyCalls(EngineSettings setup, Ledger ledger, Instant now) {
        return setup.services().stream()
                .filter(service -> hasCycled && service.type().isArr())
                .filter(arr -> job(setup.policy()).isPresent()
                        || !searchedFor(setup.policy(), ledger, arr, now).isEmpty())
                .<ServiceCall>map(arr -> new ServiceCall.ReadHistory(
                        arr, Optional.ofNullable(bookmarks.get(arr)).map(Bookmark::since), now))
                .toList();
    }

    GrabMonitor sawHistory(
            Policy policy, Ledger ledger, Service arr, CallResult.NewHistory answer, Instant now, Duration elapsed) {
        long lastId = bookmarks.containsKey(arr) ? bookmarks.get(arr).lastId() : 0;
        List<HistoryRow> rows = answer.rows().stream()
                .filter(row -> row.id() > lastId)
                .sorted(Comparator.comparingLong(HistoryRow::id))
                .toList();
        Set<Long> searched = rows.isEmpty() ? Set.of() : searchedFor(policy, ledger, arr, now);
        // A pack has a row for each item.
        Set<Grab> next = new LinkedHashSet<>(grabs);
        for (HistoryRow row : rows) {
            String id = row.downloadId().toLowerCase(Locale.ROOT);
            if (row.type() == HistoryRow.Type.GRABBED) {
                if (job(policy).isPresent() && HASH.matcher(id).matches()) {
                    next.add(Grab.of(arr, id.substring(0, CLIENT_ID_LENGTH), Awaits.FILES, elapsed));
                }
                if (row.itemId().stream().anyMatch(searched::contains)) {
                    next.add(Grab.of(arr, id, Awaits.QUEUE, elapsed));
                }
            } else if (row.type() != HistoryRow.Type.OTHER) {
                next.removeIf(grab -> grab.arr().equals(arr) && grab.ids().contains(id));
            }
        }
        Map<Service, Bookmark> marks = new HashMap<>(bookmarks);
        marks.put(
                arr,
                new Bookmark(
                        nextDate(answer, rows.isEmpty(), now),
                        rows.isEmpty() ? lastId : rows.get(rows.size() - 1).id()));
        return new GrabMonitor(marks, List.copyOf(next), suspects, hasCycled);
    }

    /** Leaves the older rows to the cycles, so that a stretch which cannot be read is not asked for at every look. */
    GrabMonitor skippedTo(Service arr, Instant now) {
        Map<Service, Bookmark> marks = new HashMap<>(bookmarks);
        marks.merge(
                arr,
                new Bookmark(now.minus(ASKED_FOR_AGAIN), 0),
                (old, recent) ->
                        old.since().isAfter(recent.since()) ? old : new Bookmark(recent.since(), old.lastId()));
        return new GrabMonitor(marks, grabs, suspects, hasCycled);
    }

    /** The newest second is read once more, since it may get further rows. A date in the future would hide new ones. */
    private static Instant nextDate(CallResult.NewHistory answer, boolean nothingNew, Instant now) {
        return answer.rows().stream()
                .map(HistoryRow::date)
                .filter(now::isAfter)
                .max(Comparator.naturalOrder())
                .map(newest -> nothingNew ? newest.plusSeconds(1) : newest)
                .orElse(answer.since());
    }

    /** Forgets the grabs that are judged, or not worth another request. */
    GrabMonitor pruned(Ledger ledger, Duration now) {
        return with(grabs.stream()
                .filter(grab -> grab.awaits() == Awaits.QUEUE
                        ? grab.queueReadsLeft() > 0 && grab.passesLeft() > 0
                        : isWithin(LONGEST_UNLISTED, grab.listedAt(), now))
                .filter(grab -> isWithin(LONGEST_FOLLOWED, grab.foundAt(), now))
                .filter(grab -> (grab.awaits() == Awaits.QUEUE && grab.fake().isEmpty()) || !wasJudged(ledger, grab)));
    }

    /** Returns a call for each client, if some of an *arr's grabs have files that are not known. */
    List<ServiceCall> clientCalls(EngineSettings setup, Service arr, Duration now) {
        List<Grab> own = awaiting(arr, Awaits.FILES).toList();
        Set<String> hashes = own.stream().flatMap(grab -> grab.ids().stream()).collect(Collectors.toSet());
        boolean withNewest = own.stream().anyMatch(grab -> !isWithin(SHOULD_BE_LISTED, grab.listedAt(), now));
        return setup.services().stream()
                .filter(service -> !hashes.isEmpty() && !service.type().isArr())
                .<ServiceCall>map(client -> new ServiceCall.ReadGrabbed(client, hashes, withNewest))
                .toList();
    }

    GrabMonitor sawTorrents(Policy policy, Service client, CallResult.Grabbed answer, Duration now) {
        return with(grabs.stream().flatMap(grab -> {
            Torrent torrent =
                    answer.torrents().stream().filter(grab::isOf).findFirst().orElse(null);
            if (torrent == null) {
                return Stream.of(grab);
            }
            Grab listed = grab.withListedAt(now).withIds(torrent.id().hashes());
            List<TorrentFile> files = answer.files().get(torrent.id());
            if (files == null) {
                return Stream.of(listed);
            }
            return looksBad(policy, grab.arr(), torrent, files)
                    ? Stream.of(listed.withAwaits(Awaits.QUEUE).withFake(new TorrentRef(client, torrent.id())))
                    : Stream.empty();
        }));
    }

    boolean awaitsQueue(Service arr) {
        return awaiting(arr, Awaits.QUEUE).findAny().isPresent();
    }

    /** Returns the grabs that are worth a pass, now that an *arr's queue has these ids. */
    List<Grab> queued(Service arr, Set<String> ids) {
        return awaiting(arr, Awaits.QUEUE)
                .filter(grab -> !Collections.disjoint(grab.ids(), ids))
                .toList();
    }

    GrabMonitor sawQueue(Service arr, Set<String> ids) {
        Set<Grab> queued = Set.copyOf(queued(arr, ids));
        Set<TorrentRef> due = new HashSet<>(suspects);
        queued.forEach(grab -> grab.fake().ifPresent(due::add));
        List<Grab> next = grabs.stream()
                .map(grab -> grab.arr().equals(arr) && grab.awaits() == Awaits.QUEUE
                        ? grab.withQueueReadsLeft(grab.queueReadsLeft() - 1)
                                .withPassesLeft(grab.passesLeft() - (queued.contains(grab) ? 1 : 0))
                        : grab)
                .toList();
        return new GrabMonitor(bookmarks, next, due, hasCycled);
    }

    GrabMonitor after(Snapshot snapshot) {
        return new GrabMonitor(bookmarks, grabs, Set.of(), hasCycled || snapshot.full());
    }

    private GrabMonitor with(Stream<Grab> next) {
        return new GrabMonitor(bookmarks, next.toList(), suspects, hasCycled);
    }

    private Stream<Grab> awaiting(Service arr, Awaits what) {
        return grabs.stream().filter(grab -> grab.arr().equals(arr) && grab.awaits() == what);
    }

    private static boolean isWithin(Duration span, Duration since, Duration now) {
        return now.minus(since).compareTo(span) < 0;
    }

    private static boolean wasJudged(Ledger ledger, Grab grab) {
        return ledger.watches().values().stream()
                .filter(watch -> watch.files().contains(FileFact.LISTED))
                .flatMap(watch -> watch.torrent().stream())
                .anyMatch(ref -> grab.fake()
                        .map(ref::equals)
                        .orElseGet(() -> grab.ids().contains(ref.id().hash())));
    }

    private static boolean looksBad(Policy policy, Service arr, Torrent torrent, List<TorrentFile> files) {
        FileKinds kinds = new FileKinds(files, List.of(torrent.name()), arr.type());
        boolean archives = job(policy).orElseThrow().keepArchives();
        return !kinds.mayHoldARelease(archives)
                || !FileKinds.blockedBy(policy, files).isEmpty();
    }
}
