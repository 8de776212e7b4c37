package io.github.handovarr.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** How an *arr reads parameters and refuses requests. */
final class ArrHttp {
    private ArrHttp() {}

    static boolean flag(Request request, String name, boolean otherwise) {
        return request.param(name)
                .map(value -> Boolean.parseBoolean(valid(name, value, "(?i)true|false")))
                .orElse(otherwise);
    }

    static List<Integer> numbers(Request request, String name) {
        return request.params(name).stream()
                .map(value -> Integer.valueOf(valid(name, value, "-?\\d{1,10}")))
                .toList();
    }

    static JsonNode body(Request request) {
        if (!request.header("content-type").orElse("").contains("json")) {
            throw Reply.json(415, Json.object("title", "Unsupported Media Type", "status", 415))
                    .refusal();
        }
        return request.json();
    }

    static Reply.Refusal notFound() {
        return Reply.json(404, Json.object("message", "NotFound")).refusal();
    }

    private static String valid(String name, String value, String pattern) {
        if (!value.matches(pattern)) {
            throw Reply.json(
                            400,
                            Json.object(
                                    "title",
                                    "One or more validation errors occurred.",
                                    "status",
                                    400,
                                    "errors",
                                    Map.of(name, List.of("The value '" + value + "' is not valid."))))
                    .refusal();
        }
        return value;
    }
}
