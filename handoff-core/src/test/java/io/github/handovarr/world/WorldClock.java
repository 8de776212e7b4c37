package io.github.handovarr.world;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The true time, which the services use, and Handovarr's clock, which can be set wrong. */
public final class WorldClock extends Clock {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private Instant trueNow = START;
    private Duration skew = Duration.ZERO;
    private long travelledSeconds;
    private boolean jumped;

    /** Returns the time as the services see it. */
    public Instant trueNow() {
        return trueNow;
    }

    /** Sets Handovarr's clock forward or back, while no time passes. */
    public void jump(Duration by) {
        skew = skew.plus(by);
        jumped = true;
        travelledSeconds += Math.max(0, by.toSeconds());
    }

    public boolean hasJumped() {
        return jumped;
    }

    /** Returns the sum of all forward moves: the most time that Handovarr can believe to have passed. */
    public long travelledSeconds() {
        return travelledSeconds;
    }

    void advance(Duration by) {
        trueNow = trueNow.plus(by);
        travelledSeconds += by.toSeconds();
    }

    @Override
    public Instant instant() {
        return trueNow.plus(skew);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
