package io.github.handovarr.runner.cli;

import org.jspecify.annotations.Nullable;

/** The user asked for something that cannot be done. The message is the whole story, so no stack trace is shown. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
