package io.github.handovarr.folders;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports deletions below some folders, at any depth. The JDK watches only one level, so each sub-folder is added. */
final class FolderWatch implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(FolderWatch.class);

    private final WatchService service;
    /** A renamed folder keeps its key, and the key its old path. */
    private final Map<WatchKey, Path> folders = new HashMap<>();

    private boolean warned;

    FolderWatch() throws IOException {
        service = FileSystems.getDefault().newWatchService();
    }

    boolean watches(Path folder) {
        return folders.containsValue(folder);
    }

    void add(Path root) {
        try {
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                            try {
                                folders.put(folder.register(service, ENTRY_CREATE, ENTRY_DELETE), folder);
                            } catch (IOException e) {
                                warn(folder, e);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException e) {
                            warn(file, e);
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            warn(root, e);
        }
    }

    /** Waits for a change, and returns what it deleted or moved away, which may be nothing. */
    List<Path> deletions(long timeoutNanos) throws InterruptedException {
        WatchKey key = service.poll(timeoutNanos, TimeUnit.NANOSECONDS);
        Path folder = key == null ? null : folders.get(key);
        if (key == null || folder == null) {
            return List.of();
        }
        var deleted = new ArrayList<Path>();
        for (WatchEvent<?> event : key.pollEvents()) {
            if (!(event.context() instanceof Path name)) {
                // Events were lost: anything in this folder may have come or gone.
                add(folder);
                deleted.add(folder);
            } else if (event.kind().equals(ENTRY_DELETE)) {
                deleted.add(folder.resolve(name));
            } else if (Files.isDirectory(folder.resolve(name))) {
                add(folder.resolve(name));
            }
        }
        if (!key.reset()) {
            folders.remove(key);
        }
        return deleted;
    }

    @Override
    public void close() throws IOException {
        service.close();
    }

    /** Once is enough: at the system's limit of watches, every further folder fails. */
    private void warn(Path folder, IOException failure) {
        if (!warned && !(failure instanceof NoSuchFileException)) {
            warned = true;
            LOG.warn("detect_deletions cannot watch {}, and perhaps other folders: {}", folder, failure.toString());
        }
    }
}
