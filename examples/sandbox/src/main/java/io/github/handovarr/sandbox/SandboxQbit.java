package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A stand-in qBittorrent. Unlike the real one, its states never lag, {@code sync/maindata} always gives a full
 * update, {@code torrents/add} takes only magnets, lists are not sorted, and share limits stop nothing.
 */
public final class SandboxQbit extends Server implements Qbit {
    /** The Bearer key that 5.2 accepts. */
    public static final String API_KEY = "qbt_sandbox0123456789abcdefghijk";

    private static final String PREFIX = "/api/v2/";

    /** How the tag endpoints behave. Some programs that imitate qBittorrent have none that work. */
    public enum TagCalls {
        WORK,
        NOT_FOUND,
        NO_EFFECT
    }

    final TorrentStore store;
    private final QbitAuth auth;
    private final QbitTorrentsApi torrentsApi;
    private final Map<String, Object> preferences = new ConcurrentHashMap<>();
    private final AtomicInteger responseId = new AtomicInteger();
    private volatile String connectionStatus = "connected";
    private volatile boolean alternativeLimits;
    private volatile Instant launched = Instant.now();

    private SandboxQbit(QbitVersion version) {
        store = new TorrentStore(version);
        auth = new QbitAuth(store, port());
        torrentsApi = new QbitTorrentsApi(store);
        preferences.putAll(Map.of(
                "dl_limit",
                0,
                "up_limit",
                0,
                "alt_dl_limit",
                10_240,
                "alt_up_limit",
                10_240,
                "max_ratio_act",
                0,
                "dht",
                false,
                "queueing_enabled",
                false,
                "save_path",
                "/data/torrents",
                "temp_path_enabled",
                false));
        if (version.atLeast(QbitVersion.V4_6)) {
            preferences.putAll(Map.of("max_inactive_seeding_time_enabled", false, "max_inactive_seeding_time", -1));
        }
    }

    /** Starts as 4.5, the version that is also tested for real. */
    public static SandboxQbit start() {
        return start(QbitVersion.V4_5);
    }

    /** Starts empty, as this version. */
    public static SandboxQbit start(QbitVersion version) {
        var qbit = new SandboxQbit(version);
        qbit.listen();
        return qbit;
    }

    /** The live torrent with this id or v1 hash, to change it. */
    public SandboxTorrent torrent(String hash) {
        return store.get(hash);
    }

    /** Replaces the login. */
    public SandboxQbit credentials(String username, String password) {
        auth.username = username;
        auth.password = password;
        return this;
    }

    /** Lets everyone in, as the localhost and subnet bypasses do. */
    public SandboxQbit bypassAuth(boolean on) {
        auth.bypass = on;
        return this;
    }

    /** Renames the session cookie, as 4.6 to 5.1 allow. */
    public SandboxQbit cookieName(String name) {
        auth.cookieName = name;
        return this;
    }

    /** Ends every session, as an idle hour does. */
    public void expireSessions() {
        auth.expireSessions();
    }

    /** Whether five failed logins have banned the address. */
    public boolean isBanned() {
        return auth.isBanned();
    }

    /** The failed logins since the last good one. */
    public int failedLogins() {
        return auth.failures();
    }

    /** Gives a category a share limit action, such as {@code Remove}, which only 5.2 shows. */
    public SandboxQbit categoryAction(String category, String action) {
        torrentsApi.categoryActions.put(category, action);
        return this;
    }

    /** Makes it a look-alike, or not. */
    public SandboxQbit tagCalls(TagCalls behaviour) {
        torrentsApi.tagCalls = behaviour;
        return this;
    }

    /** Reports {@code connected}, {@code firewalled} or {@code disconnected}. */
    public SandboxQbit connectionStatus(String status) {
        connectionStatus = status;
        return this;
    }

    /** Sets a key of {@code app/preferences}, such as {@code dl_limit}, {@code alt_dl_limit} or {@code max_ratio_act}. */
    public SandboxQbit preference(String key, Object value) {
        preferences.put(key, value);
        return this;
    }

    /** Switches to the alternative speed limits, or back. */
    public SandboxQbit alternativeLimits(boolean on) {
        alternativeLimits = on;
        return this;
    }

    /** Sets the global share limits; -1 is unlimited. */
    public SandboxQbit shareLimits(double maxRatio, long maxSeedingMinutes) {
        store.maxRatio = maxRatio;
        store.maxSeedingMinutes = maxSeedingMinutes;
        return this;
    }

    /** Sets the global limit on seeding without any transfer, which 4.6 added; -1 is unlimited. */
    public SandboxQbit inactiveLimit(long minutes) {
        store.maxInactiveMinutes = minutes;
        return preference("max_inactive_seeding_time_enabled", minutes >= 0)
                .preference("max_inactive_seeding_time", minutes);
    }

    /** Takes {@code added_on}, session expiry and the end of a ban from this clock. */
    public SandboxQbit clock(InstantSource clock) {
        store.clock = clock;
        return this;
    }

    /** Restarts with these torrents' resume files unreadable, so that they are unlisted until the next restart. */
    public void restartWithout(String... hashes) {
        restart();
        store.hide(Arrays.stream(hashes).map(store::get).toList());
    }

    @Override
    public void restart() {
        auth.restart();
        store.restore();
        launched = store.clock.instant();
    }

    @Override
    public void restartWithoutResumeStore() {
        restart();
        store.hide(store.all());
    }

    @Override
    public QbitDriver driver() {
        return new QbitDriver(url(), auth.username, auth.password);
    }

    @Override
    public boolean isReachable() {
        return !isDown();
    }

    @Override
    public List<Torrent> torrents() {
        return store.views();
    }

    @Override
    public Optional<Torrent> find(String hash) {
        return store.find(hash).map(SandboxTorrent::view);
    }

    @Override
    public List<Torrent> add(List<Release> releases, String category) {
        return store.add(releases, category, Release::inventedHash);
    }

    @Override
    public void delete(String hash) {
        store.delete(hash);
    }

    @Override
    public void setCategory(String hash, String category) {
        store.setCategory(hash, category);
    }

    @Override
    public void addTags(String hash, String... tags) {
        torrent(hash).addTags(List.of(tags));
    }

    @Override
    public void removeTags(String hash, String... tags) {
        torrent(hash).removeTags(List.of(tags));
    }

    @Override
    public Map<String, Integer> filePriorities(String hash) {
        synchronized (store) {
            return QbitDriver.priorities(QbitJson.files(torrent(hash)));
        }
    }

    @Override
    Reply handle(Request request) {
        if (!request.path().startsWith(PREFIX)) {
            return QbitTorrentsApi.notFound();
        }
        String endpoint = request.path().substring(PREFIX.length());
        return auth.admit(request, endpoint, () -> route(endpoint, request));
    }

    private Reply route(String endpoint, Request request) {
        if (endpoint.startsWith("torrents/")) {
            return torrentsApi.handle(endpoint.substring("torrents/".length()), request);
        }
        return switch (endpoint) {
            case "auth/logout" -> Reply.empty(200);
            case "app/version" -> Reply.text(200, store.version.application);
            case "app/webapiVersion" -> Reply.text(200, store.version.api);
            case "app/preferences" ->
                Reply.json(Json.put(
                        Json.MAPPER.valueToTree(new TreeMap<>(preferences)),
                        "max_ratio_enabled",
                        store.maxRatio >= 0,
                        "max_ratio",
                        store.maxRatio,
                        "max_seeding_time_enabled",
                        store.maxSeedingMinutes >= 0,
                        "max_seeding_time",
                        store.maxSeedingMinutes,
                        "bypass_local_auth",
                        auth.bypass));
            case "app/processInfo" ->
                store.version.atLeast(QbitVersion.V5_2)
                        ? Reply.json(Json.object("launch_time", launched.getEpochSecond()))
                        : QbitTorrentsApi.notFound();
            case "transfer/info" -> Reply.json(transfer());
            case "transfer/speedLimitsMode" -> Reply.text(200, alternativeLimits ? "1" : "0");
            case "sync/maindata" -> mainData();
            default -> QbitTorrentsApi.notFound();
        };
    }

    /** Adds a seed that uploads, which shows that the line works. */
    public SandboxQbit keepUploading() {
        torrent(add(Release.of("Uploading").size(777).complete()).hash()).uploadSpeed(50_000);
        return this;
    }

    private ObjectNode transfer() {
        String limits = alternativeLimits ? "alt_" : "";
        synchronized (store) {
            var torrents = store.all();
            String noAddress = store.version.atLeast(QbitVersion.V5_1) ? "" : null;
            return Json.object(
                    "last_external_address_v4",
                    noAddress,
                    "last_external_address_v6",
                    noAddress,
                    "connection_status",
                    connectionStatus,
                    "dht_nodes",
                    0,
                    "dl_info_data",
                    0,
                    "dl_info_speed",
                    torrents.stream()
                            .mapToLong(torrent -> torrent.downloadSpeed)
                            .sum(),
                    "dl_rate_limit",
                    preferences.get(limits + "dl_limit"),
                    "up_info_data",
                    0,
                    "up_info_speed",
                    torrents.stream().mapToLong(torrent -> torrent.uploadSpeed).sum(),
                    "up_rate_limit",
                    preferences.get(limits + "up_limit"));
        }
    }

    private Reply mainData() {
        var state = Json.put(
                transfer(),
                "use_subcategories",
                store.version.atLeast(QbitVersion.V4_6) ? Boolean.FALSE : null,
                "alltime_dl",
                0,
                "alltime_ul",
                0,
                "average_time_queue",
                0,
                "free_space_on_disk",
                1L << 40,
                "global_ratio",
                "-",
                "queued_io_jobs",
                0,
                "queueing",
                preferences.get("queueing_enabled"),
                "read_cache_hits",
                "0",
                "read_cache_overload",
                "0",
                "refresh_interval",
                1500,
                "total_buffers_size",
                0,
                "total_peer_connections",
                0,
                "total_queued_size",
                0,
                "total_wasted_session",
                0,
                "use_alt_speed_limits",
                alternativeLimits,
                "write_cache_overload",
                "0");
        var torrents = store.all();
        List<String> tags;
        synchronized (store) {
            tags = List.copyOf(store.allTags);
        }
        return Reply.stream(json -> {
            json.writeStartObject();
            json.writeBooleanField("full_update", true);
            json.writeNumberField("rid", responseId.incrementAndGet());
            json.writeObjectField("server_state", state);
            json.writeObjectField("tags", tags);
            if (!torrents.isEmpty() || !store.version.atLeast(QbitVersion.V4_6)) {
                json.writeObjectFieldStart("torrents");
                for (var torrent : torrents) {
                    json.writeFieldName(torrent.hash());
                    QbitJson.writeEntry(json, torrent, false);
                }
                json.writeEndObject();
            }
            json.writeEndObject();
        });
    }
}
