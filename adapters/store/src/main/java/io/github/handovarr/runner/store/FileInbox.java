package io.github.handovarr.runner.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.port.LedgerException;
import io.github.handovarr.port.RequestInbox;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Keeps each request in a file {@code request-ID.json} in the state folder, until the engine has it in the ledger. Any
 * process or thread may add one, and needs no lock. A file that cannot be read is left as it is, and holds up no other.
 */
public final class FileInbox implements RequestInbox {
    private static final int LARGEST_FILE = 1 << 20;

    private final Path dir;
    private final Consumer<String> warnings;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    /** Creates one, which tells {@code warnings} once of each file that it cannot read or delete. */
    public FileInbox(Path stateDir, Consumer<String> warnings) {
        this.dir = stateDir.toAbsolutePath();
        this.warnings = warnings;
    }

    /**
     * Adds a request. It is on the disk when this returns.
     *
     * @throws LedgerException if it could not be saved
     */
    public void add(Request request) {
        if (!request.id().matches("[\\w-]+")) {
            throw new IllegalArgumentException("A request's id names its file: use only letters, digits, _ and -");
        }
        try {
            StateFiles.createFolder(dir);
            StateFiles.writeWhole(file(request), LedgerJson.MAPPER.writeValueAsBytes(request));
        } catch (IOException e) {
            throw Failures.requesting(dir, e);
        }
    }

    @Override
    public List<Request> pending() {
        List<Request> requests = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(dir, "request-*.json")) {
            files.forEach(file -> read(file).ifPresent(requests::add));
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException | DirectoryIteratorException e) {
            warn(dir + " cannot be listed, so no request to keep or replace is taken up. Check its permissions");
        }
        requests.sort(Comparator.comparing(Request::at).thenComparing(Request::id));
        return requests;
    }

    @Override
    public void remove(Request request) {
        try {
            Files.deleteIfExists(file(request));
        } catch (IOException e) {
            warn(file(request) + " was taken up, but cannot be deleted. Delete it yourself");
        }
    }

    private Optional<Request> read(Path file) {
        try {
            if (Files.size(file) <= LARGEST_FILE && Files.isRegularFile(file)) {
                Request request = LedgerJson.MAPPER.readValue(Files.readAllBytes(file), Request.class);
                // Under another name it could never be removed.
                if (request != null && name(request).equals(file.getFileName().toString())) {
                    return Optional.of(request);
                }
            }
        } catch (NoSuchFileException takenUpMeanwhile) {
            return Optional.empty();
        } catch (JsonProcessingException damaged) {
            // It is reported below.
        } catch (IOException e) {
            warn(file + " cannot be read, so that request waits. Give the file to the user that runs Handovarr");
            return Optional.empty();
        }
        warn(file + " is damaged, so that request is skipped. Delete the file, and ask again");
        return Optional.empty();
    }

    private Path file(Request request) {
        return dir.resolve(name(request));
    }

    private static String name(Request request) {
        return "request-" + request.id() + ".json";
    }

    private void warn(String warning) {
        if (warned.add(warning)) {
            warnings.accept(warning);
        }
    }
}
