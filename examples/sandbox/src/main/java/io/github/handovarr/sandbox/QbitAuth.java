package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** Logins, sessions and bans. Every caller is on loopback, so one address has them all. */
final class QbitAuth {
    private static final int FAILURES_BEFORE_BAN = 5;
    private static final Duration BAN = Duration.ofHours(1);
    private static final Duration IDLE_LIMIT = Duration.ofHours(1);

    volatile String username = Qbit.USERNAME;
    volatile String password = Qbit.PASSWORD;
    volatile String cookieName;
    volatile boolean bypass;
    private final TorrentStore store;
    private final int port;
    private final boolean modern;
    private final Map<String, Instant> lastUse = new HashMap<>();
    private Instant bannedUntil = Instant.MIN;
    private int failures;

    QbitAuth(TorrentStore store, int port) {
        this.store = store;
        this.port = port;
        modern = store.version.atLeast(QbitVersion.V5_2);
        cookieName = modern ? "QBT_SID_" + port : "SID";
    }

    /** Answers a login or a refusal itself, and passes an admitted request on. */
    Reply admit(Request request, String endpoint, Supplier<Reply> api) {
        String authorization = modern ? request.header("authorization").orElse("") : "";
        if (authorization.startsWith("Bearer ")) {
            return authorization.equals("Bearer " + SandboxQbit.API_KEY) && !endpoint.startsWith("auth/")
                    ? api.get()
                    : forbidden();
        }
        if (isCrossSite(request)) {
            return Reply.text(401, "Unauthorized");
        }
        boolean login = endpoint.equals("auth/login");
        if (login && !request.method().equals("POST")) {
            return Reply.text(405, "Method Not Allowed");
        }
        Supplier<Reply> admitted = login ? () -> modern ? Reply.empty(204) : Reply.text(200, "Ok.") : api;
        if (resume(request, endpoint.equals("auth/logout"))) {
            return admitted.get();
        }
        if (!bypass) {
            if (authorization.startsWith("Basic ")) {
                check(new String(Base64.getDecoder().decode(authorization.substring("Basic ".length())), UTF_8));
            } else if (login) {
                check(request.form("username").orElse("") + ":"
                        + request.form("password").orElse(""));
            } else {
                return forbidden();
            }
        }
        return admitted.get().with("Set-Cookie", cookieName + "=" + open() + "; HttpOnly; path=/; SameSite=Strict");
    }

    synchronized boolean isBanned() {
        return store.clock.instant().isBefore(bannedUntil);
    }

    synchronized int failures() {
        return failures;
    }

    synchronized void expireSessions() {
        lastUse.clear();
    }

    synchronized void restart() {
        expireSessions();
        bannedUntil = Instant.MIN;
        failures = 0;
    }

    private synchronized void check(String credentials) {
        if (isBanned()) {
            throw Reply.text(403, "Your IP address has been banned after too many failed authentication attempts.")
                    .refusal();
        }
        if (credentials.equals(username + ":" + password)) {
            failures = 0;
            return;
        }
        if (++failures >= FAILURES_BEFORE_BAN) {
            bannedUntil = store.clock.instant().plus(BAN);
        }
        throw (modern ? Reply.text(401, "Unauthorized") : Reply.text(200, "Fails.")).refusal();
    }

    private synchronized String open() {
        String id = UUID.randomUUID().toString().replace("-", "");
        lastUse.put(id, store.clock.instant());
        return id;
    }

    private synchronized boolean resume(Request request, boolean lastTime) {
        var now = store.clock.instant();
        for (String cookie : request.header("cookie").orElse("").split("; *", -1)) {
            String id = cookie.substring(cookie.indexOf('=') + 1);
            var used = cookie.startsWith(cookieName + "=") ? lastUse.remove(id) : null;
            if (used != null && now.isBefore(used.plus(IDLE_LIMIT))) {
                if (!lastTime) {
                    lastUse.put(id, now);
                }
                return true;
            }
        }
        return false;
    }

    private boolean isCrossSite(Request request) {
        String host = request.header("host").orElse("");
        return (host.matches(".*:\\d+") && !host.endsWith(":" + port))
                || request.header("origin")
                        .or(() -> request.header("referer"))
                        .filter(source -> !host.equals(URI.create(source).getRawAuthority()))
                        .isPresent();
    }

    private static Reply forbidden() {
        return Reply.text(403, "Forbidden");
    }
}
