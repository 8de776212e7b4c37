package io.github.handovarr.sandbox;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** An *arr's settings, which start at the real defaults. Each method changes one and returns this object. */
public final class ArrSettings {
    static final String INDEXER = "Sandbox Indexer";

    volatile boolean postgres;

    volatile String apiKey = "0123456789abcdef0123456789abcdef";
    volatile String urlBase = "";
    volatile String instanceName;
    volatile String version;
    volatile boolean starting;
    volatile int uiLanguage = 1;
    volatile boolean redownload = true;
    volatile boolean redownloadInteractive = true;
    volatile boolean completedDownloadHandling = true;
    volatile boolean rejectBlocklistedHashes;
    volatile List<Integer> failDownloads = List.of();
    volatile boolean updateLastSearchTime = true;
    volatile boolean wantedEndpoints;
    volatile boolean holdCommands;
    volatile boolean swallowFailures;
    volatile boolean restlessQueue;
    volatile String rootFolder = "/data/media";
    volatile InstantSource clock = InstantSource.system();

    ArrSettings(App app) {
        instanceName = app.appName;
        version = app.version;
        wantedEndpoints = app != App.WHISPARR_3;
    }

    /** Replaces the API key. */
    public ArrSettings apiKey(String key) {
        apiKey = key;
        return this;
    }

    /** Serves under a base such as {@code /sonarr}, and redirects requests that leave it out. */
    public ArrSettings urlBase(String base) {
        urlBase = base;
        return this;
    }

    /** Sets the name that the user gave this instance. */
    public ArrSettings instanceName(String name) {
        instanceName = name;
        return this;
    }

    /** Reports another version, and behaves as before. */
    public ArrSettings version(String fourParts) {
        version = fourParts;
        return this;
    }

    /** Answers 503, as it does while starting up. */
    public ArrSettings starting(boolean on) {
        starting = on;
        return this;
    }

    /** Sets the UI language. Any but 1, English, gives German queue texts in the apps that translate them. */
    public ArrSettings uiLanguage(int language) {
        uiLanguage = language;
        return this;
    }

    /** Sets {@code autoRedownloadFailed}. */
    public ArrSettings redownload(boolean on) {
        redownload = on;
        return this;
    }

    /** Sets {@code autoRedownloadFailedFromInteractiveSearch}. */
    public ArrSettings redownloadInteractive(boolean on) {
        redownloadInteractive = on;
        return this;
    }

    /** Sets {@code enableCompletedDownloadHandling}. When off, complete downloads leave the queue. */
    public ArrSettings completedDownloadHandling(boolean on) {
        completedDownloadHandling = on;
        return this;
    }

    /** Sets the indexer's {@code rejectBlocklistedTorrentHashesWhileGrabbing}, which is off at first. */
    public ArrSettings rejectBlocklistedHashes(boolean on) {
        rejectBlocklistedHashes = on;
        return this;
    }

    /** Sets the indexer's {@code failDownloads}: 0 for executables, 1 for potentially dangerous files. */
    public ArrSettings failDownloads(Integer... kinds) {
        failDownloads = List.of(kinds);
        return this;
    }

    /** Whether a search updates {@code lastSearchTime}. */
    public ArrSettings updateLastSearchTime(boolean on) {
        updateLastSearchTime = on;
        return this;
    }

    /** Whether {@code wanted/*} exists. Only early Whisparr 3 lacks it, so there it is off at first. */
    public ArrSettings wantedEndpoints(boolean on) {
        wantedEndpoints = on;
        return this;
    }

    /** Leaves commands queued until {@link SandboxArr#runCommands}. At first each runs before its reply is sent. */
    public ArrSettings holdCommands(boolean on) {
        holdCommands = on;
        return this;
    }

    /** Makes {@code history/failed} answer 200 and do nothing, as it does after an internal error. */
    public ArrSettings swallowFailures(boolean on) {
        swallowFailures = on;
        return this;
    }

    /** Makes the order and progress of the rows differ at every read of the queue. */
    public ArrSettings restlessQueue(boolean on) {
        restlessQueue = on;
        return this;
    }

    /** Sets the root folder, below which each parent has a folder named after its title. */
    public ArrSettings rootFolder(String path) {
        rootFolder = path;
        return this;
    }

    /** Takes the dates of history, blocklist and searches from this clock. */
    public ArrSettings clock(InstantSource source) {
        clock = source;
        return this;
    }

    Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    /** Has it run on PostgreSQL, which sorts an item that was never searched for last. */
    public ArrSettings postgres() {
        postgres = true;
        return this;
    }
}
