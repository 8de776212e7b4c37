package io.github.handovarr.runner.config;

/** Something that the user wrote cannot be used. The message quotes none of it, since it may be a secret. */
final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadValue(String problem) {
        super(problem, null, false, false);
    }

    String problem() {
        return String.valueOf(getMessage());
    }
}
