package io.github.handovarr.world;

import java.util.List;

/**
 * One call that Handovarr made.
 *
 * @param server where it went; null for the store
 * @param op what it was
 * @param target the hash, {@code downloadId} or number that it names, or an empty string
 * @param values its tags, file indexes or item ids; for {@link Op#REMOVE_ROW}, the {@code blocklist} flag
 * @param fault what went wrong with it
 */
public record Call(Server server, Op op, Object target, List<?> values, Fault fault) {
    @Override
    public String toString() {
        return (server == null ? "store" : server) + " " + op + (target.equals("") ? "" : " " + target)
                + (values.isEmpty() ? "" : " " + values) + (fault == Fault.NONE ? "" : " !" + fault);
    }
}
