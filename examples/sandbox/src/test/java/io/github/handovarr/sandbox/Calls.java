package io.github.handovarr.sandbox;

import java.util.stream.Stream;

/** Requests as the program under test would send them, so that they are logged and faulted. */
final class Calls {
    private Calls() {}

    static Http.Answer login(String url, String password, String... headers) {
        return Http.send(
                "POST",
                url + "/api/v2/auth/login",
                Http.form("username", Qbit.USERNAME, "password", password),
                Stream.concat(Stream.of("Content-Type", QbitDriver.FORM), Stream.of(headers))
                        .toArray(String[]::new));
    }

    static Http.Answer version(String url, String... headers) {
        return Http.send("GET", url + "/api/v2/app/version", "", headers);
    }
}
