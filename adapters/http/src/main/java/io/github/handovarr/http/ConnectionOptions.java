package io.github.handovarr.http;

import java.time.Duration;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/**
 * The options that the builder of every client has.
 *
 * @param <B> the builder
 */
public abstract class ConnectionOptions<B extends ConnectionOptions<B>> {
    String name = "";
    Duration timeout = Duration.ofSeconds(30);

    @Nullable
    OkHttpClient httpClient;

    /** Starts with the defaults. */
    protected ConnectionOptions() {}

    /** Returns this builder. */
    protected abstract B self();

    /** Sets the name by which the ledger and the user know it. */
    public B name(String name) {
        this.name = name;
        return self();
    }

    /** Sets how long a request may take, from connecting to its reply's last byte. The default is 30 seconds. */
    public B timeout(Duration timeout) {
        this.timeout = timeout;
        return self();
    }

    /**
     * Sets the client whose TLS, proxy and interceptors to use. Its timeouts, redirects, retries, authenticator,
     * cookies and cache are not used.
     */
    public B httpClient(OkHttpClient httpClient) {
        this.httpClient = httpClient;
        return self();
    }
}
