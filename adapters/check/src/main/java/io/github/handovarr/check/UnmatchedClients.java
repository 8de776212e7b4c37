package io.github.handovarr.check;

import io.github.handovarr.arr.DownloadClient;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the torrent clients of an *arr that Handovarr neither reads nor is told to ignore. */
public final class UnmatchedClients {
    private UnmatchedClients() {}

    /**
     * Returns one finding for each, whose remedy has the line to add. It goes by names and addresses alone, and makes
     * no request.
     *
     * @param configured the entries under {@code download_clients}
     * @param clients the download clients that this *arr lists
     */
    public static List<Finding> find(
            Policy policy, List<Service> configured, Service arr, List<DownloadClient> clients) {
        return find(policy, configured, arr, clients, client -> Optional.empty());
    }

    /** {@code listed} says whether a configured client has what the *arr queues in this one, if that is known. */
    static List<Finding> find(
            Policy policy,
            List<Service> configured,
            Service arr,
            List<DownloadClient> clients,
            Function<DownloadClient, Optional<Boolean>> listed) {
        List<Finding> findings = new ArrayList<>();
        for (DownloadClient client : clients) {
            if (!client.enabled() || !client.torrent() || policy.ignores(client.name())) {
                continue;
            }
            // Torrents are found by hash, so the hashes outweigh any name or address.
            Optional<Boolean> found =
                    client.isQbittorrent() && !configured.isEmpty() ? listed.apply(client) : Optional.of(false);
            boolean resembles = configured.stream().anyMatch(entry -> resembles(entry, client));
            if (!found.orElse(resembles)) {
                // A queue can be a minute behind, and so proves little against an entry that looks right.
                boolean sure = found.isPresent() && !(client.isQbittorrent() && resembles);
                findings.add(finding(policy, arr, client, sure));
            }
        }
        return findings;
    }

    private static boolean resembles(Service entry, DownloadClient client) {
        String name = entry.name().isEmpty() ? entry.type().label() : entry.name();
        String url = entry.url().toLowerCase(Locale.ROOT) + "/";
        String address = address(client).toLowerCase(Locale.ROOT);
        return name.equalsIgnoreCase(client.name())
                || url.contains("//" + address + "/")
                || url.contains("//" + address.replaceFirst(":(80|443)$", "") + "/");
    }

    private static Finding finding(Policy policy, Service arr, DownloadClient client, boolean sure) {
        boolean removesAll = policy.jobs().values().stream()
                .filter(job -> !job.job().isSearch())
                .flatMap(job -> Stream.of(Privacy.PUBLIC, Privacy.PRIVATE).map(privacy -> policy.resolve(job, privacy)))
                .allMatch(action -> action.kind() == ResolvedAction.Kind.REMOVE);
        String name = "'" + client.name().replace("'", "''") + "'";
        String ignore = "add " + name + " to general.ignored_download_clients";
        return new Finding(
                sure && !removesAll ? Finding.Level.PROBLEM : Finding.Level.ADVICE,
                arr.label(),
                "no entry under download_clients " + (sure ? "matches" : "seems to match") + " its client " + name
                        + (sure ? ", so " : "; if none does, ")
                        + (removesAll
                                ? "its torrents are removed with no look at their tags"
                                : "its torrents are held"),
                client.isQbittorrent()
                        ? "under download_clients.qbittorrent add \"- {name: " + name + ", base_url: 'http://"
                                + address(client) + "'}\" with its login, or " + ignore
                        : "only qBittorrent can be read and tagged: " + ignore
                                + (removesAll
                                        ? ""
                                        : ", or, if you seed on no private tracker, set action_mode and both tracker"
                                                + " handlings to remove"));
    }

    private static String address(DownloadClient client) {
        String host = client.host().replaceFirst(".*@", "");
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + client.port();
    }
}
