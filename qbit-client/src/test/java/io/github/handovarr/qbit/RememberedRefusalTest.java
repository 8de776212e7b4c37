package io.github.handovarr.qbit;

import static io.github.handovarr.contract.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.handovarr.http.BanGuard;
import io.github.handovarr.port.ServiceException.Kind;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.SandboxQbit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each new client stands for a new process. */
class RememberedRefusalTest {
    private final SandboxQbit qbit = SandboxQbit.start(QbitVersion.V5_2);
    private Instant now = Instant.parse("2026-05-01T10:00:00Z");

    @TempDir
    Path dir;

    @AfterEach
    void stop() {
        qbit.close();
    }

    private Path state() {
        return dir.resolve("state");
    }

    private QbitClient process(String password) {
        return QbitClient.builder(qbit.url())
                .login(Qbit.USERNAME, password)
                .rememberRefusalsIn(state())
                .clock(() -> now)
                .build();
    }

    private void failDaily(String password, int days) {
        for (int day = 0; day < days; day++) {
            assertFails(Kind.UNREACHABLE, process(password)::listing).contains("username or password");
            now = now.plus(Duration.ofDays(1));
        }
    }

    private Path file() throws IOException {
        try (var files = Files.list(state())) {
            return files.findAny().orElseThrow();
        }
    }

    @Test
    void repeatsGetNoBanAndNewCredentialsAreTriedAtOnce() throws Exception {
        failDaily("secret", 5);
        assertThat(qbit.failedLogins()).isEqualTo(3);
        failDaily("secret 2", 2);
        failDaily("secret", 1);
        assertThat(qbit.failedLogins()).isEqualTo(4);

        assertThat(process(Qbit.PASSWORD).listing().torrents()).isEmpty();
        assertThat(state()).isEmptyDirectory();
    }

    @Test
    void credentialsInTheUrlAreRememberedToo() {
        for (int run = 0; run < 2; run++) {
            var client = QbitClient.builder(qbit.url().replace("//", "//admin:secret@"))
                    .rememberRefusalsIn(state())
                    .build();
            assertFails(Kind.UNREACHABLE, client::listing).contains("user:password@");
        }
        assertThat(qbit.failedLogins()).isEqualTo(1);
    }

    @Test
    void aPasswordThatIsCorrectedOnTheServerWorksAfterTheWait() throws Exception {
        assertFails(Kind.UNREACHABLE, process("later")::listing);
        qbit.credentials(Qbit.USERNAME, "later");
        assertFails(Kind.UNREACHABLE, process("later")::listing);

        now = now.plus(Duration.ofMinutes(1));
        assertThat(process("later").listing().torrents()).isEmpty();
    }

    @Test
    void deletingTheNamedFileEndsALockout() throws Exception {
        failDaily("later", 3);
        qbit.credentials(Qbit.USERNAME, "later");
        var running = process("later");
        assertFails(Kind.UNREACHABLE, running::listing).endsWith("delete " + file());

        Files.delete(file());
        assertThat(running.listing().torrents()).isEmpty();
    }

    @Test
    void theFileIsTheOwnersAndHoldsNoPassword() throws Exception {
        failDaily("secret", 1);

        assertThat(Files.readString(file())).doesNotContain("secret", Qbit.USERNAME);
        assumeTrue(dir.getFileSystem().supportedFileAttributeViews().contains("posix"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state())))
                .isEqualTo("rwx------");
    }

    @Test
    void aFolderThatCannotBeWrittenFailsNothing() throws Exception {
        Files.writeString(state(), "a file");
        var wrong = process("secret");
        for (int cycle = 0; cycle < 6; cycle++) {
            assertFails(Kind.UNREACHABLE, wrong::listing).contains("username or password");
        }
        assertThat(qbit.failedLogins()).isEqualTo(1);
        assertThat(process(Qbit.PASSWORD).listing().torrents()).isEmpty();
    }

    @Test
    void aProxyThatWasDownEarnsNoFurtherTry() {
        var service = QbitClient.builder(qbit.url()).build().service();
        for (int run = 0; run < 3; run++) {
            new BanGuard(service, "secret", state(), InstantSource.system()).refused(true);
        }
        new BanGuard(service, "secret", state(), InstantSource.system()).sawOutage(true);

        assertThat(new BanGuard(service, "secret", state(), InstantSource.system()).mayTry())
                .isFalse();
    }
}
