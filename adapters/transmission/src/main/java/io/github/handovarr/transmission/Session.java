package io.github.handovarr.transmission;

import io.github.handovarr.http.BanGuard;
import io.github.handovarr.http.Http;
import io.github.handovarr.model.Service;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import retrofit2.Call;
import retrofit2.Response;

/** The login to one Transmission, and the session id that it wants with every request. */
final class Session {
    private static final String ID_HEADER = "X-Transmission-Session-Id";

    final TransmissionApi api;
    private final Http http;
    private final Optional<String> authorization;
    private final BanGuard guard;
    private String id = "";
    private boolean admitted;

    Session(Service service, TransmissionClient.Builder options) {
        // People paste the address of the web interface or of the RPC itself.
        http = new Http(options.baseUrl.replaceFirst("(?<!/)/(web|rpc)/*$", ""));
        authorization = options.username.isEmpty() && options.password.isEmpty()
                ? http.basic()
                : Optional.of(Credentials.basic(options.username, options.password, StandardCharsets.UTF_8));
        guard = new BanGuard(service, authorization.orElse("none"), options.refusalFolder, options.clock);
        String prefix = HttpUrl.get(http.url()).encodedPath().equals("/") ? "transmission/" : "";
        api = http.create(TransmissionApi.class, prefix, options, this::intercept);
    }

    /** A request that got 409 had no effect, so even a write is sent once more, with the new session id. */
    synchronized <T> T send(Call<T> call) throws ServiceException {
        // Transmission counts every request that it refuses, also one without credentials.
        if (!admitted && !guard.mayTry()) {
            throw refusal();
        }
        Response<T> reply = Http.send(call);
        String newId = reply.headers().get(ID_HEADER);
        if (reply.code() == 409 && newId != null && newId.matches("[!-~]+")) {
            id = newId;
            reply = Http.send(call.clone());
        }
        switch (reply.code()) {
            case 401 -> {
                admitted = false;
                guard.refused(false);
                throw refusal();
            }
            case 403 ->
                throw unreachable("it denies this address (HTTP 403): add the address to its rpc-whitelist, or restart"
                        + " it if failed logins have locked it");
            case 421 ->
                throw unreachable("it denies this host name (HTTP 421): add the name to its rpc-host-whitelist");
            case 404 -> throw unreachable("something other than Transmission answers: check base_url");
            default -> {
                T body = http.body(reply);
                if (!admitted) {
                    guard.accepted();
                    admitted = true;
                }
                return body;
            }
        }
    }

    private okhttp3.Response intercept(Interceptor.Chain chain) throws IOException {
        Request.Builder request = chain.request().newBuilder().header(ID_HEADER, id);
        authorization.ifPresent(value -> request.header("Authorization", value));
        return chain.proceed(request.build());
    }

    private ServiceException refusal() {
        String problem = authorization.isPresent()
                ? "the username or password was refused: correct them"
                : "it asks for a login: set username and password";
        return unreachable(problem + guard.advice());
    }

    private static ServiceException unreachable(String message) {
        return new ServiceException(Kind.UNREACHABLE, message);
    }
}
