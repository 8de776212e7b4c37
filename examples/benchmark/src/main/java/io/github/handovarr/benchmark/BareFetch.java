package io.github.handovarr.benchmark;

import io.github.handovarr.sandbox.Http;
import io.github.handovarr.sandbox.Qbit;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Makes requests one after another, on open connections and already logged in. Like the product it asks for gzip. Each
 * body is unpacked and discarded, and nothing is parsed.
 */
final class BareFetch {
    private final OkHttpClient http = new OkHttpClient();
    private final List<Request> requests;

    private BareFetch(Request... requests) {
        this.requests = List.of(requests);
    }

    /** Gets the torrent list and then the queue, which is asked for without its episodes. */
    static BareFetch ofCycle(World world) {
        return new BareFetch(
                toQbit(world.qbit(), "torrents/info"),
                new Request.Builder()
                        .url(world.arr().url() + "/api/v3/queue?page=1&pageSize=1000000&includeUnknownSeriesItems=true")
                        .header("X-Api-Key", world.arr().apiKey())
                        .build());
    }

    static BareFetch of(Qbit qbit, String endpoint) {
        return new BareFetch(toQbit(qbit, endpoint));
    }

    private static Request toQbit(Qbit qbit, String endpoint) {
        String api = qbit.url() + "/api/v2/";
        String login = Http.form("username", Qbit.USERNAME, "password", Qbit.PASSWORD);
        String cookie = Http.send(
                        "POST", api + "auth/login", login, "Content-Type", "application/x-www-form-urlencoded")
                .cookie();
        return new Request.Builder()
                .url(api + endpoint)
                .header("Cookie", cookie)
                .build();
    }

    double millis() throws IOException {
        long start = System.nanoTime();
        for (Request request : requests) {
            try (Response reply = http.newCall(request).execute()) {
                if (!reply.isSuccessful()) {
                    throw new IOException("The bare fetch got HTTP " + reply.code());
                }
                reply.body().byteStream().transferTo(OutputStream.nullOutputStream());
            }
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
