package io.github.handovarr.runner.config;

import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Says why text is not YAML. SnakeYAML's own words are never passed on, since they quote the text, secrets and all. */
final class SyntaxErrors {
    static final String NON_BREAKING_SPACE =
            "has a non-breaking space, as text copied from a web page does: type its spaces again";

    static final String UNFOLD = "write | in place of > after the variable's name, since > joins the lines";
    private static final Pattern TAB_INDENT = Pattern.compile(" *+\t");

    private SyntaxErrors() {}

    static ConfigException explain(MarkedYAMLException error, String text, Place source) {
        String problem = String.valueOf(error.getProblem());
        String context = String.valueOf(error.getContext());
        Mark found = error.getProblemMark();
        Place place = source.at(found.getLine() + 1);
        String line = text.lines().skip(found.getLine()).findFirst().orElse("");
        if (problem.contains("(TAB)") || TAB_INDENT.matcher(line).lookingAt()) {
            return Findings.fatal(place, "YAML does not allow a tab here: replace the tabs with spaces");
        }
        if (line.startsWith("```")) {
            return invalid(place, "take out the ``` lines that were copied with it");
        }
        // The parser notices an open quote or bracket only lines later, so name the line where it began.
        Place begun = error.getContextMark() == null
                ? place
                : source.at(error.getContextMark().getLine() + 1);
        // A line whose colon has no real space after it runs on into the next.
        if (text.lines().skip(Math.max(0, found.getLine() - 1)).limit(2).anyMatch(near -> near.contains("\u00a0"))) {
            return invalid(place, "this line or the one before " + NON_BREAKING_SPACE);
        } else if (problem.contains("escape")) {
            return invalid(place, "a backslash in double quotes is an escape: use single quotes");
        } else if (context.contains("quoted scalar")) {
            return invalid(begun, "a quote is not closed");
        } else if (context.contains("simple key")) {
            return invalid(begun, "a key needs a colon and then a space");
        } else if (context.contains("flow")) {
            return invalid(begun, "a [ or { is not closed, or a value inside it needs quotes");
        } else if (text.lines().count() == 1 && problem.contains("mapping values")) {
            return invalid(place, "each key needs a line of its own. In a Compose file, " + UNFOLD);
        } else if (context.contains("scanning")) {
            return invalid(place, "a value that begins with punctuation needs quotes");
        }
        return invalid(
                place,
                "check the indentation, the quotes and the space after each colon, on this line and the one before");
    }

    /** Explains a failure that comes without a position. */
    static ConfigException unreadable(String text, Place source) {
        long readable = text.lines()
                .takeWhile(line -> line.codePoints().allMatch(StreamReader::isPrintable))
                .count();
        return readable == text.lines().count()
                ? invalid(source, "check the quotes, and any backslash inside them")
                : Findings.fatal(source.at((int) readable + 1), "has a control character: save it as UTF-8 text");
    }

    private static ConfigException invalid(Place place, String advice) {
        return Findings.fatal(place, "not valid YAML: " + advice);
    }
}
