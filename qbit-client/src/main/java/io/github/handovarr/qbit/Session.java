package io.github.handovarr.qbit;

import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Cookie;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.ResponseBody;
import okio.ByteString;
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

    /** What the user gave to get in. An empty string is absent. */
    static final class Secrets {
        String username = "";
        String password = "";
        String apiKey = "";
    }

    private final Http http;
    private final QbitApi api;
    private final String username;
    private final String password;
    private final String apiKey;
    private final BanGuard guard;
    private final Map<String, String> cookies = new LinkedHashMap<>();
    private String refusal;
    private boolean behindProxy;
    private @Nullable String version;

    Session(
            Http http,
            @Nullable OkHttpClient given,
            Duration timeout,
            Secrets secrets,
            InstantSource clock,
            @Nullable Path refusalFolder) {
        this.http = http;
        username = secrets.username;
        password = secrets.password;
        apiKey = secrets.apiKey;
        refusal = hasLogin() ? WRONG_LOGIN : WRONG_BASIC;
        String fileName = "refused-login-"
                + ByteString.encodeUtf8(http.url()).sha256().hex().substring(0, 12);
        guard = new BanGuard(
                String.join("\n", username, password, http.basic().orElse("")),
                clock,
                refusalFolder == null ? null : refusalFolder.resolve(fileName));
        api = http.create(QbitApi.class, given, timeout, this::intercept);
    }

    synchronized String version() throws ServiceException {
        return version == null ? open(false) : version;
    }

    /** Makes a call. A 403 had no effect, so even a write is made once more after the new login. */
    synchronized <T> T call(Function<QbitApi, Call<ResponseBody>> call, Json.Reader<ResponseBody, T> reader)
            throws ServiceException {
        if (version == null) {
            open(false);
        }
        Response<ResponseBody> reply = Http.send(call.apply(api));
        if (reply.code() == 403) {
            open(true);
            reply = Http.send(call.apply(api));
        }
        return read(reply, reader);
    }

    private String open(boolean expired) throws ServiceException {
        version = null;
        try {
            Response<ResponseBody> reply = expired ? null : Http.send(api.version());
            if (reply == null || reply.code() == 403) {
                logIn();
                reply = Http.send(api.version());
            }
            version = supported(read(reply, Session::shortText));
            if (offeredBasic(reply)) {
                guard.accepted();
            }
            return version;
        } catch (ServiceException e) {
            // However this failed, the call that waits for the session was not acted on.
            throw unreachable(e.kind() == Kind.NOT_FOUND ? NOT_QBITTORRENT : Objects.requireNonNull(e.getMessage()));
        }
    }

    private void logIn() throws ServiceException {
        cookies.clear();
        if (!hasLogin()) {
            return;
        }
        if (!guard.mayTry()) {
            throw unreachable(refusal());
        }
        Response<ResponseBody> reply = Http.send(api.login(username, password));
        if (reply.code() == 403) {
            throw unreachable("this address is banned after failed logins: check the username and password of every"
                    + " program here, then wait an hour or restart qBittorrent");
        }
        if (isOwn401(reply)) {
            throw refused(WRONG_LOGIN);
        }
        switch (read(reply, Session::shortText)) {
            case "Ok.", "" -> guard.accepted();
            case "Fails." -> throw refused(WRONG_LOGIN);
            default -> throw unreachable(NOT_QBITTORRENT);
        }
    }

    private <T> T read(Response<ResponseBody> reply, Json.Reader<ResponseBody, T> reader) throws ServiceException {
        if (reply.code() != 401 && reply.code() != 403) {
            return http.read(reply, reader);
        }
        version = null;
        // From 5.2 qBittorrent checks Basic credentials itself, and counts their failures.
        if (isOwn401(reply) && offeredBasic(reply)) {
            throw refused(WRONG_BASIC);
        }
        throw unreachable(whyDenied(reply));
    }

    private String whyDenied(Response<ResponseBody> reply) {
        if (apiKey.isEmpty() && http.basic().isPresent() && !offeredBasic(reply)) {
            return refusal();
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
            // Behind a proxy it is the proxy that is down, and qBittorrent may still be counting.
            guard.sawOutage(!behindProxy);
            throw e;
        }
    }

    private void observe(okhttp3.Response reply) {
        // qBittorrent sends neither header.
        behindProxy = reply.header("Server") != null || reply.header("Via") != null;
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

    private ServiceException refused(String message) {
        guard.refused();
        refusal = message;
        return unreachable(refusal());
    }

    private String refusal() {
        return refusal
                + ". The same ones are tried only three times, so that this address is not banned; if you correct them in qBittorrent instead, "
                + guard.howToRetry();
    }

    private static boolean offeredBasic(Response<ResponseBody> reply) {
        String authorization = reply.raw().request().header("Authorization");
        return authorization != null && authorization.startsWith("Basic ");
    }

    /** A proxy's 401 carries a challenge or a page, and does not count toward qBittorrent's ban. */
    private static boolean isOwn401(Response<ResponseBody> reply) {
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
                    + " it starts: upgrade to 4.5 or later");
        }
        return version;
    }

    private static String shortText(ResponseBody body) throws IOException {
        return new String(body.byteStream().readNBytes(64), StandardCharsets.UTF_8).strip();
    }

    private static ServiceException unreachable(String message) {
        return new ServiceException(Kind.UNREACHABLE, message);
    }
}
