package io.github.handovarr.runner.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.check.Check;
import io.github.handovarr.check.Finding;
import io.github.handovarr.check.qbitmanage.QbitManageCheck;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.monitoring.Json;
import io.github.handovarr.monitoring.Style;
import io.github.handovarr.monitoring.Terminal;
import io.github.handovarr.monitoring.notification.DeliveryResult;
import io.github.handovarr.monitoring.notification.NotificationTarget;
import io.github.handovarr.monitoring.notification.Notifier;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.store.SqliteLedgerStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Test the config, every service and the cleaner's rules. Changes nothing.")
final class CheckCommand extends ReportCommand implements Callable<Integer> {

    @Option(
            names = "--qbit-manage",
            paramLabel = "FILE",
            description = "Also check that qbit_manage, with this config, deletes what is tagged, and nothing early.")
    private @Nullable Path qbitManage;

    @Option(names = "--notify", description = "Also send a test message to each notification, and report the answer.")
    private boolean notify;

    @Override
    public Integer call() {
        Config config = main.config();
        // Every file is read first, so that a bad one costs no login.
        List<Finding> cleaner = qbitManage == null
                ? QbitManageCheck.withoutFile(config.policy())
                : QbitManageCheck.run(qbitManage, main.env(), config.policy());
        Ledger ledger = SqliteLedgerStore.read(main.stateDir());
        var services = new Services(config, main.stateDir());
        List<Finding> findings = new ArrayList<>(Check.run(config, services.clients(), services.arrs(), ledger));
        findings.addAll(cleaner);
        if (qbitManage != null) {
            findings.addAll(QbitManageCheck.onClients(config.clients()));
        }
        if (notify && services.targets().isEmpty()) {
            findings.add(new Finding(Finding.Level.PROBLEM, "notifications", "there are none to test", "add an entry"));
        } else if (notify) {
            services.targets().forEach(target -> findings.add(notified(target, services)));
        }
        findings.sort(Comparator.comparing(finding -> finding.level() != Finding.Level.PROBLEM));
        boolean ok = findings.stream().noneMatch(finding -> finding.level() == Finding.Level.PROBLEM);
        if (json) {
            Stream<ObjectNode> all = findings.stream().map(CheckCommand::fields);
            Json.write(main.out(), Json.object().put("ok", ok).putPOJO("findings", all));
        } else {
            Terminal terminal = main.terminal();
            findings.forEach(finding -> print(finding, terminal));
        }
        return ok ? Main.OK : Main.PROBLEM;
    }

    static void print(Finding finding, Terminal terminal) {
        terminal.labelled(style(finding), String.format("%-9s", finding.level().key()), finding.line());
    }

    private static Finding notified(NotificationTarget target, Services services) {
        DeliveryResult answer = Notifier.test(target, services.http());
        if (answer.taken()) {
            return new Finding(Finding.Level.OK, target.name(), "took the test message: " + answer.text(), "");
        }
        String text = "did not take the test message: " + answer.text();
        return new Finding(Finding.Level.PROBLEM, target.name(), text, "check its settings, and that the service runs");
    }

    private static ObjectNode fields(Finding finding) {
        return Json.object()
                .put("level", finding.level().key())
                .put("subject", finding.subject())
                .put("text", finding.text())
                .put("remedy", finding.remedy().isEmpty() ? null : finding.remedy());
    }

    private static Style style(Finding finding) {
        return switch (finding.level()) {
            case OK -> Style.PLAIN;
            case ADVICE -> Style.WARNING;
            case PROBLEM -> Style.BAD;
        };
    }
}
