package io.github.handovarr.http;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DatabindException;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLException;
import okhttp3.Authenticator;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.CookieJar;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import retrofit2.Call;
import retrofit2.Invocation;
import retrofit2.Response;
import retrofit2.Retrofit;
import retrofit2.converter.jackson.JacksonConverterFactory;

/** HTTP to one server. It follows no redirect, sends a write at most once, and says whether one can have arrived. */
public final class Http {
    private static final int ERROR_BYTES = 1024;

    private final HttpUrl root;
    private final Optional<String> basic;

    /** Takes a URL whose {@code user:password@}, if any, is never shown. */
    public Http(String baseUrl) {
        HttpUrl url = HttpUrl.parse(baseUrl);
        // An unescaped / ? or # in a password would move the rest of it to where it is shown.
        if (url == null || url.encodedPath().contains("@") || url.query() != null || url.fragment() != null) {
            throw new IllegalArgumentException("base_url must be http:// or https://, a host, and at most a port and a"
                    + " path. In a password, write / ? and # as %2F, %3F and %23");
        }
        basic = url.username().isEmpty() && url.password().isEmpty()
                ? Optional.empty()
                : Optional.of(Credentials.basic(url.username(), url.password(), StandardCharsets.UTF_8));
        root = HttpUrl.get(shown(url) + "/");
    }

    /** Returns the base URL without credentials. */
    public String url() {
        return shown(root);
    }

    /** Returns the service of this type that is at this server. */
    public Service service(ServiceType type, ConnectionOptions<?> options) {
        return new Service(type, options.name, url());
    }

    /** Returns the Authorization header for the URL's credentials. */
    public Optional<String> basic() {
        return basic;
    }

    /** Refuses a key that OkHttp would refuse, since OkHttp's message quotes it. */
    public static String checkKey(String apiKey) {
        if (!apiKey.strip().matches("[ -~]+")) {
            throw new IllegalArgumentException("api_key is empty, or has a character that no key has: copy it again");
        }
        return apiKey.strip();
    }

    /**
     * Implements a Retrofit interface below {@code prefix}, whose requests all pass through {@code credentials}. A GET or
     * a method marked {@link ReadOnly} is a read, and all else a write. A reply is bound by Jackson, unless its type is {@link Streamed}, {@code Void} or
     * {@code String}, which takes the first 64 bytes.
     */
    public <T> T create(Class<T> api, String prefix, ConnectionOptions<?> options, Interceptor credentials) {
        return create(api, prefix, options, Duration.ZERO, credentials);
    }

    /** Does the same for calls that may take this long, even where the timeout is shorter. */
    public <T> T create(
            Class<T> api, String prefix, ConnectionOptions<?> options, Duration atLeast, Interceptor credentials) {
        Duration timeout = options.timeout.compareTo(atLeast) < 0 ? atLeast : options.timeout;
        OkHttpClient given = options.httpClient;
        if (options.timeout.toMillis() <= 0) {
            throw new IllegalArgumentException("timeout must be above zero");
        }
        OkHttpClient.Builder builder = given == null ? new OkHttpClient.Builder() : given.newBuilder();
        if (!root.isHttps()) {
            // Spares the memory of loading TLS and the trust store.
            builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT));
        }
        OkHttpClient reads = builder.callTimeout(timeout)
                .connectTimeout(timeout)
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .followRedirects(false)
                .authenticator(Authenticator.NONE)
                .cookieJar(CookieJar.NO_COOKIES)
                .cache(null)
                .retryOnConnectionFailure(true)
                .addInterceptor(credentials)
                .addInterceptor(Http::shortenError)
                .addNetworkInterceptor(Http::sendOnce)
                .build();
        // A write cannot be repeated, so it must not meet a connection that the server has closed.
        OkHttpClient writes = reads.newBuilder()
                .retryOnConnectionFailure(false)
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                .build();
        return new Retrofit.Builder()
                .baseUrl(root + prefix)
                .addConverterFactory(new Json.Converters())
                .addConverterFactory(JacksonConverterFactory.create(Json.MAPPER))
                .callFactory(request -> (isRead(request) ? reads : writes)
                        .newCall(request.newBuilder()
                                .tag(AtomicBoolean.class, new AtomicBoolean())
                                .build()))
                .build()
                .create(api);
    }

    /** Returns the reply, whatever its status. */
    public static <T> Response<T> send(Call<T> call) throws ServiceException {
        try {
            return call.execute();
        } catch (IOException e) {
            // A read can go out on a stale connection, and only then find that nothing listens.
            boolean down = e instanceof ConnectException && isRead(call.request());
            throw sent(call.request()).get() && !down ? unusable(e) : unreachable(e);
        }
    }

    /** Throws unless the reply is a success. */
    public void check(Response<?> reply) throws ServiceException {
        if (!reply.isSuccessful()) {
            throw failure(reply.raw());
        }
    }

    /** Returns the body of a reply that must be a success, and must have one. */
    public <T> T body(Response<T> reply) throws ServiceException {
        check(reply);
        return Optional.ofNullable(reply.body()).orElseThrow(() -> unusable(Json.lacks("any content")));
    }

    private ServiceException failure(okhttp3.Response reply) {
        String endpoint =
                reply.request().url().encodedPath().substring(root.encodedPath().length() - 1);
        if (reply.isRedirect()) {
            HttpUrl target = reply.request().url().resolve(Objects.requireNonNullElse(reply.header("Location"), "/"));
            String to = target == null ? "" : shown(target);
            return to.endsWith(endpoint)
                    ? new ServiceException(
                            Kind.UNREACHABLE,
                            "it redirects: set base_url to " + to.substring(0, to.length() - endpoint.length()))
                    : new ServiceException(
                            Kind.BAD_ANSWER,
                            "it redirects to another page, such as a login: set base_url to the service's own address");
        }
        String status = "HTTP " + reply.code() + " from " + endpoint;
        return switch (reply.code()) {
            case 404 -> new ServiceException(Kind.NOT_FOUND, status + ": it is gone, or base_url is wrong");
            case 400, 405, 409, 413, 414, 415, 422, 429 ->
                new ServiceException(Kind.REJECTED, status + ": the request was turned down");
            case 502, 503, 504 ->
                new ServiceException(Kind.BAD_ANSWER, status + ": check that it is running behind its proxy");
            default -> new ServiceException(Kind.BAD_ANSWER, status + ": see the service's log");
        };
    }

    /** Describes a failure after the request went out. */
    static ServiceException unusable(IOException e) {
        Throwable cause = e;
        while (cause instanceof DatabindException && cause.getCause() instanceof IOException inner) {
            cause = inner;
        }
        if (cause instanceof JacksonException || cause instanceof Json.Unusable) {
            return new ServiceException(Kind.BAD_ANSWER, Json.describe(cause));
        }
        return new ServiceException(
                Kind.NO_ANSWER,
                cause instanceof InterruptedIOException
                        ? "no whole answer came in time: if this lasts, raise timeout"
                        : "the connection broke before the whole answer came");
    }

    private static ServiceException unreachable(IOException e) {
        String reason = "cannot connect: check that it is running, and base_url";
        if (e instanceof UnknownHostException) {
            reason = "its host name is unknown: check base_url";
        } else if (e instanceof SSLException) {
            reason = "TLS failed: check that it speaks https, and its certificate (or set ssl_verification: false)";
        }
        return new ServiceException(Kind.UNREACHABLE, reason);
    }

    /** As a network interceptor it sees every attempt, so it stops OkHttp's retries and those of a caller alike. */
    private static okhttp3.Response sendOnce(Interceptor.Chain chain) throws IOException {
        if (sent(chain.call().request()).getAndSet(true) && !isRead(chain.request())) {
            throw new IOException("A write is never sent twice");
        }
        return chain.proceed(chain.request());
    }

    /** Retrofit would hold all of an error's body in memory. */
    private static okhttp3.Response shortenError(Interceptor.Chain chain) throws IOException {
        okhttp3.Response reply = chain.proceed(chain.request());
        if (reply.isSuccessful()) {
            return reply;
        }
        try (reply) {
            return reply.newBuilder().body(reply.peekBody(ERROR_BYTES)).build();
        }
    }

    private static AtomicBoolean sent(Request request) {
        return Objects.requireNonNull(request.tag(AtomicBoolean.class));
    }

    private static boolean isRead(Request request) {
        Invocation invocation = request.tag(Invocation.class);
        return request.method().equals("GET")
                || (invocation != null && invocation.method().isAnnotationPresent(ReadOnly.class));
    }

    private static String shown(HttpUrl url) {
        return url.newBuilder()
                .username("")
                .password("")
                .query(null)
                .fragment(null)
                .toString()
                .replaceFirst("/+$", "");
    }
}
