package io.github.handovarr.check;

import java.util.Locale;

/**
 * One thing that a check found. Its texts may quote names from outside, but never a secret.
 *
 * @param level how much it matters
 * @param subject the service or file that it is about
 * @param text what was found
 * @param remedy what to do about it; empty where all is well
 */
public record Finding(Level level, String subject, String text, String remedy) {
    /** How much a finding matters. */
    public enum Level {
        /** It works. */
        OK,
        /** It is worth a look, or cannot be told from here. */
        ADVICE,
        /** It stops a handoff, or may delete a private torrent early. */
        PROBLEM;

        /** Returns its name for users. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Returns the subject, the text and the remedy as one line. */
    public String line() {
        return subject + ": " + text + (remedy.isEmpty() ? "" : " -> " + remedy);
    }
}
