package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Job;
import io.github.handovarr.runner.config.ArrConfig;
import io.github.handovarr.runner.config.ClientConfig;
import io.github.handovarr.runner.config.Config;
import io.github.handovarr.runner.config.ConfigLoader;
import io.github.handovarr.runner.config.StarterConfig;
import io.github.handovarr.sandbox.App;
import io.github.handovarr.sandbox.Download;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.RealDeluge;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.RealTransmission;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxArr;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** {@code init} of the packaged jar, answered through a real terminal. */
class InitIT extends InProcess {
    private static final String USELESS = "Not an upgrade for existing episode file(s)";

    private InTerminal init() throws IOException {
        return closedAfterwards(new InTerminal(home));
    }

    private InTerminal initWith(SandboxArr... arrs) throws IOException {
        InTerminal user = init();
        for (SandboxArr each : arrs) {
            user.answer("Address of an", each.url()).answer("API key", each.apiKey());
        }
        return user.answer("Enter to go on", "");
    }

    private Config written() {
        return ConfigLoader.load(Optional.of(home.config()), Map.of());
    }

    @Test
    void allThreeRealClientsNeedOnlyTheirLogins() throws IOException {
        var real = closedAfterwards(RealQbit.start());
        var transmission = closedAfterwards(RealTransmission.start());
        var deluge = closedAfterwards(RealDeluge.start());
        // Just after their start, these two do not count as ready while they are empty.
        List.of(transmission, deluge)
                .forEach(daemon -> daemon.add(Release.of("Bystander").complete()));
        var sonarr = closedAfterwards(SandboxArr.start(App.SONARR, real));
        sonarr.follow("Transmission", transmission).address(transmission.url() + "/transmission/");
        var lidarr = closedAfterwards(SandboxArr.start(App.LIDARR, real));
        lidarr.follow("Deluge", deluge);
        lidarr.followUsenet("SABnzbd");
        lidarr.followRtorrent("rTorrent");

        String screen = initWith(sonarr, lidarr)
                .answer("Username [admin]", "")
                .answer("Password", Qbit.PASSWORD)
                .answer("Username [admin]", "")
                .answer("Password", Qbit.PASSWORD)
                .answer("Password", Qbit.PASSWORD)
                .answer("Who deletes it?", "2")
                .answer("Days of seeding", "")
                .answer("Type a number", "21")
                .exitsWith(0);

        assertThat(screen)
                .as("what is typed is echoed, but no secret is")
                .contains("8989: " + sonarr.url(), "what check says", "handovarr plan --config")
                .doesNotContain(sonarr.apiKey(), lidarr.apiKey(), Qbit.PASSWORD);
        Config config = written();
        assertThat(config.testRun()).isTrue();
        assertThat(config.notices()).isEmpty();
        assertThat(config.arrs()).map(ArrConfig::type).containsExactly(ServiceType.SONARR, ServiceType.LIDARR);
        assertThat(config.clients()).map(ClientConfig::name).containsExactly("qBittorrent", "Transmission", "Deluge");
        assertThat(config.policy().ignoredDownloadClients()).containsExactly("rTorrent");
        assertThat(config.policy().job(Job.REMOVE_BAD_FILES).orElseThrow().removeAfterSeeding())
                .contains(Duration.ofDays(21));
        assertThat(Files.getPosixFilePermissions(home.config()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(sonarr.writes()).isEmpty();
    }

    @Test
    void slipsAreAskedAboutAgainAndTheConfigThenWorks() throws IOException {
        String password = " it's #1: p\u00e4ss%s ";
        startServices();
        qbit.credentials("me", password);
        var debrid = closedAfterwards(SandboxQbit.start(QbitVersion.V4_5).clock(clock));
        debrid.on("GET", "/api/v2/app/version").reply(200, "v4.3.2");
        arr.follow("rdt-client", debrid);
        arr.followUsenet("SABnzbd");
        var gone = SandboxQbit.start();
        arr.client("qBittorrent").address(gone.url());
        gone.close();

        String screen = init().answer("Address of an *arr", "ftp://localhost")
                .answer("unknown scheme", arr.url())
                .answer("API key", "wrong-key")
                .answer("the key was refused", arr.url().replace("http://", " ") + "/")
                .answer("API key", arr.apiKey() + " ")
                .answer("Enter to go on", "")
                .answer("1. Try again", "1")
                .answer("Its address", qbit.url())
                .answer("Username", "me")
                .answer("Password", "wrong-password")
                .answer("was refused", "1")
                .answer("Its address [" + qbit.url(), "")
                .answer("Username", "me")
                .answer("Password", password)
                .answer("4. It is a debrid client", "4")
                .answer("1. qbit_manage", "1")
                .exitsWith(0);
        assertThat(screen).doesNotContain("wrong-key", "wrong-password", password);

        Download fake = arr.grab(Bait.release("Fake").privately().files("setup.exe"));
        Download ofPublic = arr.grab(Bait.release("Public").complete()).failImport(USELESS);
        List<Download> unseeded = List.of(
                arr.grab(Release.of("Debrid").client("rdt-client").complete()).failImport(USELESS),
                arr.grab(Release.of("Usenet").client("SABnzbd").complete()).failImport(USELESS));
        restart();
        cycles(UNTIL_FLAGGED);
        settle();

        assertThat(fake.tags()).contains(PRIVATE_TAG);
        assertFollowedUpOnce(fake);
        assertThat(ofPublic.tags()).contains(PUBLIC_TAG);
        assertNotFollowedUp(ofPublic);
        assertThat(unseeded).noneMatch(Download::exists).allSatisfy(EndToEnd::assertFollowedUpOnce);
    }

    @Test
    void oneServerUnderTwoAddressesIsListedUnderOne() throws IOException {
        startServices();
        qbit.bypassAuth(true);
        arr.grab("Show");
        SandboxArr radarr = unlistedArr(App.RADARR, qbit);
        radarr.client().name("Films").address(qbit.url());
        InTerminal user = init().answer("Address of an", arr.url()).answer("API key", arr.apiKey());

        String screen = user.answer("Address of an", radarr.url().replace("127.0.0.1", "localhost"))
                .answer("API key", radarr.apiKey())
                .answer("Enter to go on", "")
                .answer("Who deletes it?", "1")
                .exitsWith(0);

        assertThat(screen).contains("'Films' at http://localhost:", "handovarr pair");
        assertThat(written().clients()).map(ClientConfig::baseUrl).containsExactly(qbit.url(), qbit.url());
    }

    @Test
    void wrongPasswordsStopShortOfABan() throws IOException {
        startServices();
        InTerminal user = initWith(arr);
        for (int attempt = 1; attempt <= 3; attempt++) {
            user.answer("Username", "").answer("Password", "wrong-" + attempt);
            if (attempt < 3) {
                user.answer("1. Try again", "1").answer("Its address", "");
            }
        }
        String screen =
                user.answer("1. Write it as it is", "1").answer("3. You", "3").exitsWith(1);

        assertThat(screen).contains("Put each problem right").doesNotContain("handovarr run");
        assertThat(qbit.isBanned()).isFalse();
        assertThat(written().clients().get(0).password()).contains("wrong-3");
    }

    @Test
    void theEndOfTheInputWritesNothingAndAFileIsRefusedBeforeAnyQuestion() throws IOException {
        assertThat(init().press("Address of an *arr", "\u0004").exitsWith(2)).contains("Nothing was written");
        assertThat(home.config()).doesNotExist();

        Files.writeString(home.config(), "mine");
        assertThat(init().exitsWith(2)).contains("exists already").doesNotContain("Address");
        assertThat(home.config()).hasContent("mine");
    }

    @Test
    void withNoTerminalItWritesTheStarter() {
        closedAfterwards(new JarProcess(home, List.of(), "init")).exitsWith(0);
        assertThat(home.config()).hasContent(StarterConfig.text());
    }

    @Test
    void fromVersion1sVariablesOnlyAnUnprotectedPublicTorrentGoes() {
        startServices();
        List<String> env = List.of(
                "env",
                "SONARR_URL=" + arr.url(),
                "SONARR_KEY=" + arr.apiKey(),
                "QBITTORRENT_URL=" + qbit.url(),
                "QBITTORRENT_USERNAME=" + Qbit.USERNAME,
                "QBITTORRENT_PASSWORD=" + Qbit.PASSWORD,
                "REMOVE_FAILED_IMPORTS=True",
                "FAILED_IMPORT_MESSAGE_PATTERNS=[\"upgrade for existing\"]");
        Download bad = arr.grab(Bait.release("Bad").complete()).failImport(USELESS);
        List<Download> spared = List.of(
                arr.grab(Bait.release("Tagged").tags("Don't Kill").complete()).failImport(USELESS),
                arr.grab(Bait.release("Private").privately().complete()).failImport(USELESS));

        JarProcess init = closedAfterwards(new JarProcess(home, env, "init", "--from-env"))
                .exitsWith(0);
        restart();
        cycles(UNTIL_FLAGGED);
        settle();

        assertThat(init.out() + init.log()).doesNotContain(arr.apiKey(), Qbit.PASSWORD);
        assertThat(bad.exists()).isFalse();
        assertThat(spared)
                .allSatisfy(EndToEnd::assertUntouched)
                .noneMatch(it -> it.tags().contains("Obsolete"));
    }
}
