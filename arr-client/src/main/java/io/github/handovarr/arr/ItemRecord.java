package io.github.handovarr.arr;

import com.fasterxml.jackson.annotation.JsonAlias;
import io.github.handovarr.http.Required;
import io.github.handovarr.model.Item;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** An episode, movie, album or book. Only a movie has {@code isAvailable}. */
record ItemRecord(
        @Required long id,
        String title,
        @Required boolean monitored,
        Optional<Instant> lastSearchTime,
        Optional<Boolean> isAvailable,
        boolean hasFile,
        Optional<Statistics> statistics,
        @ArrApi.ParentId long parentId,
        @JsonAlias({"series", "artist", "author"}) Optional<Named> parent,
        int seasonNumber,
        int episodeNumber) {
    /** An album or a book says only here whether it has files. */
    record Statistics(
            @JsonAlias({"trackFileCount", "bookFileCount"}) int fileCount) {}

    record Named(@JsonAlias({"artistName", "authorName"}) String title) {}

    /** Returns the item. A search among these commands counts as its last one, if it is later than the *arr says. */
    Item item(App app, List<ArrApi.Command> commands) {
        Stream<Instant> queued = commands.stream()
                .filter(command -> isSearchedBy(app, command))
                .flatMap(command -> command.queued().stream());
        Optional<Instant> lastSearch =
                Stream.concat(lastSearchTime.stream(), queued).max(Comparator.naturalOrder());
        return new Item(
                id,
                fullTitle(),
                monitored,
                lastSearch,
                isAvailable.orElse(true),
                hasFile || statistics.filter(it -> it.fileCount() > 0).isPresent());
    }

    private boolean isSearchedBy(App app, ArrApi.Command command) {
        return command.body()
                .filter(scope -> command.name().equals(app.searchCommand())
                        ? scope.itemIds().contains(id)
                        : app.isParentSearch(command.name())
                                && scope.parentId() == parentId
                                && scope.seasonNumber().orElse(seasonNumber) == seasonNumber)
                .isPresent();
    }

    private String fullTitle() {
        String name = parent.map(Named::title).orElse("");
        if (name.isEmpty()) {
            return title;
        }
        return episodeNumber == 0
                ? name + ": " + title
                : String.format(Locale.ROOT, "%s S%02dE%02d", name, seasonNumber, episodeNumber);
    }
}
