package io.github.handovarr.arr;

import io.github.handovarr.http.Required;
import io.github.handovarr.http.Streamed;
import io.github.handovarr.port.ServiceException;
import java.util.List;

/** A page of a list. One that is shorter than it should be is refused, since the rows that it lacks would seem to be gone. */
record Page<T>(@Required long totalRecords, @Required List<T> records) {
    private record Counts(
            @Required long totalRecords, @Required Streamed.Entries records) {}

    /** Reads a large page, whose records go to the sink one at a time. */
    static <T> void stream(Streamed<T> reply, Streamed.Sink<T> sink) throws ServiceException {
        Counts page = reply.read(Counts.class, sink);
        checkWhole(page.records().count(), page.totalRecords());
    }

    List<T> whole() throws ServiceException {
        checkWhole(records.size(), totalRecords);
        return records;
    }

    /** Returns the records of a first page of this size. */
    List<T> first(int size) throws ServiceException {
        checkWhole(records.size(), Math.min(size, totalRecords));
        return records;
    }

    private static void checkWhole(int held, long total) throws ServiceException {
        if (held < total || total < 0) {
            throw new ServiceException(
                    ServiceException.Kind.BAD_ANSWER, "the reply holds fewer records than it counts");
        }
    }
}
