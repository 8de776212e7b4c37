package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.handovarr.sandbox.Cleaner;
import io.github.handovarr.sandbox.Download;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Nothing is sent that could not be saved first, the error names the cause, and it recovers. */
@EnabledOnOs(OS.LINUX)
class StateFolderIT extends Packaged {
    private Download handedOff;

    @BeforeEach
    void grab() throws IOException {
        handedOff = arr.grab("Handed.Off");
        configure("action_mode: tag_only");
        Files.createDirectory(home.state());
    }

    @Test
    void aFolderThatIsReadOnlyAtTheStartIsRefused() throws Exception {
        List<String> wrapper = boundByPermissions();
        permit("r-x------");

        JarProcess run = launch(wrapper, "run", "--once").exitsWith(2);

        assertThat(run.log()).contains(home.state() + " is read-only");
        assertThat(proxy.requests()).isEmpty();
        assertThat(arr.requests()).isEmpty();
    }

    @Test
    void aFolderTurnsReadOnly() throws Exception {
        JarProcess run = runUntilTagged(boundByPermissions());

        permit("r-x------");
        Download waiting = assertNothingIsSent(run, home.state() + " is read-only");
        permit("rwx------");

        assertItRecovers(run, waiting);
    }

    @Test
    void theDiskFillsUp() throws Exception {
        // In a namespace of its own, so that the mount needs no privilege and ends with the process.
        JarProcess run = runUntilTagged(available(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=4m tmpfs \"$0\" && exec \"$@\"",
                home.state().toString()));
        Path filler = Path.of("/proc/" + run.pid() + "/root" + home.state().toRealPath(), "filler");

        // A save that is under way frees its journal's space when it ends, so once may not be enough.
        run.await("the disk to be full", () -> fill(filler) && run.log().contains("could not be saved"));
        fill(filler);
        Download waiting = assertNothingIsSent(run, "the disk is full");
        Files.delete(filler);

        assertItRecovers(run, waiting);
    }

    /** As with a quota, the disk has room and this user may not use it. */
    @Test
    void aLimitStopsItsFilesFromGrowing() throws Exception {
        available("prlimit");
        JarProcess run = runUntilTagged(List.of());

        limitFileSize(run, "0");
        Download waiting = assertNothingIsSent(run, "File too large");
        limitFileSize(run, "unlimited");

        assertItRecovers(run, waiting);
    }

    private JarProcess runUntilTagged(List<String> wrapper) {
        JarProcess run = launch(wrapper, "run");
        run.await("the handoff", () -> run.log().contains("handed off"));
        return run;
    }

    /** Makes a tag and a follow-up due, and returns the download that awaits the tag. */
    private Download assertNothingIsSent(JarProcess run, String cause) {
        run.await("an error", () -> run.log().contains("could not be saved"));
        proxy.clearRequests();
        new Cleaner(qbit).run();
        Download waiting = arr.grab("Waiting");
        awaitPasses(run, 4);

        assertThat(run.log()).contains(cause).doesNotContain("Exception");
        assertThat(proxy.writes()).isEmpty();
        assertThat(arr.writes()).isEmpty();
        return waiting;
    }

    private void assertItRecovers(JarProcess run, Download waiting) {
        run.await(
                "the follow-up",
                () -> run.log().contains("blocklisted") && waiting.tags().contains(TAG));
        awaitPasses(run, 2);
        run.terminate().exitsWith(0);
        assertFollowedUpOnce(handedOff);
    }

    /** Root ignores permissions, unless it gives up the capability to. */
    private List<String> boundByPermissions() throws Exception {
        permit("r-x------");
        boolean privileged = Files.isWritable(home.state());
        permit("rwx------");
        return privileged
                ? available("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
                : List.of();
    }

    private void permit(String permissions) throws IOException {
        Files.setPosixFilePermissions(home.state(), PosixFilePermissions.fromString(permissions));
    }

    private static boolean fill(Path filler) {
        try (var out = Files.newOutputStream(filler, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            out.write(new byte[4 << 20]);
            return false;
        } catch (IOException full) {
            return true;
        }
    }

    private static void limitFileSize(JarProcess run, String bytes) throws InterruptedException {
        assertThat(succeeds(List.of("prlimit", "--pid", Long.toString(run.pid()), "--fsize=" + bytes + ":")))
                .isTrue();
    }

    /** Returns the wrapper, or skips the test on a system that lacks or forbids it. */
    private static List<String> available(String... wrapper) throws InterruptedException {
        assumeTrue(
                succeeds(Stream.concat(Stream.of(wrapper), Stream.of("true")).toList()),
                wrapper[0] + " does not work on this system");
        return List.of(wrapper);
    }

    private static boolean succeeds(List<String> command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException missing) {
            return false;
        }
    }
}
