package io.github.handovarr.contract;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.ShareLimits.AtLimit;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TorrentState;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the core relies on in every {@link ClientPort}. An adapter's test extends it, and so does the fake's. The tests
 * share one client, each with torrents of its own. A test of an ability that the client lacks is skipped.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ClientPortContract {
    private static final String UNKNOWN = "f".repeat(40);
    private static final String ODD_TAG = "a+b &c=é|%20";

    /**
     * A torrent to add, which no peer has.
     *
     * @param name its name, which is also that of its folder
     * @param state {@code STALLED}, {@code SEEDING}, {@code FETCHING_METADATA} or {@code MISSING_FILES}
     * @param isPrivate whether it has the private flag, and with it one tracker
     * @param files the names of the files in its folder
     * @param tags its tags; none for a client without {@link Ability#TAG}
     */
    public record Sample(String name, TorrentState state, boolean isPrivate, List<String> files, List<String> tags) {
        static Sample of(String name, TorrentState state) {
            return new Sample(name, state, false, List.of("a.mkv"), List.of());
        }

        static Sample stalled(String name, String... tags) {
            return new Sample(name, TorrentState.STALLED, false, List.of("a.mkv"), List.of(tags));
        }

        Sample privately() {
            return new Sample(name, state, true, files, tags);
        }

        Sample withFiles(String... names) {
            return new Sample(name, state, isPrivate, List.of(names), tags);
        }
    }

    /** A torrent as the client itself knows it, and the size of each of its files. */
    public record Added(String hash, Instant addedOn, long fileSize) {}

    /** Returns the port under test. */
    protected abstract ClientPort client();

    /** Adds torrents without the port, and waits until each is in its state. */
    protected abstract List<Added> add(List<Sample> samples);

    /** Returns whether the client has a torrent, without asking the port. */
    protected abstract boolean has(String hash);

    /** Returns a torrent's tags, without asking the port. It is called only with {@link Ability#TAG}. */
    protected abstract Collection<String> tags(String hash);

    /** Restarts the client cleanly, at the same address. */
    protected abstract void restart();

    /** Returns whether the listing says which torrents are private. */
    protected boolean listsPrivacy() {
        return true;
    }

    /** Returns whether the listing has each torrent's own {@link Torrent#shareLimits()}. */
    protected boolean listsShareLimits() {
        return false;
    }

    /** Returns the torrent with this current id, from a whole listing. */
    protected final Torrent listed(String hash) throws ServiceException {
        return client().listing().torrents().stream()
                .filter(torrent -> torrent.id().hash().equals(hash))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void listsWhatTheClientHolds() throws Exception {
        var added = add(List.of(
                Sample.stalled("Stalled é"),
                Sample.of("Seeding", TorrentState.SEEDING),
                Sample.of("Magnet", TorrentState.FETCHING_METADATA),
                Sample.of("Lost", TorrentState.MISSING_FILES)));

        var stalled = listed(added.get(0).hash());
        assertThat(stalled)
                .returns("Stalled é", Torrent::name)
                .returns(TorrentState.STALLED, Torrent::state)
                .returns(true, Torrent::hasMetadata)
                .returns(false, Torrent::complete)
                .returns(added.get(0).fileSize(), Torrent::bytesLeft)
                .returns(0L, Torrent::downloadSpeed)
                .returns(List.of(), Torrent::tags);
        assertThat(stalled.id().addedOn()).isEqualTo(added.get(0).addedOn());
        assertThat(stalled.contentPath()).startsWith(stalled.savePath() + "/Stalled é");

        assertThat(listed(added.get(1).hash()))
                .returns(TorrentState.SEEDING, Torrent::state)
                .returns(true, Torrent::complete)
                .returns(added.get(1).fileSize(), Torrent::size)
                .returns(added.get(1).fileSize(), Torrent::completedBytes)
                .returns(0L, Torrent::bytesLeft);

        assertThat(listed(added.get(2).hash()))
                .returns(TorrentState.FETCHING_METADATA, Torrent::state)
                .returns(false, Torrent::hasMetadata)
                .returns(Privacy.UNKNOWN, Torrent::privacy)
                .returns("", Torrent::contentPath)
                .returns(0L, Torrent::size);
        assertThat(client().files(added.get(2).hash())).isEmpty();

        assertThat(listed(added.get(3).hash()).state()).isEqualTo(TorrentState.MISSING_FILES);
        assertThat(client().listing().transfer().connected()).isTrue();
    }

    @Test
    void knowsPrivacyOnlyWithMetadata() throws Exception {
        var added = add(List.of(
                Sample.stalled("Private").privately(),
                Sample.stalled("Public"),
                Sample.of("Unsure", TorrentState.FETCHING_METADATA).privately()));

        assertThat(client().isPrivate(added.get(0).hash())).isTrue();
        assertThat(client().isPrivate(added.get(1).hash())).isFalse();
        assertFails(Kind.BAD_ANSWER, () -> client().isPrivate(added.get(2).hash()))
                .contains("metadata");
        assertThat(listed(added.get(0).hash()).privacy()).isEqualTo(listsPrivacy() ? Privacy.PRIVATE : Privacy.UNKNOWN);
        assertThat(listed(added.get(1).hash()).privacy()).isEqualTo(listsPrivacy() ? Privacy.PUBLIC : Privacy.UNKNOWN);
        assertThat(listed(added.get(0).hash()).trackerHosts()).hasSize(1);
    }

    @Test
    void changesOnlyTheTorrentAndTagsThatItNames() throws Exception {
        needs(Ability.TAG);
        var added = add(List.of(Sample.stalled("Tagged", "keep"), Sample.stalled("Bystander", ODD_TAG)));
        String hash = added.get(0).hash();

        client().addTags(hash.toUpperCase(Locale.ROOT), List.of("cleanup-ready", ODD_TAG));
        client().addTags(hash, List.of("cleanup-ready"));
        assertThat(tags(hash)).containsExactlyInAnyOrder("keep", "cleanup-ready", ODD_TAG);
        assertThat(listed(hash).tags()).containsExactlyInAnyOrder("keep", "cleanup-ready", ODD_TAG);

        client().removeTags(hash, List.of("cleanup-ready", ODD_TAG, "never there"));
        assertThat(tags(hash)).containsExactly("keep");
        assertThat(tags(added.get(1).hash())).containsExactly(ODD_TAG);
    }

    @Test
    void refusesTagsThatTheClientWouldTakeForOthers() {
        needs(Ability.TAG);
        String hash = addOne(Sample.stalled("Kept", "keep"));

        for (List<String> tags : List.of(List.<String>of(), List.of(" "), List.of("x,keep"))) {
            assertFails(Kind.REJECTED, () -> client().removeTags(hash, tags));
            assertFails(Kind.REJECTED, () -> client().addTags(hash, tags));
        }

        assertThat(tags(hash)).containsExactly("keep");
    }

    @Test
    void deletesOnlyTheTorrentThatItNames() throws Exception {
        var added = add(List.of(Sample.stalled("Deleted"), Sample.stalled("Spared")));
        String hash = added.get(0).hash();
        String spared = added.get(1).hash();

        for (String notOneHash : List.of("", "all", hash + "|" + spared)) {
            assertFails(Kind.REJECTED, () -> client().delete(notOneHash));
        }
        assertThat(has(hash)).isTrue();

        client().delete(hash);
        assertThat(has(hash)).isFalse();
        assertThat(has(spared)).isTrue();
        assertThat(client().listing().torrents())
                .extracting(torrent -> torrent.id().hash())
                .contains(spared)
                .doesNotContain(hash);
    }

    @Test
    void deselectsFiles() throws Exception {
        needs(Ability.DESELECT_FILES);
        Added pack = add(List.of(Sample.stalled("Pack").withFiles("a.exe", "b.lnk", "c.mkv")))
                .get(0);

        assertFails(Kind.REJECTED, () -> client().deselectFiles(pack.hash(), List.of()));
        assertFails(Kind.REJECTED, () -> client().deselectFiles(pack.hash(), List.of(9)));
        client().deselectFiles(pack.hash(), List.of(0, 1));

        // A client applies priorities in the background.
        for (int i = 0; i < 200 && client().files(pack.hash()).get(1).selected(); i++) {
            Thread.sleep(50);
        }
        assertThat(client().files(pack.hash()))
                .containsExactly(
                        new TorrentFile(0, "Pack/a.exe", pack.fileSize(), false, false),
                        new TorrentFile(1, "Pack/b.lnk", pack.fileSize(), false, false),
                        new TorrentFile(2, "Pack/c.mkv", pack.fileSize(), true, false));
    }

    @Test
    void readsTheFilesOfAFinishedTorrent() throws Exception {
        Added seed = add(List.of(Sample.of("Finished", TorrentState.SEEDING).withFiles("a.mkv", "b.nfo")))
                .get(0);

        assertThat(client().files(seed.hash()))
                .containsExactly(
                        new TorrentFile(0, "Finished/a.mkv", seed.fileSize(), true, true),
                        new TorrentFile(1, "Finished/b.nfo", seed.fileSize(), true, true));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 99, 3000})
    void looksUpAnyNumberOfHashes(int strangers) throws Exception {
        String hash = addOne(Sample.stalled("Wanted among " + strangers));
        var hashes = IntStream.range(0, strangers)
                .mapToObj("%040x"::formatted)
                .collect(Collectors.toCollection(HashSet::new));
        hashes.add(hash);

        assertThat(client().torrents(hashes))
                .extracting(torrent -> torrent.id().hash(), Torrent::name)
                .containsExactly(tuple(hash, "Wanted among " + strangers));
        assertFails(Kind.REJECTED, () -> client().torrents(Set.of()));
    }

    @Test
    void aVanishedTorrentFailsOnlyItsOwnCalls() throws Exception {
        assertFails(Kind.NOT_FOUND, () -> client().isPrivate(UNKNOWN));
        assertFails(Kind.NOT_FOUND, () -> client().files(UNKNOWN));
        assertThat(client().torrents(Set.of(UNKNOWN))).isEmpty();
    }

    @Test
    void aWriteToAVanishedTorrentChangesNoOther() throws Throwable {
        String hash = addOne(Sample.stalled("Untouched"));

        succeedsOrFindsNothing(() -> client().delete(UNKNOWN));
        if (client().abilities().contains(Ability.TAG)) {
            succeedsOrFindsNothing(() -> client().addTags(UNKNOWN, List.of("stray")));
        }

        assertThat(listed(hash).tags()).isEmpty();
    }

    @Test
    void knowsATorrentAndItsTagsAfterARestart() throws Exception {
        String hash = addOne(Sample.stalled("Survivor"));
        Torrent before = listed(hash);
        restart();

        if (client().abilities().contains(Ability.TAG)) {
            client().addTags(hash, List.of("later"));
            assertThat(tags(hash)).containsExactly("later");
        }
        assertThat(listed(hash).id()).isEqualTo(before.id());
    }

    @Test
    void setsShareLimitsAndPutsThemBack() throws Exception {
        String hash = addOne(Sample.stalled("Limited"));
        var limits = new ShareLimits(1.25, 90, -2, AtLimit.GLOBAL);
        assertThat(listed(hash).shareLimits()).isEqualTo(ShareLimits.GLOBAL);
        assumeTrue(listsShareLimits(), "the client lists no share limits");

        client().setShareLimits(hash, limits);
        assertThat(listed(hash).shareLimits()).isEqualTo(limits);

        client().setShareLimits(hash, ShareLimits.GLOBAL);
        assertThat(listed(hash).shareLimits()).isEqualTo(ShareLimits.GLOBAL);
    }

    private String addOne(Sample sample) {
        return add(List.of(sample)).get(0).hash();
    }

    private void needs(Ability ability) {
        assumeTrue(client().abilities().contains(ability), "the client lacks " + ability);
    }

    private static void succeedsOrFindsNothing(ThrowingCallable write) throws Throwable {
        try {
            write.call();
        } catch (ServiceException e) {
            assertThat(e.kind()).isEqualTo(Kind.NOT_FOUND);
        }
    }

    @Test
    void theNewestTorrentsHaveOneThatWasJustAdded() throws Exception {
        // Clients note the time in whole seconds, and the other tests' torrents must not share this one's.
        awaitTheNextSecond();
        var added = add(List.of(Sample.stalled("Newcomer"))).get(0);
        assertThat(client().newest()).extracting(torrent -> torrent.id().hash()).contains(added.hash());
    }

    private static void awaitTheNextSecond() throws InterruptedException {
        Thread.sleep(1_100 - System.currentTimeMillis() % 1_000);
    }
}
