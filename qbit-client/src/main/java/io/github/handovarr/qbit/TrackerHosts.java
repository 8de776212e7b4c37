package io.github.handovarr.qbit;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the hosts that the torrents of one listing announce to. The rest of a tracker's URL can hold a passkey. */
final class TrackerHosts {
    private static final Pattern HOST = Pattern.compile("\\s*\\w+://(?:[^/?#]*@)?(\\[[^\\]/]+]|[^/:?#]+)");
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final int REMEMBERED = 1000;
    private static final int LONGEST_REMEMBERED = 1000;

    private final Map<String, String> hostsByUrl = new HashMap<>();
    private final UnaryOperator<String> share;

    TrackerHosts(UnaryOperator<String> share) {
        this.share = share;
    }

    /** Returns the hosts of a magnet link's trackers and of the tracker now in use, each once. */
    Set<String> of(String magnet, String tracker) {
        Set<String> hosts = new LinkedHashSet<>();
        for (String part : magnet.split("&", -1)) {
            if (part.startsWith("tr=")) {
                hosts.add(remembered(part, tr -> host(decode(tr.substring("tr=".length())))));
            }
        }
        hosts.add(remembered(tracker, this::host));
        hosts.remove("");
        // Some trackers give every torrent a URL of its own.
        if (hostsByUrl.size() > REMEMBERED) {
            hostsByUrl.clear();
        }
        return hosts;
    }

    private String remembered(String url, UnaryOperator<String> host) {
        return url.length() > LONGEST_REMEMBERED ? host.apply(url) : hostsByUrl.computeIfAbsent(url, host);
    }

    private String host(String url) {
        Matcher host = HOST.matcher(url);
        return host.lookingAt() ? share.apply(host.group(1).toLowerCase(Locale.ROOT)) : "";
    }

    private static String decode(String url) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(url).replaceAll("%25"), StandardCharsets.UTF_8);
    }
}
