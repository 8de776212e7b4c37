package io.github.handovarr.world;

import io.github.handovarr.contract.RequestInboxContract;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.port.RequestInbox;

class FakeInboxTest extends RequestInboxContract {
    private final FakeInbox inbox = new FakeInbox();

    @Override
    protected RequestInbox inbox() {
        return inbox;
    }

    @Override
    protected void add(Request request) {
        inbox.add(request);
    }
}
