package io.github.handovarr.runner.config;

import io.github.handovarr.model.ServiceType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads {@code instances} and {@code download_clients}. */
final class ServiceReader {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);

    private final Duration requestTimeout;
    private final Secrets secrets;

    ServiceReader(Values general, Secrets secrets) {
        this.requestTimeout = general.get(Keys.REQUEST_TIMEOUT).orElse(DEFAULT_TIMEOUT);
        this.secrets = secrets;
    }

    List<ArrConfig> arrs(Values instances) {
        List<ArrConfig> arrs = new ArrayList<>();
        Keys.ARRS.forEach((type, key) -> {
            Set<String> urls = new HashSet<>();
            Set<String> names = new HashSet<>();
            for (Values entry : instances.list(key, Section.ARR)) {
                arr(type, entry).ifPresent(arr -> {
                    if (!urls.add(arr.service().url())) {
                        // A server that is listed twice would get every request twice.
                        entry.notice(Keys.BASE_URL, "is listed twice, so this entry has no effect");
                    } else if (!arr.name().isEmpty() && !names.add(arr.name().toLowerCase(Locale.ROOT))) {
                        entry.error(
                                Keys.NAME,
                                "another " + type.label()
                                        + " has this name, by which the ledger tells them apart: change one");
                    } else {
                        arrs.add(arr);
                    }
                });
            }
        });
        if (instances.has(Keys.SPORTARR)) {
            instances.notice(Keys.SPORTARR, "has no effect: Sportarr is not supported, so its queue is not read");
        }
        return arrs;
    }

    List<ClientConfig> clients(Values clients) {
        if (clients.has(Keys.SABNZBD)) {
            clients.notice(
                    Keys.SABNZBD, "has no effect: usenet is never judged by speed, and is removed through the *arr");
        }
        List<ClientConfig> all = new ArrayList<>();
        Keys.CLIENTS.forEach((type, key) -> clients.list(key, Section.valueOf(type.name()))
                .forEach(entry -> client(type, entry).ifPresent(all::add)));
        return all;
    }

    private Optional<ArrConfig> arr(ServiceType type, Values entry) {
        if (entry.has(Keys.ARR_JOBS)) {
            entry.error(
                    Keys.ARR_JOBS,
                    "jobs for one instance are not supported, and ignoring them could remove more than you meant."
                            + " Put them under overrides, with 'when: {instance: NAME}'");
        }
        if (!entry.has(Keys.API_KEY)) {
            entry.error(Keys.API_KEY.inline(), "is missing: copy it from Settings > General in " + type.label());
        }
        Optional<String> apiKey = secrets.read(entry, Keys.API_KEY);
        return baseUrl(entry)
                .flatMap(url -> apiKey.map(key -> new ArrConfig(type, name(entry), url, key, timeout(entry))));
    }

    /** A key that this type of client does not take has been refused already, and reads as absent. */
    private Optional<ClientConfig> client(ServiceType type, Values entry) {
        Optional<String> apiKey = secrets.read(entry, Keys.API_KEY);
        Optional<String> username = entry.get(Keys.USERNAME);
        Optional<String> password = secrets.read(entry, Keys.PASSWORD);
        boolean halfALogin = type != ServiceType.DELUGE && username.isPresent() != password.isPresent();
        if (halfALogin && apiKey.isEmpty()) {
            entry.notice(
                    username.isEmpty() ? Keys.USERNAME : Keys.PASSWORD.inline(),
                    "is missing, so Handovarr does not log in. A value that begins with # or & needs quotes");
        }
        return baseUrl(entry)
                .map(url -> new ClientConfig(
                        type,
                        name(entry),
                        url,
                        halfALogin ? Optional.empty() : username,
                        halfALogin ? Optional.empty() : password,
                        apiKey,
                        timeout(entry)));
    }

    private Optional<String> baseUrl(Values entry) {
        if (!entry.has(Keys.BASE_URL)) {
            entry.error(Keys.BASE_URL, "is missing. Only the first line of an entry begins with a dash");
        }
        Optional<String> url = entry.get(Keys.BASE_URL);
        secrets.add(url.stream().flatMap(Urls::credentials));
        return url;
    }

    private static String name(Values entry) {
        return entry.get(Keys.NAME).orElse("");
    }

    private Duration timeout(Values entry) {
        return entry.get(Keys.TIMEOUT).orElse(requestTimeout);
    }
}
