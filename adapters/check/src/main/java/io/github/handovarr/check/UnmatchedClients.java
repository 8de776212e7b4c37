package io.github.handovarr.check;

import io.github.handovarr.arr.DownloadClient;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
        var out = new Findings(arr.label());
        find(policy, configured, clients, Map.of(), out);
        return out.all();
    }

    /** {@code listed} says, by a client's name, whether a configured client has a torrent that the *arr queues there. */
    static void find(
            Policy policy,
            List<Service> configured,
            List<DownloadClient> clients,
            Map<String, Boolean> listed,
            Findings out) {
        for (DownloadClient client : clients) {
            if (!client.enabled()
                    || !client.torrent()
                    || policy.ignores(client.name())
                    || policy.isDebrid(client.name())) {
                continue;
            }
            boolean readable =
                    configured.stream().anyMatch(entry -> client.type().equals(Optional.of(entry.type())));
            boolean resembles = configured.stream().anyMatch(entry -> resembles(entry, client));
            // Handovarr finds torrents by hash, so the queue counts for more than a matching name or address.
            if (!readable) {
                report(policy, client, true, out);
            } else if (!listed.getOrDefault(client.name(), resembles)) {
                // A queue can be a minute out of date, so an entry with the right name or address may still match.
                report(policy, client, listed.containsKey(client.name()) && !resembles, out);
            }
        }
    }

    private static boolean resembles(Service entry, DownloadClient client) {
        String name = entry.name().isEmpty() ? entry.type().label() : entry.name();
        String url = entry.url().toLowerCase(Locale.ROOT) + "/";
        String address = address(client).toLowerCase(Locale.ROOT);
        return name.equalsIgnoreCase(client.name())
                || url.contains("//" + address + "/")
                || url.contains("//" + address.replaceFirst(":(80|443)$", "") + "/");
    }

    private static void report(Policy policy, DownloadClient client, boolean sure, Findings out) {
        boolean removesAll = HandoffTags.PRIVACIES.stream()
                .flatMap(privacy -> HandoffTags.removeJobs(policy, privacy).map(job -> policy.resolve(job, privacy)))
                .allMatch(action -> action.kind() == ResolvedAction.Kind.REMOVE);
        String name = "'" + client.name().replace("'", "''") + "'";
        String ignore = "add " + name + " to general.ignored_download_clients";
        String effect = removesAll ? "removed with no look at their tags" : "held";
        String orRemove =
                ", or, if you seed on no private tracker, set action_mode and both tracker handlings to remove";
        String orDebrid = client.type().equals(Optional.of(ServiceType.QBITTORRENT))
                ? "; if it only poses as qBittorrent, as rdt-client and decypharr do, add it to general.debrid_clients"
                : "";
        out.add(
                sure && !removesAll,
                "no entry under download_clients " + (sure ? "matches" : "seems to match") + " its client " + name
                        + (sure ? ", so " : "; if none does, ") + "its torrents are " + effect,
                client.type().isPresent()
                        ? "under download_clients." + client.type().get().name().toLowerCase(Locale.ROOT)
                                + " add \"- {name: " + name + ", base_url: 'http://" + address(client)
                                + "'}\" with its login, or " + ignore + orDebrid
                        : "only qBittorrent, Transmission and Deluge can be read: " + ignore
                                + (removesAll ? "" : orRemove));
    }

    private static String address(DownloadClient client) {
        String host = client.host().replaceFirst(".*@", "");
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + client.port();
    }
}
