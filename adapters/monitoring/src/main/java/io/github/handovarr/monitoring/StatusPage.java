package io.github.handovarr.monitoring;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import okio.ByteString;

/** The page's template and style. They are loaded when someone first asks for the page. */
final class StatusPage {
    private static final String STYLE = resource("page.css");

    /** Lets the content security policy allow the page's one style sheet, and no other. */
    static final String STYLE_HASH =
            "'sha256-" + ByteString.encodeUtf8(STYLE).sha256().base64() + "'";

    private static final Template TEMPLATE =
            Mustache.compiler().emptyStringIsFalse(true).zeroIsFalse(true).compile(resource("page.mustache"));

    private StatusPage() {}

    static void render(Situation situation, ZoneId zone, Writer out) {
        TEMPLATE.execute(new PageModel(situation, zone).values(), Map.of("style", STYLE), out);
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(StatusPage.class.getResourceAsStream(name), name)) {
            // A browser hashes the style after it has done the same to its line ends.
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
