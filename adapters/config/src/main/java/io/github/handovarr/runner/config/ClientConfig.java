package io.github.handovarr.runner.config;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import java.time.Duration;
import java.util.Optional;

/**
 * One entry under {@code download_clients}.
 *
 * @param type which client it is
 * @param name the name that the user gave it, or empty
 * @param baseUrl its URL, without a trailing slash. It may hold {@code user:password@}, so show {@link #service()}
 * @param username the Web UI's user, present exactly when the password is. Deluge has none
 * @param password the Web UI's password
 * @param apiKey the API key of qBittorrent 5.2 and later, which wins over the password
 * @param timeout how long one request may take
 */
public record ClientConfig(
        ServiceType type,
        String name,
        String baseUrl,
        Optional<String> username,
        Optional<String> password,
        Optional<String> apiKey,
        Duration timeout) {
    /** Returns its identity, which holds no secret. */
    public Service service() {
        return new Service(type, name, Urls.withoutUserInfo(baseUrl));
    }

    @Override
    public String toString() {
        return service().label();
    }
}
