package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigLoader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLException;
import okhttp3.Request;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;

class ServicesTest {
    @Test
    void aSelfSignedCertificateIsAcceptedOnlyWhereVerificationIsOff() throws IOException {
        var certificate =
                new HeldCertificate.Builder().commonName("another-name").build();
        var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(new HandshakeCertificates.Builder()
                .heldCertificate(certificate)
                .build()
                .sslContext()));
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        try {
            String url = "https://127.0.0.1:" + server.getAddress().getPort();
            assertThat(status(url, false)).isEqualTo(204);
            assertThatThrownBy(() -> status(url, true)).isInstanceOf(SSLException.class);
        } finally {
            server.stop(0);
        }
    }

    private static int status(String url, boolean verify) throws IOException {
        Config config = ConfigLoader.load(
                Optional.empty(),
                Map.of(
                        "SONARR",
                        "[{base_url: '" + url + "', api_key: sonarr-key}]",
                        "SSL_VERIFICATION",
                        String.valueOf(verify)));
        try (var response = new Services(config, Path.of("data"))
                .http()
                .newCall(new Request.Builder().url(url).build())
                .execute()) {
            return response.code();
        }
    }
}
