package io.github.handovarr.http;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reduces the announce URLs of one listing to their hosts, and to whether they hold a passkey, which is not kept. */
public final class AnnounceUrls {
    private static final Pattern URL =
            Pattern.compile("(?s)\\s*\\w+://(?<user>[^/?#]*@)?(?<host>\\[[^\\]/]+]|[\\p{L}\\w.-]+)(?<rest>.*)");

    /** A parameter that is named like a key, or a run of characters that is too long or too mixed to be a word. */
    private static final Pattern PASSKEY = Pattern.compile(
            "(?i)[?&;](\\w{0,16}(key|pass|token|secret)|pk|uk|pid|uid|auth|secure)=[^&]|[\\w-]{24}|(?=[\\w-]*\\d)[\\w-]{16}");

    /** The same in a host name, where hyphens are common. The domain itself, and Tor and I2P names, are no keys. */
    private static final Pattern PASSKEY_LABEL = Pattern.compile("(?<![^.])"
            + "(?=[^.]*?([a-z]{24}|(?=[a-z]{0,23}\\d)[a-z\\d]{16}|(-\\p{XDigit}{4}){4}))[^.]*+\\."
            + "(?=[^.]++\\.)(?!b32\\.i2p$)");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final int REMEMBERED = 1000;
    private static final int LONGEST_REMEMBERED = 1000;

    /** One tracker. The host is empty if its URL has none. */
    public record Tracker(String host, boolean hasPasskey) {}

    private final Map<String, Tracker> byUrl = new HashMap<>();

    /** Creates one, which is for one thread. */
    public AnnounceUrls() {}

    /** Returns the distinct hosts of these trackers. */
    public static List<String> hosts(List<Tracker> trackers) {
        return trackers.stream()
                .map(Tracker::host)
                .filter(host -> !host.isEmpty())
                .distinct()
                .toList();
    }

    /** Returns the tracker with this URL. */
    public Tracker of(String url) {
        return remembered(url, AnnounceUrls::parse);
    }

    /** Returns the trackers in a magnet link, and then the one now in use. */
    public List<Tracker> of(String magnet, String current) {
        if (!magnet.contains("tr=")) {
            return List.of(of(current));
        }
        List<Tracker> trackers = new ArrayList<>();
        for (String part : magnet.split("&", -1)) {
            if (part.startsWith("tr=")) {
                trackers.add(remembered(part, tr -> parse(decode(tr.substring("tr=".length())))));
            }
        }
        trackers.add(of(current));
        return trackers;
    }

    private Tracker remembered(String url, Function<String, Tracker> parse) {
        // Some trackers give every torrent a URL of its own.
        if (byUrl.size() > REMEMBERED) {
            byUrl.clear();
        }
        return url.length() > LONGEST_REMEMBERED ? parse.apply(url) : byUrl.computeIfAbsent(url, parse);
    }

    private static Tracker parse(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            return new Tracker("", false);
        }
        String host = parts.group("host").toLowerCase(Locale.ROOT);
        String shown = PASSKEY_LABEL.matcher(host).replaceAll("");
        return new Tracker(
                shown,
                !shown.equals(host)
                        || parts.group("user") != null
                        || PASSKEY.matcher(parts.group("rest")).find());
    }

    private static String decode(String url) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(url).replaceAll("%25"), StandardCharsets.UTF_8);
    }
}
