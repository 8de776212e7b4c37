package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Stands in front of a real client, to give it a request log and faults. */
final class Proxy extends Server {
    private final String target;

    Proxy(String target) {
        this.target = target;
    }

    @Override
    Reply handle(Request request) throws IOException {
        String[] headers = Stream.of("cookie", "content-type", "authorization", "x-transmission-session-id")
                .flatMap(name -> request.header(name).stream().flatMap(value -> Stream.of(name, value)))
                .toArray(String[]::new);
        Http.Answer answer;
        try {
            answer = Http.send(request.method(), target + request.target(), request.body(), headers);
        } catch (UncheckedIOException e) {
            throw new IOException("The client did not answer", e);
        }
        var passed = new TreeMap<>(answer.headers());
        passed.keySet().retainAll(Set.of("set-cookie", "content-type", "x-transmission-session-id"));
        return new Reply(answer.status(), passed, out -> out.write(answer.body().getBytes(UTF_8)), false);
    }
}
