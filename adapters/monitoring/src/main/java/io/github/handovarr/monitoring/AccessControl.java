package io.github.handovarr.monitoring;

import com.sun.net.httpserver.HttpExchange;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** Who may see what. Health and metrics carry no titles; the page and the status do. */
final class AccessControl {
    private static final Pattern LOOPBACK_NAME = Pattern.compile("localhost\\.?|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern PORT = Pattern.compile(":\\d*$");
    private static final Pattern BASIC = Pattern.compile("(?i)Basic +(\\S+)");

    /** How long wrong passwords are counted. */
    static final Duration WINDOW = Duration.ofMinutes(1);
    /** How many different ones an address may send in that time. A tab that repeats an old one learns nothing by it. */
    static final int GUESSES = 10;
    /** Once this many addresses have sent one, none may try, so that many addresses gain little. */
    private static final int GUESSERS = 20;

    private final boolean loopback;
    private final String host;
    private final byte[] password;
    private final Map<InetAddress, Set<ByteString>> guesses = new HashMap<>();
    private Instant countedSince = Instant.EPOCH;

    /** Creates the rules of a server that listens on {@code host}. An empty password is none. */
    AccessControl(boolean loopback, String host, String password) {
        this.loopback = loopback;
        this.host = host.toLowerCase(Locale.ROOT);
        this.password = password.getBytes(StandardCharsets.UTF_8);
    }

    /** Refuses a foreign name on loopback, or a web site could read the page by pointing its own name at 127.0.0.1. */
    boolean acceptsHost(@Nullable String header) {
        if (!loopback || header == null) {
            return true;
        }
        String name = PORT.matcher(header.strip().toLowerCase(Locale.ROOT)).replaceFirst("");
        return name.equals(host) || LOOPBACK_NAME.matcher(name).matches();
    }

    boolean hasPassword() {
        return password.length > 0;
    }

    boolean showsTitles() {
        return loopback || hasPassword();
    }

    /** Returns the reply to someone who may not see titles, and sets its headers; or nothing, if they may. */
    synchronized Optional<HttpReply> refusal(HttpExchange exchange, Instant now) {
        if (!showsTitles()) {
            return Optional.of(
                    HttpReply.text(403, "Titles are private. Set web.password to see this from the network."));
        }
        if (!hasPassword()) {
            return Optional.empty();
        }
        if (Duration.between(countedSince, now).abs().compareTo(WINDOW) >= 0) {
            guesses.clear();
            countedSince = now;
        }
        InetAddress from = exchange.getRemoteAddress().getAddress();
        // The right password is refused too, or the answer would still tell a guesser which one it is.
        if (guesses.getOrDefault(from, Set.of()).size() >= GUESSES || guesses.size() >= GUESSERS) {
            exchange.getResponseHeaders().set("Retry-After", String.valueOf(WINDOW.toSeconds()));
            return Optional.of(HttpReply.text(429, "Too many wrong passwords. Try again in a minute."));
        }
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        // The time that isEqual takes depends only on the length of its first argument.
        if (MessageDigest.isEqual(offered(authorization), password)) {
            return Optional.empty();
        }
        // A browser first asks without a password, which is no guess.
        if (authorization != null) {
            guesses.computeIfAbsent(from, address -> new HashSet<>())
                    .add(ByteString.of(offered(authorization)).sha256());
            // A 401 would make every open tab pop up a login by itself. The page's script stops, and offers one.
            if (exchange.getRequestHeaders().containsKey("X-Page-Update")) {
                return Optional.of(
                        HttpReply.text(403, "The password has changed. Reload the page to give the new one."));
            }
        }
        exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Handovarr\", charset=\"UTF-8\"");
        return Optional.of(HttpReply.text(401, "Give web.password as the password, with any user name."));
    }

    /** Returns the password of a Basic header, whatever its user name; or nothing. */
    private static byte[] offered(@Nullable String authorization) {
        Matcher basic =
                BASIC.matcher(Objects.requireNonNullElse(authorization, "").strip());
        ByteString decoded = basic.matches() ? ByteString.decodeBase64(basic.group(1)) : null;
        String pair = decoded == null ? "" : decoded.utf8();
        int colon = pair.indexOf(':');
        return (colon < 0 ? "" : pair.substring(colon + 1)).getBytes(StandardCharsets.UTF_8);
    }
}
