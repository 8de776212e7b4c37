package io.github.handovarr.runner.config;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables, and which of them {@code !ENV} has asked for: those are in use, whatever they are called. */
final class Environment {
    private static final Pattern CONVENTIONAL_NAME =
            Pattern.compile("[A-Z][A-Z0-9_]{0,19}|[A-Za-z]+(_[A-Za-z0-9]+){1,9}");

    private final Map<String, String> variables;
    private final Set<String> referenced = new HashSet<>();

    Environment(Map<String, String> variables) {
        this.variables = new TreeMap<>(variables);
        // Kubernetes and Docker's links set WEB_PORT=tcp://... in every container near a service that is called web.
        this.variables.computeIfPresent(
                "WEB_PORT", (name, value) -> value.matches("(tcp|udp|sctp)://.*") ? null : value);
    }

    /** Returns the spelling under which a variable is set: upper case, else lower case. */
    Optional<String> find(String name) {
        return Stream.of(name, name.toLowerCase(Locale.ROOT))
                .filter(variables::containsKey)
                .findFirst();
    }

    String value(String name) {
        return variables.getOrDefault(name, "");
    }

    /** Returns the variables that are set, and that no {@code !ENV} has asked for. */
    List<String> unreferenced() {
        return variables.keySet().stream()
                .filter(name -> !referenced.contains(name))
                .toList();
    }

    /** Resolves {@code !ENV NAME} and {@code !ENV [A, B, fallback]}. */
    Node resolve(Node argument) {
        List<Node> parts = argument instanceof Node.Sequence list
                ? list.items().stream().map(Node.Field::value).toList()
                : List.of(argument);
        boolean hasFallback = parts.size() > 1;
        List<String> names = new ArrayList<>();
        for (Node part : hasFallback ? parts.subList(0, parts.size() - 1) : parts) {
            names.add(part instanceof Node.Scalar scalar ? scalar.text() : "");
        }
        if (names.isEmpty() || !names.stream().allMatch(name -> name.matches("[\\w.-]{1,200}"))) {
            return new Node.Broken("write !ENV NAME, or !ENV [NAME, OTHER_NAME, fallback], with no $ or braces");
        }
        referenced.addAll(names);
        for (String name : names) {
            if (variables.containsKey(name)) {
                return new Node.Scalar(value(name), false);
            }
        }
        if (hasFallback) {
            return parts.get(parts.size() - 1);
        }
        // People put the secret itself after !ENV, so only what looks like a name is shown.
        String name = CONVENTIONAL_NAME.matcher(names.get(0)).matches() ? names.get(0) : "that !ENV names";
        return new Node.Broken("the variable " + name + " is not set");
    }
}
