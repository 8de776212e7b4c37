package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Release;
import java.util.ArrayDeque;
import java.util.Deque;

/** Downloads that come, meet one of five fates, and go. One is grabbed every fourth cycle. */
final class Churn {
    private static final int CYCLES_BETWEEN_GRABS = 4;

    /** By this age a bad download is handed off. */
    private static final int TURNING_AGE = 6;

    private static final int LAST_AGE = 12;

    private enum Fate {
        IMPORTS,
        STALLS,
        STALLS_PRIVATELY,
        RECOVERS,
        FAILS_IMPORT
    }

    private record Life(Download download, Fate fate, int born) {}

    private final World world;
    private final Cleaner cleaner;
    private final Deque<Life> lives = new ArrayDeque<>();
    private int grabbed;

    Churn(World world) {
        this.world = world;
        cleaner = new Cleaner(world.qbit());
    }

    int grabbed() {
        return grabbed;
    }

    void advance(int cycle) {
        if (cycle % CYCLES_BETWEEN_GRABS == 0) {
            Fate fate = Fate.values()[grabbed++ % Fate.values().length];
            Release release = Release.of(Loads.title("Churn", grabbed));
            lives.add(new Life(
                    world.arr().grab(fate == Fate.STALLS_PRIVATELY ? release.privately() : release), fate, cycle));
        }
        lives.forEach(life -> age(life, cycle - life.born()));
        lives.removeIf(life -> cycle - life.born() == LAST_AGE);
        world.arr().refresh();
    }

    private void age(Life life, int age) {
        Download download = life.download();
        if (age == LAST_AGE) {
            download.delete();
            return;
        }
        switch (life.fate()) {
            case IMPORTS -> {
                if (age < TURNING_AGE) {
                    download.torrent().downloading(200_000).gain(200L << 20);
                } else if (age == TURNING_AGE) {
                    download.importFiles();
                }
            }
            case RECOVERS -> {
                if (age == TURNING_AGE) {
                    download.importFiles();
                }
            }
            case FAILS_IMPORT -> {
                if (age == 0) {
                    download.failImport("Not a Custom Format upgrade for existing episode file(s)");
                }
            }
            case STALLS, STALLS_PRIVATELY -> {
                if (age == TURNING_AGE) {
                    cleaner.run();
                }
            }
        }
    }
}
