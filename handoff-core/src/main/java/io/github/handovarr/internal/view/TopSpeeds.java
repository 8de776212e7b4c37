package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.bookkeeping.ServiceBaseline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The most that a client was seen to download in the last week, which stands for the speed of its line. */
public final class TopSpeeds {
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration WEEK = Duration.ofDays(7);

    /** The speed of a full line swings from moment to moment, and the top speed is the best of those moments. */
    private static final double NEAR_THE_TOP = 0.7;

    private TopSpeeds() {}

    /** Returns the daily top speeds with this cycle's. */
    public static List<ServiceBaseline.TopSpeed> next(View view, Client client) {
        List<ServiceBaseline.TopSpeed> days =
                new ArrayList<>(view.baseline(client.service).topSpeeds());
        days.removeIf(day -> view.hasPassed(WEEK, day.from()));
        long speed = client.transfer.downloadSpeed();
        int today = days.size() - 1;
        if (speed == 0 || !view.snapshot.full()) {
            return days;
        } else if (days.isEmpty() || view.hasPassed(DAY, days.get(today).from())) {
            days.add(new ServiceBaseline.TopSpeed(view.now, speed));
        } else if (speed > days.get(today).bytesPerSecond()) {
            days.set(today, new ServiceBaseline.TopSpeed(days.get(today).from(), speed));
        }
        return days;
    }

    /** Returns whether the client downloads about as fast now as it ever did in that week. */
    static boolean isLineFull(View view, Client client) {
        return next(view, client).stream()
                .allMatch(day ->
                        (double) client.transfer.downloadSpeed() >= (double) day.bytesPerSecond() * NEAR_THE_TOP);
    }
}
