package io.github.handovarr.deluge;

import io.github.handovarr.deluge.DelugeApi.Failure;
import io.github.handovarr.deluge.DelugeApi.Reply;
import io.github.handovarr.http.Http;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import okhttp3.Cookie;
import okhttp3.Interceptor;
import okhttp3.Request;
import retrofit2.Call;
import retrofit2.Response;

/** The login to Deluge's web server, and that server's connection to the daemon. It is for one thread at a time. */
final class Session {
    private static final int NOT_LOGGED_IN = 1;
    private static final Duration STARTING = Duration.ofMinutes(1);

    /** Sends one request, and can be asked to send it again. */
    interface Exchange<T> {
        Reply<T> send() throws ServiceException;
    }

    final DelugeApi api;
    private final Http http;
    private final String password;
    private final InstantSource clock;
    private String cookie = "";
    private Instant lastWithoutDaemon = Instant.MIN;

    Session(Http http, DelugeClient.Builder options) {
        this.http = http;
        password = options.password;
        clock = options.clock;
        api = http.create(DelugeApi.class, "", options, this::intercept);
    }

    /** Makes sure that the web server has a daemon. Without one, it lets a request for the daemon wait for ever. */
    void connect() throws ServiceException {
        if (read(api.ask(Rpc.CONNECTED))) {
            return;
        }
        lastWithoutDaemon = clock.instant();
        List<List<Object>> hosts = read(api.hosts(Rpc.HOSTS));
        // Of several, it could pick one with other torrents than the *arr's.
        if (hosts.size() != 1 || hosts.get(0).isEmpty()) {
            throw unreachable("its web server is connected to no daemon, and knows " + hosts.size()
                    + ": leave exactly one in its Connection Manager, or set default_daemon in web.conf");
        }
        // Only the next answer shows whether this worked.
        body(api.write(Rpc.connect(hosts.get(0).get(0))));
        if (!read(api.ask(Rpc.CONNECTED))) {
            throw unreachable("its web server cannot reach its daemon: check that deluged is running");
        }
    }

    /** Returns whether the daemon was away so lately that it may still be loading its torrents. */
    boolean mayBeStarting() {
        return Duration.between(lastWithoutDaemon, clock.instant()).abs().compareTo(STARTING) < 0;
    }

    <T> T read(Call<Reply<T>> call) throws ServiceException {
        return read(() -> body(call.clone()));
    }

    <T> T read(Exchange<T> exchange) throws ServiceException {
        return send(exchange)
                .orElseThrow(() -> new ServiceException(Kind.BAD_ANSWER, "the reply has no result: check base_url"));
    }

    void write(Rpc request) throws ServiceException {
        send(() -> body(api.write(request)));
    }

    <T> T body(Call<T> call) throws ServiceException {
        Response<T> reply = Http.send(call);
        return switch (reply.code()) {
            case 401, 403 ->
                throw unreachable("HTTP " + reply.code() + ", which Deluge never sends: check base_url, and behind a"
                        + " proxy its user:password@");
            case 404 -> throw unreachable("something other than Deluge's web server answers: check base_url");
            default -> http.body(reply);
        };
    }

    /** A request without a valid login had no effect, so even a write is sent once more after the new one. */
    private <T> Optional<T> send(Exchange<T> exchange) throws ServiceException {
        Reply<T> reply = exchange.send();
        if (reply.error().filter(error -> error.code() == NOT_LOGGED_IN).isPresent()) {
            if (!body(api.ask(Rpc.login(password))).result().orElse(false)) {
                throw unreachable("the password was refused: set it to that of Deluge's web interface");
            }
            reply = exchange.send();
        }
        if (reply.error().isPresent()) {
            throw failure(reply.error().get());
        }
        return reply.result();
    }

    /** Deluge's own message is a traceback that can quote a passkey, so it is not passed on. */
    private static ServiceException failure(Failure error) {
        if (error.code() == NOT_LOGGED_IN) {
            return unreachable("the login worked, but access is denied: check that any proxy passes cookies on");
        }
        return error.message().contains("InvalidTorrentError")
                ? unknownTorrent()
                : new ServiceException(
                        Kind.BAD_ANSWER,
                        "it answered with error " + error.code() + ": check that it is Deluge 2, and see its log");
    }

    static ServiceException unknownTorrent() {
        return new ServiceException(Kind.NOT_FOUND, "it does not have this torrent");
    }

    private okhttp3.Response intercept(Interceptor.Chain chain) throws IOException {
        Request.Builder request = chain.request().newBuilder();
        http.basic().ifPresent(value -> request.header("Authorization", value));
        if (!cookie.isEmpty()) {
            request.header("Cookie", cookie);
        }
        okhttp3.Response reply = chain.proceed(request.build());
        for (Cookie set : Cookie.parseAll(reply.request().url(), reply.headers())) {
            if (set.name().equals("_session_id")) {
                cookie = set.name() + "=" + set.value();
            }
        }
        return reply;
    }

    private static ServiceException unreachable(String message) {
        return new ServiceException(Kind.UNREACHABLE, message);
    }
}
