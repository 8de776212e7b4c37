package io.github.handovarr.runner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped options must leave room for TLS, and for every reply up to the point where it is refused. */
class JvmOptionsIT {
    /** One wide character makes Java keep the whole text at two bytes a character. */
    private static final String TITLE = "\\u20ac" + "x".repeat(1_000);

    @Test
    void twoEndlessRepliesAtOnceMakeTheirServicesUnavailable(@TempDir Path dir) throws Exception {
        var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(new HandshakeCertificates.Builder()
                .heldCertificate(new HeldCertificate.Builder().build())
                .build()
                .sslContext()));
        var threads = Executors.newCachedThreadPool();
        server.setExecutor(threads);
        server.createContext("/api/v2/app/version", exchange -> answer(exchange, "v5.1.4"));
        server.createContext(
                "/api/v3/system/status", exchange -> answer(exchange, "{'appName':'Sonarr','version':'4.0.0.1'}"));
        server.createContext(
                "/api/v2/torrents/info",
                exchange -> endless(
                        exchange,
                        "[",
                        n -> "{'hash':'" + n + "','state':'stalledUP','tags':'','added_on':1,'name':'" + TITLE
                                + "'},"));
        server.createContext(
                "/api/v3/queue",
                exchange -> endless(exchange, "{'records':[", n -> "{'id':1,'title':'" + n + TITLE + "'},"));
        server.start();
        Files.writeString(dir.resolve("config.yaml"), """
                general: {ssl_verification: false, request_timeout: 300}
                instances: {sonarr: [{base_url: 'URL', api_key: secret-key}]}
                download_clients: {qbittorrent: [{base_url: 'URL'}]}
                jobs: {remove_stalled: true}
                """.replace(
                        "URL", "https://127.0.0.1:" + server.getAddress().getPort()));
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@../examples/deploy/jvm.options",
                        "-jar",
                        "target/handovarr.jar",
                        "run",
                        "--once",
                        "--config=" + dir.resolve("config.yaml"),
                        "--state-dir=" + dir.resolve("data"))
                .redirectOutput(dir.resolve("out").toFile())
                .redirectError(dir.resolve("log").toFile())
                .start();
        try {
            assertThat(run.waitFor(5, TimeUnit.MINUTES)).as("it ended").isTrue();
        } finally {
            run.destroyForcibly();
            server.stop(0);
            threads.shutdownNow();
        }

        assertThat(dir.resolve("out")).isEmptyFile();
        assertThat(run.exitValue()).isEqualTo(Main.PROBLEM);
        assertThat(Files.readAllLines(dir.resolve("log")))
                .filteredOn(line -> line.contains("is unavailable: the reply is over a limit"))
                .hasSize(2);
    }

    private static void answer(HttpExchange exchange, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json(body));
        }
    }

    /** Ends with an exception, when the client hangs up. */
    private static void endless(HttpExchange exchange, String start, IntFunction<String> entry) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        try (var out = new BufferedOutputStream(exchange.getResponseBody())) {
            out.write(json(start));
            for (int n = 0; n < Integer.MAX_VALUE; n++) {
                out.write(json(entry.apply(n)));
            }
        }
    }

    private static byte[] json(String quotedWithApostrophes) {
        return quotedWithApostrophes.replace('\'', '"').getBytes(UTF_8);
    }
}
