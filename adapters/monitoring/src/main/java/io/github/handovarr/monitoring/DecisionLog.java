package io.github.handovarr.monitoring;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Attention;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs one line for each thing that is news. Give it every report, from one thread. */
public final class DecisionLog implements Consumer<CycleReport> {
    /** The guards whose cause lies in a client or a cycle, and not in the download. */
    private static final Set<Reason> HOLD_MANY = Set.of(
            Reason.DISCONNECTED,
            Reason.NOTHING_MOVES,
            Reason.LINE_UNPROVEN,
            Reason.TRACKER_REFUSES_USER,
            Reason.TRACKER_WORD_OLD,
            Reason.DHT_EMPTY,
            Reason.THROTTLED,
            Reason.MASS_MISSING_FILES,
            Reason.MASS_VANISHING,
            Reason.ACTION_LIMIT);

    private static final int TITLE_LIMIT = 200;
    private static final int TEXT_LIMIT = 500;

    private final Logger log;
    private final boolean testRun;
    private final Map<Service, String> problems = new HashMap<>();

    /** Creates one. In a test run, nothing happens, and its lines say "would". */
    public DecisionLog(boolean testRun) {
        this(LoggerFactory.getLogger(DecisionLog.class), testRun);
    }

    DecisionLog(Logger log, boolean testRun) {
        this.log = log;
        this.testRun = testRun;
    }

    @Override
    public void accept(CycleReport report) {
        report.services().forEach(this::logService);
        Map<String, List<Decision>> heldTogether = new LinkedHashMap<>();
        for (Decision decision : report.decisions()) {
            if (HOLD_MANY.contains(decision.reason())) {
                // Their text names the client, so each client gets one line.
                heldTogether
                        .computeIfAbsent(decision.text(), text -> new ArrayList<>())
                        .add(decision);
            } else if (decision.changed()) {
                write(level(decision.reason()), line(decision, report));
            }
        }
        heldTogether.values().forEach(held -> logGuard(held, report));
        for (AttentionGroup cause : AttentionGroup.of(report.attention())) {
            Attention first = cause.first();
            String what = DisplayText.shorten(first.title(), TITLE_LIMIT) + cause.needAttention();
            write(Level.WARN, what + DisplayText.shorten(first.text(), TEXT_LIMIT) + ". " + first.advice());
        }
    }

    private void logGuard(List<Decision> held, CycleReport report) {
        if (held.stream().anyMatch(Decision::changed)) {
            Decision first = held.get(0);
            String many = held.size() + (testRun ? " downloads would be " : " downloads are ")
                    + DisplayText.shorten(first.text(), TEXT_LIMIT) + "; "
                    + first.reason().next();
            write(Level.WARN, held.size() == 1 ? line(first, report) : many);
        }
    }

    private void logService(CycleReport.ServiceStatus status) {
        String name = status.service().label();
        if (status.problem().isPresent()) {
            String problem = status.problem().get();
            if (!problem.equals(problems.put(status.service(), problem))) {
                write(Level.WARN, name + (status.available() ? " failed a request: " : " is unavailable: ") + problem);
            }
        } else if (status.available() && problems.remove(status.service()) != null) {
            write(Level.INFO, name + " works again");
        }
    }

    private String line(Decision decision, CycleReport report) {
        Reason reason = decision.reason();
        String text = DisplayText.shorten(testRun ? Phrases.would(decision) : decision.text(), TEXT_LIMIT);
        if (reason.kind() == Reason.Kind.STRIKE) {
            text += ", strike " + Phrases.strikes(decision);
        } else if (level(reason) == Level.WARN || reason.isHold()) {
            text += "; " + reason.next();
        }
        text += PatienceNote.of(decision, report.at())
                .map(note -> "; " + note.text(report.at()))
                .orElse("");
        String source = decision.job().key() + ", "
                + new ServiceNames(report.services()).of(decision.download().service());
        String hash = decision.job().isSearch() ? "" : ", " + decision.hash();
        return DisplayText.shorten(decision.title(), TITLE_LIMIT) + ": " + text + " [" + source + hash + "]";
    }

    private static Level level(Reason reason) {
        return switch (reason.kind()) {
            case WAIT, OUTAGE -> Level.DEBUG;
            case GUARD, OVERDUE, FAILED -> Level.WARN;
            default -> Level.INFO;
        };
    }

    private void write(Level level, String line) {
        log.atLevel(level).log(() -> DisplayText.clean(line));
    }
}
