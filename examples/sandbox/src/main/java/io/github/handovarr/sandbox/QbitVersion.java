package io.github.handovarr.sandbox;

/** The qBittorrent releases that {@link SandboxQbit} can play. */
public enum QbitVersion {
    V4_4("v4.4.5", "2.8.5"),
    V4_5("v4.5.2", "2.8.19"),
    V4_6("v4.6.7", "2.9.3"),
    V5_0("v5.0.5", "2.11.2"),
    V5_1("v5.1.4", "2.11.4"),
    V5_2("v5.2.3", "2.15.1");

    final String application;
    final String api;

    QbitVersion(String application, String api) {
        this.application = application;
        this.api = api;
    }

    boolean atLeast(QbitVersion other) {
        return compareTo(other) >= 0;
    }

    /** The state as this version spells it. */
    String spell(String state) {
        return atLeast(V5_0) ? state.replace("paused", "stopped") : state.replace("stopped", "paused");
    }
}
