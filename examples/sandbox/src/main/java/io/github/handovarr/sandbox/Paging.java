package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The page that a request asks for, and the envelope around it. */
record Paging(int page, int size, String sortKey, boolean descending) {
    static Paging of(Request request, String defaultKey, boolean descendingByDefault) {
        return new Paging(
                ArrHttp.numbers(request, "page").stream().findFirst().orElse(1),
                ArrHttp.numbers(request, "pageSize").stream().findFirst().orElse(10),
                request.param("sortKey").orElse(defaultKey),
                request.param("sortDirection")
                        .map("descending"::equalsIgnoreCase)
                        .orElse(descendingByDefault));
    }

    /** The queue's way with a page past the end: it gives the last full page again. */
    Paging withinQueue(int total) {
        return skipped() >= total && page > 1 ? new Paging(Math.max(total / size, 1), size, sortKey, descending) : this;
    }

    <T> Reply reply(List<T> all, Comparator<T> ascending, Function<T, ObjectNode> json) {
        var records = all.stream()
                .sorted(descending ? ascending.reversed() : ascending)
                .skip(skipped())
                .limit(size)
                .map(json)
                .toList();
        var envelope = Json.object(
                "page",
                page,
                "pageSize",
                size,
                "sortKey",
                sortKey,
                "sortDirection",
                descending ? "descending" : "ascending",
                "totalRecords",
                all.size());
        envelope.putArray("records").addAll(records);
        return Reply.json(envelope);
    }

    private long skipped() {
        return (long) Math.max(page - 1, 0) * size;
    }
}
