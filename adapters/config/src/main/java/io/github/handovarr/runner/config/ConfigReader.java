package io.github.handovarr.runner.config;

import io.github.handovarr.policy.Job;
import java.nio.file.Path;
import java.util.List;

/** Builds a {@link Config} from a document, whether that came from a file or from variables. */
final class ConfigReader {
    private static final String CLIENT_LINES = """
            download_clients:
              qbittorrent:
                - base_url: http://localhost:8080
                  username: USER
                  password: PASSWORD""";
    private static final String CLIENT_VARIABLE =
            "QBITTORRENT='[{base_url: \"http://localhost:8080\", username: USER, password: PASSWORD}]'";

    /** Decluttarr removes these by default, so a user who lists no client would see it all stop. */
    private static final String OTHER_CLIENTS =
            "Torrents are held, since they may be private. To have them removed, private or not,"
                    + " set private_tracker_handling to remove. ";

    private ConfigReader() {}

    /** Returns what could be read. The caller must throw the errors in the findings before it uses that. */
    static Config read(Node document, Place source, Path folder, Findings findings) {
        var secrets = new Secrets(folder);
        Values top = Values.top(document, source, findings);
        Values general = top.map(Keys.GENERAL, Section.GENERAL);
        var jobs = new PolicyReader(
                general, top.map(Keys.JOB_DEFAULTS, Section.JOB_DEFAULTS), top.map(Keys.JOBS, Section.JOBS));
        var services = new ServiceReader(general, secrets);
        List<ArrConfig> arrs = services.arrs(top.map(Keys.INSTANCES, Section.INSTANCES));

        Config.Builder config = Config.builder()
                .source(source.source())
                .policy(OverrideReader.addAll(jobs.policy(), top.list(Keys.OVERRIDES, Section.OVERRIDE), arrs))
                .detectDeletions(jobs.detectDeletions())
                .arrs(arrs)
                .clients(services.clients(top.map(Keys.DOWNLOAD_CLIENTS, Section.DOWNLOAD_CLIENTS)))
                .web(web(top.map(Keys.WEB, Section.WEB), secrets));
        general.get(Keys.LOG_LEVEL).ifPresent(config::logLevel);
        general.get(Keys.TEST_RUN).ifPresent(config::testRun);
        general.get(Keys.SSL_VERIFICATION).ifPresent(config::sslVerification);
        general.get(Keys.WEBHOOK_URL).ifPresent(url -> {
            config.webhookUrl(url);
            secrets.add(Urls.webhookSecrets(url));
        });
        top.list(Keys.NOTIFICATIONS, Section.NOTIFICATION)
                .forEach(entry -> NotificationReader.read(entry, secrets).ifPresent(config::addNotifications));
        Config read = config.secrets(secrets.all()).build();
        if (read.clients().stream().anyMatch(client -> read.policy().isDebrid(nameInTheArr(client)))) {
            general.notice(
                    Keys.DEBRID_CLIENTS,
                    "names a client that is under download_clients too, so its downloads count as torrents."
                            + " If it is a debrid client, take it out of download_clients");
        }
        if (read.clients().isEmpty()
                && read.policy().debridClients().isEmpty()
                && !read.policy().jobs().keySet().stream().allMatch(Job::isSearch)) {
            findings.notice("No download client is configured, so no torrent can be tagged, or told to be public. "
                    + (general.has(Keys.PRIVATE_HANDLING) ? "" : OTHER_CLIENTS)
                    + "For a qBittorrent, add these lines; transmission and deluge are alike:\n"
                    + (source.equals(Place.VARIABLES) ? CLIENT_VARIABLE : CLIENT_LINES));
        }
        return read;
    }

    private static String nameInTheArr(ClientConfig client) {
        return client.name().isEmpty() ? client.type().label() : client.name();
    }

    private static WebConfig web(Values web, Secrets secrets) {
        if (web.has(Keys.WEB_DB_PATH)) {
            web.notice(Keys.WEB_DB_PATH, "has no effect: the page reads the ledger, whose folder --state-dir sets");
        }
        WebConfig defaults = WebConfig.DEFAULT;
        return new WebConfig(
                web.get(Keys.WEB_ENABLED).orElse(defaults.enabled()),
                web.get(Keys.WEB_HOST).orElse(defaults.host()),
                web.get(Keys.WEB_PORT).orElse(defaults.port()),
                web.get(Keys.PROXY_PREFIX).orElse(defaults.proxyPrefix()),
                secrets.read(web, Keys.WEB_PASSWORD));
    }
}
