package io.github.handovarr.runner.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One map of the config, checked against its section's keys. What is wrong is reported, and then reads as absent. */
final class Values {
    private static final Pattern SHORT_WORD = Pattern.compile("[\\w.,+-]{1,20}");

    private final Section section;
    private final String path;
    private final Place place;
    private final Findings findings;
    private final Map<String, Node.Field> fields = new HashMap<>();
    private boolean faulty;

    private Values(Section section, String path, Place place, Findings findings) {
        this.section = section;
        this.path = path;
        this.place = place;
        this.findings = findings;
    }

    static Values top(Node document, Place source, Findings findings) {
        return new Values(Section.TOP, "", source, findings).fill(document);
    }

    /** Returns the map under a key. One that is missing is empty. */
    Values map(Key<Node> key, Section inner) {
        return nothing(key, inner).fill(get(key).orElseGet(Node.Empty::new));
    }

    /** Returns an empty map that stands where the key does. */
    Values nothing(Key<Node> key, Section inner) {
        return new Values(inner, path(key.name()), place(key), findings);
    }

    /** Returns the maps that are listed under a key. A lone map is a list of one. */
    List<Values> list(Key<Node> key, Section inner) {
        Node node = get(key).orElse(new Node.Sequence(List.of()));
        List<Node.Field> items =
                node instanceof Node.Sequence list ? list.items() : List.of(new Node.Field("", place(key), node));
        List<Values> maps = new ArrayList<>();
        for (Node.Field item : items) {
            Values values = new Values(inner, path(key.name()), item.place(), findings).fill(item.value());
            if (item.value() instanceof Node.Mapping) {
                maps.add(values);
            }
        }
        return maps;
    }

    /** Returns whether the user gave the key, even with a wrong value. */
    boolean has(Key<?> key) {
        Node.Field field = fields.get(key.name());
        return field != null && !(key.optional() && field.value().isBlank());
    }

    boolean has(Keys.Secret secret) {
        return has(secret.inline()) || has(secret.file());
    }

    <T> Optional<T> get(Key<T> key) {
        Node.Field field = fields.get(key.name());
        if (field == null || !has(key)) {
            return Optional.empty();
        }
        try {
            return Optional.of(key.kind().read(field.value()));
        } catch (BadValue e) {
            error(key, e.problem() + quoted(key, field.value()));
            return Optional.empty();
        }
    }

    void error(Key<?> key, String problem) {
        error(place(key), path(key.name()), problem);
    }

    private void error(Place where, String keyPath, String problem) {
        faulty = true;
        findings.error(where, keyPath.isEmpty() ? problem : keyPath + ": " + problem);
    }

    /** Returns whether an error was found in this map, so that what is missing from it needs no second one. */
    boolean isFaulty() {
        return faulty;
    }

    void notice(Key<?> key, String text) {
        findings.notice(place(key), path(key.name()) + ": " + text);
    }

    /** Returns where the key is, or where its map is if it was left out. */
    Place place(Key<?> key) {
        Node.Field field = fields.get(key.name());
        return field == null ? place : field.place();
    }

    private String quoted(Key<?> key, Node value) {
        return key.kind().form() == Kind.Form.WORD
                        && !section.nearSecrets()
                        && value instanceof Node.Scalar scalar
                        && SHORT_WORD.matcher(scalar.text()).matches()
                ? " (found '" + scalar.text() + "')"
                : "";
    }

    private Values fill(Node node) {
        if (node instanceof Node.Mapping map) {
            List<Key<?>> keys = Keys.in(section);
            Map<String, String> names = new HashMap<>();
            keys.forEach(key -> Keys.names(key).forEach(name -> names.put(name, key.name())));
            map.fields().forEach(field -> add(field, names));
            // A wrong value is an error even where nothing uses it, as in a job that is off.
            keys.forEach(this::get);
        } else if (node instanceof Node.Broken broken) {
            error(place, path, broken.problem());
        } else if (!node.isBlank()) {
            error(place, path, "must be a map, written as 'key: value' lines. " + UnknownKeys.valid(section));
        }
        return this;
    }

    private void add(Node.Field field, Map<String, String> names) {
        String name = names.get(field.key());
        Optional<String> oldJob = section == Section.JOBS ? OldVariable.adviceOnJob(field.key()) : Optional.empty();
        if (name != null) {
            Node.Field first = fields.putIfAbsent(name, field);
            if (first != null) {
                String where =
                        first.place().line() > 0 ? "on line " + first.place().line() : "in " + first.place();
                error(field.place(), path(field.key()), "duplicate key, first given " + where + ": keep one");
            }
        } else if (oldJob.isPresent()) {
            findings.notice(field.place(), path(field.key()) + ": " + oldJob.get());
        } else if (section != Section.TOP || !field.key().startsWith("x-")) {
            String shown = UnknownKeys.safeToShow(field.key(), section) ? path(field.key()) : path;
            error(field.place(), shown, UnknownKeys.explain(field.key(), section));
        }
    }

    private String path(String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
