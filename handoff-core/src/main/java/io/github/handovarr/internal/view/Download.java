package io.github.handovarr.internal.view;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.ReleaseFacts;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One download as the services show it: its queue rows and its torrent. Each instance is a download of its own. */
public final class Download {
    private static final String STALLED_TEXT = "The download is stalled with no connections";

    public final DownloadId id;

    /** Its rows by id: none if it has left the queue, or the *arr did not answer. */
    public final List<QueueRow> rows;

    public final Optional<Listed> listed;
    public final Optional<Torrent> torrent;

    /** Why it is not known where its torrent is. */
    public final Optional<Hold> locationHold;

    /** Why no job may touch it. */
    public final Optional<Reason> handsOff;

    /** Its torrent's ids: as listed now, or else as its handoff recorded them. */
    public final Optional<TorrentId> knownId;

    private final boolean debrid;

    /** The last answer of {@link #watchFrom}, which each pass asks for a dozen times, and what it was asked about. */
    private @Nullable Watch lastWatch;

    private @Nullable Watch lastStored;

    Download(
            Protection protection,
            DownloadId id,
            List<QueueRow> rows,
            Services.Location location,
            Optional<TorrentRef> recorded) {
        this.id = id;
        this.rows = rows;
        this.listed = location.listed();
        this.torrent = listed.map(Listed::torrent);
        this.locationHold = location.hold();
        this.knownId = torrent.map(Torrent::id).or(() -> recorded.map(TorrentRef::id));
        // A torrent that a configured client lists, or did list, may owe seeding whatever its client is called.
        this.debrid = knownId.isEmpty() && isQueued() && protection.policy.isDebrid(clientName());
        this.handsOff = protection.isKept(id, knownId) ? Optional.of(Reason.PROTECTED) : handsOff(protection.policy);
    }

    /** Returns a torrent as a download of its client, for what no *arr has a part in. */
    public static Download of(Protection protection, Listed listed) {
        return new Download(
                protection,
                new DownloadId(listed.service(), listed.hash()),
                List.of(),
                Services.Location.of(listed),
                Optional.empty());
    }

    private Optional<Reason> handsOff(Policy policy) {
        if (torrent.filter(it -> policy.protects(it.tags()) || (!hasArr() && policy.protects(List.of(it.category()))))
                .isPresent()) {
            return Optional.of(Reason.PROTECTED);
        }
        boolean ignored = hasArr()
                ? policy.ignores(clientName())
                : listed.filter(it -> it.client().isIgnored(policy)).isPresent();
        return ignored ? Optional.of(Reason.IGNORED_CLIENT) : Optional.empty();
    }

    /** Returns the watch to go on with. The same hash added anew is a new download, and starts with an empty one. */
    Watch watchFrom(@Nullable Watch stored) {
        if (lastWatch == null || !Objects.equals(stored, lastStored)) {
            Optional<TorrentRef> ref = listed.map(Listed::ref);
            Watch watch = stored != null && mayBe(stored.torrent())
                    ? stored
                    : Watch.builder().download(id).build();
            lastWatch = ref.isEmpty() || ref.equals(watch.torrent()) ? watch : watch.withTorrent(ref);
            lastStored = stored;
        }
        return lastWatch;
    }

    /** Returns whether it is an *arr's download, rather than just a torrent in a client. */
    public boolean hasArr() {
        return id.service().type().isArr();
    }

    /** Returns whether its client can do this. Nothing can be asked of one that is not configured. */
    public boolean clientCan(Ability ability) {
        return listed.filter(it -> it.client().abilities.contains(ability)).isPresent();
    }

    public boolean isSubjectOf(Request request) {
        return Protection.isAbout(request, id, knownId);
    }

    public boolean isQueued() {
        return !rows.isEmpty();
    }

    public String title() {
        return isQueued() ? rows.get(0).title() : torrent.map(Torrent::name).orElse(id.id());
    }

    public String clientName() {
        return isQueued() ? rows.get(0).downloadClient() : "";
    }

    /** Returns whether its first tag would be taken for its category, and so take it out of its *arr's queue. */
    public boolean needsCategory() {
        return !clientCan(Ability.TAG_APART_FROM_CATEGORY)
                && torrent.filter(listed -> listed.tags().isEmpty()).isPresent();
    }

    /** Returns whether it is usenet, or debrid, which is treated the same: neither has tags, or anything to seed. */
    public boolean isUsenet() {
        return debrid || (isQueued() && rows.get(0).usenet());
    }

    public OptionalLong parentId() {
        return rows.stream()
                .map(QueueRow::parentId)
                .filter(OptionalLong::isPresent)
                .findFirst()
                .orElse(OptionalLong.empty());
    }

    public boolean hasParent() {
        return anyRow(row -> row.parentId().isPresent());
    }

    /** Returns the ids, in lower case, under which a queue may list it. */
    public List<String> hashes() {
        return torrent.map(it -> it.id().hashes())
                .orElseGet(() -> List.of(id.id().toLowerCase(Locale.ROOT)));
    }

    /** Returns false only if both torrents are known, and are not the same. */
    boolean mayBe(Optional<TorrentRef> other) {
        return other.isEmpty()
                || torrent.map(it -> it.id().sameAs(other.get().id())).orElse(true);
    }

    /** Returns whether a verdict could lead anywhere, and so is worth a request. */
    public boolean isWorthReading() {
        return locationHold.isEmpty() && handsOff.isEmpty();
    }

    public boolean anyRow(Predicate<QueueRow> test) {
        for (QueueRow row : rows) {
            if (test.test(row)) {
                return true;
            }
        }
        return false;
    }

    public boolean isIn(TorrentState state) {
        return torrent.isPresent() && torrent.get().state() == state;
    }

    public boolean isDownloading() {
        return torrent.isPresent()
                ? isIn(TorrentState.DOWNLOADING)
                : anyRow(row -> row.status() == QueueRow.Status.DOWNLOADING && row.sizeLeft() > 0);
    }

    public boolean isStalled() {
        return torrent.isPresent()
                ? isIn(TorrentState.STALLED)
                : anyRow(row -> row.errorMessage().equals(STALLED_TEXT));
    }

    public boolean isComplete() {
        return torrent.map(Torrent::complete).orElseGet(() -> anyRow(row -> row.status() == QueueRow.Status.COMPLETED));
    }

    public boolean isImporting() {
        return anyRow(row -> row.importState() == QueueRow.Import.RUNNING);
    }

    public boolean isImported() {
        return anyRow(row -> row.importState() == QueueRow.Import.DONE);
    }

    public long completedBytes() {
        return torrent.map(Torrent::completedBytes)
                .orElseGet(() -> isQueued() ? rows.get(0).size() - rows.get(0).sizeLeft() : 0);
    }

    /** Returns what to record of it for showing. */
    public ReleaseFacts facts() {
        long size = completedBytes() + (isComplete() ? 0 : bytesLeft());
        int percent = isComplete() ? 100 : (int) Math.min(99, completedBytes() * 100 / Math.max(1, size));
        return new ReleaseFacts(
                size, percent, torrent.flatMap(it -> it.trackerHosts().stream().findFirst()));
    }

    public long bytesLeft() {
        return torrent.map(Torrent::bytesLeft)
                .filter(left -> left > 0)
                .orElseGet(() -> isQueued() ? rows.get(0).sizeLeft() : 0);
    }

    /** Returns the messages of an import that is stuck, unless the client is checking or moving the files. */
    public List<String> importProblems() {
        if (isIn(TorrentState.OTHER) || isImporting()) {
            return List.of();
        }
        return rows.stream()
                .filter(row -> row.status() == QueueRow.Status.COMPLETED && row.importState() == QueueRow.Import.STUCK)
                .findFirst()
                .map(QueueRow::messages)
                .orElse(List.of());
    }
}
