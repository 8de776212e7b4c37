package io.github.handovarr.runner.cli;

import io.github.handovarr.arr.ArrClient;
import io.github.handovarr.check.UnmatchedClients;
import io.github.handovarr.model.Service;
import io.github.handovarr.monitoring.Log;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.Config;
import java.util.List;

/** Names, at start-up, each torrent client of an *arr that no configured client matches. */
final class ClientNotices {
    private ClientNotices() {}

    /** Returns at once: an *arr that hangs must not delay the first cycle, nor another *arr's notices. */
    static void start(Config config, List<ArrClient> arrs) {
        List<Service> configured =
                config.clients().stream().map(ClientConfig::service).toList();
        for (ArrClient arr : arrs) {
            var thread = new Thread(() -> log(config.policy(), configured, arr), "client-notices");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void log(Policy policy, List<Service> configured, ArrClient arr) {
        try {
            UnmatchedClients.find(policy, configured, arr.service(), arr.downloadClients())
                    .forEach(finding -> Log.notice(finding.line()));
        } catch (ServiceException e) {
            // The cycle reports the outage, and each hold that follows from an unmatched client names it.
            String name = arr.service().label();
            Log.logger().debug("The download clients of {} could not be read: {}", name, e.getMessage());
        }
    }
}
