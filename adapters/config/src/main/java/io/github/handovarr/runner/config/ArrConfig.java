package io.github.handovarr.runner.config;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import java.time.Duration;

/**
 * One entry under {@code instances}.
 *
 * @param type which *arr it is
 * @param name the name that the user gave it, or empty
 * @param baseUrl its URL, without a trailing slash. It may hold {@code user:password@}, so show {@link #service()}
 * @param apiKey its API key
 * @param timeout how long one request may take
 */
public record ArrConfig(ServiceType type, String name, String baseUrl, String apiKey, Duration timeout) {
    /** Returns its identity, which holds no secret. */
    public Service service() {
        return new Service(type, name, Urls.withoutUserInfo(baseUrl));
    }

    @Override
    public String toString() {
        return service().label();
    }
}
