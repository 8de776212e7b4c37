package io.github.handovarr.model;

import java.util.List;

/**
 * What an *arr's indexers list for the items of one download. It holds no link, since those can hold secrets.
 *
 * @param wanted those of the items that the *arr would search for
 * @param offers the releases that it would grab if the download were not in its queue, which may include that download
 */
public record ReleaseSearch(List<Long> wanted, List<Offer> offers) {
    /**
     * One listing of a release.
     *
     * @param title its title
     * @param infoHash the torrent's hash as the indexer gives it, or empty
     * @param isTheGrabbedListing whether the download was grabbed from this very listing
     * @param itemIds the items that it holds
     */
    public record Offer(String title, String infoHash, boolean isTheGrabbedListing, List<Long> itemIds) {}
}
