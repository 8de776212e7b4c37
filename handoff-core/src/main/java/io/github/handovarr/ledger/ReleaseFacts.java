package io.github.handovarr.ledger;

import java.util.Optional;

/**
 * What a handed-off download was like when it was last seen. It is for showing.
 *
 * @param size the size of its selected files, in bytes
 * @param percentDone how much of that is downloaded
 * @param trackerHost the host of its first tracker
 */
public record ReleaseFacts(long size, int percentDone, Optional<String> trackerHost) {
    /** Returns about how much of the disk it takes, in bytes. */
    public long bytesOnDisk() {
        return Math.round((double) size * percentDone / 100);
    }
}
