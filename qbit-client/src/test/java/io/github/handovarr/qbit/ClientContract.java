package io.github.handovarr.qbit;

import static io.github.handovarr.qbit.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.ShareLimits.AtLimit;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client does to any qBittorrent. The tests share one, each with torrents of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClientContract {
    private static final String UNKNOWN = "f".repeat(40);

    Qbit qbit;
    QbitClient client;

    abstract Qbit start();

    @BeforeAll
    void connect() {
        qbit = start();
        client = withPassword(Qbit.PASSWORD);
    }

    @AfterAll
    void stop() {
        if (qbit != null) {
            qbit.close();
        }
    }

    QbitClient withPassword(String password) {
        return QbitClient.builder(qbit.url()).login(Qbit.USERNAME, password).build();
    }

    Torrent listed(String hash) throws ServiceException {
        return client.listing().torrents().stream()
                .filter(torrent -> torrent.id().hash().equals(hash))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void listsWhatTheClientHolds() throws Exception {
        var added = qbit.add(
                List.of(
                        Release.of("Stalled é").tags("b tag", "a"),
                        Release.of("Seeding").size(1024).complete(),
                        Release.of("Magnet").magnet().tracker(qbit.url() + "/secret/announce?passkey=secret&x=1"),
                        Release.of("Lost").missingFiles(),
                        Release.of("Hybrid").hybrid()),
                "tv");

        var stalled = listed(added.get(0).hash());
        assertThat(stalled.name()).isEqualTo("Stalled é");
        assertThat(stalled.state()).isEqualTo(TorrentState.STALLED);
        assertThat(stalled.tags()).containsExactly("a", "b tag");
        assertThat(stalled.category()).isEqualTo("tv");
        assertThat(stalled.id().addedOn())
                .isEqualTo(Instant.ofEpochSecond(added.get(0).addedOn()));
        assertThat(stalled.hasMetadata()).isTrue();
        assertThat(stalled.complete()).isFalse();
        assertThat(stalled.ratioLimit()).isNegative();
        assertThat(stalled.contentPath()).startsWith(stalled.savePath() + "/Stalled é");

        var seeding = listed(added.get(1).hash());
        assertThat(seeding.state()).isEqualTo(TorrentState.SEEDING);
        assertThat(seeding.complete()).isTrue();
        assertThat(seeding).returns(1024L, Torrent::size).returns(0L, Torrent::bytesLeft);
        assertThat(seeding.completedBytes()).isEqualTo(1024);

        var magnet = listed(added.get(2).hash());
        assertThat(magnet.state()).isEqualTo(TorrentState.FETCHING_METADATA);
        assertThat(magnet.hasMetadata()).isFalse();
        assertThat(magnet.privacy()).isEqualTo(Privacy.UNKNOWN);
        assertThat(magnet.contentPath()).isEmpty();
        assertThat(magnet.trackerHosts()).containsExactly("127.0.0.1");
        assertThat(magnet.hasPasskey()).isTrue();
        assertThat(magnet.size()).isZero();
        assertThat(magnet.toString()).doesNotContain("secret");

        assertThat(listed(added.get(3).hash()).state()).isEqualTo(TorrentState.MISSING_FILES);
        assertThat(listed(added.get(4).hash()).id().hashes())
                .containsExactly(added.get(4).hash(), added.get(4).infohashV1());
        assertThat(client.listing().transfer().connected()).isTrue();
    }

    @Test
    void knowsPrivacyOnlyWithMetadata() throws Exception {
        var added = qbit.add(
                List.of(
                        Release.of("Private").privately(),
                        Release.of("Public"),
                        Release.of("Unsure").privately().magnet()),
                "");
        boolean inListing = client.version().startsWith("v5");

        assertThat(client.isPrivate(added.get(0).hash())).isTrue();
        assertThat(client.isPrivate(added.get(1).hash())).isFalse();
        assertFails(Kind.BAD_ANSWER, () -> client.isPrivate(added.get(2).hash()))
                .contains("metadata");
        assertThat(listed(added.get(0).hash()).privacy()).isEqualTo(inListing ? Privacy.PRIVATE : Privacy.UNKNOWN);
        assertThat(listed(added.get(1).hash()).privacy()).isEqualTo(inListing ? Privacy.PUBLIC : Privacy.UNKNOWN);
        assertThat(listed(added.get(0).hash()).trackerHosts()).hasSize(1);
    }

    @Test
    void changesOnlyTheTorrentAndTagsThatItNames() throws Exception {
        var added = qbit.add(
                List.of(
                        Release.of("Tagged").tags("keep"),
                        Release.of("Bystander").tags("a+b &c=é|%20")),
                "");
        String hash = added.get(0).hash();

        client.addTags(hash.toUpperCase(Locale.ROOT), List.of("cleanup-ready", "a+b &c=é|%20"));
        assertThat(qbit.tags(hash)).containsExactlyInAnyOrder("keep", "cleanup-ready", "a+b &c=é|%20");

        client.removeTags(hash, List.of("cleanup-ready", "a+b &c=é|%20"));
        assertFails(Kind.REJECTED, () -> client.removeTags(hash, List.of()));
        assertFails(Kind.REJECTED, () -> client.removeTags(hash, List.of(" ")));
        assertFails(Kind.REJECTED, () -> client.removeTags(hash, List.of("x,keep")));
        assertFails(Kind.REJECTED, () -> client.delete("all"));
        assertFails(Kind.REJECTED, () -> client.delete(hash + "|" + added.get(1).hash()));
        assertThat(qbit.tags(hash)).containsExactly("keep");

        client.delete(hash);
        assertThat(qbit.has(hash)).isFalse();
        assertThat(qbit.tags(added.get(1).hash())).containsExactly("a+b &c=é|%20");
    }

    @Test
    void deselectsFiles() throws Exception {
        String hash = qbit.add(
                        Release.of("Pack").files("a.exe", "b.lnk", "c.mkv").size(2048))
                .hash();

        client.deselectFiles(hash, List.of(0, 1));

        Await.until("the priorities", () -> qbit.filePriorities(hash).get("Pack/a.exe") == 0);
        assertThat(client.files(hash))
                .containsExactly(
                        new TorrentFile(0, "Pack/a.exe", 2048, false, false),
                        new TorrentFile(1, "Pack/b.lnk", 2048, false, false),
                        new TorrentFile(2, "Pack/c.mkv", 2048, true, false));
        assertFails(Kind.REJECTED, () -> client.deselectFiles(hash, List.of(9)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 99, 3000})
    void looksUpAnyNumberOfHashes(int strangers) throws Exception {
        String hash = qbit.add(Release.of("Wanted among " + strangers)).hash();
        var hashes = IntStream.range(0, strangers)
                .mapToObj("%040x"::formatted)
                .collect(Collectors.toCollection(HashSet::new));
        hashes.add(hash);

        assertThat(client.torrents(hashes))
                .extracting(torrent -> torrent.id().hash(), Torrent::name)
                .containsExactly(tuple(hash, "Wanted among " + strangers));
        assertFails(Kind.REJECTED, () -> client.torrents(Set.of()));
    }

    /** Decluttarr issue 222. */
    @Test
    void aVanishedTorrentFailsOnlyItsOwnCalls() throws Exception {
        assertFails(Kind.NOT_FOUND, () -> client.isPrivate(UNKNOWN));
        assertFails(Kind.NOT_FOUND, () -> client.files(UNKNOWN));
        assertThat(client.torrents(Set.of(UNKNOWN))).isEmpty();
    }

    @Test
    void writesAcrossARestart() throws Exception {
        String hash = qbit.add(Release.of("Survivor")).hash();
        client.listing();
        qbit.restart();

        client.addTags(hash, List.of("later"));

        assertThat(qbit.tags(hash)).containsExactly("later");
    }

    /** Decluttarr issues 351 and 359. */
    @Test
    void aWrongPasswordIsNamedAndGetsNoBan() throws Exception {
        var wrong = withPassword("secret");
        for (int cycle = 0; cycle < 10; cycle++) {
            assertFails(Kind.UNREACHABLE, wrong::listing).contains("username or password");
        }
        assertThat(withPassword(Qbit.PASSWORD).version()).matches("v[45]\\..*");
    }

    @Test
    void readsTheShareLimitSettings() throws Exception {
        assertThat(client.preferences())
                .isEqualTo(new Preferences(Preferences.ShareLimitAction.STOP, -1, -1, -1, false, false));
    }

    @Test
    void aForcedTorrentWithoutPeersIsStalled() throws Exception {
        String hash = qbit.add(Release.of("Forced").size(2048)).hash();
        if (qbit instanceof SandboxQbit sandbox) {
            sandbox.torrent(hash).forced(0);
        } else {
            qbit.driver().change("torrents/setForceStart", "hashes", hash, "value", "true");
        }
        Await.until("forcedDL", () -> qbit.find(hash).orElseThrow().state().equals("forcedDL"));

        assertThat(listed(hash))
                .returns(TorrentState.STALLED, Torrent::state)
                .returns(2048L, Torrent::bytesLeft)
                .returns(false, Torrent::trackerWorking)
                .returns(false, Torrent::hasPasskey);
        assertThat(listed(hash).lastActiveSecond()).isPositive();
        assertThat(client.trackerAnswers(hash)).isFalse();
    }

    @Test
    void setsShareLimitsAndPutsThemBack() throws Exception {
        String hash = qbit.add(Release.of("Limited")).hash();
        boolean hasInactive = !client.version().startsWith("v4.5");
        boolean hasAction = client.version().startsWith("v5.2");

        client.setShareLimits(hash, new ShareLimits(1.25, 0, 30, AtLimit.SUPER_SEED));
        assertThat(listed(hash))
                .returns(
                        new ShareLimits(
                                1.25, 0, hasInactive ? 30 : -2, hasAction ? AtLimit.SUPER_SEED : AtLimit.GLOBAL),
                        Torrent::shareLimits)
                .returns(0L, Torrent::seedingLimitSeconds)
                .returns(hasInactive ? 1800L : -1L, Torrent::inactiveLimitSeconds);

        client.setShareLimits(hash, ShareLimits.GLOBAL);
        assertThat(listed(hash).shareLimits()).isSameAs(ShareLimits.GLOBAL);
    }

    @Test
    void readsARenamedFileUnderItsNewName() throws Exception {
        String hash = qbit.add(Release.of("Renamed").files("a.exe", "b.nfo")).hash();

        qbit.driver()
                .change("torrents/renameFile", "hash", hash, "oldPath", "Renamed/a.exe", "newPath", "Renamed/a.mkv");

        Await.until("the new name", () -> qbit.filePriorities(hash).containsKey("Renamed/a.mkv"));
        assertThat(client.files(hash)).extracting(TorrentFile::path).containsExactly("Renamed/a.mkv", "Renamed/b.nfo");
    }
}
