package io.github.handovarr.qbit;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.contract.ClientPortContract;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.ShareLimits.AtLimit;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Await;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The contract of every client, and what is particular to qBittorrent. */
abstract class QbitClientContract extends ClientPortContract {
    private static final long FILE_SIZE = 2048;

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

    @Override
    protected ClientPort client() {
        return client;
    }

    @Override
    protected List<Added> add(List<Sample> samples) {
        return qbit.add(samples.stream().map(QbitClientContract::release).toList(), "").stream()
                .map(torrent -> new Added(torrent.hash(), Instant.ofEpochSecond(torrent.addedOn()), FILE_SIZE))
                .toList();
    }

    private static Release release(Sample sample) {
        Release release = Release.of(sample.name())
                .files(sample.files().toArray(String[]::new))
                .tags(sample.tags().toArray(String[]::new))
                .size(FILE_SIZE);
        if (sample.isPrivate()) {
            release.privately();
        }
        return switch (sample.state()) {
            case SEEDING -> release.complete();
            case FETCHING_METADATA -> release.magnet();
            case MISSING_FILES -> release.missingFiles();
            default -> release;
        };
    }

    @Override
    protected boolean has(String hash) {
        return qbit.has(hash);
    }

    @Override
    protected List<String> tags(String hash) {
        return qbit.tags(hash);
    }

    @Override
    protected void restart() {
        qbit.restart();
    }

    @Override
    protected boolean listsPrivacy() {
        return qbit.driver().get("app/version").body().startsWith("v5");
    }

    @Override
    protected boolean listsShareLimits() {
        return true;
    }

    @Test
    void listsCategoriesPasskeysAndBothIdsOfAHybrid() throws Exception {
        var added = qbit.add(
                List.of(
                        Release.of("Sorted").tags("b tag", "a"),
                        Release.of("Passkey").magnet().tracker(qbit.url() + "/secret/announce?passkey=secret&x=1"),
                        Release.of("Hybrid").hybrid()),
                "tv");

        var sorted = listed(added.get(0).hash());
        assertThat(sorted.tags()).containsExactly("a", "b tag");
        assertThat(sorted.category()).isEqualTo("tv");
        assertThat(sorted.ratioLimit()).isNegative();

        var magnet = listed(added.get(1).hash());
        assertThat(magnet.trackerHosts()).containsExactly("127.0.0.1");
        assertThat(magnet.hasPasskey()).isTrue();
        assertThat(magnet.toString()).doesNotContain("secret");

        assertThat(listed(added.get(2).hash()).id().hashes())
                .containsExactly(added.get(2).hash(), added.get(2).infohashV1());
    }

    @Test
    void aFullV2HashMatchesNothingAndSpoilsNoRequest() throws Exception {
        String hash = qbit.add(List.of(Release.of("Asked")), "").get(0).hash();

        assertThat(client.torrents(Set.of(hash, "f".repeat(64))))
                .extracting(torrent -> torrent.id().hash())
                .containsExactly(hash);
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
                // It has no tracker, and the DHT is off.
                .returns(Optional.of(TrackerReply.of(TrackerReply.Kind.SILENT)), Torrent::trackerReply)
                .returns(false, Torrent::hasPasskey);
        assertThat(listed(hash).lastActiveSecond()).isPositive();
        assertThat(client.trackerReply(hash).kind()).isEqualTo(TrackerReply.Kind.SILENT);
    }

    @Test
    void setsTheShareLimitsThatItsVersionHas() throws Exception {
        String hash = qbit.add(Release.of("Limited by version")).hash();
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
