package io.github.handovarr.runner.cli;

import java.util.List;
import picocli.CommandLine.Parameters;

/** The argument with which a command names one download. */
final class DownloadText {

    @Parameters(
            arity = "1..*",
            paramLabel = "TEXT",
            description = "Words of the title, or six or more characters of the hash.")
    private List<String> parts;

    /** Returns it, or refuses it: an empty variable in a script must not pick a download. */
    String words() {
        String text = String.join(" ", parts);
        if (text.codePoints().noneMatch(Character::isLetterOrDigit)) {
            throw new UsageException("TEXT names no download. Give a part of its title or its hash", null);
        }
        return text;
    }
}
