package io.github.handovarr.runner.report;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import java.util.regex.Pattern;

/**
 * One thing to tell a webhook's receiver.
 *
 * @param line what people read, in which no outside text can mention, link or mark up
 * @param decision what it is about; for a guard, the first download that it holds
 * @param downloads how many downloads it is about
 */
record Notice(String line, Decision decision, int downloads) {
    private static final int PART_LIMIT = 200;
    // A receiver such as Apprise passes the text on to services that each escape in their own way, so characters with
    // a meaning in any of them give way to ones that only look the same.
    private static final String SPECIAL = "@<>*`~|[]\\";
    private static final String LOOK_ALIKES = "＠‹›∗ˋ∼¦()∖";
    private static final Pattern EMPHASIS = Pattern.compile("(?<!\\p{Alnum})_|_(?!\\p{Alnum})");
    private static final Pattern LINK_DOT = Pattern.compile("\\.(?=\\S)");
    private static final Pattern LINK_COLON = Pattern.compile(":(?=\\S)");

    static Notice of(Decision decision, int downloads) {
        Reason reason = decision.reason();
        StringBuilder line =
                new StringBuilder("“").append(inert(decision.title())).append('”');
        if (downloads > 1) {
            line.append(" and ").append(downloads - 1).append(" more: ").append(inert(reason.text()));
        } else {
            line.append(": ").append(inert(decision.text()));
        }
        if (!reason.next().isEmpty()) {
            line.append("; ").append(inert(reason.next()));
        }
        if (downloads == 1) {
            line.append(" — ")
                    .append(decision.job().key())
                    .append(", ")
                    .append(inert(Words.service(decision.download().service())));
        }
        return new Notice(line.toString(), decision, downloads);
    }

    private static String inert(String outside) {
        String text = Text.shorten(Text.clean(outside), PART_LIMIT);
        for (int i = 0; i < SPECIAL.length(); i++) {
            text = text.replace(SPECIAL.charAt(i), LOOK_ALIKES.charAt(i));
        }
        text = EMPHASIS.matcher(text).replaceAll("ˍ");
        text = LINK_DOT.matcher(text).replaceAll("․");
        return LINK_COLON.matcher(text).replaceAll("∶");
    }
}
