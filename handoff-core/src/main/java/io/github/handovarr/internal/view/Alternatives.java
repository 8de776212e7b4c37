package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.ReleaseSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from an *arr's search whether a download could be replaced by another release. */
public final class Alternatives {
    private static final Pattern NOT_PART_OF_THE_NAME =
            Pattern.compile("(?i)(\\s*\\[[^\\]]*])?(\\.(mkv|mp4|avi|torrent))?(\\s*\\[[^\\]]*])?$");

    private Alternatives() {}

    public static Need.Releases need(Watch watch) {
        DownloadId id = watch.download();
        // With the time of the last answer in it, no cache can pass that answer off as the next.
        return new Need.Releases(
                id.service(), id.id(), watch.itemIds(), watch.alternativeCheck().map(AlternativeCheck::at));
    }

    /** Returns whether a check is recent enough that no other may be made. */
    public static boolean stands(View view, AlternativeCheck check) {
        return !view.hasSurelyPassed(Need.Releases.MAX_AGE, check.at());
    }

    /** Returns until when a check counts towards the wait. The next may come a cycle or two late, but not a day. */
    public static Instant countsUntil(View view, AlternativeCheck check) {
        return Collections.min(List.of(view.now, check.at().plus(Need.Releases.MAX_AGE.multipliedBy(2))));
    }

    /** Returns the watch with the answer that has just come, if one has. A failure counts, since it may have spent the quota. */
    static Watch noted(View view, Download download, Watch watch) {
        if (watch.alternativeCheck().filter(last -> stands(view, last)).isPresent()) {
            return watch;
        }
        return view.snapshot
                .details()
                .get(need(watch))
                .filter(answer -> answer.value().isPresent() || answer.isUnavailable(Reading.Cause.FAILED))
                .map(answer -> watch.withAlternativeCheck(new AlternativeCheck(
                        view.now,
                        answer.value()
                                .filter(search -> coversAll(search, inTrouble(view, download)))
                                .isPresent(),
                        answer.problem(),
                        watch.alternativeCheck()
                                .map(last -> last.since().plus(Duration.between(countsUntil(view, last), view.now)))
                                .orElse(view.now))))
                .orElse(watch);
    }

    /** Returns it and its *arr's other downloads that are unfinished or handed off. Two of those must not vouch for each other. */
    private static List<Download> inTrouble(View view, Download download) {
        return Stream.of(
                        Stream.of(download),
                        view.downloads().stream()
                                .filter(other -> other.torrent
                                        .filter(torrent -> !torrent.complete())
                                        .isPresent()),
                        view.tracked().stream().map(TrackedHandoff::download))
                .flatMap(downloads -> downloads)
                .filter(other -> other.id.service().equals(download.id.service()))
                .toList();
    }

    private static boolean coversAll(ReleaseSearch search, List<Download> inTrouble) {
        Set<String> hashes =
                inTrouble.stream().flatMap(other -> other.hashes().stream()).collect(Collectors.toSet());
        Predicate<ReleaseSearch.Offer> isTaken = offer ->
                offer.isTheGrabbedListing() || hashes.contains(offer.infoHash().toLowerCase(Locale.ROOT));

        // The client may have renamed the download, so the title of its own listing counts too.
        Set<List<String>> takenNames = Stream.concat(
                        inTrouble.stream().map(Download::title),
                        search.offers().stream().filter(isTaken).map(ReleaseSearch.Offer::title))
                .map(Alternatives::name)
                .collect(Collectors.toSet());
        Set<Long> covered = search.offers().stream()
                .filter(offer -> !isTaken.test(offer) && !takenNames.contains(name(offer.title())))
                .flatMap(offer -> offer.itemIds().stream())
                .collect(Collectors.toSet());
        return !search.wanted().isEmpty() && covered.containsAll(search.wanted());
    }

    /** Indexers differ in their punctuation, and some add their own name in brackets. */
    private static List<String> name(String title) {
        return ReleaseName.words(NOT_PART_OF_THE_NAME.matcher(title).replaceFirst(""));
    }
}
