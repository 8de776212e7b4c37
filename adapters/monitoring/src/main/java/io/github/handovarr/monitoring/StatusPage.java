package io.github.handovarr.monitoring;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import okio.ByteString;

/** The page's template, style and script. They are loaded when someone first asks for the page. */
final class StatusPage {
    private static final String STYLE = resource("page.css");
    private static final String SCRIPT = resource("page.js");

    /** Allows the page its own style and script, and to ask its own server. It can load nothing else. */
    static final String POLICY =
            "img-src data:; connect-src 'self'; style-src " + hash(STYLE) + "; script-src " + hash(SCRIPT);

    private static final Template TEMPLATE =
            Mustache.compiler().emptyStringIsFalse(true).zeroIsFalse(true).compile(resource("page.mustache"));

    private StatusPage() {}

    static void render(Map<String, Object> values, Writer out) {
        TEMPLATE.execute(values, Map.of("style", STYLE, "script", SCRIPT, "query", ""), out);
    }

    private static String hash(String inline) {
        return "'sha256-" + ByteString.encodeUtf8(inline).sha256().base64() + "'";
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(StatusPage.class.getResourceAsStream(name), name)) {
            // A browser hashes the text after it has done the same to its line ends.
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
