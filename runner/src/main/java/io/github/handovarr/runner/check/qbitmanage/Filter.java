package io.github.handovarr.runner.check.qbitmanage;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which torrents a group takes. Tags are compared exactly, letter case included.
 *
 * @param others the category and size keys that are set, whose outcome depends on the torrent
 */
record Filter(
        List<String> includeAll,
        List<String> includeAny,
        List<String> excludeAll,
        List<String> excludeAny,
        List<String> others) {
    static final List<String> TAG_KEYS =
            List.of("include_all_tags", "include_any_tags", "exclude_all_tags", "exclude_any_tags");
    static final List<String> OTHER_KEYS = List.of("categories", "min_torrent_size", "max_torrent_size");

    static Filter read(Section group) {
        return new Filter(
                group.at("include_all_tags").texts(),
                group.at("include_any_tags").texts(),
                group.at("exclude_all_tags").texts(),
                group.at("exclude_any_tags").texts(),
                OTHER_KEYS.stream().filter(key -> group.at(key).isSet()).toList());
    }

    Answer takes(Function<String, Answer> hasTag) {
        return all(includeAll, hasTag)
                .and(includeAny.isEmpty() ? Answer.YES : any(includeAny, hasTag))
                .and(excludeAll.isEmpty() ? Answer.YES : all(excludeAll, hasTag).not())
                .and(any(excludeAny, hasTag).not())
                .and(others.isEmpty() ? Answer.YES : Answer.MAYBE);
    }

    /** Returns what a {@link Answer#MAYBE} depends on. */
    List<String> doubts(Function<String, Answer> hasTag) {
        Stream<String> tags = Stream.of(includeAll, includeAny, excludeAll, excludeAny)
                .flatMap(List::stream)
                .filter(tag -> hasTag.apply(tag) == Answer.MAYBE)
                .map(tag -> "tag " + tag);
        return Stream.concat(tags, others.stream()).distinct().toList();
    }

    /** Returns the tags that it asks for. */
    List<String> included() {
        return Stream.concat(includeAll.stream(), includeAny.stream()).toList();
    }

    private static Answer all(List<String> tags, Function<String, Answer> hasTag) {
        return tags.stream().map(hasTag).reduce(Answer.YES, Answer::and);
    }

    private static Answer any(List<String> tags, Function<String, Answer> hasTag) {
        return tags.stream().map(hasTag).reduce(Answer.NO, Answer::or);
    }
}
