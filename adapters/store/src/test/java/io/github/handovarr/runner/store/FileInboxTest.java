package io.github.handovarr.runner.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.handovarr.KnownDownload;
import io.github.handovarr.contract.RequestInboxContract;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.LedgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileInboxTest extends RequestInboxContract {
    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private static Request request(int second) {
        var download = new DownloadId(new Service(ServiceType.SONARR, "", "http://sonarr"), "ABC");
        return new KnownDownload(download, Optional.empty(), "Amélie")
                .request(Request.Kind.KEEP, Instant.ofEpochSecond(second));
    }

    @Override
    protected void add(Request request) {
        inbox().add(request);
    }

    @Override
    protected FileInbox inbox() {
        return new FileInbox(dir, warnings::add);
    }

    @Test
    void anotherInboxFindsThemOldestFirstUntilTheyAreRemoved() throws IOException {
        Request late = request(2);
        Request early = request(1);
        inbox().add(late);
        inbox().add(early);
        assertThat(inbox().pending()).containsExactly(early, late);

        inbox().remove(early);
        inbox().remove(early);

        Path file = dir.resolve("request-" + late.id() + ".json");
        assertThat(dir.toFile().listFiles()).containsExactly(file.toFile());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[1]", "{\"id\": \"x\", \"ki", "\0\0\0\0"})
    void aDamagedFileIsNamedOnceAndHoldsUpNoOther(String content) throws IOException {
        Path damaged = Files.writeString(dir.resolve("request-x.json"), content);
        FileInbox inbox = inbox();
        Request good = request(1);
        inbox.add(good);

        assertThat(inbox.pending()).containsExactly(good);
        assertThat(inbox.pending()).containsExactly(good);
        assertThat(warnings).singleElement().asString().startsWith(damaged.toString());
        assertThat(damaged).exists();
    }

    @Test
    void aRequestThatCannotBeSavedSaysWhy() throws IOException {
        Path file = Files.createFile(dir.resolve("file"));
        assertThatThrownBy(() -> new FileInbox(file, warnings::add).add(request(1)))
                .isInstanceOf(LedgerException.class)
                .hasMessageContaining("is not a folder");
    }

    @Test
    void whatRootWritesBelongsToTheUserOfTheStateFolder() throws IOException {
        assumeTrue(Files.getAttribute(dir, "unix:uid").equals(0), "only root can give a file away");
        Files.setAttribute(dir, "unix:uid", 4321);

        try (var store = SqliteLedgerStore.open(dir)) {
            store.save(Ledger.empty());
            inbox().add(request(1));
        }

        assertThat(dir.toFile().listFiles())
                .hasSize(3)
                .allSatisfy(file -> assertThat(Files.getAttribute(file.toPath(), "unix:uid"))
                        .isEqualTo(4321));
    }
}
