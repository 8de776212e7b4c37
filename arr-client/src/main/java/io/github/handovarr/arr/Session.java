package io.github.handovarr.arr;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;
import retrofit2.Call;
import retrofit2.Response;

/** The calls to one *arr, which is asked who it is before the first, and again after it was unreachable. */
final class Session {
    private final ServiceType type;
    private final Http http;
    private final ArrApi api;
    private volatile @Nullable App app;

    Session(ServiceType type, Http http, String apiKey, @Nullable OkHttpClient given, Duration timeout) {
        this.type = type;
        this.http = http;
        api = http.create(ArrApi.class, App.of(type, "").apiVersion, given, timeout, chain -> {
            Request.Builder request = chain.request().newBuilder().header("X-Api-Key", apiKey);
            http.basic().ifPresent(basic -> request.header("Authorization", basic));
            return chain.proceed(request.build());
        });
    }

    SystemStatus status() throws ServiceException {
        return exchange(api.get("system/status"), body -> Json.parse(body.byteStream(), SystemStatus::read));
    }

    /** Returns which app answers. Another than the one configured is refused: all of its rows would seem orphans. */
    App app() throws ServiceException {
        App known = app;
        if (known != null) {
            return known;
        }
        SystemStatus status;
        try {
            status = status();
        } catch (ServiceException e) {
            // However this failed, the call that waits for it was not acted on.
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
        known = App.of(type, status.version());
        app = known;
        return known;
    }

    <T> T get(String endpoint, Json.Reader<Json, T> reader) throws ServiceException {
        return read(api -> api.get(endpoint), reader);
    }

    <T> List<T> wholePage(
            String endpoint, Map<String, ?> filters, Set<String> keep, Json.Reader<Fields, Optional<T>> reader)
            throws ServiceException {
        return read(api -> api.wholePage(endpoint, new TreeMap<>(filters)), json -> json.wholePage(keep, reader));
    }

    <T> T read(Function<ArrApi, Call<ResponseBody>> call, Json.Reader<Json, T> reader) throws ServiceException {
        app();
        return exchange(call.apply(api), body -> Json.parse(body.byteStream(), reader));
    }

    void write(Function<ArrApi, Call<ResponseBody>> call) throws ServiceException {
        app();
        exchange(call.apply(api), ignored -> true);
    }

    private <T> T exchange(Call<ResponseBody> call, Json.Reader<ResponseBody, T> reader) throws ServiceException {
        try {
            Response<ResponseBody> reply = Http.send(call);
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
            return http.read(reply, reader);
        } catch (ServiceException e) {
            if (e.kind() == Kind.UNREACHABLE) {
                app = null;
            }
            throw e;
        }
    }

    private Optional<String> whyUnreachable(Response<ResponseBody> reply, String body) {
        return Optional.ofNullable(
                switch (reply.code()) {
                    case 401 ->
                        http.basic().isPresent()
                                ? "api_key, or the user:password@ in base_url, was refused (HTTP 401): correct it"
                                : "api_key was refused (HTTP 401): copy it from Settings > General, and check any proxy's login";
                    case 403 -> "access is denied (HTTP 403): check api_key, and any proxy's rules";
                    // Taken for the *arr's own, a proxy's 404 would say that an item was deleted.
                    case 404 ->
                        body.isEmpty() || body.startsWith("{")
                                ? null
                                : "something other than " + type.label()
                                        + " answers (HTTP 404): check base_url and any proxy";
                    case 503 -> body.startsWith("{") && body.contains("is starting up") ? "it is starting up" : null;
                    default -> null;
                });
    }

    private static String errorText(Response<ResponseBody> reply) {
        ResponseBody body = reply.errorBody();
        return body == null ? "" : body.source().getBuffer().readUtf8().strip();
    }
}
