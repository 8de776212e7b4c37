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
 * Gets the torrent list and then the queue, on open connections and already logged in. Like the product it asks for
 * gzip. Each body is unpacked and discarded, and nothing is parsed. The queue is asked for without its episodes.
 */
final class BareFetch {
    private final OkHttpClient http = new OkHttpClient();
    private final List<Request> requests;

    BareFetch(World world) {
        String qbit = world.qbit().url() + "/api/v2/";
        String login = Http.form("username", Qbit.USERNAME, "password", Qbit.PASSWORD);
        String cookie = Http.send(
                        "POST", qbit + "auth/login", login, "Content-Type", "application/x-www-form-urlencoded")
                .cookie();
        requests = List.of(
                new Request.Builder()
                        .url(qbit + "torrents/info")
                        .header("Cookie", cookie)
                        .build(),
                new Request.Builder()
                        .url(world.arr().url() + "/api/v3/queue?page=1&pageSize=1000000&includeUnknownSeriesItems=true")
                        .header("X-Api-Key", world.arr().apiKey())
                        .build());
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
