package io.github.handovarr.internal.view;

import io.github.handovarr.job.DownloadFacts;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.ledger.bookkeeping.GrabCheck;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.QueueRow;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.policy.JobPolicy;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * What the rules and the guards are given of one download. Handovarr's own see more of it than {@link DownloadFacts}.
 *
 * @param lookup the way to the details
 * @param download the download
 * @param settings the settings of the job that asks
 * @param handoff its handoff, if it has one
 * @param fresh whether a write depends on the answer, so that nothing remembered from an earlier cycle will do
 */
public record Facts(
        DetailLookup lookup, Download download, JobPolicy settings, Optional<Handoff> handoff, boolean fresh)
        implements DownloadFacts {
    public static Facts of(DetailLookup lookup, Download download, JobPolicy settings) {
        return new Facts(lookup, download, settings, lookup.draft.handoff(download), false);
    }

    /** Returns the same facts, to be read afresh. */
    public Facts beforeWrite() {
        return new Facts(lookup, download, settings, handoff, true);
    }

    public View view() {
        return lookup.view;
    }

    public LedgerDraft draft() {
        return lookup.draft;
    }

    public Watch watch() {
        return draft().watch(download);
    }

    public RecentProgress pace() {
        return RecentProgress.of(draft(), download);
    }

    /** Returns how many strikes the job allows it. A release that was blocklisted lately, and came back unasked, gets none. */
    public int maxStrikes() {
        boolean cameBack = settings.blocklist()
                && view().wasBlocklistedLately(download)
                && watch().grabCheck()
                        .filter(check -> check.grabbed() && !check.interactive())
                        .isPresent();
        return cameBack ? 0 : settings.maxStrikes();
    }

    /** Returns whether the job has given it more strikes than it allows. */
    public boolean isStruckOut() {
        return draft().strikes(download, settings.job()) > maxStrikes();
    }

    /** Returns whether any configured *arr grabbed it. */
    public Reading<GrabCheck> origin() {
        return GrabLookup.remembered(view(), download, watch())
                .filter(check -> !fresh)
                .map(Reading::of)
                .orElseGet(() -> GrabLookup.read(view(), lookup, download));
    }

    /** Returns the hold that is due if the watch's facts of the file list are missing or stale, and it cannot be read. */
    public Optional<Hold> unreadFiles() {
        boolean known = watch().files().contains(FileFact.LISTED) && !hasMoved();
        return known && !fresh ? Optional.empty() : Hold.ifUnread("file list", filesNow());
    }

    public Reading<List<TorrentFile>> filesNow() {
        return files(Need.FileList::new);
    }

    @Override
    public Reading<List<TorrentFile>> files() {
        return fresh ? filesNow() : files(Need.KnownFiles::new);
    }

    /** Returns whether its torrent was renamed or moved since its file list was read. */
    public boolean hasMoved() {
        return !watch().filesPath().equals(view().filesKey(download.torrent.orElseThrow()));
    }

    private Reading<List<TorrentFile>> files(BiFunction<Service, String, Need<List<TorrentFile>>> need) {
        return download.listed
                .filter(listed -> download.isWorthReading())
                .map(listed -> lookup.ask(need.apply(listed.service(), listed.hash())))
                .orElse(Reading.unavailable("not needed"));
    }

    @Override
    public Instant now() {
        return view().now;
    }

    @Override
    public String title() {
        return download.title();
    }

    @Override
    public List<QueueRow> rows() {
        return Collections.unmodifiableList(download.rows);
    }

    @Override
    public Optional<Torrent> torrent() {
        return download.torrent;
    }

    @Override
    public boolean isUsenet() {
        return download.isUsenet();
    }

    @Override
    public boolean isDownloading() {
        return download.isDownloading();
    }

    @Override
    public boolean isStalled() {
        return download.isStalled();
    }

    @Override
    public boolean isComplete() {
        return download.isComplete();
    }

    @Override
    public boolean hasProgressed() {
        return pace().hasProgressed();
    }
}
