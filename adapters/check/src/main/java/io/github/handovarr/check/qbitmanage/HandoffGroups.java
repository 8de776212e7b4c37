package io.github.handovarr.check.qbitmanage;

import io.github.handovarr.check.Findings;
import io.github.handovarr.check.Tagging;
import io.github.handovarr.check.qbitmanage.Matching.OwnRule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Designs the groups that go ahead of the user's own. A private torrent gets one that mirrors its own rule. */
final class HandoffGroups {
    private static final Term LEAST = Term.of(14 * Minutes.DAY);

    /** A group to add, and in one sentence what it does and why. */
    record Added(String name, Map<String, Object> keys, String why) {}

    /** How long a torrent under this rule must seed, with the reasons to show the user. */
    private record Owed(OwnRule rule, Term term, String reasons) {
        Owed and(Term other, String reason) {
            return term.covers(other) ? this : new Owed(rule, term.and(other), reasons + "; " + reason);
        }
    }

    private final Matching matching;
    private final Set<String> names = new HashSet<>();
    private final List<Added> added = new ArrayList<>();

    private HandoffGroups(Matching matching) {
        this.matching = matching;
        matching.rules.groups().forEach(group -> names.add(group.name));
    }

    /** Returns the groups in their order, each with a priority. A tag whose groups already pass the check gets none. */
    static List<Added> of(Matching matching) {
        var groups = new HandoffGroups(matching);
        matching.taggings.stream()
                .collect(Collectors.groupingBy(Tagging::tag, LinkedHashMap::new, Collectors.toList()))
                .forEach(groups::serve);
        groups.number();
        return groups.added;
    }

    private void serve(String tag, List<Tagging> taggings) {
        if (taggings.stream().allMatch(this::isServed)) {
            return;
        }
        String keep = matching.policy.protectedTag();
        String prefix = added.isEmpty() ? "handoff-" : "handoff-" + word(tag) + "-";
        List<Tagging> privates = taggings.stream().filter(Tagging::isPrivate).toList();
        // The new groups skip a protected torrent. If a group of the user's acts on the handoff tag, it would take it.
        if (matching.rules.groups().stream()
                .flatMap(group -> group.filter.tags())
                .anyMatch(named ->
                        taggings.stream().anyMatch(tagging -> tagging.tags().contains(named)))) {
            add(
                    prefix + "protected",
                    List.of(tag, keep),
                    List.of(),
                    Filter.EVERYTHING,
                    Term.FOR_EVER,
                    "keeps a torrent tagged " + tag + " and " + keep
                            + ", since groups of yours act on the first of these");
        }
        for (Tagging tagging : taggings) {
            // A group may delete at once only if no private torrent gets the same tags.
            if (privates.stream().noneMatch(other -> other.tags().equals(tagging.tags()))) {
                List<String> without = new ArrayList<>(List.of(keep));
                privates.forEach(other -> other.tags().stream().skip(1).forEach(without::add));
                add(
                        prefix + "public",
                        tagging.tags(),
                        without,
                        Filter.EVERYTHING,
                        Term.of(0),
                        "deletes a torrent tagged " + String.join(" and ", tagging.tags())
                                + " at once, since it is public");
            }
        }
        for (Owed owed : needsPrivateGroups(taggings, privates) ? owed(privates) : List.<Owed>of()) {
            Filter filter = owed.rule().filter();
            boolean last = filter.equals(Filter.EVERYTHING);
            add(
                    prefix + "private" + (last ? "" : "-" + word(owed.rule().name())),
                    List.of(tag),
                    List.of(keep),
                    filter,
                    owed.term(),
                    "keeps " + (last ? "any other" : "a") + " torrent tagged " + tag + " "
                            + owed.term().text() + ": " + owed.reasons());
        }
    }

    /**
     * Private torrents that {@code remove_after_seeding} deletes get no groups, which would be a second cleaner. The
     * exception is when public torrents have the same tags, since only those groups can then delete the public ones.
     */
    private boolean needsPrivateGroups(List<Tagging> all, List<Tagging> privates) {
        List<Tagging> byJobs =
                privates.stream().filter(tagging -> !tagging.byHand()).toList();
        return all.stream().map(Tagging::tags).distinct().count() < all.size()
                || (byJobs.isEmpty() ? privates : byJobs)
                        .stream().anyMatch(tagging -> !tagging.allRemovedAfterSeeding());
    }

    private boolean isServed(Tagging tagging) {
        var findings = new Findings("");
        Route.follow(matching, tagging, findings);
        return findings.problems().isEmpty()
                && (tagging.cleanedByHandovarr()
                        || matching.rules.groups().stream().anyMatch(group -> group.isFor(tagging)));
    }

    /** Returns what a private torrent owes under each of the user's rules that needs a group. */
    private List<Owed> owed(List<Tagging> privates) {
        OwnTags tags = matching.rules.tags();
        List<Owed> all = new ArrayList<>();
        for (OwnRule rule : matching.ownRules) {
            Owed owed = new Owed(rule, rule.term(), origin(rule))
                    .and(LEAST, "14 days is the least that pair gives, so see that your trackers ask for no more");
            for (Tagging tagging : privates) {
                for (Group group : matching.takers(tagging, rule)) {
                    // A group whose only maximum is not about seeding, such as max_last_active, has no time to copy.
                    if (group.isFor(tagging) && !(group.term().isEndless() && group.limits.hasMaximum())) {
                        owed = owed.and(group.term(), "your group " + group.name + " gave it as long");
                    }
                }
            }
            for (Owed earlier : all) {
                Filter filter = earlier.rule().filter();
                String unsure = "it may belong to your group " + earlier.rule().name();
                if (filter.hasUnknown()) {
                    owed = owed.and(earlier.term(), unsure + ", whose filter has an !ENV value that is not set here");
                } else if (!tags.asksForTracker(rule.filter()) && tags.mayMiss(filter)) {
                    owed = owed.and(
                            earlier.rule().term(),
                            unsure + ", whose tag "
                                    + (tags.tagUpdate == Answer.YES
                                            ? "qbit_manage can fail to detect"
                                            : "needs commands.tag_update: true"));
                }
            }
            all.add(owed);
        }
        all.removeIf(owed -> owed.rule().filter().hasUnknown());
        // The last group takes every torrent, so one just ahead of it with the same term adds nothing.
        while (all.size() > 1
                && all.get(all.size() - 2).term().equals(all.get(all.size() - 1).term())) {
            all.remove(all.size() - 2);
        }
        return all;
    }

    private static String origin(OwnRule rule) {
        if (rule.name().isEmpty()) {
            return "you have no rule for it";
        }
        return "it falls under your group " + rule.name()
                + (rule.term().isEndless() ? ", in which no end to its seeding can be read here" : "");
    }

    private void add(String wanted, List<String> with, List<String> without, Filter filter, Term term, String why) {
        String name = wanted;
        for (int i = 2; !names.add(name); i++) {
            name = wanted + "-" + i;
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        // Set once all groups are known. This keeps it the first key.
        keys.put("priority", 0.0);
        keys.put("include_all_tags", concat(with, filter.includeAll()));
        keys.put("include_any_tags", filter.includeAny());
        keys.put("exclude_all_tags", filter.excludeAll());
        keys.put("exclude_any_tags", concat(without, filter.excludeAny()));
        keys.values().removeIf(List.of()::equals);
        keys.putAll(filter.others());
        keys.putAll(term.keys());
        keys.put("cleanup", !term.isEndless());
        added.add(new Added(name, keys, why));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The name ends up in the group's tag, which must have no comma, and must not protect the torrent. */
    private String word(String text) {
        String word = text.replaceAll("[^A-Za-z0-9_]+", "-");
        return matching.policy.protects(List.of(word)) ? "own" : word;
    }

    /** Counts up in tenths, or in finer steps if that is what it takes to stay below the user's first group. */
    private void number() {
        double first = matching.rules.groups().stream()
                .mapToDouble(group -> group.priority)
                .min()
                .orElse(1);
        int scale = 1;
        while (first > 0 && BigDecimal.valueOf(added.size(), scale).doubleValue() >= first) {
            scale++;
        }
        for (int i = 0; i < added.size(); i++) {
            double priority =
                    first > 0 ? BigDecimal.valueOf(i + 1L, scale).doubleValue() : Math.floor(first) - added.size() + i;
            added.get(i).keys().put("priority", priority);
        }
    }
}
