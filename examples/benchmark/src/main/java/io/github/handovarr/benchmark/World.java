package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.SandboxArr;

/**
 * One client and the *arr that follows it.
 *
 * @param handoffs how many handoffs are open once Handovarr has settled
 */
record World(Qbit qbit, SandboxArr arr, int handoffs) implements AutoCloseable {
    /** Takes Handovarr's tags off, so that a new ledger starts from the beginning. */
    void untag() {
        qbit.driver().change("torrents/deleteTags", "tags", "cleanup-ready,cleanup-ready-private");
    }

    @Override
    public void close() {
        arr.close();
        qbit.close();
    }
}
