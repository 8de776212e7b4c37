package io.github.handovarr.world;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.model.Transfer;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A download client: qBittorrent 4 or 5, or one for usenet, which Handovarr never talks to. */
public final class FakeClient extends Server {
    private final boolean usenet;
    private final String savePath;
    private final List<Download> listed = new ArrayList<>();
    private final List<Download> unloaded = new ArrayList<>();

    private final Set<Ability> abilities = EnumSet.allOf(Ability.class);
    private Optional<Instant> startedAt = Optional.empty();
    private int version = 5;
    private boolean connected = true;
    private long uploadSpeed = 50_000;
    private long downloadLimit;
    private long lineSpeed = Long.MAX_VALUE;
    private boolean dht;
    private int slots = Integer.MAX_VALUE;
    private boolean lineCut;
    private final Map<String, Tracker> trackers = new HashMap<>();

    /** What a tracker makes of an announce. */
    public enum Tracker {
        WORKS,
        REFUSES,
        REFUSES_CLIENT,
        DOWN
    }

    FakeClient(World world, String label, boolean usenet) {
        super(world, ServiceType.QBITTORRENT, label);
        this.usenet = usenet;
        this.savePath = "/data/" + label;
    }

    /** Sets the major version. The listing of 4 does not say what is private. */
    public FakeClient version(int major) {
        version = major;
        return this;
    }

    /** Makes it another kind of client, which cannot do this. */
    public FakeClient without(Ability... lacking) {
        abilities.removeAll(List.of(lacking));
        startedAt = Optional.of(world.clock().trueNow());
        return this;
    }

    public boolean can(Ability ability) {
        return abilities.contains(ability);
    }

    /** Has it crash and start again, without the tags that it had not saved. */
    public void crashAndLoseTags() {
        listed.forEach(download -> List.copyOf(download.tags()).forEach(download::untag));
        startedAt = Optional.of(world.clock().trueNow());
    }

    /** Configures the same server once more, under another name. */
    public void alias(String name) {
        alsoConfigureAs(name, service().url());
    }

    /** Takes the line down or up. While it is down, the client says so, and all that was downloading is stalled. */
    public void connected(boolean value) {
        connected = value;
    }

    /** Cuts the line beyond the router, or mends it. The client does not notice, and says that it is connected. */
    public void lineCut(boolean value) {
        lineCut = value;
    }

    public boolean hasLine() {
        return connected && !lineCut;
    }

    public void tracker(String host, Tracker state) {
        trackers.put(host, state);
    }

    Tracker tracker(String host) {
        return hasLine() ? trackers.getOrDefault(host, Tracker.WORKS) : Tracker.DOWN;
    }

    /** Sets the total upload speed. It begins above zero, so that something always moves. */
    public void uploadSpeed(long bytesPerSecond) {
        uploadSpeed = bytesPerSecond;
    }

    /** Sets the download limit in effect; zero for none. */
    public void downloadLimit(long bytesPerSecond) {
        downloadLimit = bytesPerSecond;
    }

    /** Sets how many bytes a second its line carries. It begins without a bound. */
    public void lineSpeed(long bytesPerSecond) {
        lineSpeed = bytesPerSecond;
    }

    /** Lets only the first so many unfinished torrents run. The others wait in its queue. */
    public void slots(int count) {
        slots = count;
    }

    boolean keepsWaiting(Download download) {
        return slots < listed.size()
                && download.state().isFreeToDownload()
                && listed.stream()
                                .takeWhile(other -> !other.equals(download))
                                .filter(other -> other.state().isFreeToDownload())
                                .count()
                        >= slots;
    }

    /** Turns its DHT on, which has nodes for as long as there is a line. */
    public void useDht() {
        dht = true;
    }

    /** Returns what a torrent without a tracker hears. */
    TrackerReply.Kind dht() {
        return !dht ? TrackerReply.Kind.SILENT : hasLine() ? TrackerReply.Kind.WORKS : TrackerReply.Kind.DHT_EMPTY;
    }

    /** Returns the most that one download gets of the line. What a slower one leaves goes to the others. */
    long fairShare() {
        if (lineSpeed == Long.MAX_VALUE) {
            return lineSpeed;
        }
        long[] offers =
                listed.stream().mapToLong(Download::offeredSpeed).sorted().toArray();
        long left = lineSpeed;
        for (int at = 0; at < offers.length; at++) {
            if (offers[at] > left / (offers.length - at)) {
                return left / (offers.length - at);
            }
            left -= offers[at];
        }
        return lineSpeed;
    }

    /** Adds a download that no *arr sees. */
    public Download add(String name) {
        return add(name, world.newHash(usenet));
    }

    /** Adds a download with a given v1 hash, such as that of one in another client. */
    public Download add(String name, String hash) {
        Download download = new Download(this, name, hash, world.clock().trueNow());
        listed.add(download);
        world.downloads().add(download);
        return download;
    }

    /** Restarts without its resume store: it answers as usual, with no torrents. */
    public void loseResumeStore() {
        unloaded.addAll(listed);
        listed.clear();
    }

    /** Restarts with the resume store put back. A torrent that was added anew in between stays the new one. */
    public void restoreResumeStore() {
        for (Download download : List.copyOf(unloaded)) {
            if (listed.stream()
                    .anyMatch(other -> other.id().v1().equals(download.id().v1()))) {
                download.delete();
            }
        }
        listed.addAll(unloaded);
        unloaded.clear();
    }

    /** Returns what it lists now. */
    public List<Download> downloads() {
        return Collections.unmodifiableList(listed);
    }

    /** Finds a download by its current id alone, in any letter case, as the client does. */
    public Optional<Download> find(String hash) {
        for (Download download : listed) {
            if (download.hash().equalsIgnoreCase(hash)) {
                return Optional.of(download);
            }
        }
        return Optional.empty();
    }

    public boolean isUsenet() {
        return usenet;
    }

    public boolean isConnected() {
        return connected;
    }

    /** Returns its listing, with no call and no fault. */
    public Listing listing() {
        List<Torrent> torrents = new ArrayList<>(listed.size());
        long downloadSpeed = 0;
        for (Download download : listed) {
            torrents.add(
                    download.listed(version >= 5).withQueuePosition(slots == Integer.MAX_VALUE ? 0 : torrents.size()));
            downloadSpeed += download.speed();
        }
        return new Listing(
                torrents,
                new Transfer(connected, downloadSpeed, hasLine() ? uploadSpeed : 0, downloadLimit),
                startedAt.map(at -> Duration.between(at, world.clock().trueNow())));
    }

    String savePath() {
        return savePath;
    }

    void list(Download download) {
        listed.add(download);
    }

    void forget(Download download) {
        listed.remove(download);
        unloaded.remove(download);
    }

    /** Returns one port for each of its names. */
    List<ClientPort> ports() {
        return entries().<ClientPort>map(named -> new Port(named, world.wire())).toList();
    }

    private Download get(String hash) throws ServiceException {
        return find(hash).orElseThrow(() -> new ServiceException(ServiceException.Kind.NOT_FOUND, "HTTP 404"));
    }

    private static void rejectIf(boolean unusable) throws ServiceException {
        if (unusable) {
            throw new ServiceException(ServiceException.Kind.REJECTED, "not a usable hash, tag or file");
        }
    }

    /** Tag calls and deletions answer 200 for an unknown hash, and do nothing. */
    private final class Port implements ClientPort {
        private final Service service;
        private final Wire wire;

        Port(Service service, Wire wire) {
            this.service = service;
            this.wire = wire;
        }

        @Override
        public Service service() {
            return service;
        }

        @Override
        public Set<Ability> abilities() {
            return Set.copyOf(abilities);
        }

        @Override
        public Listing listing() throws ServiceException {
            return wire.read(FakeClient.this, Op.LISTING, "", call -> FakeClient.this.listing());
        }

        @Override
        public List<Torrent> torrents(Set<String> hashes) throws ServiceException {
            return wire.read(FakeClient.this, Op.TORRENTS, "", call -> {
                rejectIf(hashes.isEmpty());
                return listed.stream()
                        .filter(download -> hashes.contains(download.hash()))
                        .map(download -> download.listed(version >= 5))
                        .toList();
            });
        }

        @Override
        public List<Torrent> newest() throws ServiceException {
            return wire.read(
                    FakeClient.this,
                    Op.NEWEST,
                    "",
                    call -> listed.stream()
                            .skip(Math.max(0, listed.size() - 20))
                            .map(download -> download.listed(version >= 5))
                            .toList());
        }

        @Override
        public boolean isPrivate(String hash) throws ServiceException {
            return wire.read(FakeClient.this, Op.IS_PRIVATE, hash, call -> {
                Download download = get(hash);
                if (!download.hasMetadata()) {
                    throw new ServiceException(
                            ServiceException.Kind.BAD_ANSWER, "its privacy is unknown until its metadata arrives");
                }
                return download.isFlagged();
            });
        }

        @Override
        public TrackerReply trackerReply(String hash) throws ServiceException {
            return wire.read(
                    FakeClient.this, Op.TRACKERS, hash, call -> get(hash).trackerReply());
        }

        @Override
        public void sendToBack(String hash) throws ServiceException {
            change(Op.SEND_TO_BACK, hash, List.of(), download -> {
                listed.remove(download);
                listed.add(download);
            });
        }

        @Override
        public void lookForFiles(String hash) throws ServiceException {
            change(Op.LOOK_FOR_FILES, hash, List.of(), Download::lookForFiles);
        }

        @Override
        public void setShareLimits(String hash, ShareLimits limits) throws ServiceException {
            change(Op.SET_LIMITS, hash, List.of(limits), download -> download.limits(limits));
        }

        @Override
        public List<TorrentFile> files(String hash) throws ServiceException {
            return wire.read(FakeClient.this, Op.FILES, hash, call -> get(hash).files());
        }

        @Override
        public void addTags(String hash, List<String> tags) throws ServiceException {
            changeTags(Op.ADD_TAGS, hash, tags, Download::tag);
        }

        @Override
        public void removeTags(String hash, List<String> tags) throws ServiceException {
            changeTags(Op.REMOVE_TAGS, hash, tags, Download::untag);
        }

        @Override
        public void deselectFiles(String hash, List<Integer> indexes) throws ServiceException {
            wire.write(FakeClient.this, Op.DESELECT_FILES, hash, indexes, call -> {
                Download download = get(hash);
                int files = download.files().size();
                rejectIf(indexes.isEmpty() || indexes.stream().anyMatch(index -> index >= files));
                download.deselect(indexes);
            });
        }

        @Override
        public void delete(String hash) throws ServiceException {
            change(Op.DELETE, hash, List.of(), Download::delete);
        }

        private void changeTags(Op op, String hash, List<String> tags, BiConsumer<Download, String> change)
                throws ServiceException {
            wire.write(FakeClient.this, op, hash, tags, call -> {
                rejectIf(!abilities.contains(Ability.TAG)
                        || tags.isEmpty()
                        || tags.stream().anyMatch(tag -> tag.isBlank() || tag.contains(",")));
                find(hash).ifPresent(download -> tags.forEach(tag -> change.accept(download, tag)));
            });
        }

        private void change(Op op, String hash, List<?> values, Consumer<Download> change) throws ServiceException {
            wire.write(FakeClient.this, op, hash, values, call -> {
                rejectIf(hash.isEmpty() || !hash.chars().allMatch(HexFormat::isHexDigit));
                find(hash).ifPresent(change);
            });
        }
    }
}
