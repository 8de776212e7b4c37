package io.github.handovarr.monitoring;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who may see what. Health and metrics carry no titles; the page and the status do. */
final class Access {
    private static final Pattern LOOPBACK_NAME = Pattern.compile("localhost\\.?|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern PORT = Pattern.compile(":\\d*$");
    private static final Pattern BASIC = Pattern.compile("(?i)Basic +(\\S+)");

    enum Verdict {
        ALLOW,
        ASK_FOR_PASSWORD,
        NO_PASSWORD_SET
    }

    private final boolean loopback;
    private final String host;
    private final byte[] password;

    /** Creates the rules of a server that listens on {@code host}. An empty password is none. */
    Access(boolean loopback, String host, String password) {
        this.loopback = loopback;
        this.host = host.toLowerCase(Locale.ROOT);
        this.password = password.getBytes(StandardCharsets.UTF_8);
    }

    /** A web site can point its own name at 127.0.0.1, but the browser then sends that name. */
    boolean acceptsHost(@Nullable String header) {
        if (!loopback || header == null) {
            return true;
        }
        String name = PORT.matcher(header.strip().toLowerCase(Locale.ROOT)).replaceFirst("");
        return name.equals(host) || LOOPBACK_NAME.matcher(name).matches();
    }

    Verdict toTitles(@Nullable String authorization) {
        if (password.length == 0) {
            return loopback ? Verdict.ALLOW : Verdict.NO_PASSWORD_SET;
        }
        // The time that isEqual takes depends only on the length of its first argument.
        return MessageDigest.isEqual(offered(authorization), password) ? Verdict.ALLOW : Verdict.ASK_FOR_PASSWORD;
    }

    /** Returns the password of a Basic header, whatever its user name; or nothing. */
    private static byte[] offered(@Nullable String authorization) {
        Matcher basic =
                BASIC.matcher(Objects.requireNonNullElse(authorization, "").strip());
        try {
            String pair = basic.matches()
                    ? new String(Base64.getDecoder().decode(basic.group(1)), StandardCharsets.UTF_8)
                    : "";
            int colon = pair.indexOf(':');
            return (colon < 0 ? "" : pair.substring(colon + 1)).getBytes(StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notBase64) {
            return new byte[0];
        }
    }
}
