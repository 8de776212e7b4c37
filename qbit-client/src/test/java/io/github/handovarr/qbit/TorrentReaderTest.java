package io.github.handovarr.qbit;

import static io.github.handovarr.qbit.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentId;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TorrentReaderTest {
    private static final String BASE = "'hash':'AB','added_on':5,'tags':'','state':'stalledDL'";

    private static List<Torrent> parse(String json) throws Exception {
        return Json.parse(new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8)), TorrentReader::read);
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
        "forcedDL,0.5,DOWNLOADING,false",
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
}
