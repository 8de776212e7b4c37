package io.github.handovarr.folders;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.Service;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.sandbox.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletionDetectorTest {
    @TempDir
    Path root;

    private final List<Long> refreshed = new CopyOnWriteArrayList<>();
    private final AtomicInteger batches = new AtomicInteger();
    private final AtomicInteger rootFailures = new AtomicInteger();
    private final AtomicInteger refreshFailures = new AtomicInteger();
    private DeletionDetector detector;

    @AfterEach
    void stop() {
        detector.close();
    }

    @Test
    void aDeletedSeasonRefreshesItsOwnSeriesOnce() throws IOException {
        Path season = Files.createDirectories(root.resolve("Show 2/Season 1"));
        Files.createFile(season.resolve("e01.mkv"));
        Files.createFile(season.resolve("e02.mkv"));
        Path bin = Files.createDirectory(root.resolve("bin"));
        start(false);
        // The probe is in "Show", whose name is a prefix of the other's.
        awaitProbe(Files.createDirectory(root.resolve("Show")), () -> refreshed.contains(1L));
        assertThat(refreshed).doesNotContain(2L);

        Files.move(season, bin.resolve("Season 1"));

        Await.until("the refresh", () -> refreshed.contains(2L));
        assertThat(refreshed).containsOnlyOnce(2L);
    }

    @Test
    void aFolderThatIsMovedAwayRefreshesTheSeriesBelowIt() throws IOException {
        Files.createDirectories(root.resolve("Kids/Show"));
        start(false);
        awaitProbe(Files.createDirectory(root.resolve("Show")), () -> refreshed.contains(1L));

        Files.move(root.resolve("Kids"), root.resolve("Elsewhere"));

        Await.until("the refresh", () -> refreshed.contains(4L));
        assertThat(refreshed).doesNotContain(2L);
    }

    @Test
    void deletionsAreBatched() throws IOException {
        Path show = Files.createDirectory(root.resolve("Show"));
        detector = DeletionDetector.start(new TestLibrary(), false, Duration.ofSeconds(1), Duration.ofSeconds(30));
        var probes = new AtomicInteger();
        awaitProbe(show, () -> probes.incrementAndGet() > 0 && !refreshed.isEmpty());
        assertThat(refreshed.size()).isLessThan(probes.get() / 2);
    }

    @Test
    void newFoldersAreWatchedAndFailuresAreTriedAgain() throws IOException {
        rootFailures.set(3);
        refreshFailures.set(2);
        start(false);
        awaitProbe(Files.createDirectory(root.resolve("Show")), () -> refreshed.contains(1L));

        awaitProbe(Files.createDirectories(root.resolve("Show 2/Season 1/Extras")), () -> refreshed.contains(2L));

        assertThat(refreshed).contains(1L, 2L);
    }

    @Test
    void aTestRunRefreshesNothing() throws IOException {
        Path show = Files.createDirectory(root.resolve("Show"));
        start(true);
        awaitProbe(show, () -> batches.get() >= 2);
        assertThat(refreshed).isEmpty();
    }

    private void start(boolean testRun) {
        detector = DeletionDetector.start(new TestLibrary(), testRun, Duration.ofMillis(50), Duration.ofMillis(50));
    }

    /** Nothing says when a folder is watched, so delete files in it until one is seen. */
    private static void awaitProbe(Path folder, BooleanSupplier seen) {
        Await.until("a deletion in " + folder, () -> {
            try {
                Files.delete(Files.createFile(folder.resolve("probe.mkv")));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return seen.getAsBoolean();
        });
    }

    private final class TestLibrary implements Library {
        @Override
        public Service service() {
            return new Service(ServiceType.SONARR, "", "http://sonarr");
        }

        @Override
        public List<String> rootFolders() throws ServiceException {
            fail(rootFailures);
            return List.of("D:\\TV", root.resolve("not mounted").toString(), root + "/");
        }

        @Override
        public Map<Long, String> parents() {
            batches.incrementAndGet();
            return Map.of(1L, root + "/Show", 2L, root + "/Show 2", 3L, "", 4L, root + "/Kids/Show");
        }

        @Override
        public void refresh(long parentId) throws ServiceException {
            fail(refreshFailures);
            refreshed.add(parentId);
        }

        private static void fail(AtomicInteger times) throws ServiceException {
            if (times.getAndDecrement() > 0) {
                throw new ServiceException(ServiceException.Kind.UNREACHABLE, "down");
            }
        }
    }
}
