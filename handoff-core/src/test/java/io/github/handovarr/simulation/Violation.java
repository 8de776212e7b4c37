package io.github.handovarr.simulation;

/** A broken promise. It is an error, so that the engine cannot take it for a service's failure. */
final class Violation extends AssertionError {
    private static final long serialVersionUID = 1L;

    final Promise promise;

    Violation(Promise promise, String message, Object subject) {
        super(promise + " is broken: " + message + " [" + subject + "]");
        this.promise = promise;
    }
}
