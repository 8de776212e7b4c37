package io.github.handovarr.runner.config;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Explains a key that its section does not have. */
final class UnknownKeys {
    private static final Pattern WORDS = Pattern.compile("[a-z_ -]{1,40}");

    private UnknownKeys() {}

    /** A missing space or a stray comma puts a secret in a key's position, so only what looks like a key is shown. */
    static boolean safeToShow(String name, Section section) {
        boolean words = WORDS.matcher(name).matches();
        boolean familiar = elsewhere(name, section).isPresent()
                || Spelling.nearest(name, names(section)).isPresent();
        return section.nearSecrets() ? words && familiar : words || familiar;
    }

    static String explain(String name, Section section) {
        if (name.contains("\u00a0")) {
            return "this line " + SyntaxErrors.NON_BREAKING_SPACE;
        }
        String hint = elsewhere(name, section)
                .map(home -> "It belongs " + home.where() + ". ")
                .or(() -> Spelling.nearest(name, names(section)).map(near -> "Did you mean " + near + "? "))
                .orElse("");
        String hidden = safeToShow(name, section) ? "" : " (not shown, since it may be a secret)";
        String anchors = section == Section.TOP ? ". A key that only holds anchors must begin with x-" : "";
        return "unknown key" + hidden + ". " + hint + valid(section) + anchors;
    }

    static String valid(Section section) {
        return "Valid keys: " + String.join(", ", names(section));
    }

    /**
     * Returns the section that does have this key. Notifications are left out, and so are conditions except inside an
     * override, since their keys are everyday words: a stray {@code user} is more likely a slip for {@code username}.
     */
    private static Optional<Section> elsewhere(String name, Section section) {
        if (section == Section.WHEN && names(Section.OVERRIDE).contains(name)) {
            return Optional.of(Section.OVERRIDE);
        }
        return Keys.all().stream()
                .filter(key -> key.name().equals(name))
                .map(Key::section)
                .filter(home -> home != Section.NOTIFICATION && (home != Section.WHEN || section == Section.OVERRIDE))
                .findFirst();
    }

    private static List<String> names(Section section) {
        return Keys.in(section).stream()
                .filter(key -> !Keys.UNSUPPORTED.contains(key))
                .map(Key::name)
                .toList();
    }
}
