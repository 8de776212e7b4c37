package io.github.handovarr.arr;

import io.github.handovarr.http.Required;

/**
 * What an *arr says about itself.
 *
 * @param appName the product, such as {@code Sonarr}, whatever the user named the instance
 * @param version its version, in four parts
 * @param urlBase the path that it is served under, or empty
 * @param databaseType such as {@code sqLite} or {@code postgreSQL}, or empty
 */
public record SystemStatus(
        @Required String appName, @Required String version, String urlBase, String databaseType) {}
