package io.github.handovarr.monitoring;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** An nginx on loopback, in one process, with the {@code location} that the docs give. */
final class Nginx implements AutoCloseable {
    private final int port;
    private final Process process;

    Nginx(Path folder, int upstream) throws Exception {
        String docs = Files.readString(Path.of("../../docs/monitoring.md"));
        String location = docs.replaceFirst("(?s).*?```nginx(.*?)```.*", "$1").replace(":9999", ":" + upstream);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        // The second location strips its path, and is one that Handovarr knows nothing of.
        Path config = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; events {}
                http {
                    access_log off;
                    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                    server {
                        listen 127.0.0.1:%d;
                        %s
                        location /stripped { proxy_pass http://127.0.0.1:%d/; }
                        location /favicon.ico { return 204; }
                    }
                }
                """.formatted(port, location, upstream));
        process = new ProcessBuilder(
                        Chromium.program("nginx"), "-p", folder + "/", "-c", config.toString(), "-e", "error.log")
                .start();
        Samples.await(() -> Files.exists(folder.resolve("nginx.pid")) || !process.isAlive());
        if (!process.isAlive()) {
            throw new AssertionError(Files.readString(folder.resolve("error.log")));
        }
    }

    int port() {
        return port;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
