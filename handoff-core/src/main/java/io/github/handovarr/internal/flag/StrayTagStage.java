package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.CrossSeedGuard;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.job.ManualJobSettings;
import io.github.handovarr.internal.view.Client.Listed;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.LedgerDraft;
import io.github.handovarr.internal.view.StageResult;
import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.internal.view.View;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.ledger.Request.Wish;
import io.github.handovarr.ledger.bookkeeping.TaggingNotes;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The stage that finds handoff tags which no handoff accounts for, on torrents that the cleaner must not delete. Each
 * gets a handoff whose only work is to take them off.
 */
public record StrayTagStage(StageResult changes, List<NewHandoff> openings) {
    public static StrayTagStage run(LedgerDraft draft, Guards guards) {
        View view = draft.view;
        DetailLookup lookup = new DetailLookup(draft);
        List<Download> strays = view.services.clients().stream()
                .filter(client -> !client.isIgnored(view.policy))
                .flatMap(client -> client.torrents.stream()
                        .filter(torrent -> view.handoffTagOn(torrent).isPresent()
                                || torrent.tags().contains(view.policy.obsoleteTag()))
                        .map(torrent -> new Listed(client, torrent)))
                .map(listed -> Download.of(view.protection, listed))
                .filter(download -> draft.handoffs(download).isEmpty())
                .sorted(Comparator.comparing(download -> download.listed.orElseThrow(), Listed.ORDER))
                .toList();
        Map<Instant, List<Handoff>> earlier = strays.isEmpty()
                ? Map.of()
                : view.ledger.handoffs().values().stream()
                        .filter(handoff -> handoff.torrent().isPresent())
                        .collect(Collectors.groupingBy(
                                handoff -> handoff.torrent().orElseThrow().id().addedOn()));
        List<NewHandoff> openings = new ArrayList<>();
        StageResult.Builder changes = new StageResult.Builder();
        long lastId = draft.lastHandoffId();
        for (Download download : strays) {
            Torrent torrent = download.torrent.orElseThrow();
            List<String> tags =
                    Tags.familyOn(torrent, view.handoffTagOn(torrent).orElse(view.policy.obsoleteTag()));
            Optional<Handoff> last = earlier.getOrDefault(torrent.id().addedOn(), List.of()).stream()
                    .filter(handoff -> handoff.torrent().orElseThrow().id().sameAs(torrent.id()))
                    .max(Comparator.comparingLong(Handoff::id));
            Optional<Reason> cause = view.handoffTagOn(torrent).isPresent()
                    ? cause(lookup, guards, download, tags, last)
                    : last.filter(handoff -> isBack(view, download, handoff))
                            .map(handoff -> download.handsOff.isPresent() ? Reason.NOW_PROTECTED : handoff.reason());
            if (cause.isPresent()) {
                Wish wish = Wish.byTag(tags.get(0));
                Handoff handoff = NewHandoff.record(
                                draft, ++lastId, download, Job.MANUAL, ManualJobSettings.cause(wish))
                        .wish(wish)
                        .tags(tags)
                        .tagging(TaggingNotes.builder().added(tags).build())
                        .build();
                openings.add(new NewHandoff(new TrackedHandoff(handoff, download), true, cause));
                // The tag cannot stay beside a cross-seed, but the wish for a replacement does.
                view.queuing(download).stream()
                        .filter(queued ->
                                cause.get() == Reason.CROSS_SEED_APPEARED && tags.size() == 1 && queued.hasParent())
                        .limit(1)
                        .forEach(queued -> changes.addRequests(Request.builder()
                                .id("tag-" + handoff.id())
                                .wish(wish)
                                .download(queued.id)
                                .torrent(handoff.torrent())
                                .title(queued.title())
                                .at(view.now)
                                .build()));
            }
        }
        return new StrayTagStage(changes.needs(lookup.needs()).build(), openings);
    }

    /** People set the obsolete tag too. It is Handovarr's own only if it had taken it off, and a crash may have undone that. */
    private static boolean isBack(View view, Download download, Handoff last) {
        boolean restarted = !download.clientCan(Ability.KEEP_TAGS_THROUGH_A_CRASH)
                && download.listed
                        .orElseThrow()
                        .client()
                        .uptime
                        .flatMap(uptime -> last.phase().endedAt().filter(view.now.minus(uptime)::isAfter))
                        .isPresent();
        return last.state() == HandoffState.WITHDRAWN
                && last.reason() != Reason.TAG_TAKEN_OFF
                && last.tagging().added().contains(view.policy.obsoleteTag())
                && (restarted || download.handsOff.isPresent());
    }

    private static Optional<Reason> cause(
            DetailLookup lookup, Guards guards, Download download, List<String> tags, Optional<Handoff> last) {
        Policy policy = lookup.view.policy;
        List<Download> queued = lookup.view.queuing(download);
        if (queued.stream().anyMatch(other -> policy.ignores(other.clientName()))) {
            return Optional.empty();
        }
        if (policy.protects(download.torrent.orElseThrow().tags())
                || queued.stream().anyMatch(other -> other.handsOff.isPresent())) {
            return Optional.of(Reason.NOW_PROTECTED);
        }
        // A person adds only the handoff tag. With a privacy tag it is Handovarr's own, back after a client's crash.
        return last.filter(handoff -> tags.size() > 1
                        && handoff.state() == HandoffState.WITHDRAWN
                        && handoff.reason() != Reason.TAG_TAKEN_OFF)
                .filter(handoff -> handoff.reason() != Reason.CONFIG_CHANGED
                        || handoff.tagging().added().contains(tags.get(0)))
                .map(Handoff::reason)
                .or(() -> !queued.isEmpty() && CrossSeedGuard.isCertain(guards.crossSeed.check(lookup, download))
                        ? Optional.of(Reason.CROSS_SEED_APPEARED)
                        : Optional.empty());
    }
}
