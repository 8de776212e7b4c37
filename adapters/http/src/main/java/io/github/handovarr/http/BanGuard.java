package io.github.handovarr.http;

import io.github.handovarr.model.Service;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Decides when credentials that were refused may be offered again. qBittorrent bans an address at its fifth failure,
 * and Transmission 3 locks everyone out at its hundredth. Time lowers neither count, so the tries are limited in number
 * and not only in rate. With a file, all processes share the count, whichever credentials they use.
 */
public final class BanGuard {
    /** The wait after each refusal but the last. Three tries leave room for two corrections of the password. */
    private static final List<Duration> WAITS = List.of(Duration.ofMinutes(1), Duration.ofHours(1));

    private final String product;
    private final String credentials;
    private final InstantSource clock;
    private final Properties refused = new Properties();
    private @Nullable Path file;
    private String salt = "";
    private String fingerprint = "";

    /** Creates one for a single thread. Without a folder for its file, it remembers for as long as it lives. */
    public BanGuard(Service service, String credentials, @Nullable Path folder, InstantSource clock) {
        product = service.type().label();
        this.credentials = credentials;
        this.clock = clock;
        String name = "refused-login-"
                + ByteString.encodeUtf8(service.url()).sha256().hex().substring(0, 12);
        file = folder == null ? null : folder.resolve(name);
    }

    /** Returns whether the credentials may be offered now. */
    public boolean mayTry() {
        load();
        long count = number("count");
        if (count == 0 || !refused.containsKey(fingerprint())) {
            return true;
        }
        // A clock that was set back must not prolong the wait.
        long waited = refused.containsKey("at") ? Math.abs(clock.millis() - number("at")) : Long.MAX_VALUE;
        return count <= WAITS.size() && waited >= WAITS.get((int) count - 1).toMillis();
    }

    /** Returns the end of a refusal's message, which says how to have the same credentials tried again. */
    public String advice() {
        return ". The same ones are tried at most three times, so that this address is not banned; if you correct them"
                + " in " + product + " instead, " + (file == null ? "restart this program" : "delete " + file);
    }

    /** Notes that the credentials worked. */
    public void accepted() {
        refused.clear();
        save();
    }

    /** Notes that the credentials were refused. */
    public void refused(boolean behindProxy) {
        load();
        refused.setProperty("proxy", behindProxy ? "1" : "0");
        refused.putIfAbsent("salt", UUID.randomUUID().toString());
        refused.setProperty(fingerprint(), "refused");
        refused.setProperty("count", Long.toString(number("count") + 1));
        refused.setProperty("at", Long.toString(clock.millis()));
        save();
    }

    /**
     * Notes an outage, after which the password may be right again, so the next try need not wait. A closed port
     * means a restart, which clears the client's count and so earns one more try, unless the port is a proxy's.
     */
    public void sawOutage(boolean portClosed) {
        load();
        if (portClosed && number("proxy") == 0) {
            refused.replace("count", Long.toString(Math.min(number("count"), WAITS.size())));
        }
        refused.remove("at");
        save();
    }

    private long number(String key) {
        String value = refused.getProperty(key, "");
        return value.matches("\\d{1,15}") ? Long.parseLong(value) : 0;
    }

    /** Returns a hash that shows whether the credentials have changed, and is too slow to guess them from. */
    private String fingerprint() {
        String wanted = "salt:" + refused.getProperty("salt");
        if (!wanted.equals(salt)) {
            var spec = new PBEKeySpec(credentials.toCharArray(), wanted.getBytes(StandardCharsets.UTF_8), 100_000, 256);
            try {
                byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                        .generateSecret(spec)
                        .getEncoded();
                fingerprint = HexFormat.of().formatHex(hash);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("This Java lacks PBKDF2", e);
            }
            salt = wanted;
        }
        return fingerprint;
    }

    private void load() {
        if (file != null) {
            refused.clear();
            try (var in = Files.newInputStream(file)) {
                refused.load(in);
            } catch (IOException | IllegalArgumentException absentOrSpoiled) {
                refused.clear();
            }
        }
    }

    private void save() {
        if (file == null) {
            return;
        }
        try {
            if (refused.isEmpty()) {
                Files.deleteIfExists(file);
                return;
            }
            Path folder = file.resolveSibling("").toAbsolutePath();
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
                var posix = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
                if (posix != null) {
                    posix.setPermissions(PosixFilePermissions.fromString("rwx------"));
                }
            }
            // A temporary file is for its owner alone.
            Path draft = Files.createTempFile(folder, "login", null);
            try {
                var text = new StringWriter();
                refused.store(text, "Logins that " + product + " refused. Delete this file to have them tried again.");
                Files.writeString(draft, text.toString());
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            // From now on this process counts by itself, since the file would lose its refusals.
            file = null;
        }
    }
}
