package io.github.handovarr.qbit;

import io.github.handovarr.http.BanGuard;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.Service;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Cookie;
import okhttp3.Interceptor;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import retrofit2.Call;
import retrofit2.Response;

/**
 * The login to one qBittorrent. A session starts by asking for the version: that checks it, and shows whether a login
 * is needed at all. It also tells a refused Host header from a wrong password, which both give 401 on a 5.2 login.
 */
final class Session {
    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,3})\\.(\\d{1,3})[\\w.+-]{0,24}");
    private static final String NOT_QBITTORRENT = "something other than qBittorrent answers: check base_url";

    private static final String WRONG_LOGIN = "the username or password was refused: correct them";
    private static final String WRONG_BASIC = "HTTP 401 for the user:password@ in base_url: correct them, or the Host"
            + " header validation in qBittorrent's Web UI options";

    final QbitApi api;
    private final Http http;
    private final String username;
    private final String password;
    private final String apiKey;
    private final BanGuard guard;
    private final Map<String, String> cookies = new LinkedHashMap<>();
    private String refusal;

    private @Nullable String version;

    Session(Service service, Http http, QbitClient.Builder options) {
        this.http = http;
        username = options.username;
        password = options.password;
        apiKey = options.apiKey;
        refusal = hasLogin() ? WRONG_LOGIN : WRONG_BASIC;
        guard = new BanGuard(
                service,
                String.join("\n", username, password, http.basic().orElse("")),
                options.refusalFolder,
                options.clock);
        api = http.create(QbitApi.class, "api/v2/", options, this::intercept);
    }

    synchronized String version() throws ServiceException {
        return version == null ? open(false) : version;
    }

    <T> T read(Call<T> call) throws ServiceException {
        return http.body(send(call));
    }

    void write(Call<Void> call) throws ServiceException {
        http.check(send(call));
    }

    /** A request that got 403 had no effect, so even a write is sent once more after the new login. */
    private synchronized <T> Response<T> send(Call<T> call) throws ServiceException {
        version();
        Response<T> reply = Http.send(call);
        if (reply.code() == 403) {
            open(true);
            reply = Http.send(call.clone());
        }
        return admitted(reply);
    }

    private String open(boolean expired) throws ServiceException {
        version = null;
        try {
            Response<String> reply = expired ? null : Http.send(api.version());
            if (reply == null || reply.code() == 403) {
                logIn();
                reply = Http.send(api.version());
            }
            version = supported(text(reply));
            if (offeredBasic(reply)) {
                guard.accepted();
            }
            return version;
        } catch (ServiceException e) {
            // The caller's own request was never sent, so it certainly had no effect.
            throw unreachable(e.kind() == Kind.NOT_FOUND ? NOT_QBITTORRENT : Objects.requireNonNull(e.getMessage()));
        }
    }

    private void logIn() throws ServiceException {
        cookies.clear();
        if (!hasLogin()) {
            return;
        }
        if (!guard.mayTry()) {
            throw unreachable(refusal + guard.advice());
        }
        Response<String> reply = Http.send(api.login(username, password));
        if (reply.code() == 403) {
            throw unreachable("this address is banned after failed logins: check the username and password of every"
                    + " program here, then wait an hour or restart qBittorrent");
        }
        if (isOwn401(reply)) {
            throw refused(WRONG_LOGIN, reply);
        }
        switch (text(reply)) {
            case "Ok.", "" -> guard.accepted();
            case "Fails." -> throw refused(WRONG_LOGIN, reply);
            default -> throw unreachable(NOT_QBITTORRENT);
        }
    }

    private String text(Response<String> reply) throws ServiceException {
        http.check(admitted(reply));
        return Objects.requireNonNullElse(reply.body(), "");
    }

    /** Returns the reply, unless it denies access. */
    private <T> Response<T> admitted(Response<T> reply) throws ServiceException {
        if (reply.code() != 401 && reply.code() != 403) {
            return reply;
        }
        version = null;
        // From 5.2 qBittorrent checks Basic credentials itself, and counts their failures.
        if (isOwn401(reply) && offeredBasic(reply)) {
            throw refused(WRONG_BASIC, reply);
        }
        throw unreachable(whyDenied(reply));
    }

    private String whyDenied(Response<?> reply) {
        if (apiKey.isEmpty() && http.basic().isPresent() && !offeredBasic(reply)) {
            return refusal + guard.advice();
        }
        if (isOwn401(reply)) {
            return "HTTP 401: check that base_url is qBittorrent's, and not an *arr's; if its port is remapped,"
                    + " turn off Host header validation in its Web UI options;"
                    + " behind a proxy, check its login";
        }
        if (reply.code() == 401) {
            return apiKey.isEmpty()
                    ? "a proxy asks for a login (HTTP 401): check the user:password@ in base_url"
                    : "a proxy asks for a login (HTTP 401), which cannot be sent beside api_key: use a password";
        }
        if (!apiKey.isEmpty()) {
            return "api_key was refused: correct it, or use username and password before qBittorrent 5.2";
        }
        return hasLogin()
                ? "the login worked, but access is denied (HTTP 403): check that any proxy passes cookies on"
                : "it asks for a login: set username and password, or api_key";
    }

    private okhttp3.Response intercept(Interceptor.Chain chain) throws IOException {
        Request.Builder request = chain.request().newBuilder();
        if (!apiKey.isEmpty()) {
            request.header("Authorization", "Bearer " + apiKey);
        } else if (http.basic().isPresent() && guard.mayTry()) {
            request.header("Authorization", http.basic().get());
        }
        if (!cookies.isEmpty()) {
            request.header("Cookie", String.join("; ", cookies.values()));
        }
        try {
            okhttp3.Response reply = chain.proceed(request.build());
            observe(reply);
            return reply;
        } catch (ConnectException e) {
            guard.sawOutage(true);
            throw e;
        }
    }

    private void observe(okhttp3.Response reply) {

        if (reply.code() >= 502) {
            guard.sawOutage(false);
        }
        for (Cookie cookie : Cookie.parseAll(reply.request().url(), reply.headers())) {
            String pair = cookie.name() + "=" + cookie.value();
            // Where no login is needed, a new session is the only sign of a restart, perhaps into another version.
            if (!pair.equals(cookies.put(cookie.name(), pair)) && cookie.name().contains("SID")) {
                version = null;
            }
        }
    }

    private boolean hasLogin() {
        return apiKey.isEmpty() && !(username.isEmpty() && password.isEmpty());
    }

    private ServiceException refused(String message, Response<?> reply) {
        // qBittorrent sends neither header, so one of them reveals a proxy.
        guard.refused(reply.headers().get("Server") != null || reply.headers().get("Via") != null);
        refusal = message;
        return unreachable(refusal + guard.advice());
    }

    private static boolean offeredBasic(Response<?> reply) {
        String authorization = reply.raw().request().header("Authorization");
        return authorization != null && authorization.startsWith("Basic ");
    }

    /** A proxy's 401 carries a challenge or a page, and does not count toward qBittorrent's ban. */
    private static boolean isOwn401(Response<?> reply) {
        return reply.code() == 401
                && reply.headers().get("WWW-Authenticate") == null
                && !String.valueOf(reply.headers().get("Content-Type")).contains("html");
    }

    private static String supported(String version) throws ServiceException {
        Matcher parts = VERSION.matcher(version);
        if (!parts.matches()) {
            throw unreachable(NOT_QBITTORRENT);
        }
        int major = Integer.parseInt(parts.group(1));
        if (major < 4 || (major == 4 && Integer.parseInt(parts.group(2)) < 5)) {
            throw unreachable("qBittorrent " + version + " is too old, since it lists only some of its torrents while"
                    + " it starts: upgrade to 4.5 or later. If it only poses as qBittorrent, as rdt-client and decypharr do,"
                    + " take it out of download_clients, and add the *arr's name for it to general.debrid_clients");
        }
        return version;
    }

    private static ServiceException unreachable(String message) {
        return new ServiceException(Kind.UNREACHABLE, message);
    }
}
