package io.github.handovarr.http;

import java.util.regex.Pattern;

/** Reads what a tracker said to an announce that failed. */
public final class TrackerMessages {
    private static final Pattern ABOUT_THE_TORRENT = Pattern.compile(
            "(?i)"
                    + "\\b(unregistered|unknown|deleted|invalid) (torrent|info.?hash)"
                    + "|\\b(torrent|info.?hash)\\b.{0,20}\\b(not (found|registered|exist)|doesn.t exist|unregistered|unknown|deleted|removed|nuked|rejected|banned|nicht gefunden)"
                    + "|not registered with this tracker|^\\W*(unregistered\\W*$|(trumped|nuked|dupe)\\b)|has been (trumped|nuked)"
                    + "|torrent is not authorized for use with this tracker|complete season uploaded|season pack (is )?(out|uploaded)");

    /** "Unregistered torrent pass", for one, is about the user's passkey. */
    private static final Pattern ABOUT_SOMETHING_ELSE = Pattern.compile(
            "(?i)\\b(pass|(pass|auth).?key|account|(?<!by )user|client|ip|maintenance|offline|temporar(y|ily)|try again)\\b|_pass\\b");

    private TrackerMessages() {}

    /** Returns whether the tracker refuses this torrent in particular, and so is itself reachable and working. */
    public static boolean refusesTheTorrent(String message) {
        return ABOUT_THE_TORRENT.matcher(message).find()
                && !ABOUT_SOMETHING_ELSE.matcher(message).find();
    }
}
