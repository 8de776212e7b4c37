package io.github.handovarr.port;

import org.jspecify.annotations.Nullable;

/** The ledger could not be opened, read or saved. Nothing is sent that could not be saved first. */
public final class LedgerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates one whose message names the cause and the remedy. */
    public LedgerException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
