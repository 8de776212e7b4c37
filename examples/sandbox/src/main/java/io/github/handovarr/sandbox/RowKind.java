package io.github.handovarr.sandbox;

import java.util.LinkedHashMap;
import java.util.List;

/**
 * The kinds of queue row that running Sonarr 4, Sonarr 5 and Radarr were seen to give, each with the torrent behind
 * it. {@link #addTo} puts one into a stand-in for any of the three.
 */
public enum RowKind {
    SAMPLE_ONLY,
    CORRUPT_VIDEO,
    EXECUTABLE,
    SHORTCUT,
    ZIPX,
    ARCHIVE,
    ARCHIVE_WITH_SAMPLE,
    ARCHIVE_WITH_SCRIPT,
    TEXT_ONLY,
    DISC_IMAGE,
    PATH_UNSEEN,
    LIBRARY_FULL,
    LIBRARY_READ_ONLY,
    LIBRARY_GONE,
    NOT_AN_UPGRADE,
    MISLABELLED,
    PACK_ONE_NOT_AN_UPGRADE,
    PACK_ONE_UNPARSEABLE,
    PACK_ONE_MISSING,
    PACK_ONE_CORRUPT,
    ADDED_BY_HAND,
    TRANSMISSION_NO_SEEDER,
    DELUGE_NO_SEEDER;

    private static final String UNREADABLE = "Unable to determine if file is a sample";
    private static final String IMPORTED = "Episode file already imported at 03/14/2026 20:15:00";
    private static final long SMALL = 50_000;

    /** Whether this app can show it. Radarr has no packs, and imports a disc image and a mislabelled file. */
    public boolean occursIn(App app) {
        return app.isSonarr()
                || (app == App.RADARR && this != DISC_IMAGE && this != MISLABELLED && !name().startsWith("PACK"));
    }

    /** Adds a download of this kind, under this title. */
    public Download addTo(SandboxArr arr, String title) {
        App app = arr.app();
        var release = Release.of(title);
        var video = Release.of(title).files(title + ".mkv");
        var archive = Release.of(title).files("a.rar", "a.r00").file("a.sfv", SMALL);
        return switch (this) {
            case SAMPLE_ONLY -> arr.grab(release.file(title + ".mkv", SMALL)).failImport("Sample");
            case CORRUPT_VIDEO -> arr.grab(video).failImport(UNREADABLE);
            case EXECUTABLE ->
                arr.grab(release.files(title + ".exe"))
                        .failImport("Caution: Found executable file with extension: '.exe'");
            case SHORTCUT -> arr.grab(release.files(title + ".mkv.lnk")).failImport(dangerous(".lnk"));
            case ZIPX -> arr.grab(release.files(title + ".zipx")).failImport(dangerous(".zipx"));
            case ARCHIVE -> arr.grab(archive).failImport("Found archive file, might need to be extracted");
            case ARCHIVE_WITH_SAMPLE ->
                arr.grab(archive.file("a.sample.mkv", SMALL)).failImport("Sample");
            case ARCHIVE_WITH_SCRIPT ->
                arr.grab(archive.file("unpack.bat", SMALL)).failImport("Caution: Found executable file");
            case TEXT_ONLY ->
                arr.grab(release.file("readme.txt", SMALL))
                        .failImport("Invalid video file, unsupported extension: '.txt'");
            case DISC_IMAGE -> arr.grab(release.files(title + ".iso")).failImport(UNREADABLE);
            case PATH_UNSEEN -> {
                var download = arr.grab(video);
                yield download.failImport("No files found are eligible for import in " + download.added.contentPath());
            }
            case LIBRARY_FULL -> arr.grab(video).failImport("Not enough free space");
            case LIBRARY_READ_ONLY -> arr.grab(video).failImport("Failed to import " + app.media.item);
            case LIBRARY_GONE ->
                arr.grab(video).failImport("Failed to import " + app.media.item + ", Root folder missing.");
            case NOT_AN_UPGRADE -> {
                var download = arr.grab(video);
                download.item().hasFile(true);
                yield download.failImport(notAnUpgrade(app));
            }
            case MISLABELLED ->
                arr.grab(release.files("Other.S01E03.mkv"))
                        .failImport("Episode 1x03 was not found in the grabbed release: " + title);
            case PACK_ONE_NOT_AN_UPGRADE -> {
                var download = pack(arr, release, title + ".E04.mkv", notAnUpgrade(app));
                download.items().get(3).hasFile(true);
                yield download;
            }
            case PACK_ONE_UNPARSEABLE ->
                pack(
                        arr,
                        release,
                        "last.mkv",
                        IMPORTED,
                        "Single episode file contains all episodes in seasons. Review file name or manually import");
            case PACK_ONE_MISSING -> pack(arr, release, "");
            case PACK_ONE_CORRUPT -> pack(arr, release, title + ".E04.mkv", UNREADABLE);
            case ADDED_BY_HAND -> arr.addByHand(video);
            case TRANSMISSION_NO_SEEDER -> arr.grab(video.client(arr.followTransmission("Transmission").name));
            case DELUGE_NO_SEEDER -> arr.grab(video.client(arr.followDeluge("Deluge").name));
        };
    }

    /** A pack of four episodes, of which three were imported. The fourth has this file, if any, and these messages. */
    private static Download pack(SandboxArr arr, Release release, String lastFile, String... lastMessages) {
        var messages = new LinkedHashMap<String, List<String>>();
        for (int episode = 1; episode <= 3; episode++) {
            messages.put(release.title + ".E0" + episode + ".mkv", List.of(IMPORTED));
        }
        if (!lastFile.isEmpty()) {
            messages.put(lastFile, List.of(lastMessages));
        }
        var download = arr.grab(release.items(4).files(messages.keySet().toArray(String[]::new)));
        return download.importOnly(download.items().subList(0, 3)).rejectFiles(messages);
    }

    private static String dangerous(String extension) {
        return "Caution: Found potentially dangerous file with extension: " + extension;
    }

    private static String notAnUpgrade(App app) {
        return "Not an upgrade for existing " + (app.isFlat() ? "movie file" : "episode file(s)")
                + ". Existing quality: Bluray-2160p. New Quality WEBDL-1080p.";
    }
}
