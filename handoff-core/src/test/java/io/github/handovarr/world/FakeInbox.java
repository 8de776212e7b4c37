package io.github.handovarr.world;

import io.github.handovarr.ledger.Request;
import io.github.handovarr.port.RequestInbox;
import java.util.ArrayList;
import java.util.List;

/** An inbox that outlasts Handovarr's crashes, as files do. */
public final class FakeInbox implements RequestInbox {
    private final List<Request> waiting = new ArrayList<>();

    public void add(Request request) {
        waiting.add(request);
    }

    @Override
    public List<Request> pending() {
        return List.copyOf(waiting);
    }

    @Override
    public void remove(Request request) {
        waiting.remove(request);
    }
}
