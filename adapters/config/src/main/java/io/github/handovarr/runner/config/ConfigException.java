package io.github.handovarr.runner.config;

import java.util.List;

/** The configuration cannot be used. The message has every error, one a line, and holds no secret. */
public final class ConfigException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ConfigException(List<String> errors) {
        super(String.join("\n", errors));
    }

    /** Returns the errors. Each names its file, line and key, or its variable. */
    public List<String> errors() {
        return String.valueOf(getMessage()).lines().toList();
    }
}
