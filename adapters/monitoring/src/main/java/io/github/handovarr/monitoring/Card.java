package io.github.handovarr.monitoring;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of a list on the page, as the template reads it. Every text from outside is cleaned and bounded. */
final class Card {
    private static final int TEXT_LIMIT = 400;
    private static final Pattern AFTER_DOT = Pattern.compile("(?<=\\.)");

    /** Lets the page's script know the card again after an update. */
    final String key;

    final Title title;
    final String badge;
    final String tone;
    final List<Line> lines = new ArrayList<>();

    @Nullable
    When when;

    @Nullable
    Group group;

    List<String> facts = List.of();
    List<Button> buttons = List.of();

    /** A time, with the word that says what it is the time of. */
    record When(String verb, String iso, String date, String age) {}

    /** A title, split after each dot so that a narrow screen may break it, and the link to its download, if any. */
    record Title(List<String> words, String link) {
        static Title of(String text, String link) {
            return new Title(AFTER_DOT.splitAsStream(shown(text)).toList(), link);
        }
    }

    record Line(String term, String text) {}

    record Button(String label, String href) {}

    /** The downloads that one cause has stuck. A long list is folded away. */
    record Group(List<Title> titles, boolean unfolded, int left) {}

    Card(String key, Title title, String badge, String tone) {
        this.key = shown(key);
        this.title = title;
        this.badge = badge;
        this.tone = tone;
    }

    /** Adds a line, unless its text is empty. */
    Card line(String term, String text) {
        if (!text.isEmpty()) {
            lines.add(new Line(term, shown(text)));
        }
        return this;
    }

    /** Sets the small print, without those that are empty. */
    void setFacts(String... all) {
        facts = Stream.of(all).filter(fact -> !fact.isEmpty()).map(Card::shown).toList();
    }

    static String shown(String outside) {
        return DisplayText.shorten(DisplayText.clean(outside), TEXT_LIMIT);
    }
}
