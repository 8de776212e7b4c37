package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import java.util.Optional;

/** Holds a strike unless there is evidence that the torrent could download, if only it had peers. */
public final class TrackerGuard {
    private TrackerGuard() {}

    public static Optional<Hold> check(Facts facts) {
        return facts.download().listed.filter(TrackerGuard::isInQuestion).flatMap(listed -> {
            // A public torrent finds peers without its tracker, so a line that works is enough.
            if (listed.client().moving) {
                Reading<Privacy> privacy = facts.inquiry().privacy(listed);
                if (!privacy.value().equals(Optional.of(Privacy.PRIVATE))) {
                    return Hold.ifUnread("privacy", privacy);
                }
            }
            Reading<Boolean> answers = facts.inquiry().ask(need(listed));
            return answers.value().equals(Optional.of(false))
                    ? Hold.of(Reason.LINE_UNPROVEN, listed.service().label())
                    : Hold.ifUnread("trackers", answers);
        });
    }

    /** Returns whether its tracker may be out of reach, by what is known without a further request. */
    public static boolean mayBeCutOff(View view, Listed listed) {
        return isInQuestion(listed) && !view.peek(need(listed)).orElse(listed.client().moving);
    }

    private static boolean isInQuestion(Listed listed) {
        return !listed.torrent().trackerHosts().isEmpty() && !listed.torrent().trackerWorking();
    }

    private static Need.TrackerAnswers need(Listed listed) {
        return new Need.TrackerAnswers(listed.service(), listed.hash());
    }
}
