package io.github.handovarr.folders;

import io.github.handovarr.port.ServiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * {@code detect_deletions} for one *arr: watches those of its root folders that exist here under the same path, and
 * has it refresh a series or movie that lost a file. It runs on a thread of its own until it is closed.
 */
public final class DeletionDetector implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeletionDetector.class);
    private static final Duration BATCH = Duration.ofSeconds(5);
    private static final Duration RETRY = Duration.ofMinutes(1);
    /** Bounds the memory while the *arr is down. Its own scheduled refresh finds the rest. */
    private static final int MAX_PENDING = 10_000;

    private final Library library;
    private final String label;
    private final boolean testRun;
    private final long batchNanos;
    private final long retryNanos;
    private final Thread thread = new Thread(this::run, "detect-deletions");

    private final Set<Path> deleted = new LinkedHashSet<>();
    private final Set<String> warnings = new HashSet<>();
    private @Nullable List<String> roots;

    private DeletionDetector(Library library, boolean testRun, Duration batch, Duration retry) {
        this.library = library;
        this.label = library.service().label();
        this.testRun = testRun;
        this.batchNanos = batch.toNanos();
        this.retryNanos = retry.toNanos();
    }

    /** Starts watching, and returns at once. Under {@code testRun} it only logs what it would refresh. */
    public static DeletionDetector start(Library library, boolean testRun) {
        return start(library, testRun, BATCH, RETRY);
    }

    static DeletionDetector start(Library library, boolean testRun, Duration batch, Duration retry) {
        var detector = new DeletionDetector(library, testRun, batch, retry);
        detector.thread.setDaemon(true);
        detector.thread.start();
        return detector;
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        try (var watch = new FolderWatch()) {
            long rootsDue = System.nanoTime();
            long batchDue = rootsDue;
            while (!thread.isInterrupted()) {
                if (System.nanoTime() - rootsDue >= 0) {
                    watchRoots(watch);
                    rootsDue = System.nanoTime() + retryNanos;
                }
                if (!deleted.isEmpty() && System.nanoTime() - batchDue >= 0) {
                    refreshOwners();
                    batchDue = System.nanoTime() + retryNanos;
                }
                boolean idle = deleted.isEmpty();
                long now = System.nanoTime();
                List<Path> more = watch.deletions(idle ? rootsDue - now : Math.min(rootsDue - now, batchDue - now));
                more.stream().limit(MAX_PENDING - deleted.size()).forEach(deleted::add);
                if (idle) {
                    batchDue = System.nanoTime() + batchNanos;
                }
            }
        } catch (IOException e) {
            LOG.error("detect_deletions cannot watch the folders of {}: {}", label, e.getMessage());
        } catch (InterruptedException e) {
            thread.interrupt();
        }
    }

    /** Called again and again, since the *arr may be down at first, and a disk may be mounted late. */
    private void watchRoots(FolderWatch watch) {
        try {
            if (roots == null) {
                roots = library.rootFolders();
            }
        } catch (ServiceException e) {
            warnOnce("cannot read the root folders of " + label + ", and keeps trying: " + e.getMessage());
            return;
        }
        for (String root : roots) {
            Optional<Path> folder = local(root).filter(Files::isDirectory);
            if (folder.isEmpty()) {
                warnOnce("cannot see " + root + ", a root folder of " + label + ". Mount it under the same path");
            } else if (!watch.watches(folder.get())) {
                watch.add(folder.get());
                LOG.debug("detect_deletions watches {} for {}", root, label);
            }
        }
    }

    /** What fails stays pending. A second refresh does no harm. */
    private void refreshOwners() {
        try {
            for (Map.Entry<Long, String> parent : library.parents().entrySet()) {
                Path folder = local(parent.getValue()).orElse(null);
                // A folder that is moved away is one event, however many series or movies were below it.
                if (folder != null
                        && !thread.isInterrupted()
                        && deleted.stream().anyMatch(path -> path.startsWith(folder) || folder.startsWith(path))) {
                    if (!testRun) {
                        library.refresh(parent.getKey());
                    }
                    LOG.info(
                            "Files were deleted in {}: {} {} to refresh it",
                            folder,
                            testRun ? "would ask" : "asked",
                            label);
                    deleted.removeIf(path -> path.startsWith(folder));
                }
            }
            deleted.clear();
        } catch (ServiceException e) {
            warnOnce("could not have " + label + " refresh, and keeps trying: " + e.getMessage());
        }
    }

    private static Optional<Path> local(String path) {
        try {
            return Optional.of(Path.of(path)).filter(Path::isAbsolute);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private void warnOnce(String warning) {
        if (warnings.add(warning)) {
            LOG.warn("detect_deletions {}", warning);
        }
    }
}
