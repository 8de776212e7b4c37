package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A download to be added to a client. At first it is a public, stalled torrent with one {@code .mkv} file in a folder, for one
 * item. Each method changes this object and returns it. The same release always gets the same hash from a client.
 */
public final class Release {
    enum Format {
        V1,
        HYBRID,
        V2
    }

    final String title;
    final Map<String, Long> files = new LinkedHashMap<>();
    List<String> tags = List.of();
    String state = "";
    String tracker = "";
    String hash = "";
    String client = "";
    Format format = Format.V1;
    boolean isPrivate;
    boolean hasPasskey;
    boolean interactive;
    long size;
    int items = 1;

    private Release(String title) {
        this.title = title;
    }

    /** A release with this title, which is also its torrent's name. */
    public static Release of(String title) {
        return new Release(title);
    }

    /** This many stalled releases, numbered after the prefix. */
    public static List<Release> many(String prefix, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> of(prefix + "." + n))
                .toList();
    }

    /** Starts in this qBittorrent state. The real program can be given only the states that have a method here. */
    public Release state(String qbitState) {
        state = qbitState;
        return this;
    }

    /** A magnet that has no metadata yet: {@code metaDL}. */
    public Release magnet() {
        return state("metaDL");
    }

    /** Finished and seeding: {@code stalledUP}. */
    public Release complete() {
        return state("stalledUP");
    }

    /** Its data is gone: {@code missingFiles}. */
    public Release missingFiles() {
        return state("missingFiles");
    }

    /** From a private tracker. Without metadata, only its announce URL shows that. */
    public Release privately() {
        isPrivate = true;
        return this;
    }

    /** From a private tracker that leaves the private flag out. Only the passkey in its announce URL shows that. */
    public Release passkey() {
        hasPasskey = true;
        return this;
    }

    /** Announces to this URL. The real program is given loopback URLs only. */
    public Release tracker(String url) {
        tracker = url;
        return this;
    }

    /** Both v1 and v2. It is grabbed under its v1 hash, and listed under its v2 hash once it has metadata. */
    public Release hybrid() {
        format = Format.HYBRID;
        return this;
    }

    /** Grabbed under its whole v2 hash, and listed under the first 40 digits. Not for the real program. */
    public Release v2Only() {
        format = Format.V2;
        return this;
    }

    /** Has this v1 hash. The real program can be given one only for a magnet. */
    public Release hash(String v1Hash) {
        hash = v1Hash.toLowerCase(Locale.ROOT);
        return this;
    }

    /** Has these files, in a folder named after the title. */
    public Release files(String... names) {
        Arrays.stream(names).forEach(name -> file(name, 0));
        return this;
    }

    /** Has this file too, in a folder named after the title. */
    public Release file(String name, long bytes) {
        files.put(name, bytes);
        return this;
    }

    /** The size of each file that was given none. By default 1 GiB in the sandbox and 1 KiB in the real program. */
    public Release size(long bytes) {
        size = bytes;
        return this;
    }

    /** Has these tags from the start. */
    public Release tags(String... names) {
        tags = List.of(names);
        return this;
    }

    /** A pack of this many episodes, albums or books, each with its own queue row. */
    public Release items(int count) {
        items = count;
        return this;
    }

    /** Goes to the *arr's download client of this name, instead of its first. */
    public Release client(String name) {
        client = name;
        return this;
    }

    /** Picked by a person in an interactive search, which has its own redownload setting. */
    public Release interactive() {
        interactive = true;
        return this;
    }

    boolean isMagnet() {
        return state.equals("metaDL") || state.equals("forcedMetaDL");
    }

    String inventedHash() {
        return hash.isEmpty() ? Hashes.hex(Hashes.sha1(title.getBytes(UTF_8))) : hash;
    }

    /** Each file's size, by its path below the save path. */
    Map<String, Long> paths(long defaultSize) {
        long usual = size > 0 ? size : defaultSize;
        if (files.isEmpty()) {
            return Map.of(title + "/" + title + ".mkv", usual);
        }
        var paths = new LinkedHashMap<String, Long>();
        files.forEach((name, bytes) -> paths.put(title + "/" + name, bytes > 0 ? bytes : usual));
        return paths;
    }
}
