package io.github.handovarr.runner.config;

/** The values of {@code log_level}, quietest first. */
public enum LogLevel {
    CRITICAL,
    ERROR,
    WARNING,
    INFO,
    VERBOSE,
    DEBUG,
    TRACE
}
