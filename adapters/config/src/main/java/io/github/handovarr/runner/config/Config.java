package io.github.handovarr.runner.config;

import io.github.handovarr.model.ValueStyle;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** Everything that the user configured, checked and with its defaults filled in. See {@link ConfigLoader}. */
@Value.Immutable
@ValueStyle
public interface Config {
    /** Returns what the core needs to decide. */
    Policy policy();

    /** Returns the *arr instances. */
    List<ArrConfig> arrs();

    /** Returns the download clients. Several may name one server. */
    List<ClientConfig> clients();

    /** Returns the settings of the status page. */
    @Value.Default
    default WebConfig web() {
        return WebConfig.DEFAULT;
    }

    /** Returns how much to log. */
    @Value.Default
    default LogLevel logLevel() {
        return LogLevel.INFO;
    }

    /** Returns whether {@code run} only shows what it would do. */
    @Value.Default
    default boolean testRun() {
        return false;
    }

    /** Returns whether Handovarr's own connections verify certificates. */
    @Value.Default
    default boolean sslVerification() {
        return true;
    }

    /** Returns where events are posted. The whole URL is a secret. */
    @Value.Redacted
    Optional<String> webhookUrl();

    /** Returns the entries of {@code notifications}. {@link #webhookUrl()} is not among them. */
    List<NotificationConfig> notifications();

    /** Returns whether the job {@code detect_deletions} is on. */
    @Value.Default
    default boolean detectDeletions() {
        return false;
    }

    /** Returns what to tell the user once at start-up. A notice may have several lines. */
    List<String> notices();

    /** Returns every secret string, longest first, so that a log can be scrubbed of them in this order. */
    @Value.Redacted
    List<String> secrets();

    /** Returns where it was read from: a file's path, or {@code environment variables}. */
    String source();

    /** Returns a new builder. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Config}. */
    final class Builder extends ImmutableConfig.Builder {}
}
