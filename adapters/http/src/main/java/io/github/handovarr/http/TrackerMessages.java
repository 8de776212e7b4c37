package io.github.handovarr.http;

import io.github.handovarr.model.TrackerReply;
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

    /** No error of the network has any of these words. */
    private static final Pattern ABOUT_THE_USER = Pattern.compile(
            "(?i)\\b(pass|(pass|auth).?key|account|user|client|agent|peer.?id|version|(white|black).?list(ed)?|banned|ratio|privileges?|ip)\\b|_pass\\b");

    /** A tracker may quote the passkey, or a link that holds it. */
    private static final Pattern SECRET =
            Pattern.compile("\\S*(://|[\\p{Alnum}_-]{16,}|(?i:key|pass)[=:]\\s*\\S*\\d)\\S*");

    private static final int LONGEST_QUOTE = 200;

    private TrackerMessages() {}

    /** Returns what the message of a failed announce shows. */
    public static TrackerReply ofFailure(String message) {
        if (ABOUT_THE_TORRENT.matcher(message).find()
                && !ABOUT_SOMETHING_ELSE.matcher(message).find()) {
            return TrackerReply.of(TrackerReply.Kind.REFUSES_TORRENT);
        } else if (!ABOUT_THE_USER.matcher(message).find()) {
            return TrackerReply.of(TrackerReply.Kind.SILENT);
        }
        // A word that the cut splits is dropped, since part of a passkey would no longer look like one.
        String quote = message.length() <= LONGEST_QUOTE
                ? message
                : message.substring(0, Math.max(0, message.lastIndexOf(' ', LONGEST_QUOTE)));
        return new TrackerReply(
                TrackerReply.Kind.REFUSES_USER, SECRET.matcher(quote).replaceAll("***"));
    }
}
