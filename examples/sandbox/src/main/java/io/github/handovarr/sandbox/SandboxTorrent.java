package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** A live download in a stand-in client. Each change shows in the client at once, and in a queue at its next refresh. */
public final class SandboxTorrent {
    private static final long GIB = 1L << 30;

    /** How its last announce went. */
    enum TrackerState {
        WORKS,
        REFUSES,
        UNREACHABLE
    }

    final TorrentStore store;
    final String v1;
    final String name;
    final boolean isPrivate;
    final String tracker;

    final SortedSet<String> tags = new TreeSet<>();
    private final Map<Integer, String> renamed = new TreeMap<>();
    private final String v2;
    private final Release.Format format;
    /** The content path below the save path: the folder, or the file if there is only one. */
    private String root;

    private String state = "stalledDL";
    private String savePath = "/data/torrents";
    private String category;
    private double progress;
    private double ratio;
    private long seedingSeconds;
    Map<String, Long> files;
    int[] priorities;
    boolean hasMetadata;
    long addedOn;
    long downloadSpeed;
    long uploadSpeed;
    long downloadLimit;
    long uploadLimit;
    double ratioLimit = -2;
    long seedingMinutesLimit = -2;
    long inactiveMinutesLimit = -2;
    String shareLimitAction = "Default";
    long lastActivity;
    TrackerState trackerState = TrackerState.WORKS;
    String trackerMessage = "";
    Map<String, Object> overrides = Map.of();

    SandboxTorrent(TorrentStore store, Release release, String id, String category, long addedOn) {
        this.store = store;
        this.category = category;
        this.addedOn = addedOn;
        lastActivity = addedOn;
        v1 = id;
        format = release.format;
        v2 = format == Release.Format.V1 ? "" : Hashes.hex(Hashes.sha256(id.getBytes(UTF_8)));
        name = release.title;

        isPrivate = release.isPrivate;
        tracker = release.tracker.isEmpty() && (isPrivate || release.hasPasskey)
                ? "https://private.example/announce?passkey=secret-passkey"
                : release.tracker;
        files = release.paths(GIB);
        root = files.size() == 1 ? files.keySet().iterator().next() : name;
        priorities = new int[files.size()];
        Arrays.fill(priorities, 1);
        hasMetadata = !release.isMagnet();
        addTags(release.tags);
        if (!release.state.isEmpty()) {
            state(release.state);
        }
    }

    /** Its current id, in lower case. */
    public String hash() {
        return infohashV2().isEmpty() ? v1 : v2.substring(0, 40);
    }

    /** Sets the qBittorrent state. A seeding state also completes it, and an idle one stops its transfer. */
    public SandboxTorrent state(String qbitState) {
        return change(() -> {
            state = store.version.spell(qbitState);
            if (state.endsWith("UP") || state.equals("uploading")) {
                progress = 1;
            }
            if (!state.equals("downloading") && !state.equals("forcedDL")) {
                downloadSpeed = 0;
            }
        });
    }

    /** Finishes it: {@code stalledUP}. */
    public SandboxTorrent complete() {
        return receiveMetadata().state("stalledUP");
    }

    /** Gives a magnet its metadata, after which it is {@code stalledDL}. A hybrid's id changes. */
    public SandboxTorrent receiveMetadata() {
        return change(() -> {
            if (!hasMetadata) {
                String formerId = hash();
                hasMetadata = true;
                state = "stalledDL";
                store.rekey(formerId, this);
            }
        });
    }

    /** Makes it {@code downloading} at this speed. Only {@link #gain} and {@link #progress} add bytes. */
    public SandboxTorrent downloading(long bytesPerSecond) {
        return change(() -> receiveMetadata().state("downloading").downloadSpeed = bytesPerSecond);
    }

    /** Makes it {@code forcedDL} at this speed. A forced torrent keeps that state when nothing arrives. */
    public SandboxTorrent forced(long bytesPerSecond) {
        return change(() -> receiveMetadata().state("forcedDL").downloadSpeed = bytesPerSecond);
    }

    /** Its tracker, if it has one, accepts its announces. That is so at first. */
    public SandboxTorrent trackerWorks() {
        return announced(TrackerState.WORKS, "");
    }

    /** Its tracker answers with this failure reason, such as {@code Unregistered torrent}. */
    public SandboxTorrent trackerRefuses(String reason) {
        return announced(TrackerState.REFUSES, reason);
    }

    /** Its tracker cannot be reached, as when the line or the tracker is down. */
    public SandboxTorrent trackerUnreachable() {
        return announced(TrackerState.UNREACHABLE, "Connection timed out");
    }

    private SandboxTorrent announced(TrackerState result, String message) {
        return change(() -> {
            trackerState = result;
            trackerMessage = message;
        });
    }

    /** Renames a file, as a person can in qBittorrent. Both paths are as {@code torrents/files} shows them. */
    public SandboxTorrent renameFile(String oldPath, String newPath) {
        return change(() -> {
            int index = filePaths().indexOf(oldPath);
            if (index < 0) {
                throw new IllegalArgumentException(name + " has no file " + oldPath);
            } else if (files.size() == 1) {
                root = newPath;
            } else {
                renamed.put(index, newPath);
            }
        });
    }

    /** Sets the upload speed. */
    public SandboxTorrent uploadSpeed(long bytesPerSecond) {
        return change(() -> uploadSpeed = bytesPerSecond);
    }

    /** Sets its own download limit. */
    public SandboxTorrent downloadLimit(long bytesPerSecond) {
        return change(() -> downloadLimit = bytesPerSecond);
    }

    /** Sets its own upload limit. */
    public SandboxTorrent uploadLimit(long bytesPerSecond) {
        return change(() -> uploadLimit = bytesPerSecond);
    }

    /** Sets how much is done, from 0 to 1. */
    public SandboxTorrent progress(double fraction) {
        return change(() -> progress = fraction);
    }

    /** Downloads this much more. The state stays as it is. */
    public SandboxTorrent gain(long bytes) {
        return change(() -> progress = Math.min(1, progress + (double) bytes / Math.max(1, size())));
    }

    /** Sets how long it has seeded. */
    public SandboxTorrent seeded(Duration time) {
        return change(() -> seedingSeconds = time.toSeconds());
    }

    /** Sets its share ratio. */
    public SandboxTorrent ratio(double value) {
        return change(() -> ratio = value);
    }

    /** Sets its own share limits: -2 follows the global one, and -1 is unlimited. */
    public SandboxTorrent shareLimits(double maxRatio, long maxSeedingMinutes) {
        return change(() -> {
            ratioLimit = maxRatio;
            seedingMinutesLimit = maxSeedingMinutes;
        });
    }

    /** Sets its own limit on seeding without any transfer, which 4.6 added: -2 and -1 are as in {@link #shareLimits}. */
    public SandboxTorrent inactiveLimit(long minutes) {
        return change(() -> inactiveMinutesLimit = minutes);
    }

    /**
     * Sets its own action at a share limit, which 5.2 added: {@code Default}, {@code Stop}, {@code Remove}, {@code
     * RemoveWithContent} or {@code EnableSuperSeeding}.
     */
    public SandboxTorrent shareLimitAction(String action) {
        return change(() -> shareLimitAction = action);
    }

    /** Lists a mode of its limits, as versions after 5.2 do: {@code Default}, {@code MatchAny} or {@code MatchAll}. */
    public SandboxTorrent shareLimitsMode(String mode) {
        return set("share_limits_mode", mode);
    }

    /** Sets when it last sent or received data. At first that is when it was added. */
    public SandboxTorrent lastActive(Instant time) {
        return change(() -> lastActivity = time.getEpochSecond());
    }

    /** Sets its category. An *arr sees only its own. */
    public SandboxTorrent category(String value) {
        return change(() -> category = value);
    }

    /** Sets when it was added. */
    public SandboxTorrent addedOn(Instant time) {
        return change(() -> addedOn = time.getEpochSecond());
    }

    /** Moves its data. The content path becomes the save path plus {@code content}, which may be empty. */
    public SandboxTorrent location(String newSavePath, String content) {
        return change(() -> {
            savePath = newSavePath;
            root = content;
        });
    }

    /** Makes it a cross-seed: it has the other's content path and files. */
    public SandboxTorrent shareFilesOf(SandboxTorrent other) {
        return change(() -> {
            location(other.savePath, other.root);
            files = other.files;
            renamed.putAll(other.renamed);
            priorities = other.priorities.clone();
        });
    }

    /** Overrides or adds any field of its entry in {@code torrents/info}. Nothing else sees the value. */
    public SandboxTorrent set(String field, Object value) {
        return change(() -> {
            overrides = new TreeMap<>(overrides);
            overrides.put(field, value);
        });
    }

    /** What a listing would show now. */
    public Torrent view() {
        synchronized (store) {
            long eta = downloadSpeed > 0 ? (long) (size() * (1 - progress)) / downloadSpeed : Torrent.UNKNOWN_ETA;
            String contentPath = root.isEmpty() ? savePath : savePath + "/" + root;
            return new Torrent(
                    hash(),
                    format == Release.Format.V2 ? "" : v1,
                    infohashV2(),
                    name,
                    state,
                    category,
                    List.copyOf(tags),
                    size(),
                    progress,
                    eta,
                    addedOn,
                    savePath,
                    hasMetadata ? contentPath : "",
                    seedingSeconds,
                    seedingMinutesLimit == -2 ? store.maxSeedingMinutes : seedingMinutesLimit,
                    ratio,
                    ratioLimit == -2 ? store.maxRatio : ratioLimit,
                    ratioLimit,
                    seedingMinutesLimit,
                    inactiveMinutesLimit);
        }
    }

    void addTags(List<String> names) {
        change(() -> {
            tags.addAll(names);
            store.allTags.addAll(names);
        });
    }

    /** As in the API, no names means all of them. */
    void removeTags(List<String> names) {
        change(() -> tags.removeIf(tag -> names.isEmpty() || names.contains(tag)));
    }

    void setPriority(List<Integer> indexes, int priority) {
        change(() -> {
            indexes.forEach(index -> priorities[index] = priority);
            if (size() == 0) {
                state("stalledUP").progress(0);
            }
        });
    }

    /** The files' paths, which follow the content path when it has moved. */
    List<String> filePaths() {
        if (files.size() == 1 && !root.isEmpty()) {
            return List.of(root);
        }
        var paths = new ArrayList<String>();
        for (String path : files.keySet()) {
            String inRoot = (root.isEmpty() ? "" : root + "/") + path.substring(path.indexOf('/') + 1);
            paths.add(renamed.getOrDefault(paths.size(), inRoot));
        }
        return paths;
    }

    long totalSize() {
        return hasMetadata ? files.values().stream().mapToLong(Long::longValue).sum() : -1;
    }

    /** The size of the wanted files. */
    private long size() {
        long size = 0;
        int index = 0;
        for (long bytes : files.values()) {
            size += priorities[index++] > 0 ? bytes : 0;
        }
        return hasMetadata ? size : 0;
    }

    private String infohashV2() {
        return hasMetadata || format == Release.Format.V2 ? v2 : "";
    }

    private SandboxTorrent change(Runnable change) {
        synchronized (store) {
            change.run();
        }
        return this;
    }
}
