package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.policy.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The watches and the live handoffs, as the stages so far have left them. It is immutable. */
public final class LedgerDraft {
    public final View view;
    public final Map<DownloadId, Watch> watches;

    /** The handoffs that were live when the pass began, oldest first, and then those that it has begun. */
    public final List<TrackedHandoff> tracked;

    public final int actionsUsed;
    public final HandoffsWithoutRow unqueued;

    private final Index index;

    /** Where each handoff is in the list. It changes only when one begins. */
    private record Index(
            Map<Long, Integer> byId, Map<Download, Integer> byDownload, Map<String, List<Integer>> byHash) {
        static Index of(List<TrackedHandoff> tracked) {
            Index index = new Index(new HashMap<>(), new HashMap<>(), new HashMap<>());
            for (int at = 0; at < tracked.size(); at++) {
                TrackedHandoff it = tracked.get(at);
                index.byId.put(it.handoff().id(), at);
                index.byDownload.put(it.download(), at);
                Set<String> hashes = new HashSet<>(it.download().hashes());
                it.handoff().torrent().ifPresent(ref -> hashes.addAll(ref.id().hashes()));
                for (String hash : hashes) {
                    index.byHash
                            .computeIfAbsent(hash, key -> new ArrayList<>(1))
                            .add(at);
                }
            }
            return index;
        }
    }

    private LedgerDraft(
            View view,
            Map<DownloadId, Watch> watches,
            List<TrackedHandoff> tracked,
            Index index,
            int actionsUsed,
            HandoffsWithoutRow unqueued) {
        this.view = view;
        this.watches = Collections.unmodifiableMap(watches);
        this.tracked = Collections.unmodifiableList(tracked);
        this.index = index;
        this.actionsUsed = actionsUsed;
        this.unqueued = unqueued;
    }

    /** Returns the records with which a pass begins. */
    public static LedgerDraft of(View view) {
        Map<DownloadId, Watch> watches = new LinkedHashMap<>(view.ledger.watches());
        List<TrackedHandoff> tracked = new ArrayList<>();
        for (TrackedHandoff it : view.tracked()) {
            // A hybrid's queue id changes when its metadata arrives.
            boolean renamed = !it.handoff().download().equals(it.download().id);
            if (renamed) {
                watches.remove(it.handoff().download());
            }
            tracked.add(renamed ? new TrackedHandoff(it.handoff().withDownload(it.download().id), it.download()) : it);
        }
        for (Download download : view.downloads()) {
            Watch stored = download.watchFrom(watches.get(download.id));
            Watch learnt = WatchUpdater.learn(view, download, stored);
            if (download.isQueued() || !learnt.equals(stored)) {
                watches.put(download.id, learnt);
            }
        }
        return new LedgerDraft(
                view,
                watches,
                tracked,
                Index.of(tracked),
                view.snapshot.full() ? 0 : view.ledger.actionsUsed(),
                new HandoffsWithoutRow(view));
    }

    /** Returns these records with a stage's changes. */
    public LedgerDraft plus(StageResult changes) {
        if (changes.watches().isEmpty()
                && changes.forgotten().isEmpty()
                && changes.handoffs().isEmpty()
                && changes.actions() == 0) {
            return this;
        }
        Map<DownloadId, Watch> nextWatches = new LinkedHashMap<>(watches);
        changes.forgotten().forEach(nextWatches::remove);
        changes.watches().forEach(watch -> nextWatches.put(watch.download(), watch));
        List<TrackedHandoff> next = new ArrayList<>(tracked);
        for (TrackedHandoff changed : changes.handoffs()) {
            Integer at = index.byId().get(changed.handoff().id());
            if (at == null) {
                next.add(changed);
            } else {
                next.set(at, changed);
            }
        }
        return new LedgerDraft(
                view,
                nextWatches,
                next,
                next.size() == tracked.size() ? index : Index.of(next),
                actionsUsed + changes.actions(),
                unqueued);
    }

    public Watch watch(Download download) {
        return download.watchFrom(watches.get(download.id));
    }

    public int strikes(Download download, Job job) {
        return watch(download).strikeCount(job);
    }

    /** Returns the handoff that keeps the jobs away from this download in this pass. */
    public Optional<Handoff> handoff(Download download) {
        return Optional.ofNullable(index.byDownload().get(download))
                .map(at -> tracked.get(at).handoff());
    }

    /** Returns the live handoffs of this download's torrent, whichever *arr they are for. */
    public List<TrackedHandoff> liveHandoffs(Download download) {
        return handoffs(download).stream().filter(TrackedHandoff::isLive).toList();
    }

    /** Returns those, and the ones that have ended in this pass. */
    public List<TrackedHandoff> handoffs(Download download) {
        List<TrackedHandoff> found = new ArrayList<>(1);
        for (String hash : download.hashes()) {
            for (int at : index.byHash().getOrDefault(hash, List.of())) {
                TrackedHandoff it = tracked.get(at);
                if (download.mayBe(it.handoff().torrent()) && !found.contains(it)) {
                    found.add(it);
                }
            }
        }
        return found;
    }

    /** Returns the watches of the *arr that queued this torrent lately, but do not show it now. */
    public List<Watch> lastQueuedBy(Download download) {
        Set<Service> showing =
                view.queuing(download).stream().map(other -> other.id.service()).collect(Collectors.toSet());
        return view.services.arrs().stream()
                .filter(arr -> !showing.contains(arr))
                .flatMap(arr -> download.hashes().stream().map(hash -> View.queueId(arr, hash)))
                .flatMap(id -> Stream.ofNullable(watches.get(id)))
                .filter(watch -> download.mayBe(watch.torrent()))
                .toList();
    }

    /** Returns the highest id that a handoff has had. */
    public long lastHandoffId() {
        return Stream.concat(view.ledger.handoffs().keySet().stream(), index.byId().keySet().stream())
                .reduce(view.ledger.lastHandoffId(), Math::max);
    }
}
