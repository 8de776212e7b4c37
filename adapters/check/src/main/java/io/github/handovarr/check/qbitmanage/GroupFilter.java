package io.github.handovarr.check.qbitmanage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which torrents a group takes. Tags are compared exactly, letter case included.
 *
 * @param others the category and size keys that are set, whose outcome depends on the torrent
 */
record GroupFilter(
        List<String> includeAll,
        List<String> includeAny,
        List<String> excludeAll,
        List<String> excludeAny,
        Map<String, JsonNode> others) {
    static final GroupFilter EVERYTHING = new GroupFilter(List.of(), List.of(), List.of(), List.of(), Map.of());
    private static final List<String> TAG_KEYS =
            List.of("include_all_tags", "include_any_tags", "exclude_all_tags", "exclude_any_tags");
    private static final List<String> OTHER_KEYS = List.of("categories", "min_torrent_size", "max_torrent_size");

    static boolean isKey(String key) {
        return TAG_KEYS.contains(key) || OTHER_KEYS.contains(key);
    }

    static GroupFilter read(ConfigValue group) {
        Map<String, JsonNode> others = new LinkedHashMap<>();
        OTHER_KEYS.stream()
                .filter(key -> group.at(key).isSet())
                .forEach(key -> others.put(key, group.at(key).node()));
        List<List<String>> tags =
                TAG_KEYS.stream().map(key -> group.at(key).texts()).toList();
        return new GroupFilter(tags.get(0), tags.get(1), tags.get(2), tags.get(3), others);
    }

    /** Returns the conditions that these answers do not settle, or nothing if the torrent is sure to fail one. */
    Optional<GroupFilter> given(Function<String, Certainty> hasTag) {
        if (any(includeAll, hasTag, Certainty.NO)
                || any(excludeAny, hasTag, Certainty.YES)
                || all(includeAny, hasTag, Certainty.NO)
                || all(excludeAll, hasTag, Certainty.YES)) {
            return Optional.empty();
        }
        return Optional.of(new GroupFilter(
                open(includeAll, hasTag),
                any(includeAny, hasTag, Certainty.YES) ? List.of() : open(includeAny, hasTag),
                any(excludeAll, hasTag, Certainty.NO) ? List.of() : open(excludeAll, hasTag),
                open(excludeAny, hasTag),
                others));
    }

    /** Adds to these answers what is certain of a torrent that passes this filter. */
    Function<String, Certainty> refine(Function<String, Certainty> hasTag) {
        return tag -> {
            Certainty known = hasTag.apply(tag);
            if (known != Certainty.MAYBE) {
                return known;
            }
            if (includeAll.contains(tag) || includeAny.equals(List.of(tag))) {
                return Certainty.YES;
            }
            return excludeAny.contains(tag) ? Certainty.NO : Certainty.MAYBE;
        };
    }

    /** Returns whether every torrent that passes this filter is sure to pass the other. */
    boolean isWithin(GroupFilter other) {
        var certain = refine(tag -> Certainty.MAYBE);
        GroupFilter mine = given(certain).orElse(this);
        return contradictsItself()
                || other.given(certain)
                        .filter(rest -> rest.includeAll.isEmpty()
                                && rest.excludeAny.isEmpty()
                                && (rest.includeAny.isEmpty() || isPartOf(mine.includeAny, rest.includeAny))
                                && (rest.excludeAll.isEmpty() || isPartOf(mine.excludeAll, rest.excludeAll))
                                && others.entrySet().containsAll(rest.others.entrySet()))
                        .isPresent();
    }

    /** Returns whether it both asks for a tag and rules it out. */
    boolean contradictsItself() {
        return given(refine(tag -> Certainty.MAYBE)).isEmpty();
    }

    /** Returns what it depends on, in words. */
    List<String> conditions() {
        return Stream.concat(tags().map(tag -> "tag " + tag), others.keySet().stream())
                .distinct()
                .toList();
    }

    /** Returns the tags that it asks for. */
    List<String> included() {
        return Stream.concat(includeAll.stream(), includeAny.stream()).toList();
    }

    Stream<String> tags() {
        return Stream.of(includeAll, includeAny, excludeAll, excludeAny).flatMap(List::stream);
    }

    private static boolean isPartOf(List<String> some, List<String> all) {
        return !some.isEmpty() && all.containsAll(some);
    }

    private static boolean any(List<String> tags, Function<String, Certainty> hasTag, Certainty answer) {
        return tags.stream().map(hasTag).anyMatch(answer::equals);
    }

    private static boolean all(List<String> tags, Function<String, Certainty> hasTag, Certainty answer) {
        return !tags.isEmpty() && tags.stream().map(hasTag).allMatch(answer::equals);
    }

    private static List<String> open(List<String> tags, Function<String, Certainty> hasTag) {
        return tags.stream().filter(tag -> hasTag.apply(tag) == Certainty.MAYBE).toList();
    }
}
