package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends Loading {
    @Test
    void listsEverySecretAndShowsNone() {
        Config config = file("""
                general: {webhook_url: 'https://hooks.example/api/hunter-hook?token=hunter-token'}
                web: {enabled: true, password: hunter-web}
                instances: {sonarr: [{base_url: 'http://me:hunter%2Furl@sonarr', api_key: hunter-arr}]}
                download_clients:
                  qbittorrent: [{base_url: 'http://hunter-user@q', username: me, password: hunter-qbit, api_key: hunter-key}]
                """);
        assertThat(config.secrets())
                .contains(
                        "hunter-web",
                        "hunter/url",
                        "hunter%2Furl",
                        "hunter-arr",
                        "hunter-user",
                        "hunter-qbit",
                        "hunter-key",
                        "/api/hunter-hook",
                        "token=hunter-token",
                        config.webhookUrl().orElseThrow())
                .doesNotContain("me", "")
                .isSortedAccordingTo(Comparator.comparingInt(String::length).reversed());
        assertThat(config.toString()).contains("http://sonarr").doesNotContain("hunter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: 'hunter",
                "password: \"hunter\\q\"",
                "password: \"hunter\\UFFFFFFFF\"",
                "password: @hunter",
                "password: %hunter",
                "password: *hunter",
                "password: !hunter",
                "password: !hunter!x",
                "password: |hunter",
                "password: [hunter",
                "password: {hunter}",
                "password: hunter: x",
                "password:hunter",
                "password hunter: x",
                "password:hunter: x",
                "hunter: password",
                "hunter:",
                "hunter: 1\nhunter: 2",
                "? [hunter]\n: x",
                "password: !ENV hunter",
                "password: !ENV hunter!",
                "password_file: hunter",
                "api_key: hunter two",
                "api_key: hunter\u00e9",
                "timeout: hunter",
                "<<: *hunter",
                "\tpassword: hunter"
            })
    void aMistypedEntryShowsNoSecret(String lines) {
        assertThat(errors(() -> file(SERVICES + lines.indent(6))))
                .allSatisfy(error ->
                        assertThat(error).startsWith("config/config.yaml").doesNotContain("hunter"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "me:hunter@host",
                "ftp://me:hunter@host",
                "http://me:hunter/x@host",
                "http://me:1#hunter@host",
                "http://me:1/hunter@host",
                "http://host?apikey=hunter"
            })
    void aWrongUrlIsNotShown(String url) {
        assertThat(error(() -> variables("RADARR", "[{base_url: '" + url + "', api_key: hunter}]")))
                .startsWith("variable RADARR")
                .doesNotContain("hunter");
    }

    @Test
    void aWrongWebhookIsNotShown() {
        assertThat(error(() -> with("general: {webhook_url: hooks.example/hunter}")))
                .contains("no scheme")
                .doesNotContain("hunter");
        assertThat(error(() -> with("general:\n  https://hooks.example/hunter: x")))
                .contains("not shown")
                .doesNotContain("hunter");
    }

    @Test
    void aMisspeltKeyBesideSecretsIsStillNamed() {
        assertThat(error(() -> file(SERVICES + "      pasword: hunter")))
                .contains("line 8: download_clients.qbittorrent.pasword", "Did you mean password?");
    }
}
