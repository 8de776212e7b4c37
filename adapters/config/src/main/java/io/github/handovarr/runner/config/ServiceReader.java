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
                        // Twice the same server would be told everything twice.
                        entry.notice(Keys.ARR.baseUrl(), "is listed twice, so this entry has no effect");
                    } else if (!arr.name().isEmpty() && !names.add(arr.name().toLowerCase(Locale.ROOT))) {
                        entry.error(
                                Keys.ARR.name(),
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
        for (Values entry : clients.list(Keys.QBITTORRENT, Section.QBITTORRENT)) {
            Optional<String> apiKey = secrets.read(entry, Keys.CLIENT_API_KEY);
            client(ServiceType.QBITTORRENT, entry, Keys.CLIENT, Keys.CLIENT_LOGIN, apiKey)
                    .ifPresent(all::add);
        }
        for (Values entry : clients.list(Keys.TRANSMISSION, Section.TRANSMISSION)) {
            client(ServiceType.TRANSMISSION, entry, Keys.TRANSMISSION_ENTRY, Keys.TRANSMISSION_LOGIN, Optional.empty())
                    .ifPresent(all::add);
        }
        for (Values entry : clients.list(Keys.DELUGE, Section.DELUGE)) {
            deluge(entry).ifPresent(all::add);
        }
        return all;
    }

    private Optional<ArrConfig> arr(ServiceType type, Values entry) {
        if (entry.has(Keys.ARR_JOBS)) {
            entry.error(
                    Keys.ARR_JOBS,
                    "jobs for one instance are not supported, and ignoring them could remove more than you meant."
                            + " Put them under overrides, with 'when: {instance: NAME}'");
        }
        Keys.Secret key = Keys.ARR_API_KEY;
        if (!entry.has(key)) {
            entry.error(key.inline(), "is missing: copy it from Settings > General in " + type.label());
        }
        Optional<String> apiKey = secrets.read(entry, key);
        return baseUrl(entry, Keys.ARR)
                .flatMap(url -> apiKey.map(
                        secret -> new ArrConfig(type, name(entry, Keys.ARR), url, secret, timeout(entry, Keys.ARR))));
    }

    private Optional<ClientConfig> client(
            ServiceType type, Values entry, Keys.Entry keys, Keys.Login login, Optional<String> apiKey) {
        Optional<String> username = entry.get(login.username());
        Optional<String> password = secrets.read(entry, login.password());
        if (apiKey.isEmpty() && username.isPresent() != password.isPresent()) {
            entry.notice(
                    username.isEmpty() ? login.username() : login.password().inline(),
                    "is missing, so Handovarr does not log in. A value that begins with # or & needs quotes");
        }
        return baseUrl(entry, keys)
                .map(url -> new ClientConfig(
                        type,
                        name(entry, keys),
                        url,
                        password.isPresent() ? username : Optional.empty(),
                        username.isPresent() ? password : Optional.empty(),
                        apiKey,
                        timeout(entry, keys)));
    }

    private Optional<ClientConfig> deluge(Values entry) {
        Keys.Entry keys = Keys.DELUGE_ENTRY;
        Optional<String> password = secrets.read(entry, Keys.DELUGE_PASSWORD);
        return baseUrl(entry, keys)
                .map(url -> new ClientConfig(
                        ServiceType.DELUGE,
                        name(entry, keys),
                        url,
                        Optional.empty(),
                        password,
                        Optional.empty(),
                        timeout(entry, keys)));
    }

    private Optional<String> baseUrl(Values entry, Keys.Entry keys) {
        if (!entry.has(keys.baseUrl())) {
            entry.error(keys.baseUrl(), "is missing. Only the first line of an entry begins with a dash");
        }
        Optional<String> url = entry.get(keys.baseUrl());
        secrets.add(url.stream().flatMap(Urls::credentials));
        return url;
    }

    private static String name(Values entry, Keys.Entry keys) {
        return entry.get(keys.name()).orElse("");
    }

    private Duration timeout(Values entry, Keys.Entry keys) {
        return entry.get(keys.timeout()).orElse(requestTimeout);
    }
}
