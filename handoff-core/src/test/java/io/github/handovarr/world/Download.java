package io.github.handovarr.world;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One torrent or usenet job, from its addition to its deletion. The same hash added anew is another one. It begins
 * public and downloading briskly; the methods that change it return it, for chaining.
 */
public final class Download {
    private static final long GIB = 1L << 30;
    private static final long BRISK = 1_000_000;

    private final FakeClient client;
    private final String name;
    private final Set<String> tags = new LinkedHashSet<>();
    private final List<Claim> claims = new ArrayList<>();
    private List<TorrentFile> files;
    private TorrentId id;
    private String queueId;
    private String v2 = "";
    private TorrentState state = TorrentState.DOWNLOADING;
    private String contentPath;
    private String category = "";
    private boolean isPrivate;
    private boolean hasMetadata = true;
    private boolean complete;
    private boolean deleted;
    private boolean editedByHand;
    private long bytes;
    private long speed = BRISK;
    private double ratio;
    private Instant finishedAt;
    private long seedingSeconds;
    private long totalSize;
    private boolean unflagged;
    private boolean trackerless;
    private boolean filesAway;
    private boolean missesFiles;
    private ShareLimits limits = ShareLimits.GLOBAL;
    private UnaryOperator<Torrent> listedAs = UnaryOperator.identity();
    private UnaryOperator<QueueRow> queuedAs = UnaryOperator.identity();

    Download(FakeClient client, String name, String hash, Instant addedOn) {
        this.client = client;
        this.name = name;
        this.contentPath = "/data/" + client + "/" + name;
        this.files = List.of(new TorrentFile(0, name + "/" + name + ".mkv", GIB, true, false));
        identify(TorrentId.of(hash, addedOn));
    }

    /** Makes it belong to a private tracker. */
    public Download makePrivate() {
        isPrivate = true;
        return this;
    }

    /** Makes it a private tracker's torrent that lacks the private flag. */
    public Download unflagged() {
        unflagged = true;
        return makePrivate();
    }

    /** Sets the size that its client lists. It begins unknown, so that no two torrents are twins by chance. */
    public Download totalSize(long value) {
        totalSize = value;
        return this;
    }

    /** Someone sets its own share limits. */
    public Download limits(ShareLimits value) {
        limits = value;
        return this;
    }

    public ShareLimits limits() {
        return limits;
    }

    /** Returns whether it has the private flag. */
    public boolean isFlagged() {
        return isPrivate && !unflagged && hasMetadata;
    }

    public boolean hasData() {
        return bytes > 0;
    }

    public boolean hasTracker() {
        return !trackerless;
    }

    public String trackerHost() {
        return isPrivate ? "private.test" : "public.test";
    }

    /** Returns what its tracker makes of its announces. */
    public FakeClient.Tracker tracker() {
        return client.tracker(trackerHost());
    }

    /** Makes it a magnet that has no metadata yet. */
    public Download magnet() {
        hasMetadata = false;
        bytes = 0;
        return enter(TorrentState.FETCHING_METADATA, 0);
    }

    /** Makes it a hybrid, which is listed under its v2 hash once it has metadata. Call {@link #magnet()} first. */
    public Download hybrid() {
        v2 = "2" + id.v1().substring(1) + "f".repeat(24);
        if (hasMetadata) {
            receiveMetadata();
        }
        return this;
    }

    /** Gives it files with these names, inside its folder. Each has 1 GiB, but one with "small" in its name 50 MiB. */
    public Download files(String... names) {
        files = IntStream.range(0, names.length)
                .mapToObj(index -> new TorrentFile(
                        index, name + "/" + names[index], names[index].contains("small") ? 50 << 20 : GIB, true, false))
                .toList();
        return this;
    }

    /** Its client is set to skip the file of this name. */
    public Download skip(String fileName) {
        deselect(files.stream()
                .filter(file -> file.path().endsWith("/" + fileName))
                .map(TorrentFile::index)
                .toList());
        return this;
    }

    /** Leaves it with no tracker, so that only the DHT can find it peers. */
    public Download trackerless() {
        trackerless = true;
        return this;
    }

    /** Its client starts while the disk with its files is away. It shows them as missing until it looks again. */
    public Download unmount() {
        filesAway = true;
        missesFiles = true;
        return this;
    }

    /** The disk with its files is back, which its client does not notice. */
    public void mount() {
        filesAway = false;
    }

    public List<TorrentFile> files() {
        return !hasMetadata
                ? List.of()
                : files.stream()
                        .map(file -> new TorrentFile(
                                file.index(), file.path(), file.size(), file.selected(), complete && file.selected()))
                        .toList();
    }

    public String category() {
        return category;
    }

    public Download category(String value) {
        category = value;
        return this;
    }

    /** Makes it {@code stalledDL}, with metadata. */
    public Download stall() {
        receiveMetadata();
        complete = false;
        return enter(TorrentState.STALLED, 0);
    }

    /** Makes it download briskly as time passes. */
    public Download resume() {
        return downloadAt(BRISK);
    }

    /** Makes it download at this speed as time passes. It never completes by itself. */
    public Download downloadAt(long bytesPerSecond) {
        receiveMetadata();
        complete = false;
        return enter(TorrentState.DOWNLOADING, bytesPerSecond);
    }

    /** Adds to what is downloaded, in whatever state it is. */
    public Download gain(long moreBytes) {
        bytes += moreBytes;
        return this;
    }

    /** Makes it complete and seeding, below its share limit. It awaits import. */
    public Download complete() {
        receiveMetadata();
        bytes += complete ? 0 : GIB;
        finishedAt = complete ? finishedAt : client.world.clock().trueNow();
        complete = true;
        return enter(TorrentState.SEEDING, 0);
    }

    /** Makes it complete, and stopped at its share limit. */
    public Download finishSeeding() {
        ratio = 2;
        return complete().enter(TorrentState.STOPPED_SEEDING, 0);
    }

    /** Puts it in any other state. For usenet, {@link TorrentState#ERROR} is the queue's {@code failed}. */
    public Download state(TorrentState value) {
        return enter(value, 0);
    }

    public TorrentState state() {
        return state;
    }

    /** Completes it, and has the *arr that grabbed it refuse the import with this message. */
    public Download failImport(String message) {
        claim().failImport(message);
        return this;
    }

    /** Completes it, and has the *arr that grabbed it import all of it. */
    public Download importAll() {
        claim().importAll();
        return this;
    }

    /** Edits how its client lists it, for what the world does not model. This replaces any earlier edit. */
    public Download listedAs(UnaryOperator<Torrent> edit) {
        listedAs = edit;
        return this;
    }

    /** The same for its rows in every queue, from the next refresh on. */
    public Download queuedAs(UnaryOperator<QueueRow> edit) {
        queuedAs = edit;
        return this;
    }

    /** Someone other than Handovarr adds a tag. */
    public Download tag(String tag) {
        tags.add(tag);
        return this;
    }

    /** Someone other than Handovarr takes a tag off. */
    public Download untag(String tag) {
        tags.remove(tag);
        return this;
    }

    /** Notes that a person has touched its tags. */
    public void editByHand() {
        editedByHand = true;
    }

    public boolean wasEditedByHand() {
        return editedByHand;
    }

    /** Someone other than Handovarr deletes it. */
    public void delete() {
        deleted = true;
        client.forget(this);
    }

    /** Undoes its deletion, as when qBittorrent is killed just after it. */
    public void comeBack() {
        deleted = false;
        client.list(this);
    }

    /** Adds a complete torrent, under another name and hash, that uses the same files. Returns that one. */
    public Download crossSeed() {
        return crossSeedIn(client);
    }

    /** The same, in any client. */
    public Download crossSeedIn(FakeClient other) {
        Download twin = other.add(name + ".xseed").makePrivate().complete();
        twin.contentPath = contentPath;
        twin.files = files;
        return twin;
    }

    /** Adds a complete torrent in a folder of its own, whose files are symbolic links to this one's. Returns it. */
    public Download linkedFrom(FakeClient other, String title) {
        Download pack = other.add(title).makePrivate().complete();
        pack.files = files.stream()
                .map(file -> new TorrentFile(
                        file.index(), title + file.path().substring(name.length()), file.size(), true, false))
                .toList();
        return pack;
    }

    /** Renames its files to those of another. */
    public void useFilesOf(Download other) {
        files = other.files;
    }

    /** Deletes it if it exists, and adds the same hash anew by hand, with no grab. Returns the new one. */
    public Download addAgain() {
        delete();
        client.world.advance(Duration.ofSeconds(1));
        Download again = client.add(name, id.v1());
        again.isPrivate = isPrivate;
        again.unflagged = unflagged;
        again.files = files;
        claims.forEach(claim -> again.claims.add(new Claim(claim.arr(), again, claim.parentId(), claim.itemIds())));
        return v2.isEmpty() ? again : again.hybrid();
    }

    /** As {@link #addAgain()}, but by a new grab of the *arr that grabbed it. */
    public Download grabAgain() {
        Download again = addAgain();
        again.claim().arr().recordGrab(again.claim());
        return again;
    }

    /** Returns the claim of the *arr that grabbed it, or saw it first. */
    public Claim claim() {
        return claims.get(0);
    }

    /** Returns the claims of every *arr that sees it. */
    public List<Claim> claims() {
        return claims;
    }

    public FakeClient client() {
        return client;
    }

    public String name() {
        return name;
    }

    public TorrentId id() {
        return id;
    }

    /** Returns the id that its client uses now, in lower case. */
    public String hash() {
        return id.hash();
    }

    /** Returns its {@code downloadId} in a queue now. */
    public String queueId() {
        return queueId;
    }

    public Set<String> tags() {
        return Collections.unmodifiableSet(tags);
    }

    /** Returns whether it has not been deleted. One in a lost resume store still exists. */
    public boolean exists() {
        return !deleted;
    }

    public boolean isPrivate() {
        return isPrivate;
    }

    public boolean hasMetadata() {
        return hasMetadata;
    }

    /** Returns how long it has seeded, not counting the time for which it was stopped. */
    public Duration seeded() {
        return Duration.ofSeconds(seedingSeconds);
    }

    public boolean isComplete() {
        return complete;
    }

    /** Returns its download speed, in bytes a second. */
    public long speed() {
        return Math.min(offeredSpeed(), client.fairShare());
    }

    /** Returns what its peers would send, if the line had room for it. */
    long offeredSpeed() {
        return findsPeers() && !missesFiles && !client.keepsWaiting(this) ? speed : 0;
    }

    /** Returns whether both have metadata and use the same files. */
    public boolean sharesFilesWith(Download other) {
        return !equals(other) && hasMetadata && other.hasMetadata && contentPath.equals(other.contentPath);
    }

    @Override
    public String toString() {
        return name + "@" + id.addedOn().getEpochSecond() % 100_000;
    }

    /** A private torrent has no way to peers but its tracker. */
    private boolean findsPeers() {
        return client.hasLine() && !(isPrivate && !trackerReply().showsAWayToPeers());
    }

    /** Lets time pass, in which it downloads or seeds. */
    void pass(Duration time) {
        bytes += speed() * time.toSeconds();
        seedingSeconds += state == TorrentState.SEEDING ? time.toSeconds() : 0;
    }

    long size() {
        return hasMetadata ? bytes + sizeLeft() : 0;
    }

    long sizeLeft() {
        return hasMetadata && !complete ? GIB : 0;
    }

    /** Returns the state that its client shows: without a line, nothing downloads. */
    public TorrentState shownState() {
        if (missesFiles) {
            return TorrentState.MISSING_FILES;
        } else if (client.keepsWaiting(this)) {
            return TorrentState.OTHER;
        }
        return state == TorrentState.DOWNLOADING && !findsPeers() ? TorrentState.STALLED : state;
    }

    public TrackerReply trackerReply() {
        return trackerless
                ? TrackerReply.of(client.dht())
                : switch (tracker()) {
                    case WORKS -> TrackerReply.of(TrackerReply.Kind.WORKS);
                    case REFUSES -> TrackerReply.of(TrackerReply.Kind.REFUSES_TORRENT);
                    case REFUSES_CLIENT ->
                        new TrackerReply(TrackerReply.Kind.REFUSES_USER, "Your client is not on the whitelist");
                    case DOWN -> TrackerReply.of(TrackerReply.Kind.SILENT);
                };
    }

    void lookForFiles() {
        missesFiles &= filesAway;
    }

    void deselect(List<Integer> indexes) {
        files = files.stream()
                .map(file -> indexes.contains(file.index())
                        ? new TorrentFile(file.index(), file.path(), file.size(), false, false)
                        : file)
                .toList();
    }

    Torrent listed(boolean withPrivacy) {
        Privacy privacy = isFlagged() ? Privacy.PRIVATE : Privacy.PUBLIC;
        return listedAs.apply(Torrent.builder()
                .id(id)
                .name(name)
                .state(shownState())
                .tags(tags)
                .trackerHosts(trackerless ? List.of() : List.of(trackerHost()))
                // One kind of client says in its listing that a tracker works, and the other must be asked.
                .trackerReply(Optional.of(trackerReply())
                        .filter(reply -> trackerless || (withPrivacy && reply.kind() == TrackerReply.Kind.WORKS)))
                .size(hasMetadata ? totalSize : 0)
                .bytesLeft(sizeLeft())
                .shareLimits(limits)
                .category(category)
                .hasMetadata(hasMetadata)
                .privacy(withPrivacy && hasMetadata ? privacy : Privacy.UNKNOWN)
                .complete(complete)
                .completedBytes(bytes)
                .hasEverDownloaded(bytes > 0)
                .waitsForSlot(client.keepsWaiting(this))
                .downloadSpeed(speed())
                .savePath(client.savePath())
                .contentPath(hasMetadata ? contentPath : "")
                .seedingSeconds(seedingSeconds)
                .finishedSecond(complete ? finishedAt.getEpochSecond() : 0)
                .ratio(ratio)
                .ratioLimit(2)
                .build());
    }

    QueueRow queued(QueueRow row) {
        return queuedAs.apply(row);
    }

    private Download enter(TorrentState value, long bytesPerSecond) {
        state = value;
        speed = bytesPerSecond;
        return this;
    }

    private void receiveMetadata() {
        hasMetadata = true;
        if (!v2.isEmpty() && id.v2().isEmpty()) {
            identify(new TorrentId(v2.substring(0, 40), id.v1(), v2, id.addedOn()));
        }
    }

    private void identify(TorrentId value) {
        id = value;
        queueId = client.isUsenet() ? value.hash() : value.hash().toUpperCase(Locale.ROOT);
    }
}
