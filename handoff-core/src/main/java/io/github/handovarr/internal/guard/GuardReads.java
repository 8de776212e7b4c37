package io.github.handovarr.internal.guard;

import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import java.util.Optional;

/** What one guard has asked for while it examines one download. It notes the first thing that could not be read. */
final class GuardReads {
    private final DetailLookup lookup;
    private Optional<Hold> gap = Optional.empty();

    GuardReads(DetailLookup lookup) {
        this.lookup = lookup;
    }

    /** Returns a detail, if it could be read. The name is for the user. */
    <T> Optional<T> read(String name, Need<T> need) {
        return note(name, lookup.ask(need));
    }

    Optional<Privacy> privacy(Listed listed) {
        return note("privacy", lookup.privacy(listed));
    }

    /** Says that the guard's answer depends on this service. */
    void dependsOn(Service service) {
        gap = gap.or(() -> lookup.view.services.outage(service));
    }

    /** Returns the hold that is due because something could not be read. */
    Optional<Hold> gap() {
        return gap;
    }

    private <T> Optional<T> note(String name, Reading<T> reading) {
        gap = gap.or(() -> Hold.ifUnread(name, reading));
        return reading.value();
    }
}
