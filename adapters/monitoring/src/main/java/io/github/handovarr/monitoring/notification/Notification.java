package io.github.handovarr.monitoring.notification;

import static io.github.handovarr.monitoring.notification.TitleFormat.inert;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import io.github.handovarr.monitoring.AttentionGroup;
import io.github.handovarr.monitoring.Json;
import io.github.handovarr.monitoring.Phrases;
import io.github.handovarr.monitoring.ServiceNames;
import io.github.handovarr.port.LedgerException;
import java.util.Set;

/**
 * One thing to tell someone.
 *
 * @param title the download's exact title, or empty. A {@link TitleFormat} makes it safe for a service
 * @param text what follows the title. No outside text in it can mention, link or mark up
 * @param warns whether it asks something of its reader
 * @param event what programs read. If it is about several downloads, it names the first
 */
record Notification(String title, String text, boolean warns, ObjectNode event) {
    static final Notification TEST =
            new Notification("", "This is a test message from Handovarr.", false, event("test", "test"));

    private static final Set<Reason.Kind> WARNINGS = Set.of(Reason.Kind.GUARD, Reason.Kind.OVERDUE, Reason.Kind.FAILED);

    static Notification of(Decision decision, int downloads, ServiceNames names) {
        Reason reason = decision.reason();
        String next = reason.next().isEmpty() ? "" : "; " + inert(reason.next());
        String text = downloads > 1
                ? " and " + (downloads - 1) + " more: " + inert(reason.text()) + next
                : ": " + inert(decision.text()) + next + source(decision, names);
        ObjectNode event = event(Phrases.key(reason.kind()), decision).put("downloads", downloads);
        return new Notification(decision.title(), text, WARNINGS.contains(reason.kind()), event);
    }

    /** Sums up a handoff that is done, for a reader who has heard of none of its steps. */
    static Notification settled(Handoff handoff, ServiceNames names) {
        Decision ending = Decision.builder()
                .download(handoff.download())
                .title(handoff.title())
                .job(handoff.job())
                .reason(handoff.reason())
                .detail(handoff.detail())
                .build();
        String cause = handoff.cause().isEmpty() ? "" : inert(handoff.cause()) + "; ";
        String fate = handoff.phase()
                .removedBy()
                .map(removal -> removal.text() + "; ")
                .orElse("");
        String text = ": " + cause + fate + inert(ending.text()) + source(ending, names);
        return new Notification(
                ending.title(), text, false, event("settled", ending).put("downloads", 1));
    }

    static Notification of(AttentionGroup group) {
        Attention first = group.first();
        String text = group.needAttention() + inert(first.text()) + ". " + TitleFormat.lookAlike(first.advice());
        ObjectNode event = event("attention", first.reason().key())
                .put("hash", first.hash())
                .put("title", first.title())
                .put("downloads", group.entries().size());
        return new Notification(first.title(), text, true, event);
    }

    static Notification down(Service service, String problem, ServiceNames names) {
        String text = inert(names.of(service)) + " has not answered for three cycles: " + inert(problem)
                + ". Its downloads are left alone until it is back.";
        return new Notification("", text, true, event("service_down", service));
    }

    static Notification up(Service service, ServiceNames names) {
        return new Notification("", inert(names.of(service)) + " answers again.", false, event("service_up", service));
    }

    /** It does not quote the failure, which may name paths that are for the log alone. */
    static Notification failing(RuntimeException failure) {
        boolean ofLedger = failure instanceof LedgerException;
        String what = ofLedger ? Phrases.LEDGER_FAILS : "Handovarr's cycles end in an error.";
        ObjectNode event = event("failed", ofLedger ? "ledger_failed" : "cycle_failed");
        return new Notification("", what + " The log has the cause.", true, event);
    }

    /** It is of the same kind as the failure, so that whoever heard of that hears of its end. */
    static Notification working() {
        return new Notification(
                "", "Handovarr works again, and carries on where it stopped.", false, event("failed", "working_again"));
    }

    String kind() {
        return event.path("kind").asText();
    }

    private static String source(Decision decision, ServiceNames names) {
        return " — " + decision.job().key() + ", "
                + inert(names.of(decision.download().service()));
    }

    private static ObjectNode event(String kind, Decision decision) {
        return event(kind, decision.reason().key())
                .put("job", decision.job().key())
                .put("hash", decision.hash())
                .put("title", decision.title());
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
                .put("title", "")
                .put("downloads", 0);
    }
}
