package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Attention;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The downloads that need attention for the same reason. They are shown as one line.
 *
 * @param entries one or more, with the same {@link Attention#text()}
 */
public record AttentionGroup(List<Attention> entries) {
    /** Groups the entries, and keeps their order. */
    public static List<AttentionGroup> of(List<Attention> entries) {
        return entries.stream()
                .collect(Collectors.groupingBy(Attention::text, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(AttentionGroup::new)
                .toList();
    }

    /** Returns the oldest entry. */
    public Attention first() {
        return entries.get(0);
    }

    /** Returns how many there are, such as "2 downloads". */
    String count() {
        return Phrases.count(entries.size(), "download");
    }

    String titles() {
        return entries.stream().map(Attention::title).collect(Collectors.joining(", "));
    }

    /** Returns what follows the first title in a message, such as " and 2 more need attention: ". */
    public String needAttention() {
        return entries.size() == 1 ? " needs attention: " : " and " + (entries.size() - 1) + " more need attention: ";
    }
}
