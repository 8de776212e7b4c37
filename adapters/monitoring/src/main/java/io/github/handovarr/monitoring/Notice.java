package io.github.handovarr.monitoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing to tell a webhook's receiver.
 *
 * @param line what people read, in which no outside text can mention, link or mark up
 * @param warns whether it asks something of its reader
 * @param event what programs read. If it is about several downloads, it names the first
 */
record Notice(String line, boolean warns, ObjectNode event) {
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
        return new Notice(
                line.toString(),
                reason.kind() == Reason.Kind.GUARD || reason.kind() == Reason.Kind.OVERDUE,
                event(Words.key(reason.kind()), reason, decision.job().key(), decision.hash(), downloads));
    }

    static Notice of(Cause cause) {
        Attention first = cause.first();
        return new Notice(
                "“" + inert(first.title()) + "”" + cause.needAttention() + inert(first.text()) + ". "
                        + lookAlike(first.advice()),
                true,
                event(
                        "attention",
                        first.reason(),
                        null,
                        first.hash(),
                        cause.entries().size()));
    }

    private static ObjectNode event(String kind, Reason reason, @Nullable String job, String hash, int downloads) {
        return Json.object()
                .put("kind", kind)
                .put("reason", reason.key())
                .put("job", job)
                .put("hash", hash)
                .put("downloads", downloads);
    }

    private static String inert(String outside) {
        return lookAlike(Text.shorten(Text.clean(outside), PART_LIMIT));
    }

    private static String lookAlike(String plain) {
        String text = plain;
        for (int i = 0; i < SPECIAL.length(); i++) {
            text = text.replace(SPECIAL.charAt(i), LOOK_ALIKES.charAt(i));
        }
        text = EMPHASIS.matcher(text).replaceAll("ˍ");
        text = LINK_DOT.matcher(text).replaceAll("․");
        return LINK_COLON.matcher(text).replaceAll("∶");
    }
}
