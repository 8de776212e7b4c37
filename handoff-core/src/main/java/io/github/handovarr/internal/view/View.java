package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.ItemId;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.Policy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Joins queue rows, torrents and handoffs into downloads, in an order that the snapshot's own cannot change. */
public final class View {
    private static final Duration SHORTEST_LONG_GAP = Duration.ofHours(1);
    private static final Duration BLOCKLISTING_IS_RECENT = Duration.ofDays(31);

    public final Policy policy;
    public final Snapshot snapshot;
    public final Instant now;
    public final Services services;
    public final LastKnownTorrents footprints;
    public final PrivacyClassifier privacies;
    public final Protection protection;

    /** The ledger as this pass found it. */
    public final Ledger ledger;

    /** The handoffs that were open or lingering, oldest first. */
    private final List<TrackedHandoff> tracked = new ArrayList<>();

    private final Map<ItemId, List<Download>> unlistedByItem = new HashMap<>();
    private final List<TorrentId> removedUnseen;
    private final Set<String> blocklistedLately = new HashSet<>();
    private final List<Download> downloads = new ArrayList<>();
    private final Map<String, List<Download>> queuedByHash = new HashMap<>();

    public View(Policy policy, Ledger ledger, Snapshot snapshot) {
        this.policy = policy;
        this.ledger = ledger;
        this.snapshot = snapshot;
        this.now = snapshot.now();
        this.protection = new Protection(policy, ledger.requests());
        this.services = new Services(snapshot);
        this.footprints = new LastKnownTorrents(policy, ledger, snapshot, services);
        this.privacies = new PrivacyClassifier(services.clients(), footprints);
        this.removedUnseen = ledger.handoffs().values().stream()
                .filter(handoff -> handoff.state() == HandoffState.DONE
                        && handoff.phase().removedBy().isEmpty()
                        && handoff.sent(Write.REMOVE) > 0)
                .flatMap(handoff -> handoff.torrent().map(TorrentRef::id).stream())
                .toList();
        for (Handoff handoff : ledger.handoffs().values()) {
            boolean blocklisted =
                    handoff.reason() == Reason.BLOCKLISTED || handoff.reason() == Reason.BLOCKLISTED_AND_SEARCHED;
            if (blocklisted
                    && !hasPassed(BLOCKLISTING_IS_RECENT, handoff.phase().endedAt())) {
                blocklistedLately.addAll(
                        handoff.torrent().map(ref -> ref.id().hashes()).orElse(List.of(handoff.hash())));
            }
        }
        Map<DownloadId, List<QueueRow>> unclaimed = rowsByDownload();
        ledger.handoffs().values().stream()
                .filter(handoff -> handoff.state().isOpen() || handoff.phase().lingering())
                .sorted(Comparator.comparing(Handoff::since).thenComparingLong(Handoff::id))
                .forEachOrdered(handoff -> join(handoff, unclaimed));
        new TreeMap<>(unclaimed)
                .forEach((id, rows) -> add(new Download(protection, id, rows, locate(id, rows), Optional.empty())));
    }

    /** Returns the downloads that are queued or have a handoff. */
    public List<Download> downloads() {
        return Collections.unmodifiableList(downloads);
    }

    public List<TrackedHandoff> tracked() {
        return Collections.unmodifiableList(tracked);
    }

    /** Returns every *arr's queued download of the same torrent, this one included. */
    public List<Download> queuing(Download download) {
        List<Download> same = new ArrayList<>(1);
        for (String hash : download.hashes()) {
            for (Download other : queuedByHash.getOrDefault(hash, List.of())) {
                if (download.mayBe(other.listed.map(Listed::ref))) {
                    same.add(other);
                }
            }
        }
        return same;
    }

    public boolean hasPassed(Duration duration, Instant since) {
        return Duration.between(since, now).compareTo(duration) >= 0;
    }

    /** The same for a time that may be absent, in which case it has not passed. */
    public boolean hasPassed(Duration duration, Optional<Instant> since) {
        return since.isPresent() && hasPassed(duration, since.get());
    }

    /** The same, for a deadline that can cost a download. A clock that has just jumped ahead cannot end it. */
    public boolean hasSurelyPassed(Duration duration, Instant since) {
        return duration.isZero() || Duration.between(since, surelyNow()).compareTo(duration) >= 0;
    }

    /**
     * Returns the latest time that the clock has surely reached. A jump ahead looks the same as a long pause, so after
     * either this is the time of the cycle before, until the next cycle has read the clock again.
     */
    public Instant surelyNow() {
        return cycleBeforeGap().orElse(now);
    }

    /** Returns when to look again at a deadline that has not surely passed: at that time, or else in the next cycle. */
    public Instant whenSure(Instant deadline) {
        return deadline.isAfter(now) || cycleBeforeGap().isEmpty() ? deadline : now.plus(policy.timer());
    }

    /** Returns when the last cycle before a long gap began, until half a timer after the first one since. */
    public Optional<Instant> cycleBeforeGap() {
        return ledger.cycleAt()
                .filter(last -> Duration.between(last, now).compareTo(longestUsualGap()) > 0)
                .or(() -> samples() ? Optional.empty() : ledger.cycleBeforeGap());
    }

    /** Returns the most time between two cycles that is not taken for a pause or a jump of the clock. */
    public Duration longestUsualGap() {
        return Collections.max(List.of(SHORTEST_LONG_GAP, policy.timer().multipliedBy(2)));
    }

    /** Returns whether Handovarr had the same hash blocklisted in the last month. */
    public boolean wasBlocklistedLately(Download download) {
        return !Collections.disjoint(blocklistedLately, download.hashes());
    }

    /** Returns what the guards remembered of a service when this pass began. */
    public ServiceBaseline baseline(Service service) {
        return ledger.services().getOrDefault(service, ServiceBaseline.NONE);
    }

    /** Returns whether enough time has passed for a strike to count, so that a restart loop cannot hurry one. */
    public boolean halfTimerHasPassed(Instant since) {
        return hasPassed(Duration.ofNanos(policy.timer().toNanos() / 2), since);
    }

    /** Returns whether this pass notes the downloads' progress anew. A shorter span gives no fair speed. */
    public boolean samples() {
        return snapshot.full()
                && ledger.sampledAt().map(this::halfTimerHasPassed).orElse(true);
    }

    /** Returns the queued downloads for an item whose torrent no configured client lists. */
    public List<Download> unlistedFor(ItemId item) {
        return unlistedByItem.getOrDefault(item, List.of());
    }

    /** Returns whether a handoff sent a removal of this torrent, and ended without seeing it go. */
    public boolean wasRemovedUnseen(TorrentId id) {
        return removedUnseen.stream().anyMatch(id::sameAs);
    }

    /** Returns a person's request to replace this download, while it is not carried out yet. */
    public Optional<Request> replaceRequest(Download download) {
        return ledger.requests().stream()
                .filter(request -> request.kind() == Request.Kind.REPLACE
                        && request.ended().isEmpty()
                        && download.isSubjectOf(request))
                .findFirst();
    }

    /** Returns what a watch's facts of this torrent's files depend on. When that changes, the list is read again. */
    String filesKey(Torrent torrent) {
        // A torrent also finishes when the last of its files is skipped.
        return torrent.contentPath()
                + (policy.blockedFiles().isEmpty()
                        ? ""
                        : "\n" + policy.blockedFiles().hashCode())
                + (torrent.complete() ? "\ncomplete" : "");
    }

    /** Returns the first handoff tag that a torrent has. */
    public Optional<String> handoffTagOn(Torrent torrent) {
        for (String tag : policy.handoffTags()) {
            if (torrent.tags().contains(tag)) {
                return Optional.of(tag);
            }
        }
        return Optional.empty();
    }

    /** Returns a detail that the snapshot has, without asking for one that it lacks. */
    public <T> Optional<T> peek(Need<T> need) {
        return fetched(need).value();
    }

    <T> Reading<T> fetched(Need<T> need) {
        return snapshot.details().get(need).orElse(Reading.notReadYet());
    }

    static DownloadId queueId(Service arr, String hash) {
        return new DownloadId(arr, hash.toUpperCase(Locale.ROOT));
    }

    private Map<DownloadId, List<QueueRow>> rowsByDownload() {
        Map<DownloadId, List<QueueRow>> groups = new HashMap<>();
        snapshot.queues().forEach((arr, queue) -> {
            for (QueueRow row : queue.value().orElse(List.of())) {
                row.downloadId()
                        .filter(id -> !id.isEmpty() && row.status() != QueueRow.Status.PENDING)
                        .ifPresent(id -> groups.computeIfAbsent(new DownloadId(arr, id), key -> new ArrayList<>(1))
                                .add(row));
            }
        });
        groups.values().forEach(rows -> rows.sort(Comparator.comparingLong(QueueRow::id)));
        return groups;
    }

    private Services.Location locate(DownloadId id, List<QueueRow> rows) {
        if (rows.isEmpty() || rows.get(0).usenet()) {
            return Services.Location.NOWHERE;
        }
        Optional<TorrentRef> lastSeen =
                Optional.ofNullable(ledger.watches().get(id)).flatMap(Watch::torrent);
        return services.locate(id.id().toLowerCase(Locale.ROOT), rows.get(0).downloadClient(), lastSeen);
    }

    /** Gives a handoff its rows, under whichever of the torrent's ids the queue uses now. */
    private void join(Handoff handoff, Map<DownloadId, List<QueueRow>> unclaimed) {
        Optional<Services.Location> own = handoff.torrent().map(ref -> services.locate(handoff, ref));
        Stream<DownloadId> otherIds =
                own.flatMap(Services.Location::listed).map(Listed::ref).or(handoff::torrent).stream()
                        .flatMap(ref -> ref.id().hashes().stream())
                        .map(hash -> queueId(handoff.download().service(), hash));
        DownloadId id = unclaimed.containsKey(handoff.download())
                ? handoff.download()
                : otherIds.filter(unclaimed::containsKey).findFirst().orElse(handoff.download());
        List<QueueRow> rows = Objects.requireNonNullElse(unclaimed.remove(id), List.of());
        Download download =
                new Download(protection, id, rows, own.orElseGet(() -> locate(id, rows)), handoff.torrent());
        add(download);
        tracked.add(new TrackedHandoff(handoff, download));
    }

    private void add(Download download) {
        downloads.add(download);
        for (QueueRow row : download.listed.isEmpty() ? download.rows : List.<QueueRow>of()) {
            row.itemId()
                    .ifPresent(item -> unlistedByItem
                            .computeIfAbsent(new ItemId(download.id.service(), item), key -> new ArrayList<>(1))
                            .add(download));
        }
        if (download.isQueued()) {
            queuedByHash
                    .computeIfAbsent(download.id.id().toLowerCase(Locale.ROOT), key -> new ArrayList<>(1))
                    .add(download);
        }
    }
}
