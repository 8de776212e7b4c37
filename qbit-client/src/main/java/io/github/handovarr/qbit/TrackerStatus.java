package io.github.handovarr.qbit;

import io.github.handovarr.http.Required;
import java.util.regex.Pattern;

/** An entry of {@code torrents/trackers}. DHT, PeX and LSD are listed there too. */
record TrackerStatus(String url, int status, @Required String msg) {
    private static final int WORKING = 2;

    /** Before 5.2 this covers a refusal too, so only the message tells one from a network error. */
    private static final int NOT_WORKING = 4;

    private static final int REFUSED = 5;

    private static final Pattern ABOUT_THE_TORRENT = Pattern.compile(
            "(?i)"
                    + "\\b(unregistered|unknown|deleted|invalid) (torrent|info.?hash)"
                    + "|\\b(torrent|info.?hash)\\b.{0,20}\\b(not (found|registered|exist)|doesn.t exist|unregistered|unknown|deleted|removed|nuked)"
                    + "|not registered with this tracker|^\\W*(unregistered\\W*$|(trumped|nuked|dupe)\\b)|has been (trumped|nuked)");

    /** "Unregistered torrent pass", for one, is about the user's passkey. */
    private static final Pattern ABOUT_SOMETHING_ELSE = Pattern.compile(
            "(?i)\\b(pass|(pass|auth).?key|account|user|client|ip|maintenance|offline|temporar(y|ily)|try again)\\b|_pass\\b");

    /** Returns whether it is a tracker that works, or one that refuses this torrent in particular. */
    boolean answers() {
        boolean refused = (status == NOT_WORKING || status == REFUSED)
                && ABOUT_THE_TORRENT.matcher(msg).find()
                && !ABOUT_SOMETHING_ELSE.matcher(msg).find();
        return !url.startsWith("** [") && (status == WORKING || refused);
    }
}
