package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Qbit;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Many short runs with a wrong password must not get the address banned by the real qBittorrent. */
class WrongPasswordIT extends Packaged {
    @Test
    void theRightPasswordWorksAtOnceAfterSixRuns() throws Exception {
        var stalled = arr.grab("Stalled");
        configure("action_mode: tag_only");
        String right = Files.readString(home.config());
        Files.writeString(home.config(), right.replace(Qbit.PASSWORD, "mistyped"));

        for (String command : List.of("check", "plan", "run --once", "run --once", "run --once", "run --once")) {
            JarProcess run = launch(command.split(" ", -1)).ends();
            assertThat(run.out() + run.log()).contains("username or password").doesNotContain("mistyped");
        }
        // A slow machine may pass the minute after which a second try is due.
        assertThat(proxy.requests())
                .filteredOn(request -> request.path().endsWith("auth/login"))
                .hasSizeBetween(1, 2);

        Files.writeString(home.config(), right);
        runOnce();
        assertThat(stalled.tags()).contains(TAG);
        assertThat(home.state()).isDirectoryNotContaining("glob:**refused-login*");
    }
}
