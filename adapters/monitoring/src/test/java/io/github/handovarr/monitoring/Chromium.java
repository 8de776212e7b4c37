package io.github.handovarr.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;

/** One tab of a headless Chromium that resolves no name, driven through its DevTools protocol. */
final class Chromium {
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final List<JsonNode> events = new ArrayList<>();
    private final OkHttpClient http =
            new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();
    private final Path profile;
    private final Process process;
    private WebSocket socket;
    private String session = "";
    private int calls;

    Chromium(Path profile) throws IOException {
        this.profile = profile;
        List<String> command = new ArrayList<>(List.of(
                program("chromium"),
                "--headless",
                "--disable-gpu",
                "--hide-scrollbars",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add("about:blank");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(profile.resolve("output.log").toFile())
                .start();
    }

    static String program(String name) {
        Optional<Path> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty()) {
            assertThat(System.getenv("CI"))
                    .as("CI is set, so " + name + " must be on PATH")
                    .isNotEqualTo("true");
            System.err.println("Skipping a browser test of the status page: " + name + " is not on PATH.");
        }
        assumeTrue(found.isPresent(), name + " is not on PATH");
        return found.get().toString();
    }

    void connect() throws Exception {
        Path portFile = profile.resolve("DevToolsActivePort");
        Samples.await(() -> portFile.toFile().length() > 0 || !process.isAlive());
        assertThat(portFile).as(Files.readString(profile.resolve("output.log"))).exists();
        List<String> portAndPath = Files.readAllLines(portFile);
        Request request = new Request.Builder()
                .url("http://127.0.0.1:" + portAndPath.get(0) + portAndPath.get(1))
                .build();
        socket = http.newBuilder()
                .readTimeout(Duration.ofMinutes(1))
                .build()
                .newWebSocket(request, new WebSocketListener() {
                    @Override
                    public void onMessage(WebSocket from, String text) {
                        messages.add(text);
                    }
                });
        String tab = call("Target.createTarget", Map.of("url", "about:blank"))
                .get("targetId")
                .asText();
        session = call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                .get("sessionId")
                .asText();
        call("Page.enable", Map.of());
        call("Log.enable", Map.of());
    }

    void open(String url) throws Exception {
        events.clear();
        call("Page.navigate", Map.of("url", url));
        awaitLoad();
    }

    /** Presses Tab until the focus is on the first element with this text, and then Enter, which must load a page. */
    void choose(String text) throws Exception {
        for (int tabs = 0; !evaluate("document.activeElement.innerText").equals(text); tabs++) {
            assertThat(tabs).as("presses of Tab to reach " + text).isLessThan(40);
            press("Tab", 9, "");
        }
        events.clear();
        press("Enter", 13, "\r");
        awaitLoad();
    }

    private void press(String key, int code, String text) throws Exception {
        call(
                "Input.dispatchKeyEvent",
                Map.of("type", "keyDown", "key", key, "windowsVirtualKeyCode", code, "text", text));
    }

    private void awaitLoad() throws InterruptedException {
        while (events.stream().noneMatch(event -> event.path("method").asText().equals("Page.loadEventFired"))) {
            events.add(next());
        }
    }

    void emulate(int width, String scheme) throws Exception {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 700, "deviceScaleFactor", 1, "mobile", width < 600));
        call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    String evaluate(String script) throws Exception {
        JsonNode result = call("Runtime.evaluate", Map.of("expression", script, "awaitPromise", true));
        assertThat(result.has("exceptionDetails")).as(result.toString()).isFalse();
        return result.at("/result/value").asText();
    }

    /** Returns what the browser logged since the page was opened, such as a breach of its content security policy. */
    List<String> complaints() {
        return events.stream()
                .map(event -> event.at("/params/entry/text").asText())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    void screenshot(Path file) throws Exception {
        String png = call("Page.captureScreenshot", Map.of("captureBeyondViewport", true))
                .get("data")
                .asText();
        Files.createDirectories(file.getParent());
        Files.write(file, Base64.getDecoder().decode(png));
    }

    private JsonNode call(String method, Map<String, Object> params) throws Exception {
        Map<String, Object> message = new HashMap<>(Map.of("id", ++calls, "method", method, "params", params));
        if (!session.isEmpty()) {
            message.put("sessionId", session);
        }
        socket.send(new ObjectMapper().writeValueAsString(message));
        JsonNode reply = next();
        for (; reply.path("id").asInt() != calls; reply = next()) {
            events.add(reply);
        }
        assertThat(reply.has("result")).as(reply.toString()).isTrue();
        return reply.get("result");
    }

    private JsonNode next() throws InterruptedException {
        return Samples.parse(Objects.requireNonNull(messages.poll(60, TimeUnit.SECONDS), "Chromium did not answer"));
    }

    void stop() throws InterruptedException {
        if (socket != null) {
            socket.cancel();
        }
        http.dispatcher().executorService().shutdown();
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
    }
}
