package io.github.handovarr.sandbox;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** An episode, movie, album or book. At first it is monitored and missing. */
public final class Item {
    final int number;
    final List<Release> offers = new CopyOnWriteArrayList<>();
    final List<Release> grabbed = new CopyOnWriteArrayList<>();
    volatile int season = 1;
    volatile boolean hasFile;
    volatile boolean belowCutoff;
    volatile boolean released = true;
    volatile @Nullable Instant lastSearchTime;
    private final int id;
    private final Parent parent;
    private final boolean isMovie;
    private volatile boolean monitored = true;

    Item(int id, Parent parent, int number, boolean isMovie) {
        this.id = id;
        this.parent = parent;
        this.number = number;
        this.isMovie = isMovie;
    }

    /** Its id. Only a movie shares it with its parent. */
    public int id() {
        return id;
    }

    /** What it belongs to. */
    public Parent parent() {
        return parent;
    }

    /** Monitors it, or not. */
    public Item monitored(boolean on) {
        if (isMovie) {
            parent.monitored(on);
        } else {
            monitored = on;
        }
        return this;
    }

    /** Gives it a file, or takes that away. */
    public Item hasFile(boolean has) {
        hasFile = has;
        belowCutoff = false;
        return this;
    }

    /** Gives it a file below the quality cutoff, so that {@code wanted/cutoff} lists it. */
    public Item belowCutoff() {
        hasFile(true).belowCutoff = true;
        return this;
    }

    /** Dates it in the future. Of such items, {@code wanted/missing} lists only movies, with {@code isAvailable} false. */
    public Item unreleased() {
        released = false;
        return this;
    }

    /** Moves an episode to another season than the first. */
    public Item season(int seasonNumber) {
        season = seasonNumber;
        return this;
    }

    /** Sets when it was last searched for. */
    public Item lastSearchTime(Instant time) {
        lastSearchTime = time;
        return this;
    }

    /** Lets searches find this release. Each takes the first offer that is not blocklisted, so offers stay. */
    public Item offer(Release release) {
        offers.add(release);
        return this;
    }

    boolean isMonitored() {
        return isMovie ? parent.monitored : monitored;
    }
}
