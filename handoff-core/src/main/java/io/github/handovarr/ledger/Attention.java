package io.github.handovarr.ledger;

import io.github.handovarr.model.DownloadId;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * A download that is stuck, and that no job will remove. Its texts come from outside: treat them as text.
 *
 * @param download the download
 * @param title the release's title
 * @param reason why it is stuck
 * @param cause the particulars that it shares with others that are stuck for the same cause, or empty
 * @param since when it was first seen stuck
 * @param cycles in how many cycles in a row it was seen stuck for this reason, counted up to three
 * @param listed whether it has lasted long enough for the attention list
 */
public record Attention(
        DownloadId download, String title, Reason reason, String cause, Instant since, int cycles, boolean listed) {
    /** Returns the same entry for a download that is filed anew, or with another time or listing. */
    public Attention with(DownloadId nextDownload, Instant nextSince, boolean nextListed) {
        return new Attention(nextDownload, title, reason, cause, nextSince, cycles, nextListed);
    }

    /** Returns the torrent's hash in lower case, or the id of a usenet download. */
    public String hash() {
        return download.id().toLowerCase(Locale.ROOT);
    }

    /** Returns the reason and the cause in words. It is the same for all downloads that one cause has stuck. */
    public String text() {
        return reason.text(cause);
    }

    /** Returns what the user can do about it. */
    public String advice() {
        return Advice.on(reason);
    }

    /** Returns the entry for an item whose releases were fakes again and again, until another is grabbed for it. */
    static Optional<Attention> afterRepeatedFakes(Handoff handoff) {
        return handoff.phase()
                .endedAt()
                .filter(ended -> handoff.followUp().skipsSearch()
                        && handoff.followedUp()
                        && handoff.followUp().replacement().isEmpty())
                .map(ended ->
                        new Attention(handoff.download(), handoff.title(), Reason.REPEATED_FAKES, "", ended, 0, true));
    }
}
