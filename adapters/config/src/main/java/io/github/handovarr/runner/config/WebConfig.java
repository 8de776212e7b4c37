package io.github.handovarr.runner.config;

import java.util.Optional;

/**
 * The section {@code web}.
 *
 * @param enabled whether the server runs
 * @param host the address that it binds
 * @param port the port that it binds, or 0 for any free one
 * @param proxyPrefix the path under which a proxy serves it: empty, or like {@code /handovarr}
 * @param password what the page and its API ask for
 */
public record WebConfig(boolean enabled, String host, int port, String proxyPrefix, Optional<String> password) {
    /** Off, and on loopback once it is turned on. */
    public static final WebConfig DEFAULT = new WebConfig(false, "127.0.0.1", 9999, "", Optional.empty());

    @Override
    public String toString() {
        return enabled ? host + ":" + port + proxyPrefix : "off";
    }
}
