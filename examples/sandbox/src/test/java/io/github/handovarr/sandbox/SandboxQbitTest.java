package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;

class SandboxQbitTest extends QbitContract {
    @Override
    Qbit start() {
        return SandboxQbit.start();
    }

    @Override
    void receiveMetadata(Release hybridMagnet, String hash) {
        ((SandboxQbit) qbit).torrent(hash).receiveMetadata();
    }

    @Test
    void version52HasItsOwnLoginForms() {
        try (var modern = SandboxQbit.start(QbitVersion.V5_2)) {
            String url = modern.url();
            var good = Calls.login(url, Qbit.PASSWORD);
            assertThat(good.status()).isEqualTo(204);
            assertThat(good.cookie()).startsWith("QBT_SID_" + modern.port() + "=");
            assertThat(Calls.login(url, "wrong").status()).isEqualTo(401);
            assertThat(Calls.version(url, "Authorization", "Basic YWRtaW46bm8=").status())
                    .isEqualTo(401);
            assertThat(modern.failedLogins()).isEqualTo(2);
            assertThat(Calls.version(url, "Authorization", "Basic YWRtaW46dGVzdC1wYXNzd29yZA==")
                            .status())
                    .isEqualTo(200);

            assertThat(SandboxQbit.API_KEY).hasSize(32);
            assertThat(Calls.version(url, "Authorization", "Bearer " + SandboxQbit.API_KEY)
                            .body())
                    .isEqualTo("v5.2.3");
            assertThat(Calls.version(url, "Authorization", "Bearer qbt_wrong").status())
                    .isEqualTo(403);
            assertThat(Calls.login(url, Qbit.PASSWORD, "Authorization", "Bearer " + SandboxQbit.API_KEY)
                            .status())
                    .isEqualTo(403);
        }
    }

    @Test
    void sessionsExpireAndTheBypassNeedsNone() {
        try (var own = SandboxQbit.start()) {
            String cookie = Calls.login(own.url(), Qbit.PASSWORD).cookie();
            own.clock(InstantSource.offset(InstantSource.system(), Duration.ofMinutes(61)));
            assertThat(Calls.version(own.url(), "Cookie", cookie).status()).isEqualTo(403);

            own.bypassAuth(true);
            assertThat(Calls.version(own.url(), "Cookie", cookie).cookie())
                    .startsWith("SID=")
                    .isNotEqualTo(cookie);
            assertThat(Calls.login(own.url(), "wrong").body()).isEqualTo("Ok.");
        }
    }

    @Test
    void version5ListsPrivacyAndSaysStopped() {
        try (var modern = SandboxQbit.start(QbitVersion.V5_0)) {
            modern.add(
                    List.of(
                            Release.of("A").privately().state("pausedDL"),
                            Release.of("B").privately().magnet()),
                    "");
            var list = modern.driver().get("torrents/info").json();
            assertThat(list.findValuesAsText("private")).containsExactly("true", "null");
            assertThat(list.findValuesAsText("state")).containsExactly("stoppedDL", "metaDL");
        }
    }

    @ParameterizedTest
    @CsvSource({"NOT_FOUND,404", "NO_EFFECT,200"})
    void aLookAlikeKeepsNoTags(SandboxQbit.TagCalls behaviour, int status) {
        try (var own = SandboxQbit.start().tagCalls(behaviour)) {
            String hash = own.add(Release.of("A")).hash();
            assertThat(own.driver()
                            .post("torrents/addTags", "hashes", hash, "tags", "x")
                            .status())
                    .isEqualTo(status);
            assertThat(own.tags(hash)).isEmpty();
        }
    }

    @Test
    void aCrossSeedListsTheSameFiles() {
        var sandbox = (SandboxQbit) qbit;
        var first = qbit.add(Release.of("First").files("a.mkv", "b.mkv"));
        var second = sandbox.torrent(qbit.add(Release.of("Second")).hash()).shareFilesOf(sandbox.torrent(first.hash()));
        assertThat(second.view().contentPath()).isEqualTo(first.contentPath());
        assertThat(qbit.filePriorities(second.hash())).containsOnlyKeys("First/a.mkv", "First/b.mkv");
    }

    @Test
    void aTorrentAddedAnewIsNewerAndUntagged() {
        var first = qbit.add(Release.of("Again").tags("x"));
        qbit.delete(first.hash());
        var second = qbit.add(Release.of("Again"));
        assertThat(second.hash()).isEqualTo(first.hash());
        assertThat(second.addedOn()).isGreaterThan(first.addedOn());
        assertThat(second.tags()).isEmpty();
    }

    @Test
    void aLongListIsRealisticallyLargeAndCompressedOnRequest() {
        qbit.addMany(200);
        String cookie = Calls.login(qbit.url(), Qbit.PASSWORD).cookie();
        String url = qbit.url() + "/api/v2/torrents/info";
        var plain = Http.send("GET", url, "", "Cookie", cookie);
        var packed = Http.send("GET", url, "", "Cookie", cookie, "Accept-Encoding", "gzip");
        assertThat(plain.json()).hasSize(200);
        assertThat(plain.body().length() / 200).isBetween(1_000, 1_400);
        assertThat(packed.headers()).containsEntry("content-encoding", "gzip");
        assertThat(packed.body().length()).isLessThan(plain.body().length() / 5);
    }

    @Test
    void aMissingProgramSkipsTestsButFailsInCi() {
        assertThat(RealQbit.missing(""))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("qbittorrent-nox");
        assertThat(RealQbit.missing("true"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("CI=true");
    }
}
