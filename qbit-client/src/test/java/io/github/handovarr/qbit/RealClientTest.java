package io.github.handovarr.qbit;

import static io.github.handovarr.qbit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.RealQbit;
import io.github.handovarr.sandbox.Release;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The contract, against the real qbittorrent-nox. */
class RealClientTest extends ClientContract {
    @Override
    Qbit start() {
        return RealQbit.start();
    }

    @Test
    void tellsPrivacyFromTheTrackerListWherePropertiesLackIt() throws Exception {
        var added = qbit.add(List.of(Release.of("Old private").privately(), Release.of("Old public")), "");
        var proxy = ((RealQbit) qbit).proxy();
        proxy.on("GET", "torrents/properties").reply(200, "{\"total_size\":1024}");
        var old = QbitClient.builder(proxy.url())
                .login(Qbit.USERNAME, Qbit.PASSWORD)
                .build();

        assertThat(old.isPrivate(added.get(0).hash())).isTrue();
        assertThat(old.isPrivate(added.get(1).hash())).isFalse();
    }

    @Test
    void aRestartWithTheRightPasswordEndsALockout() throws Exception {
        try (var real = RealQbit.start()) {
            setPassword(real, "temporary");
            var now = new AtomicLong();
            var early = QbitClient.builder(real.url())
                    .login(Qbit.USERNAME, Qbit.PASSWORD)
                    .nanoTime(now::get)
                    .build();
            for (int day = 0; day < 10; day++) {
                now.addAndGet(Duration.ofDays(1).toNanos());
                assertFails(Kind.UNREACHABLE, early::listing).contains("username or password");
            }
            setPassword(real, Qbit.PASSWORD);
            real.stop();
            assertFails(Kind.UNREACHABLE, early::listing).contains("cannot connect");
            real.launch();

            assertThat(early.listing().torrents()).isEmpty();
        }
    }

    private static void setPassword(Qbit qbit, String password) {
        qbit.driver().change("app/setPreferences", "json", "{\"web_ui_password\":\"" + password + "\"}");
    }
}
