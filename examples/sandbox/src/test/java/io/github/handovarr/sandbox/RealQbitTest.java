package io.github.handovarr.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealQbitTest extends QbitContract {
    @Override
    Qbit start() {
        return RealQbit.start();
    }

    @Override
    void receiveMetadata(Release hybridMagnet, String hash) {
        real().receiveMetadata(hybridMagnet);
    }

    @ParameterizedTest
    @CsvSource({
        "torrents/info,/0",
        "torrents/properties,''",
        "torrents/files,/0",
        "torrents/trackers,/3",
        "transfer/info,''",
        "sync/maindata,/server_state"
    })
    void theSandboxSendsTheSameFields(String endpoint, String pointer) {
        String[] real = qbit.driver().get("app/version").body().substring(1).split("\\.", -1);
        try (var sandbox = SandboxQbit.start(QbitVersion.valueOf("V" + real[0] + "_" + real[1]))) {
            assertThat(fields(sandbox, endpoint, pointer)).isNotEmpty().isEqualTo(fields(qbit, endpoint, pointer));
        }
    }

    @Test
    void theProxyLogsAndFaultsRequests() {
        String hash = qbit.add(Release.of("A")).hash();
        var proxy = real().proxy();
        String cookie = Calls.login(proxy.url(), Qbit.PASSWORD).cookie();
        proxy.on("POST", "torrents/addTags").loseReply();

        assertThatThrownBy(() -> Http.send(
                        "POST",
                        proxy.url() + "/api/v2/torrents/addTags",
                        "tags=x&hashes=" + hash,
                        "Cookie",
                        cookie,
                        "Content-Type",
                        QbitDriver.FORM))
                .isInstanceOf(UncheckedIOException.class);
        assertThat(qbit.tags(hash)).containsExactly("x");
        assertThat(proxy.writes()).hasSize(1);
    }

    @Test
    void aStalledTorrentCanBeCompleted() {
        var release = Release.of("Late");
        String hash = qbit.add(release).hash();
        real().complete(release);
        assertThat(qbit.find(hash).orElseThrow().progress()).isEqualTo(1);
    }

    @Test
    void announcesOnlyToLoopback() {
        assertThatThrownBy(() -> qbit.add(Release.of("A").tracker("https://tracker.example/announce")))
                .hasMessageContaining("only to 127.0.0.1");
        assertThat(names()).isEmpty();
    }

    private RealQbit real() {
        return (RealQbit) qbit;
    }

    private static Map<String, Object> fields(Qbit qbit, String endpoint, String pointer) {
        String hash = qbit.add(Release.of("A").privately()).hash();
        var types = new TreeMap<String, Object>();
        qbit.driver()
                .get(endpoint, "hash", hash)
                .json()
                .at(pointer)
                .forEachEntry((name, value) -> types.put(name, value.getNodeType()));
        return types;
    }
}
