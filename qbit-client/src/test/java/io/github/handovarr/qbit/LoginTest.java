package io.github.handovarr.qbit;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every way in, and every way to be refused. Covers Decluttarr issues 197, 351 and 359. */
class LoginTest {
    private final AtomicLong now = new AtomicLong();
    private SandboxQbit qbit;

    @AfterEach
    void stop() {
        qbit.close();
    }

    private QbitClient.Builder start(QbitVersion version) {
        qbit = SandboxQbit.start(version);
        qbit.add(Release.of("A"));
        return QbitClient.builder(qbit.url()).clock(() -> Instant.EPOCH.plusNanos(now.get()));
    }

    private QbitClient withBasic(String userinfo) {
        return QbitClient.builder(qbit.url().replace("//", "//" + userinfo + "@"))
                .clock(() -> Instant.EPOCH.plusNanos(now.get()))
                .build();
    }

    private List<String> requests() {
        return qbit.requests().stream()
                .map(request -> request.path().replace("/api/v2/", ""))
                .toList();
    }

    private void pass(Duration time) {
        now.addAndGet(time.toNanos());
    }

    private void assertSteady(QbitClient client) throws ServiceException {
        client.listing();
        qbit.clearRequests();
        assertThat(client.listing().torrents()).hasSize(1);
        assertThat(requests()).containsExactly("torrents/info", "transfer/info");
    }

    @ParameterizedTest
    @EnumSource(names = "V4_4", mode = EnumSource.Mode.EXCLUDE)
    void logsInOnceAndOnceMoreOnExpiry(QbitVersion version) throws Exception {
        var client = start(version).login("ädmin", "p&ss +wörd").build();
        qbit.credentials("ädmin", "p&ss +wörd");
        assertThat(requests()).isEmpty();
        assertSteady(client);

        qbit.expireSessions();
        qbit.clearRequests();
        String hash = qbit.torrents().get(0).hash();
        client.addTags(hash, List.of("x"));

        assertThat(qbit.tags(hash)).containsExactly("x");
        assertThat(requests()).containsExactly("torrents/addTags", "auth/login", "app/version", "torrents/addTags");
    }

    @Test
    void takesACookieOfAnyName() throws Exception {
        var client = start(QbitVersion.V5_0).login(Qbit.USERNAME, Qbit.PASSWORD).build();
        qbit.cookieName("mine");
        assertSteady(client);
    }

    @Test
    void takesALoginThatSetsNoCookie() throws Exception {
        var client = start(QbitVersion.V4_6).login(Qbit.USERNAME, Qbit.PASSWORD).build();
        qbit.on("POST", "auth/login").before(() -> qbit.bypassAuth(true));
        qbit.on("POST", "auth/login").reply(200, "Ok.");
        assertSteady(client);
    }

    @Test
    void needsNoCredentialsUnderBypass() throws Exception {
        var client = start(QbitVersion.V4_5).build();
        assertFails(Kind.UNREACHABLE, client::listing).contains("set username and password");
        assertThat(qbit.failedLogins()).isZero();

        qbit.bypassAuth(true);
        assertSteady(client);
    }

    @Test
    void noticesADowngradeUnderBypass() throws Exception {
        var client = start(QbitVersion.V4_5).build();
        qbit.bypassAuth(true);
        client.listing();
        qbit.restart();
        qbit.on("GET", "app/version").reply(200, "v4.3.9");

        assertFails(Kind.UNREACHABLE, client::listing).contains("v4.3.9");
    }

    @Test
    void theKeyWinsOverThePassword() throws Exception {
        assertSteady(start(QbitVersion.V5_2)
                .login("admin", "wrong")
                .apiKey(SandboxQbit.API_KEY + "\n")
                .build());
        assertThat(qbit.failedLogins()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"V5_1", "V5_2"})
    void aRefusedKeyIsNamedAndNeverFallsBack(QbitVersion version) {
        var client = start(version)
                .login(Qbit.USERNAME, Qbit.PASSWORD)
                .apiKey("qbt_secret")
                .build();
        assertFails(Kind.UNREACHABLE, client::listing).contains("api_key");
        assertThat(requests()).doesNotContain("auth/login");
    }

    @Test
    void sendsTheUrlsCredentialsAndNeverShowsThem() throws Exception {
        start(QbitVersion.V5_2);
        qbit.credentials("admin", "sécret/@");
        var client = withBasic("admin:s%C3%A9cret%2F%40");

        assertSteady(client);
        assertThat(client.service().url()).isEqualTo(qbit.url());
    }

    @ParameterizedTest
    @CsvSource({"V4_5,false", "V5_1,false", "V5_2,false", "V5_2,true"})
    void wrongCredentialsGetNoBanInAMonthOfOutages(QbitVersion version, boolean basic) {
        var builder = start(version).login("admin", "secret");
        var client = basic ? withBasic("admin:secret") : builder.build();

        for (int day = 0; day < 30; day++) {
            assertFails(Kind.UNREACHABLE, client::listing).contains("password", "not banned");
            qbit.on("*", "*").once().status(502);
            assertFails(Kind.UNREACHABLE, client::listing).contains("502");
            pass(Duration.ofDays(1));
        }

        assertThat(qbit.failedLogins()).isEqualTo(3);
    }

    @Test
    void aPasswordThatWasWrongForAWhileIsTriedAgain() throws Exception {
        var client = start(QbitVersion.V5_2).login("admin", "later").build();
        assertFails(Kind.UNREACHABLE, client::listing);
        qbit.credentials("admin", "later");
        assertFails(Kind.UNREACHABLE, client::listing);

        pass(Duration.ofMinutes(1));
        assertSteady(client);
    }

    @Test
    void aProxysErrorsUseUpNoTries() throws Exception {
        var client = start(QbitVersion.V5_2).login(Qbit.USERNAME, Qbit.PASSWORD).build();
        qbit.on("POST", "auth/login").times(4).status(503);
        for (int i = 0; i < 4; i++) {
            assertFails(Kind.UNREACHABLE, client::listing).contains("503");
        }
        qbit.on("POST", "auth/login").times(4).html();
        for (int i = 0; i < 4; i++) {
            assertFails(Kind.UNREACHABLE, client::listing).contains("other than qBittorrent");
        }
        assertSteady(client);
    }

    @Test
    void aRefusedHostHeaderIsNotTakenForAWrongPassword() throws Exception {
        var client = start(QbitVersion.V5_2).login(Qbit.USERNAME, Qbit.PASSWORD).build();
        qbit.on("*", "*").status(401);
        assertFails(Kind.UNREACHABLE, client::listing).contains("not an *arr's", "Host header");

        qbit.clearFaults();
        assertSteady(client);
    }

    @Test
    void anotherProgramsBanIsNamedAndEnds() throws Exception {
        var client = start(QbitVersion.V4_5).login(Qbit.USERNAME, Qbit.PASSWORD).build();
        for (int i = 0; i < 5; i++) {
            assertFails(
                    Kind.UNREACHABLE,
                    QbitClient.builder(qbit.url()).login("admin", "wrong").build()::listing);
        }
        assertFails(Kind.UNREACHABLE, client::listing).contains("is banned");

        qbit.restart();
        assertSteady(client);
    }

    @Test
    void refusesAnOlderVersionByNameAndTakesANewerOne() throws Exception {
        var client = start(QbitVersion.V4_4).login(Qbit.USERNAME, Qbit.PASSWORD).build();
        assertFails(Kind.UNREACHABLE, client::listing).contains("v4.4.5", "4.5 or later");
        assertFails(Kind.UNREACHABLE, () -> client.delete(qbit.torrents().get(0).hash()));
        assertThat(qbit.torrents()).hasSize(1);

        qbit.on("GET", "app/version").reply(200, "v6.0.0beta1");
        assertThat(client.version()).isEqualTo("v6.0.0beta1");
    }
}
