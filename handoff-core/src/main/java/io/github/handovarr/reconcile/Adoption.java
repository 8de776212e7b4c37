package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Deals with a handoff tag that no handoff accounts for: a person put it on, or the ledger was lost. */
final class Adoption {
    static final Verdict ASKED = Verdict.match("someone put the handoff tag on");

    private Adoption() {}

    /** Returns the flag that adopts a queued torrent, if it has such a tag. */
    static Optional<Flag> flag(Pass pass, Download download, Map<JobPolicy, Verdict> verdicts) {
        if (download.rows().isEmpty() || !download.isWorthReading()) {
            return Optional.empty();
        }
        return strayTag(pass, download.torrent())
                .filter(tag -> pass.downloads().everDraftsOf(download).isEmpty())
                // An *arr that cannot match it leaves it to one that can.
                .filter(tag -> download.parentId().isPresent()
                        || pass.downloads().queuing(download).stream()
                                .allMatch(other -> other.parentId().isEmpty()))
                .map(tag -> flag(pass, download, verdicts, tag))
                .filter(flag ->
                        flag.obstacle.map(hold -> hold.reason().isHold()).orElse(true));
    }

    /**
     * A job that would have put this tag on takes the handoff, and so withdraws it if the download recovers. A bare tag
     * is a person's wish for another release, though, which only a job that blocklists fulfils.
     */
    private static Flag flag(Pass pass, Download download, Map<JobPolicy, Verdict> verdicts, String tag) {
        boolean bare = Tags.familyOn(download.torrent().orElseThrow(), tag).size() == 1;
        for (Map.Entry<JobPolicy, Verdict> entry : verdicts.entrySet()) {
            JobPolicy job = entry.getKey();
            Verdict verdict = entry.getValue();
            boolean fits = job.actionMode() == ActionMode.TAG_ONLY
                    && job.handoffTag().equals(tag)
                    && (job.blocklist() || !bare);
            // One that waits for a detail may match in a moment, so the adoption waits with it.
            if (fits && (verdict.matches() || verdict.note().equals(Optional.of(Reason.UNREAD)))) {
                return new Flag(pass, download, job, verdict, Optional.of(tag));
            }
        }
        return new Flag(pass, download, pass.policy.manual(), ASKED, Optional.of(tag));
    }

    /** Takes such tags off the torrents that the cleaner must not delete, queued or not. */
    static void takeOffStrayTags(Pass pass) {
        List<Listed> tagged = new ArrayList<>();
        for (Client client : pass.clients.all()) {
            for (Torrent torrent : client.isIgnored(pass.policy) ? List.<Torrent>of() : client.torrents) {
                if (!Collections.disjoint(torrent.tags(), pass.handoffTags)) {
                    tagged.add(new Listed(client, torrent));
                }
            }
        }
        tagged.sort(Comparator.comparing(Listed::hash).thenComparing(listed -> listed.client().service));
        for (Listed listed : tagged) {
            Download download = new Download(
                    pass,
                    new DownloadId(listed.client().service, listed.hash()),
                    List.of(),
                    Clients.Location.of(listed));
            if (pass.downloads().everDraftsOf(download).isEmpty()) {
                String tag = strayTag(pass, download.torrent()).orElseThrow();
                cause(pass, download, tag).ifPresent(cause -> takeOff(pass, download, tag, cause));
            }
        }
    }

    private static Optional<Reason> cause(Pass pass, Download download, String tag) {
        Listed listed = download.listed().orElseThrow();
        List<Download> queued = pass.downloads().queuing(download);
        if (queued.stream().anyMatch(other -> pass.policy.ignores(other.clientName()))) {
            return Optional.empty();
        }
        if (pass.policy.protects(listed.torrent().tags())) {
            return Optional.of(Reason.NOW_PROTECTED);
        }
        // A person adds the bare tag. With its privacy tag, it is Handovarr's own, which a crash of the client brought
        // back.
        Optional<Reason> undone = Tags.familyOn(listed.torrent(), tag).size() == 1
                ? Optional.empty()
                : pass.lastHandoffOf(listed.torrent().id())
                        .filter(last -> last.state() == HandoffState.WITHDRAWN && last.reason() != Reason.TAG_TAKEN_OFF)
                        .filter(last -> last.reason() != Reason.CONFIG_CHANGED
                                || last.addedTags().contains(tag))
                        .map(Handoff::reason);
        return undone.or(() -> queued.isEmpty()
                ? Optional.empty()
                : pass.clients
                        .crossSeeds()
                        .hold(pass, listed)
                        .filter(hold -> hold.reason() == Reason.CROSS_SEED)
                        .map(hold -> Reason.CROSS_SEED_APPEARED));
    }

    private static void takeOff(Pass pass, Download download, String tag, Reason cause) {
        Listed listed = download.listed().orElseThrow();
        List<String> tags = Tags.familyOn(listed.torrent(), tag);
        Handoff handoff = Handoff.builder()
                .id(pass.nextHandoffId())
                .download(download.id())
                .title(download.title())
                .job(Job.MANUAL)
                .cause(ASKED.detail())
                .torrent(listed.ref())
                .privacy(Privacy.UNKNOWN)
                .usenet(false)
                .downloadClient("")
                .historyMark(0)
                .originUrl(download.id().service().url())
                .tags(tags)
                .addedTags(tags)
                .tagged(true)
                .savedLimits(CleanerLimits.save(listed.torrent()))
                .state(HandoffState.WAITING)
                .reason(Reason.UNTAGGING)
                .withdrawing(cause)
                .since(pass.now)
                .build();
        Draft draft = pass.downloads().add(handoff, download);
        CleanerLimits.observe(draft);
        Withdrawal.advance(draft);
    }

    private static Optional<String> strayTag(Pass pass, Optional<Torrent> torrent) {
        return torrent.flatMap(
                it -> pass.handoffTags.stream().filter(it.tags()::contains).findFirst());
    }
}
