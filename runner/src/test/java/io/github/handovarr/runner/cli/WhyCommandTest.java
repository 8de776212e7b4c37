package io.github.handovarr.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code why}, in this process, against the sandbox. */
class WhyCommandTest {
    private Household home;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        home = new Household(dir);
    }

    @AfterEach
    void stop() {
        home.close();
    }

    private String why(String text) {
        var why = home.handovarr("why", text);
        assertThat(why.exit()).as(why.err()).isZero();
        return why.out();
    }

    @Test
    void saysWhyEachJobDoesOrDoesNotFlagItAndWritesNothing() throws IOException {
        home.configure("", """
                  remove_bad_files: {}
                  remove_unmonitored: {}
                overrides: [{when: {privacy: private, job: remove_stalled}, max_strikes: 5}]
                """);
        home.sonarr
                .grab(Release.of("Pioneer.One.S01E01.720p").state("downloading"))
                .torrent()
                .downloading(1_000_000);
        home.sonarr.grab(Release.of("Stalled.Privately").privately());
        home.sonarr.grab("Stalled.Publicly");

        assertThat(why("720p pioneer"))
                .containsSubsequence(
                        "no job is about to act",
                        "remove_bad_files",
                        "does not flag it: it has an acceptable file",
                        "remove_stalled",
                        "does not flag it: it is not stalled",
                        "remove_unmonitored",
                        "is monitored");
        assertThat(why("privately"))
                .containsSubsequence(
                        "remove_stalled acts at about", "flags it: stalled", "max_strikes 5", "override: ");
        assertThat(why("publicly")).contains("the next cycle would tag it", "waiting for the cleaner");
        assertThat(home.handovarr("why", "stalled").exit()).isEqualTo(Main.UNUSABLE);
        assertThat(home.state).doesNotExist();
        assertThat(home.qbit.writes()).isEmpty();
        assertThat(home.sonarr.writes()).isEmpty();
    }

    @Test
    void saysThatHandovarrItselfDeletesAPrivateTorrentAfterSeeding() throws IOException {
        home.sonarr.grab(Release.of("Private.Young").privately());
        home.sonarr.grab(Release.of("Moving").state("downloading")).torrent().downloading(1_000_000);
        home.configure("", "overrides: [{when: {privacy: private}, max_strikes: 5}]");
        assertThat(why("young") + home.handovarr("plan").out()).doesNotContain("Handovarr deletes it");

        home.configure("", "overrides: [{when: {privacy: private}, max_strikes: 5, remove_after_seeding: 14d}]");
        String deletes = "Handovarr deletes it, with its files, once it has seeded for remove_after_seeding";
        assertThat(oneLine(why("young"))).contains(deletes);
        assertThat(oneLine(home.handovarr("plan").out())).contains(deletes);
    }

    @Test
    void aReplacedUnfinishedTorrentIsDeletedByWhoeverTheConfigSays() throws IOException {
        home.sonarr.grab(Release.of("Private.Young").privately()).torrent().progress(0.5);
        home.handovarr("replace", "young");
        home.handovarr("run", "--once");
        assertThat(oneLine(why("young"))).contains("such as qbit_manage");
        assertThat(home.handovarr("plan").out()).doesNotContain("no handoff is open");

        Files.writeString(
                home.config, Files.readString(home.config).replace("tag_only", "tag_only, remove_after_seeding: 14d"));
        assertThat(oneLine(why("young")))
                .contains("Handovarr deletes it with its files once it has finished and seeded")
                .doesNotContain("qbit_manage", "nothing more is due");
    }

    @Test
    void aKeptFakeIsNotCleared() throws IOException {
        home.configure("", "  remove_bad_files: {}");
        home.sonarr.grab(Release.of("Kept.Fake").files("a.mkv.lnk").tags("Keep"));
        assertThat(oneLine(home.handovarr("why", "fake", "kept").out()))
                .contains("not judged while it is kept", "handovarr unkeep")
                .doesNotContain("no list of its files");
    }

    @Test
    void doesNotMissATorrentOfUsenetOrOfAClientThatIsDown() {
        home.sonarr.followUsenet("SABnzbd");
        home.sonarr.grab(Release.of("Posted").client("SABnzbd"));
        home.sonarr.grab("Stalled");
        assertThat(oneLine(why("posted"))).contains("% done").doesNotContain("no torrent client");
        home.qbit.on("*", "*").status(503);
        assertThat(oneLine(why("stalled"))).contains("% done").doesNotContain("no torrent client");
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ");
    }

    @Test
    void namesWhatHoldsIt() {
        home.sonarr.grab(Release.of("Kept").tags("Keep"));
        home.sonarr.grab("Stalled");
        home.qbit.connectionStatus("disconnected");

        assertThat(why("kept")).contains("it has the protected tag").doesNotContain("acts at", "would");
        assertThat(why("stalled")).contains("says that it is disconnected").doesNotContain("acts at", "would");
    }

    @Test
    void findsADownloadThatOnlyTheHistoryKnows() {
        var download = home.sonarr.grab("Gone.S01E01");
        home.handovarr("run", "--once");
        assertThat(why("gone")).containsSubsequence("waiting for the cleaner", "History", "handed off");
        download.delete();
        home.handovarr("run", "--once");
        home.handovarr("run", "--once");

        assertThat(why("gone")).containsSubsequence("in no queue", "History", "blocklisted");
    }
}
