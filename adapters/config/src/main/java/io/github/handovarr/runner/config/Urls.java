package io.github.handovarr.runner.config;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** URLs as people type them. No message here shows one, since it may hold a password or a token. */
final class Urls {
    private static final String ESCAPES = "In a password, write / as %2F, ? as %3F and # as %23";
    private static final int SHORTEST_TOKEN = 8;

    private Urls() {}

    static HttpUrl parse(String text) {
        if (!text.matches("(?i)https?://.*")) {
            throw new BadValue((text.contains("://") ? "has an unknown scheme" : "has no scheme")
                    + ": begin it with http:// or https://");
        }
        HttpUrl url = HttpUrl.parse(text);
        if (url == null) {
            throw new BadValue("is not a valid URL: check its host and port. An IPv6 address goes in [ ]. " + ESCAPES);
        }
        return url;
    }

    /** Returns a service's URL in one spelling, without a trailing slash. */
    static String base(String text) {
        HttpUrl url = parse(text);
        // A password such as 12/34 parses as a port and a path, and would then be shown and stored.
        if (url.query() != null || url.fragment() != null || url.encodedPath().contains("@")) {
            throw new BadValue("must end with its port or path, with no ?, # or @ after that. " + ESCAPES);
        }
        return url.toString().replaceFirst("(?<!/)/++$", "");
    }

    /** Returns a tracker's host, also from its announce URL. Only the host is kept, since the rest may hold a passkey. */
    static String trackerHost(String text) {
        HttpUrl url = HttpUrl.parse("http://" + text.replaceFirst("^(\\w+://|\\*?\\.)", ""));
        String host = url == null ? "" : url.host().replaceFirst("\\.$", "");
        // One word is a nickname that would match nothing, or an ending such as org that would match too much.
        if (!host.matches("localhost|[\\w-]*[.:][\\w.:-]+") || host.matches(".*\\w{32}.*")) {
            throw new BadValue("must be a tracker's host, such as alpha.example, with no passkey in it");
        }
        return host;
    }

    static String withoutUserInfo(String url) {
        return url.replaceFirst("^(\\w+://)[^/]*@", "$1");
    }

    /** Returns the secret in a URL's {@code user:password@}, in each spelling that a log could show. */
    static Stream<String> credentials(String text) {
        HttpUrl url = parse(text);
        if (url.password().isEmpty()) {
            // A user name without a password is a token.
            return Stream.of(url.username(), url.encodedUsername());
        }
        byte[] basic = (url.username() + ":" + url.password()).getBytes(StandardCharsets.UTF_8);
        return Stream.of(
                url.encodedUsername() + ":" + url.encodedPassword(),
                url.password(),
                url.encodedPassword(),
                Base64.getEncoder().encodeToString(basic));
    }

    /** Returns a webhook's URL and the parts of it that can hold its token. */
    static Stream<String> webhookSecrets(String text) {
        HttpUrl url = parse(text);
        Stream<String> parts = Stream.of(text, url.encodedPath(), Objects.toString(url.encodedQuery(), ""))
                .filter(part -> part.length() >= SHORTEST_TOKEN);
        return Stream.concat(parts, credentials(text));
    }
}
