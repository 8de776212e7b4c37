package io.github.handovarr.port;

import io.github.handovarr.ledger.Request;
import java.util.List;

/**
 * Where a person's requests wait for the engine, so that another process or thread can make them. The engine empties it
 * at each look. A request may be handed over twice after a crash, and is still carried out once.
 */
public interface RequestInbox {
    /** An inbox that stays empty. */
    RequestInbox NONE = new RequestInbox() {
        @Override
        public List<Request> pending() {
            return List.of();
        }

        @Override
        public void remove(Request request) {}
    };

    /** Returns the requests that wait. It is called often, and must be cheap. */
    List<Request> pending();

    /** Drops a request that is now in the saved ledger. */
    void remove(Request request);
}
