package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Release;
import java.time.Duration;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * What becomes of one release once it is grabbed. All of it is drawn beforehand, so it is the same whoever grabs it.
 *
 * @param seeded the steps after the grab in which data arrives
 * @param stepsNeeded how many of those complete it
 */
record Swarm(Kind kind, String title, Release release, BitSet seeded, int stepsNeeded) {
    enum Kind {
        GOOD,
        DEAD,
        FAKE,
        NOW_AND_THEN
    }

    private static final Duration MEAN_VISIT = Duration.ofHours(4);
    private static final Duration MEAN_ABSENCE = Duration.ofDays(2);

    static Swarm draw(SplittableRandom random, String title, boolean isPrivate) {
        int percent = random.nextInt(100);
        Kind kind = percent < 75 ? Kind.GOOD : percent < 85 ? Kind.DEAD : percent < 90 ? Kind.FAKE : Kind.NOW_AND_THEN;
        // Torrents of one size would count as cross-seeds of each other.
        Release release = Release.of(title).size(random.nextLong(1L << 30, 1L << 32));
        if (isPrivate) {
            release.privately();
        } else if (random.nextBoolean()) {
            release.magnet();
        }
        int needed = random.nextInt(Month.steps(Duration.ofMinutes(20)), Month.steps(Duration.ofHours(4)) + 1);
        var seeded = new BitSet();
        switch (kind) {
            case GOOD -> seeded.set(0, needed);
            case DEAD -> seeded.set(0, random.nextBoolean() ? 0 : random.nextInt(1, needed));
            case FAKE -> {
                release.files("Episode.mkv.lnk");
                seeded.set(0, needed);
            }
            case NOW_AND_THEN -> {
                int step = random.nextBoolean() ? 0 : steps(random, MEAN_ABSENCE);
                while (step < Month.steps(Month.LENGTH)) {
                    int leaves = step + steps(random, MEAN_VISIT);
                    seeded.set(step, leaves);
                    step = leaves + steps(random, MEAN_ABSENCE);
                }
            }
        }
        return new Swarm(kind, title, release, seeded, needed);
    }

    private static int steps(SplittableRandom random, Duration mean) {
        return (int) Math.ceil(random.nextExponential() * Month.steps(mean));
    }
}
