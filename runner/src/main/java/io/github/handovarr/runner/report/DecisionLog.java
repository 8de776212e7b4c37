package io.github.handovarr.runner.report;

import io.github.handovarr.CycleReport;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Service;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs one line for each thing that is news. Give it every report, from one thread. */
public final class DecisionLog implements Consumer<CycleReport> {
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
        List<Decision> limited = new ArrayList<>();
        for (Decision decision : report.decisions()) {
            if (decision.reason() == Reason.ACTION_LIMIT) {
                limited.add(decision);
            } else if (decision.changed()) {
                write(level(decision.reason()), line(decision));
            }
        }
        limited.stream()
                .filter(Decision::changed)
                .findFirst()
                .ifPresent(first -> write(
                        Level.WARN,
                        limited.size() == 1
                                ? line(first)
                                : limited.size() + " downloads " + (testRun ? "would be " : "are ")
                                        + first.reason().text() + "; "
                                        + first.reason().next()));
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

    private String line(Decision decision) {
        Reason reason = decision.reason();
        StringBuilder line = new StringBuilder(decision.title())
                .append(": ")
                .append(testRun ? Words.would(decision) : decision.text());
        if (reason.kind() == Reason.Kind.STRIKE) {
            line.append(", strike ").append(decision.strikes()).append('/').append(decision.maxStrikes());
        } else if (level(reason) == Level.WARN || reason.isHold()) {
            line.append("; ").append(reason.next());
        }
        line.append(" [")
                .append(decision.job().key())
                .append(", ")
                .append(Words.service(decision.download().service()));
        if (!decision.job().isSearch()) {
            line.append(", ").append(decision.hash());
        }
        return line.append(']').toString();
    }

    private static Level level(Reason reason) {
        return switch (reason.kind()) {
            case WAIT, OUTAGE -> Level.DEBUG;
            case GUARD, OVERDUE, FAILED -> Level.WARN;
            default -> Level.INFO;
        };
    }

    private void write(Level level, String line) {
        log.atLevel(level).log(() -> Text.clean(line));
    }
}
