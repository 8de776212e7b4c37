package io.github.handovarr.monitoring.notification;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import io.github.handovarr.monitoring.Json;
import io.github.handovarr.monitoring.Text;
import io.github.handovarr.port.LedgerException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing to tell someone.
 *
 * @param line what people read, in which no outside text can mention, link or mark up
 * @param warns whether it asks something of its reader
 * @param event what programs read. If it is about several downloads, it names the first
 */
record Notice(String line, boolean warns, ObjectNode event) {
    static final Notice TEST =
            new Notice("This is a test message from Handovarr.", false, event("test", "test", null, "", 0));

    private static final Set<Reason.Kind> WARNINGS = Set.of(Reason.Kind.GUARD, Reason.Kind.OVERDUE, Reason.Kind.FAILED);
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
                    .append(name(decision.download().service()));
        }
        return new Notice(
                line.toString(),
                WARNINGS.contains(reason.kind()),
                event(
                        reason.kind().name().toLowerCase(Locale.ROOT),
                        reason.key(),
                        decision.job().key(),
                        decision.hash(),
                        downloads));
    }

    /** Takes the entries of the attention list that one cause has stuck. */
    static Notice of(List<Attention> stuck) {
        Attention first = stuck.get(0);
        String others = stuck.size() == 1 ? " needs" : " and " + (stuck.size() - 1) + " more need";
        return new Notice(
                "“" + inert(first.title()) + "”" + others + " attention: " + inert(first.text()) + ". "
                        + lookAlike(first.advice()),
                true,
                event("attention", first.reason().key(), null, first.hash(), stuck.size()));
    }

    static Notice down(Service service, String problem) {
        return new Notice(
                name(service) + " has not answered for three cycles: " + inert(problem)
                        + ". Its downloads are left alone until it is back.",
                true,
                event("service_down", service));
    }

    static Notice up(Service service) {
        return new Notice(name(service) + " answers again.", false, event("service_up", service));
    }

    /** It does not quote the failure, which may name paths that are for the log alone. */
    static Notice failing(RuntimeException failure) {
        return failure instanceof LedgerException
                ? new Notice(
                        "Handovarr cannot save its ledger, so it changes nothing. Check the free space and the permissions"
                                + " of its state folder. The log has the cause.",
                        true,
                        event("failed", "ledger_failed", null, "", 0))
                : new Notice(
                        "Handovarr's cycles end in an error. The log has the cause.",
                        true,
                        event("failed", "cycle_failed", null, "", 0));
    }

    /** It is of the same kind as the failure, so that whoever heard of that hears of its end. */
    static Notice working() {
        return new Notice(
                "Handovarr works again, and carries on where it stopped.",
                false,
                event("failed", "working_again", null, "", 0));
    }

    String kind() {
        return event.path("kind").asText();
    }

    private static String name(Service service) {
        return inert(service.name().isEmpty() ? service.type().label() : service.name());
    }

    /** It has the fields of every other event, so that a program which reads those does not trip over it. */
    private static ObjectNode event(String kind, Service service) {
        return event(kind, kind, null, "", 0).put("service", service.label());
    }

    private static ObjectNode event(String kind, String reason, @Nullable String job, String hash, int downloads) {
        return Json.object()
                .put("kind", kind)
                .put("reason", reason)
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
