package io.github.handovarr.runner.config;

import io.github.handovarr.model.ServiceType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What a user told {@code init}.
 *
 * @param arrs the *arr
 * @param clients the torrent clients to read
 * @param debridClients the names of the clients that only pose as qBittorrent
 * @param ignoredClients the names of the clients to leave alone
 * @param cleaner who deletes a bad private torrent
 */
public record Answers(
        List<ArrConfig> arrs,
        List<ClientConfig> clients,
        List<String> debridClients,
        List<String> ignoredClients,
        Cleaner cleaner) {
    /** Who deletes a bad private torrent. */
    public sealed interface Cleaner {
        /** qbit_manage, which then deletes the public ones too. */
        record QbitManage() implements Cleaner {}

        /**
         * Handovarr itself.
         *
         * @param seedingDays how long the torrent must have seeded
         */
        record Handovarr(int seedingDays) implements Cleaner {}

        /** The user. */
        record User() implements Cleaner {}
    }

    /** Returns the commented config, with {@code test_run} on. */
    public String configText() {
        return "# Handovarr's config. docs/configuration.md has every key. Indent with spaces, never with tabs.\n\n"
                + StarterConfig.GENERAL
                + names(Keys.DEBRID_CLIENTS, debridClients, "These seed nothing, and are treated as usenet is.")
                + names(Keys.IGNORED_CLIENTS, ignoredClients, "Their downloads are left alone.")
                + section("instances", arrs, ArrConfig::type, Answers::entry)
                + section("download_clients", clients, ClientConfig::type, Answers::entry)
                + "\n"
                + jobDefaults()
                + StarterConfig.JOBS
                + (cleaner instanceof Cleaner.QbitManage ? StarterConfig.REMOVE_USENET : "")
                + StarterConfig.WEB;
    }

    private String jobDefaults() {
        if (cleaner instanceof Cleaner.QbitManage) {
            return StarterConfig.TAG_ONLY;
        }
        String afterSeeding = cleaner instanceof Cleaner.Handovarr own
                ? own.seedingDays() + "d  # Then Handovarr deletes it."
                : "never  # You delete it. With 30d, Handovarr does, after that much seeding.";
        return """
                # A bad public torrent is deleted at once. A private one gets the tag Obsolete, and seeds on.
                job_defaults:
                  remove_after_seeding: %s
                  on_timeout: follow_up  # If the torrent stays too long, find a replacement anyway.
                """.formatted(afterSeeding);
    }

    private static String names(Key<?> key, List<String> names, String comment) {
        String list = names.stream().map(YamlWriter::quoted).collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : "  " + key.name() + ": [" + list + "]  # " + comment + "\n";
    }

    private static String entry(ArrConfig arr) {
        return "    - base_url: " + YamlWriter.quoted(arr.baseUrl()) + "\n" + line("api_key", arr.apiKey());
    }

    private static String entry(ClientConfig client) {
        return "    - base_url: " + YamlWriter.quoted(client.baseUrl()) + "\n"
                + line("name", client.name())
                + line("username", client.username().orElse(""))
                + line("password", client.password().orElse(""));
    }

    private static String line(String key, String value) {
        return value.isEmpty() ? "" : "      " + key + ": " + YamlWriter.quoted(value) + "\n";
    }

    private static <T> String section(
            String name, List<T> services, Function<T, ServiceType> type, Function<T, String> entry) {
        Map<ServiceType, String> byType = new TreeMap<>();
        services.forEach(service -> byType.merge(type.apply(service), entry.apply(service), String::concat));
        var text = new StringBuilder(services.isEmpty() ? "" : "\n" + name + ":\n");
        byType.forEach((its, entries) -> text.append("  " + its.name().toLowerCase(Locale.ROOT) + ":\n" + entries));
        return text.toString();
    }
}
