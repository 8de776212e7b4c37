package io.github.handovarr.internal.view;

import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.AlternativeCheck;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.ReleaseSearch;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from an *arr's search whether a download could be replaced by another release. */
public final class Alternatives {
    private static final Pattern NOT_PART_OF_THE_NAME =
            Pattern.compile("(?i)\\.(mkv|mp4|avi|torrent)$|\\s*\\[[^\\]]*]$");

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
                                .filter(search -> coversAll(search, download))
                                .isPresent(),
                        answer.problem())))
                .orElse(watch);
    }

    private static boolean coversAll(ReleaseSearch search, Download download) {
        // The client may have renamed the download, so the title of its own listing counts too.
        Set<List<String>> ownNames = Stream.concat(
                        Stream.of(download.title()),
                        search.offers().stream()
                                .filter(offer -> isSameTorrent(offer, download))
                                .map(ReleaseSearch.Offer::title))
                .map(Alternatives::name)
                .collect(Collectors.toSet());
        Set<Long> covered = search.offers().stream()
                .filter(offer -> !isSameTorrent(offer, download) && !ownNames.contains(name(offer.title())))
                .flatMap(offer -> offer.itemIds().stream())
                .collect(Collectors.toSet());
        return !search.wanted().isEmpty() && covered.containsAll(search.wanted());
    }

    private static boolean isSameTorrent(ReleaseSearch.Offer offer, Download download) {
        return offer.isTheGrabbedListing()
                || download.hashes().contains(offer.infoHash().toLowerCase(Locale.ROOT));
    }

    /** Indexers differ in their punctuation, and some add their own name in brackets. */
    private static List<String> name(String title) {
        return ReleaseName.words(NOT_PART_OF_THE_NAME.matcher(title).replaceFirst(""));
    }
}
