package io.github.handovarr.arr;

import io.github.handovarr.http.ConnectionOptions;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;
import retrofit2.Call;
import retrofit2.Response;

/** The calls to one *arr, which is asked who it is before the first, and again after it was unreachable. */
final class Session {
    private static final Duration LONGEST_SEARCH = Duration.ofMinutes(10);

    final ArrApi api;
    private final ServiceType type;
    private final Http http;

    /** The same endpoints, with time for a call that waits for every indexer. */
    final ArrApi slowApi;

    /** Whether its database puts the items that were never searched for after the others. */
    volatile boolean sortsNullsLast;

    private volatile @Nullable App app;

    Session(ServiceType type, Http http, String apiKey, ConnectionOptions<?> options) {
        this.type = type;
        this.http = http;
        Interceptor credentials = chain -> {
            Request.Builder request = chain.request().newBuilder().header("X-Api-Key", apiKey);
            http.basic().ifPresent(basic -> request.header("Authorization", basic));
            return chain.proceed(request.build());
        };
        String prefix = "api/" + App.of(type, "").apiVersion() + "/";
        api = http.create(ArrApi.class, prefix, options, credentials);
        slowApi = http.create(ArrApi.class, prefix, options, LONGEST_SEARCH, credentials);
    }

    SystemStatus status() throws ServiceException {
        return http.body(send(api.status()));
    }

    /** Returns which app answers. One of another type is refused, since all its rows would look like orphans. */
    App app() throws ServiceException {
        App known = app;
        if (known != null) {
            return known;
        }
        SystemStatus status;
        try {
            status = status();
        } catch (ServiceException e) {
            // The caller's own request was never sent, so it certainly had no effect.
            throw new ServiceException(
                    Kind.UNREACHABLE,
                    e.kind() == Kind.NOT_FOUND
                            ? "no " + type.label() + " answers here (HTTP 404): check base_url, and the app's type"
                            : Objects.requireNonNull(e.getMessage()));
        }
        if (!status.appName().equalsIgnoreCase(type.label())) {
            String other = Arrays.stream(ServiceType.values())
                    .map(ServiceType::label)
                    .filter(status.appName()::equalsIgnoreCase)
                    .findFirst()
                    .orElse("another app");
            throw new ServiceException(
                    Kind.UNREACHABLE,
                    "this is " + other + ", not " + type.label() + ": correct base_url, or the app's type");
        }
        sortsNullsLast = status.databaseType().equalsIgnoreCase("postgreSQL");
        known = App.of(type, status.version());
        app = known;
        return known;
    }

    <T> T read(Call<T> call) throws ServiceException {
        app();
        return http.body(send(call));
    }

    void write(Call<Void> call) throws ServiceException {
        app();
        send(call);
    }

    /** Returns a reply that is a success. */
    private <T> Response<T> send(Call<T> call) throws ServiceException {
        try {
            Response<T> reply = Http.send(call);
            String body = errorText(reply);
            // Sonarr 5 gives 400 for an operation that failed halfway, such as after it deleted the download.
            if (reply.code() == 400 && body.startsWith("{") && body.matches("(?s).*\"(message|description)\".*")) {
                throw new ServiceException(
                        Kind.BAD_ANSWER,
                        "HTTP 400 for an operation that may have been partly done: see the service's log");
            }
            Optional<String> reason = whyUnreachable(reply, body);
            if (reason.isPresent()) {
                throw new ServiceException(Kind.UNREACHABLE, reason.get());
            }
            http.check(reply);
            return reply;
        } catch (ServiceException e) {
            if (e.kind() == Kind.UNREACHABLE) {
                app = null;
            }
            throw e;
        }
    }

    private Optional<String> whyUnreachable(Response<?> reply, String body) {
        return Optional.ofNullable(
                switch (reply.code()) {
                    case 401 ->
                        http.basic().isPresent()
                                ? "api_key, or the user:password@ in base_url, was refused (HTTP 401): correct it"
                                : "api_key was refused (HTTP 401): copy it from Settings > General, and check any proxy's login";
                    case 403 -> "access is denied (HTTP 403): check api_key, and any proxy's rules";
                    // A proxy's 404 must not pass for the *arr's own, which means that an item was deleted.
                    case 404 ->
                        body.isEmpty() || body.startsWith("{")
                                ? null
                                : "something other than " + type.label()
                                        + " answers (HTTP 404): check base_url and any proxy";
                    case 503 -> body.startsWith("{") && body.contains("is starting up") ? "it is starting up" : null;
                    default -> null;
                });
    }

    private static String errorText(Response<?> reply) {
        ResponseBody body = reply.errorBody();
        return body == null ? "" : body.source().getBuffer().readUtf8().strip();
    }
}
