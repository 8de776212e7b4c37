package io.github.handovarr.runner.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The variable form: puts variables into the shape that a file has. */
final class Variables {
    /** Text that begins like this is meant as YAML: a quoted value, a list, a map, {@code !ENV} or several lines. */
    private static final Pattern YAML_START = Pattern.compile("[\"'\\[{]|-\\s|(?i)!ENV\\s|.*\\R");

    /** What YAML's {@code >} makes of a list of several lines. It could also be one name with a dash in it. */
    private static final Pattern FOLDED_LIST = Pattern.compile("- [^\"'\\n]* - .*");

    private static final Pattern COMMENT = Pattern.compile("\\s#");

    private final Environment environment;
    private final Findings findings;

    Variables(Environment environment, Findings findings) {
        this.environment = environment;
        this.findings = findings;
    }

    /** Returns the document that the variables of the chosen keys amount to. */
    Node.Mapping document(Predicate<Key<?>> chosen) {
        List<Node.Field> top = new ArrayList<>(fields(Section.TOP, chosen));
        for (Key<?> parent : Keys.in(Section.TOP)) {
            if (parent.variable().isEmpty()) {
                var keys = new Node.Mapping(fields(Section.valueOf(parent.name().toUpperCase(Locale.ROOT)), chosen));
                top.add(new Node.Field(parent.name(), Place.VARIABLES, keys));
            }
        }
        return new Node.Mapping(top);
    }

    private List<Node.Field> fields(Section section, Predicate<Key<?>> chosen) {
        return Keys.in(section).stream()
                .filter(chosen)
                .flatMap(key -> Keys.variables(key)
                        .flatMap(name -> environment.find(name).flatMap(set -> field(key, set)).stream()))
                .toList();
    }

    private Optional<Node.Field> field(Key<?> key, String name) {
        Place place = Place.variable(name);
        String text = environment.value(name);
        // Compose and NAS templates pass an unused variable as an empty one.
        if (text.isBlank() && key.equals(Keys.WEB_PASSWORD.inline())) {
            return Optional.empty();
        }
        if (FOLDED_LIST.matcher(text.strip()).matches()) {
            findings.notice(place, "is a list of one item. If it should be several, " + SyntaxErrors.UNFOLD);
        }
        try {
            return Optional.of(new Node.Field(key.name(), place, value(key, text, place)));
        } catch (ConfigException e) {
            findings.add(e);
            return Optional.empty();
        }
    }

    private Node value(Key<?> key, String text, Place place) {
        String stripped = text.strip();
        if (key.kind().form() != Kind.Form.TEXT || YAML_START.matcher(stripped).lookingAt()) {
            Node node = YamlReader.read(text.stripTrailing(), place, environment);
            // An empty job is on in a file. Here it is as likely to be a variable that nobody filled in.
            return node instanceof Node.Empty ? new Node.Scalar("", false) : node;
        }
        return COMMENT.matcher(stripped).find()
                ? new Node.Broken("what follows the # could be a comment: take it out, or put the value in quotes")
                : new Node.Scalar(stripped, false);
    }
}
