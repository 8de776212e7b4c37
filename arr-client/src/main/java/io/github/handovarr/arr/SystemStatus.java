package io.github.handovarr.arr;

import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.util.Set;

/**
 * What an *arr says about itself.
 *
 * @param appName the product, such as {@code Sonarr}, whatever the user named the instance
 * @param version its version, in four parts
 * @param urlBase the path that it is served under, or empty
 */
public record SystemStatus(String appName, String version, String urlBase) {
    static SystemStatus read(Json json) throws IOException, ServiceException {
        Fields status = json.object(Set.of("appName", "version", "urlBase"));
        return new SystemStatus(
                status.require("appName", String.class),
                status.require("version", String.class),
                status.text("urlBase"));
    }
}
