package io.github.handovarr.qbit;

import static io.github.handovarr.contract.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.http.Http;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.port.ServiceException.Kind;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import okhttp3.Protocol;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TorrentReaderTest {
    private static final String BASE = "'hash':'AB','added_on':5,'tags':'','state':'stalledDL'";

    private static List<Torrent> parse(String json) throws Exception {
        var http = new Http("http://127.0.0.1");
        // The interceptor answers by itself, so no request is made.
        var api = http.create(
                QbitApi.class,
                "",
                QbitClient.builder(http.url()),
                chain -> new Response.Builder()
                        .request(chain.request())
                        .protocol(Protocol.HTTP_1_1)
                        .code(200)
                        .message("OK")
                        .body(ResponseBody.create(json.replace('\'', '"'), null))
                        .build());
        return TorrentReader.read(http.body(Http.send(api.allTorrents())));
    }

    private static Torrent with(String fields) throws Exception {
        return parse("[{" + BASE + "," + fields + "}]").get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{}",
                "[",
                "[null]",
                "[[]]",
                "[] []",
                "<html>secret",
                "[{" + BASE + "}",
                "[{" + BASE,
                "[{'added_on':5,'tags':'','state':'x'}]",
                "[{'hash':'','added_on':5,'tags':'','state':'x'}]",
                "[{'hash':'ab','added_on':5,'tags':null,'state':'x'}]",
                "[{'hash':'ab','tags':'','state':'x'}]",
                "[{'hash':'ab','added_on':5,'state':'x'}]",
                "[{" + BASE + ",'private':'secret'}]",
                "[{" + BASE + ",'completed':{}}]"
            })
    void aSpoiledReplyIsNeverAList(String json) {
        assertFails(Kind.BAD_ANSWER, () -> parse(json));
    }

    @Test
    void unknownFieldsAndStatesDoNoHarm() throws Exception {
        var torrent = with("'new':{'hash':[1,{'tags':2}]},'state':'hibernating','category':null");
        assertThat(torrent.id()).isEqualTo(new TorrentId("ab", "", "", Instant.ofEpochSecond(5)));
        assertThat(torrent.state()).isEqualTo(TorrentState.OTHER);
    }

    @ParameterizedTest
    @CsvSource({
        "forcedDL,0.5,STALLED,false",
        "pausedDL,0.5,OTHER,false",
        "stoppedDL,0.5,OTHER,false",
        "queuedUP,1,SEEDING,true",
        "pausedUP,1,STOPPED_SEEDING,true",
        "stoppedUP,1,STOPPED_SEEDING,true",
        "moving,1,OTHER,true",
        "moving,0.9,OTHER,false",
        "checkingUP,0.1,OTHER,true",
        "error,0,ERROR,false",
        "forcedMetaDL,0,FETCHING_METADATA,false"
    })
    void readsTheState(String state, double progress, TorrentState expected, boolean complete) throws Exception {
        var torrent = with("'state':'" + state + "','progress':" + progress);
        assertThat(torrent.state()).isEqualTo(expected);
        assertThat(torrent.complete()).isEqualTo(complete);
    }

    @Test
    void metadataDependsOnNeitherPausingNorSelection() throws Exception {
        assertThat(with("'state':'pausedDL','size':0,'total_size':-1").hasMetadata())
                .isFalse();
        assertThat(with("'state':'stalledUP','size':0,'total_size':9").hasMetadata())
                .isTrue();
        assertThat(with("'has_metadata':false,'private':false").privacy()).isEqualTo(Privacy.UNKNOWN);
    }

    @Test
    void readsTheLimitsInEffect() throws Exception {
        var torrent = with(
                "'ratio':-1,'ratio_limit':-2,'max_ratio':1.5,'seeding_time':3600,'seeding_time_limit':-2,'max_seeding_time':1440");
        assertThat(with("'dl_limit':10240").downloadLimit()).isEqualTo(10_240);
        assertThat(torrent.ratio()).isInfinite();
        assertThat(torrent.ratioLimit()).isEqualTo(1.5);
        assertThat(torrent.seedingSeconds()).isEqualTo(3600);
        assertThat(torrent.seedingLimitSeconds()).isEqualTo(86_400);
    }

    @ParameterizedTest
    @CsvSource({
        "/done/,/part,/part/A,/part",
        "/done,/part,/done/A,/done",
        "/data,/data/part,/data/part/A,/data/part",
        "/data/done,/data,/data/done/A,/data/done",
        "/data/done,/data,/data/A,/data",
        "/partial,/part,/partial/A,/partial",
        "/done,/part,/part,/part",
        "D:\\\\done\\\\,'',D:\\\\done\\\\A,D:/done"
    })
    void theSavePathIsWhereTheContentIsNow(String save, String download, String content, String expected)
            throws Exception {
        var torrent =
                with("'save_path':'" + save + "','download_path':'" + download + "','content_path':'" + content + "'");
        assertThat(torrent.savePath()).isEqualTo(expected);
        assertThat(torrent.contentPath()).startsWith(expected);
    }

    @Test
    void keepsOnlyTheHostsOfTrackers() throws Exception {
        var torrent = with("'tracker':'https://now.example?secret','magnet_uri':'magnet:?xt=urn:btih:ab&dn=a"
                + "&tr=https%3a%2f%2fu%3asecret%40One.Example%3a443%2fsecret&tr=udp%3A%2F%2F%5B%3A%3A1%5D%3A80"
                + "&tr=udp://one.example:6969&tr=http://my_host/100%&tr=secret&ws=http%3a%2f%2fseed.example'");
        assertThat(torrent.trackerHosts()).containsExactly("one.example", "[::1]", "my_host", "now.example");
    }

    @Test
    void sharesRepeatedStrings() throws Exception {
        String row = "{" + BASE + ",'tags':'a, b','category':'tv','save_path':'/data','tracker':'udp://t.example/";
        var both = parse("[" + row + "1'}," + row + "2'}]");
        for (Function<Torrent, String> field : List.<Function<Torrent, String>>of(
                Torrent::category,
                Torrent::savePath,
                t -> t.tags().get(1),
                t -> t.trackerHosts().get(0))) {
            assertThat(field.apply(both.get(0))).isSameAs(field.apply(both.get(1)));
        }
    }

    @ParameterizedTest
    @CsvSource({"checkingResumeData,true", "checkingDL,true", "checkingUP,true", "pausedDL,false", "moving,false"})
    void readsWhetherItIsBeingChecked(String state, boolean checking) throws Exception {
        assertThat(with("'state':'" + state + "'").checking()).isEqualTo(checking);
    }

    @Test
    void aForcedTorrentDownloadsWhileDataArrives() throws Exception {
        assertThat(with("'state':'forcedDL','dlspeed':1").state()).isEqualTo(TorrentState.DOWNLOADING);
    }

    @Test
    void readsAndSharesItsOwnLimits() throws Exception {
        String row =
                "{" + BASE + ",'ratio_limit':0,'max_ratio':0,'seeding_time_limit':-1,'inactive_seeding_time_limit':-2,"
                        + "'max_inactive_seeding_time':30,'last_activity':77,'share_limit_action':'RemoveWithContent'}";
        var both = parse("[" + row + "," + row + "]");

        assertThat(both.get(0).shareLimits())
                .isEqualTo(new ShareLimits(0, -1, -2, ShareLimits.AtLimit.REMOVE_WITH_FILES))
                .isSameAs(both.get(1).shareLimits());
        assertThat(both.get(0))
                .returns(0.0, Torrent::ratioLimit)
                .returns(1800L, Torrent::inactiveLimitSeconds)
                .returns(77L, Torrent::lastActiveSecond);
        assertThat(with("'max_inactive_seeding_time':0").inactiveLimitSeconds()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "https://t.example/announce.php?passkey=abc,t.example,true",
        "https://t.example/announce?x=1&AuthKey=abc,t.example,true",
        "http://bt.t.example/ann?pk=abc,bt.t.example,true",
        "http://t.example/announce?torrent_pass=abc,t.example,true",
        "http://t.example/announce?x=0f3a9c1d5e7b2468,t.example,true",
        "https://t.example:2710/0f3a9c1d5e7b24680f3a9c1d5e7b2468/announce,t.example,true",
        "https://t.example/announce/qwhzkvbnrtpsdfgjlxcmqwhzkvbnrtps,t.example,true",
        "udp://t.example:80/aB3-x_9Zk2LmQ7rT/announce,t.example,true",
        "https://me:word@t.example/announce,t.example,true",
        "https://0f3a9c1d5e7b24680f3a9c1d5e7b2468.t.example/announce,t.example,true",
        "https://a.u-0F3A9C1D5E7B2468.t.example/announce,a.t.example,true",
        "https://0f3a9c1d-5e7b-2468-0f3a-9c1d5e7b2468.t.example/announce,t.example,true",
        "https://t.example;passkey=abc/announce,t.example,true",
        "udp://tracker.open.example:1337/announce,tracker.open.example,false",
        "http://t.example/announce.php,t.example,false",
        "http://t.example/announce?passkey=,t.example,false",
        "http://bt.t.example/ann?magnet,bt.t.example,false",
        "http://t.example/BitTorrentTracker/announce,t.example,false",
        "udp://tracker.torrents4everybody2024.example:6969,tracker.torrents4everybody2024.example,false",
        "udp://ec2-192-0-2-220.us-east-2.compute.example:6969/announce,ec2-192-0-2-220.us-east-2.compute.example,false",
        "http://0f3a9c1d5e7b24680f3a9c1d5e7b2468.b32.i2p/a,0f3a9c1d5e7b24680f3a9c1d5e7b2468.b32.i2p,false"
    })
    void seesAPasskeyAndKeepsOnlyTheHost(String url, String host, boolean passkey) throws Exception {
        for (String field : List.of(
                "'tracker':'" + url,
                "'magnet_uri':'magnet:?xt=urn:btih:" + "a1".repeat(20) + "&tr=" + URLEncoder.encode(url, UTF_8))) {
            assertThat(with(field + "'"))
                    .returns(List.of(host), Torrent::trackerHosts)
                    .returns(passkey, Torrent::hasPasskey);
        }
    }
}
