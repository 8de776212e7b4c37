package io.github.handovarr.monitoring.notification;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import io.github.handovarr.monitoring.AttentionGroup;
import io.github.handovarr.monitoring.Json;
import io.github.handovarr.monitoring.Phrases;
import io.github.handovarr.monitoring.Text;
import io.github.handovarr.port.LedgerException;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One thing to tell someone.
 *
 * @param line what people read, in which no outside text can mention, link or mark up
 * @param warns whether it asks something of its reader
 * @param event what programs read. If it is about several downloads, it names the first
 */
record Notification(String line, boolean warns, ObjectNode event) {
    static final Notification TEST =
            new Notification("This is a test message from Handovarr.", false, event("test", "test"));

    private static final Set<Reason.Kind> WARNINGS = Set.of(Reason.Kind.GUARD, Reason.Kind.OVERDUE, Reason.Kind.FAILED);
    private static final int PART_LIMIT = 200;
    // A receiver such as Apprise passes the text on to services that each escape in their own way, so characters with
    // a meaning in any of them give way to ones that only look the same.
    private static final String SPECIAL = "@<>*`~|[]\\";
    private static final String LOOK_ALIKES = "＠‹›∗ˋ∼¦()∖";
    private static final Pattern EMPHASIS = Pattern.compile("(?<!\\p{Alnum})_|_(?!\\p{Alnum})");
    private static final Pattern LINK_DOT = Pattern.compile("\\.(?=\\S)");
    private static final Pattern LINK_COLON = Pattern.compile(":(?=\\S)");

    static Notification of(Decision decision, int downloads) {
        Reason reason = decision.reason();
        String job = decision.job().key();
        String next = reason.next().isEmpty() ? "" : "; " + inert(reason.next());
        String text = downloads > 1
                ? " and " + (downloads - 1) + " more: " + inert(reason.text()) + next
                : ": " + inert(decision.text()) + next + " — " + job + ", "
                        + name(decision.download().service());
        ObjectNode event = event(Phrases.key(reason.kind()), reason.key())
                .put("job", job)
                .put("hash", decision.hash())
                .put("downloads", downloads);
        return new Notification(quoted(decision.title()) + text, WARNINGS.contains(reason.kind()), event);
    }

    static Notification of(AttentionGroup cause) {
        Attention first = cause.first();
        String line =
                quoted(first.title()) + cause.needAttention() + inert(first.text()) + ". " + lookAlike(first.advice());
        ObjectNode event = event("attention", first.reason().key()).put("hash", first.hash());
        return new Notification(
                line, true, event.put("downloads", cause.entries().size()));
    }

    static Notification down(Service service, String problem) {
        String line = name(service) + " has not answered for three cycles: " + inert(problem)
                + ". Its downloads are left alone until it is back.";
        return new Notification(line, true, event("service_down", service));
    }

    static Notification up(Service service) {
        return new Notification(name(service) + " answers again.", false, event("service_up", service));
    }

    /** It does not quote the failure, which may name paths that are for the log alone. */
    static Notification failing(RuntimeException failure) {
        boolean ofLedger = failure instanceof LedgerException;
        String what = ofLedger ? Phrases.LEDGER_FAILS : "Handovarr's cycles end in an error.";
        return new Notification(
                what + " The log has the cause.", true, event("failed", ofLedger ? "ledger_failed" : "cycle_failed"));
    }

    /** It is of the same kind as the failure, so that whoever heard of that hears of its end. */
    static Notification working() {
        return new Notification(
                "Handovarr works again, and carries on where it stopped.", false, event("failed", "working_again"));
    }

    String kind() {
        return event.path("kind").asText();
    }

    private static String name(Service service) {
        return inert(Phrases.service(service));
    }

    private static String quoted(String title) {
        return "“" + inert(title) + "”";
    }

    private static ObjectNode event(String kind, Service service) {
        return event(kind, kind).put("service", service.label());
    }

    /** Every event has these fields, even one about no download, so that a program can count on them. */
    private static ObjectNode event(String kind, String reason) {
        return Json.object()
                .put("kind", kind)
                .put("reason", reason)
                .putNull("job")
                .put("hash", "")
                .put("downloads", 0);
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
