package io.github.handovarr.runner.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second writer out of a state folder. The operating system frees it when the process ends in any way. */
final class StateLock implements Closeable {
    static final String NAME = "ledger.lock";

    /** The files that this process has locked. Opening and closing one of them again would free its lock. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private StateLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns nothing if another has it. */
    static synchronized Optional<StateLock> acquire(Path dir) throws IOException {
        Path file = dir.toRealPath().resolve(NAME);
        if (HELD.contains(file)) {
            return Optional.empty();
        }
        try {
            StateFiles.createFile(file);
        } catch (FileAlreadyExistsException expected) {
            // The lock file stays. If it were deleted, two processes could each lock a file of that name.
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                channel.close();
                return Optional.empty();
            }
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
        HELD.add(file);
        return Optional.of(new StateLock(file, channel));
    }

    boolean isHeld() {
        return channel.isOpen();
    }

    @Override
    public void close() throws IOException {
        if (isHeld()) {
            try {
                channel.close();
            } finally {
                HELD.remove(file);
            }
        }
    }
}
