package io.github.handovarr.runner.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.ServiceType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServicesTest extends Loading {
    private Config sonarr(String url) {
        return file("instances:\n  sonarr:\n    - base_url: " + url + "\n      api_key: key");
    }

    private Config client(String keys) {
        return file(SERVICES + keys.indent(6));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            http://sonarr:8989/,              http://sonarr:8989,               http://sonarr:8989
            HTTPS://Media.Example/Sonarr//,   https://media.example/Sonarr,     https://media.example/Sonarr
            http://my_sonarr:8989,            http://my_sonarr:8989,            http://my_sonarr:8989
            http://[::1]:8989,                http://[::1]:8989,                http://[::1]:8989
            http://me:p@ss@sonarr/tv/,        http://me:p%40ss@sonarr/tv,       http://sonarr/tv
            """)
    void readsUrlsAsPeopleTypeThem(String typed, String baseUrl, String shown) {
        ArrConfig arr = sonarr(typed).arrs().get(0);
        assertThat(arr.baseUrl()).isEqualTo(baseUrl);
        assertThat(arr.service().url()).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "192.168.1.2:8989, has no scheme",
        "ftp://sonarr, unknown scheme",
        "http://sonarr:99999, host and port",
        "http://::1:8989, IPv6",
        "http://me:12/34@sonarr, %2F"
    })
    void namesWhatIsWrongWithAUrl(String typed, String cause) {
        assertThat(error(() -> sonarr(typed))).contains("line 3: instances.sonarr.base_url", cause);
    }

    @Test
    void readsTransmissionAndDelugeBesideQbittorrent() {
        Config config = file(SERVICES + """
                  transmission:
                    - {base_url: 'http://t:9091', username: me, password: first-secret, name: T, timeout: 5}
                  deluge:
                    - {base_url: 'http://d:8112', password_file: '%s'}
                """.formatted(write("deluge", "second-secret")));

        assertThat(config.clients())
                .endsWith(
                        new ClientConfig(
                                ServiceType.TRANSMISSION,
                                "T",
                                "http://t:9091",
                                Optional.of("me"),
                                Optional.of("first-secret"),
                                Optional.empty(),
                                Duration.ofSeconds(5)),
                        new ClientConfig(
                                ServiceType.DELUGE,
                                "",
                                "http://d:8112",
                                Optional.empty(),
                                Optional.of("second-secret"),
                                Optional.empty(),
                                Duration.ofSeconds(15)))
                .hasSize(3);
        assertThat(config.secrets()).contains("first-secret", "second-secret");
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void readsTransmissionAndDelugeFromTheirVariables() {
        env.put("SONARR", "[{base_url: 'http://sonarr:8989', api_key: key}]");
        env.put("TRANSMISSION", "[{base_url: 'http://t:9091'}]");
        env.put("DELUGE", "- base_url: http://d:8112\n  password: deluge");

        assertThat(load().clients())
                .map(client -> client.service().label())
                .containsExactly("Transmission at http://t:9091", "Deluge at http://d:8112");
    }

    @ParameterizedTest
    @CsvSource({"deluge, username", "deluge, api_key", "transmission, api_key"})
    void refusesALoginThatTheClientDoesNotHave(String client, String key) {
        assertThat(error(() -> file(SERVICES + "  %s: [{base_url: 'http://c', %s: x}]".formatted(client, key))))
                .contains(client + "." + key, "unknown key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"012345", "1e3", "0x1F", "12:30", "yes", "2024-01-01", "a#b"})
    void aPasswordStaysText(String password) {
        assertThat(client("username: 007\npassword: " + password).clients())
                .containsExactly(new ClientConfig(
                        ServiceType.QBITTORRENT,
                        "",
                        "http://qbittorrent:8080",
                        Optional.of("007"),
                        Optional.of(password),
                        Optional.empty(),
                        Duration.ofSeconds(15)));
    }

    @Test
    void halfALoginIsNoLoginAndSaysSo() {
        Config config = client("username: admin\npassword: #oops");
        assertThat(config.clients().get(0).username()).isEmpty();
        assertThat(config.notices()).singleElement().asString().contains("password: is missing", "needs quotes");
    }

    @Test
    void readsSecretsFromFiles() {
        write("config/password", "\ufeffpass word \r\n");
        Path key = write("secrets/key", "qbt_key\n");
        ClientConfig client = client("username: me\npassword_file: password\napi_key_file: " + key)
                .clients()
                .get(0);
        assertThat(client.password()).contains("pass word ");
        assertThat(client.apiKey()).contains("qbt_key");
    }

    @Test
    void namesWhatIsWrongWithASecretsFile() {
        write("config/empty", "\n");
        write("config/two", "a\nb\n");
        assertThat(error(() -> client("password_file: ./secrets/none")))
                .contains("line 8", "./secrets/none does not exist");
        assertThat(error(() -> client("password_file: empty"))).contains("is empty");
        assertThat(error(() -> client("password_file: two"))).contains("must hold one line");
        assertThat(error(() -> client("password_file: two\npassword: x"))).contains("password is given too");
    }

    @Test
    void anEntrysTimeoutWinsOverTheGeneralOne() {
        Config config = client("timeout: 2.5");
        assertThat(config.clients().get(0).timeout()).hasMillis(2_500);
        assertThat(with("general: {request_timeout: 40}").arrs().get(0).timeout())
                .hasSeconds(40);
    }

    @Test
    void oneQbittorrentMayHaveSeveralNames() {
        Config config = file(SERVICES + "    - {base_url: 'http://qbittorrent:8080', name: Movies}");
        assertThat(config.clients()).map(ClientConfig::name).containsExactly("", "Movies");
        assertThat(config.notices()).isEmpty();
    }

    @Test
    void aNameTellsArrsOfOneTypeApart() {
        String two = """
                instances:
                  radarr: {base_url: 'http://c', api_key: k, name: main}
                  sonarr:
                    - {base_url: 'http://a', api_key: k, name: main}
                    - {base_url: 'http://HOST', api_key: k, name: Main}
                """;
        assertThat(error(() -> file(two.replace("HOST", "b"))))
                .contains("line 5: instances.sonarr.name: another Sonarr");
        Config twice = file(two.replace("HOST", "a/"));
        assertThat(twice.arrs()).map(ArrConfig::type).containsExactly(ServiceType.SONARR, ServiceType.RADARR);
        assertThat(twice.notices()).singleElement().asString().contains("line 5", "listed twice");
    }

    @Test
    void refusesJobsForOneInstance() {
        assertThat(error(() -> sonarr("http://a\n      jobs: {remove_stalled: false}")))
                .contains("line 4: instances.sonarr.jobs", "not supported");
    }

    @Test
    void eachKeyWithoutEffectGetsOneNotice() {
        Config config = file("""
                instances:
                  sonarr: [{base_url: 'http://a', api_key: k}]
                  sportarr: [{base_url: 'http://b', api_key: k}]
                download_clients:
                  sabnzbd: [{base_url: 'http://c', api_key: !ENV UNSET}, {base_url: 'http://d'}]
                web: {db_path: web.db}
                """);
        assertThat(config.notices())
                .map(notice -> notice.replaceAll(".*line \\d: (\\S+): has no effect.*", "$1"))
                .containsExactly("instances.sportarr", "download_clients.sabnzbd", "web.db_path");
    }

    @Test
    void theNoticeOfAMissingClientGivesLinesThatWork() {
        String yaml = "instances: {sonarr: [{base_url: 'http://a', api_key: k}]}\njobs: {remove_stalled: true}\n";
        String notice = file(yaml).notices().get(0);
        Config completed = file(yaml + notice.substring(notice.indexOf('\n') + 1));
        assertThat(completed.clients()).hasSize(1);
        assertThat(completed.notices()).isEmpty();
        assertThat(file(yaml.replace("remove_stalled", "search_missing")).notices())
                .isEmpty();
    }

    @Test
    void onlyDoneSeedingWorksWithoutAnArr() {
        String clientOnly = "download_clients: {qbittorrent: [{base_url: 'http://a'}]}\n";
        assertThat(error(() -> file(""))).contains("no *arr is configured");
        assertThat(error(() -> file(clientOnly + "jobs: {remove_stalled: true}")))
                .contains("no *arr is configured");
        assertThat(file(clientOnly + "jobs: {remove_done_seeding: true}").arrs())
                .isEmpty();
    }

    @Test
    void readsTheWebSection() {
        assertThat(with("web: {enabled: on, host: '[::1]', port: '80', proxy_prefix: a/b/, password: 0123}")
                        .web())
                .isEqualTo(new WebConfig(true, "::1", 80, "/a/b", Optional.of("0123")));
    }

    @Test
    void aUserOfAnotherTorrentClientIsToldWhatLetsJobsRemove() {
        String config = "jobs: {remove_stalled: true}\ninstances: {sonarr: [{base_url: 'http://s', api_key: k}]}\n";
        assertThat(file(config).notices())
                .singleElement()
                .asString()
                .contains("are held", "set private_tracker_handling to remove");
        assertThat(file(config + "general: {private_tracker_handling: remove}").notices())
                .singleElement()
                .asString()
                .doesNotContain("are held");
    }
}
