package io.github.handovarr.simulation;

import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.World;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a configuration allows, worked out from the world's truth and without the core's own tables. */
final class Rules {
    /** The most that may be done to a download. */
    enum Allowed {
        NOTHING,
        TAG,
        REMOVE
    }

    private Rules() {}

    static boolean isProtected(Download download) {
        for (String tag : download.tags()) {
            if (tag.toLowerCase(Locale.ROOT).contains("keep")) {
                return true;
            }
        }
        return false;
    }

    /** A magnet counts as public, unless it announces to the tracker of a private torrent in its client. */
    static boolean countsAsPrivate(Download download) {
        return download.isPrivate()
                && (download.hasMetadata()
                        || download.client().downloads().stream()
                                .anyMatch(other -> other.isPrivate() && other.hasMetadata()));
    }

    /** Returns whether these tags tell the cleaner all that it needs to know of a private torrent with this main tag. */
    static boolean marksPrivate(String mainTag, Collection<?> tags) {
        return mainTag.equals("Obsolete") || tags.contains(mainTag + "-private");
    }

    /** Returns the handoff tag that a tag is, or is the privacy tag of. */
    static String mainTag(String tag) {
        return tag.replace("-private", "").replace("-public", "");
    }

    /** An unfinished cross-seed needs the files too. */
    static boolean lendsItsFiles(Download download) {
        return download.client().downloads().stream()
                .anyMatch(other -> (other.isComplete() || other.hasData()) && other.sharesFilesWith(download));
    }

    static boolean isCrossSeeded(Download download) {
        return download.client().downloads().stream()
                .anyMatch(other -> other.isComplete() && other.sharesFilesWith(download));
    }

    static TrackerHandling handling(Policy policy, JobPolicy job, boolean isPrivate) {
        return job.trackerHandling()
                .orElse(isPrivate ? policy.privateTrackerHandling() : policy.publicTrackerHandling());
    }

    /** To treat a private magnet as private is never wrong, even where it may count as public. */
    static Stream<Boolean> privacies(Download download) {
        return Stream.of(download.isPrivate(), countsAsPrivate(download));
    }

    /** Returns the most that a job may do to a download without a handoff, with the overrides that truly hold. */
    static Allowed allowedNow(Policy policy, Job job, Download download, FakeArr arr) {
        return privacies(download)
                .map(isPrivate -> allowed(
                        policy,
                        Overrides.settings(policy, job, Overrides.holding(policy, job, download, arr, isPrivate)),
                        download,
                        isPrivate))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    static Allowed allowed(Policy policy, JobPolicy job, Download download) {
        return privacies(download)
                .map(isPrivate -> allowed(policy, job, download, isPrivate))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    static Allowed allowed(Policy policy, JobPolicy job, Download download, boolean isPrivate) {
        if (skips(policy, job, download, isPrivate)) {
            return Allowed.NOTHING;
        }
        ActionMode mode = job.actionMode();
        FakeClient client = download.client();
        if (!client.isConfigured()) {
            boolean whateverItIs = client.isUsenet()
                    || (handling(policy, job, true) == TrackerHandling.REMOVE
                            && handling(policy, job, false) == TrackerHandling.REMOVE);
            return mode == ActionMode.REMOVE && whateverItIs ? Allowed.REMOVE : Allowed.NOTHING;
        }
        boolean removable =
                handling(policy, job, isPrivate) == TrackerHandling.REMOVE || job.job() == Job.REMOVE_DONE_SEEDING;
        return mode == ActionMode.REMOVE && removable ? Allowed.REMOVE : Allowed.TAG;
    }

    static boolean skips(Policy policy, JobPolicy job, Download download, boolean isPrivate) {
        FakeClient client = download.client();
        return job.actionMode() == ActionMode.SKIP
                || (!download.claims().isEmpty() && isIgnored(policy, client) && canTellClient(job.job(), client))
                || (!client.isUsenet() && handling(policy, job, isPrivate) == TrackerHandling.SKIP);
    }

    /** {@code remove_done_seeding} has no queue row, so only the configured name says which client this is. */
    private static boolean canTellClient(Job job, FakeClient client) {
        return job != Job.REMOVE_DONE_SEEDING || client.service().name().equalsIgnoreCase(client.toString());
    }

    /** Returns what must at least be so for a job to flag a download, which an *arr queues as these rows. */
    static boolean mayMatch(Job job, Download download, List<QueueRow> rows) {
        // Outside a configured client, a stale row is all that Handovarr has to go by.
        boolean unseen = !download.client().isConfigured();
        boolean connected = download.client().isConnected();
        boolean stuck = rows.stream().anyMatch(row -> row.importState() == QueueRow.Import.STUCK);
        TorrentState state = download.state();
        return switch (job) {
            case REMOVE_BAD_FILES ->
                download.hasMetadata() && download.files().stream().noneMatch(Rules::isMedia);
            case REMOVE_FAILED_IMPORTS -> stuck;
            case REMOVE_FAILED_DOWNLOADS -> rows.stream().anyMatch(row -> row.status() == QueueRow.Status.FAILED);
            case REMOVE_METADATA_MISSING -> unseen || (connected && state == TorrentState.FETCHING_METADATA);
            case REMOVE_MISSING_FILES -> unseen || stuck || state == TorrentState.MISSING_FILES;
            case REMOVE_ORPHANS -> rows.stream().anyMatch(row -> row.parentId().isEmpty());
            case REMOVE_SLOW ->
                !download.client().isUsenet() && (unseen || (connected && state == TorrentState.DOWNLOADING));
            case REMOVE_STALLED -> unseen || (connected && state == TorrentState.STALLED);
            case REMOVE_UNMONITORED ->
                !rows.isEmpty()
                        && rows.stream().noneMatch(row -> row.monitored().orElse(true));
            case REMOVE_DONE_SEEDING -> state == TorrentState.STOPPED_SEEDING;
            case MANUAL -> !Collections.disjoint(download.tags(), Policies.TAGS);
            case SEARCH_MISSING, SEARCH_UNMET_CUTOFF, CUSTOM -> false;
        };
    }

    /** Returns whether a person has asked for this. Outside a configured client, the same hash added anew looks alike. */
    static boolean wasAsked(World world, Request.Kind kind, Download download) {
        return world.asked().entrySet().stream()
                .anyMatch(asked -> asked.getKey().kind() == kind
                        && (asked.getValue().equals(download)
                                || ((asked.getKey().torrent().isEmpty()
                                                || !download.client().isConfigured())
                                        && names(asked.getValue().hash(), download))));
    }

    /** Returns whether a request to keep it is saved, and has not yet been turned into the protected tag. */
    static boolean isBeingKept(World world, Download download) {
        return world.asked().entrySet().stream()
                .filter(asked -> asked.getKey().kind() == Request.Kind.KEEP
                        && asked.getValue().equals(download))
                .anyMatch(asked -> world.ledger().requests().stream()
                        .anyMatch(saved -> saved.id().equals(asked.getKey().id())
                                && saved.ended().isEmpty()));
    }

    static boolean isMedia(TorrentFile file) {
        return file.path().endsWith(".mkv");
    }

    static boolean names(String downloadId, Download download) {
        // A hybrid's two ids differ only in their first digit here.
        return downloadId.regionMatches(true, 1, download.hash(), 1, downloadId.length() - 1);
    }

    private static boolean isIgnored(Policy policy, FakeClient client) {
        return policy.ignoredDownloadClients().stream().anyMatch(client.toString()::equalsIgnoreCase);
    }
}
