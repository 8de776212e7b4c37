package io.github.handovarr.arr;

import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import okhttp3.MediaType;
import okhttp3.RequestBody;

/** Posts commands. Their bodies hold only numbers and names from {@link App}, so nothing needs escaping. */
final class Commands {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private final Session session;

    Commands(Session session) {
        this.session = session;
    }

    void search(List<Long> itemIds) throws ServiceException {
        if (itemIds.isEmpty()) {
            throw new ServiceException(Kind.REJECTED, "not sent: there is no item to search for");
        }
        App app = session.app();
        post(app.searchCommand, app.itemIds, itemIds.stream().distinct().toList());
    }

    void refreshParent(long parentId) throws ServiceException {
        if (parentId <= 0) {
            throw new ServiceException(Kind.REJECTED, "not sent: without an id, the whole library would be refreshed");
        }
        App app = session.app();
        post(app.refreshCommand(), app.refreshField, app.refreshField.endsWith("Ids") ? List.of(parentId) : parentId);
    }

    void refreshQueue() throws ServiceException {
        Fields command = session.read(api -> api.command(body("\"RefreshMonitoredDownloads\"")), Commands::command);
        long id = command.id();
        long start = System.nanoTime();
        long pause = FIRST_PAUSE_MILLIS;
        try {
            while (isRunning(command) && System.nanoTime() - start < PATIENCE.toNanos()) {
                Thread.sleep(pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
                command = session.get("command/" + id, Commands::command);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ServiceException ignored) {
            // The command was accepted, and the next read of the queue shows what came of it.
        }
    }

    private void post(String name, String field, Object ids) throws ServiceException {
        session.write(api -> api.command(body("\"" + name + "\",\"" + field + "\":" + ids)));
    }

    private static RequestBody body(String nameAndFields) {
        return RequestBody.create("{\"name\":" + nameAndFields + "}", JSON);
    }

    private static Fields command(Json json) throws IOException, ServiceException {
        return json.object(Set.of("id", "status"));
    }

    private static boolean isRunning(Fields command) {
        return Set.of("queued", "started").contains(command.word("status"));
    }
}
