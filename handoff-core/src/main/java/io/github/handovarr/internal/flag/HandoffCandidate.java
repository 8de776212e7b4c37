package io.github.handovarr.internal.flag;

import io.github.handovarr.internal.guard.CrossSeedGuard;
import io.github.handovarr.internal.guard.Guards;
import io.github.handovarr.internal.guard.MultiArrGuard;
import io.github.handovarr.internal.guard.TrackerGuard;
import io.github.handovarr.internal.job.Jobs;
import io.github.handovarr.internal.job.MissingFilesRule;
import io.github.handovarr.internal.view.DetailLookup;
import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Facts;
import io.github.handovarr.internal.view.History;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.TrackedHandoff;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.CleanerNotes;
import io.github.handovarr.ledger.FollowUpNotes;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.bookkeeping.TaggingNotes;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Torrent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One torrent or usenet download whose flags are due, one for each *arr that queues it. */
final class HandoffCandidate {
    private final DetailLookup lookup;
    private final Guards guards;
    private final Jobs jobs;
    private final List<Flag> flags;
    private final Facts first;
    private final Optional<Hold> crossSeed;

    /** Whether it gets an early follow-up and no tag, since a cross-seed needs its files. */
    private final boolean beside;

    /** The last look at each flag, taken only if nothing else holds the candidate, since it costs requests. */
    private final Map<Flag, Verdict> confirmed = new HashMap<>();

    HandoffCandidate(DetailLookup lookup, Guards guards, Jobs jobs, List<Flag> flags) {
        this.lookup = lookup;
        this.guards = guards;
        this.jobs = jobs;
        this.flags = flags;
        this.first = flags.get(0).facts(lookup);
        this.crossSeed = guards.crossSeed.check(first);
        this.beside = CrossSeedGuard.isCertain(crossSeed)
                && flags.stream().allMatch(flag -> flag.followsUpEarly() && !flag.adopts());
    }

    /** Returns the hold of the first guard that has one. */
    Optional<Hold> guarded() {
        Set<Service> flagging =
                flags.stream().map(flag -> flag.download().id.service()).collect(Collectors.toSet());
        return guards.outOfSight
                .check(first)
                .or(() -> MultiArrGuard.check(lookup.draft, first.download(), flagging))
                .or(() -> crossSeed.filter(hold -> !beside))
                .or(() -> flags.stream()
                        .flatMap(flag -> guards.replacementLoop.check(flag.facts(lookup)).stream())
                        .findFirst())
                // It comes last, since it spends the indexers' quota.
                .or(() -> flags.stream()
                        .filter(flag -> !flag.adopts())
                        .flatMap(flag -> guards.alternative.check(flag.facts(lookup)).stream())
                        .findFirst());
    }

    /** Looks at each match once more with fresh facts, and returns why one does not stand. */
    Optional<Hold> unconfirmed() {
        flags.forEach(flag -> confirmed.put(flag, confirm(flag.facts(lookup).beforeWrite())));
        return flags.stream()
                .map(confirmed::get)
                .filter(verdict -> !verdict.matches())
                .findFirst()
                .map(verdict -> verdict.clears()
                        ? new Hold(verdict.note().orElse(Reason.CLEARED), verdict.detail())
                        : Hold.insteadOfMatch(verdict))
                .or(() -> beside ? Optional.empty() : guards.crossSeed.check(first.beforeWrite()));
    }

    /** Returns whether that last look voids a flag's strikes: its download is fine, or its tracker was down after all. */
    boolean isCleared(Flag flag) {
        Verdict verdict = confirmed.getOrDefault(flag, Verdict.NO_EVIDENCE);
        return verdict.clears()
                || verdict.note().filter(TrackerGuard.NO_WAY_TO_PEERS::contains).isPresent();
    }

    private Verdict confirm(Facts facts) {
        Download download = facts.download();
        Verdict verdict = jobs.judge(facts);
        if (verdict.matches() && download.isImporting()) {
            return Verdict.held(Reason.MATCH_UNCONFIRMED, "it is being imported");
        }
        if (!verdict.matches() || !download.hasArr()) {
            return verdict;
        }
        Reading<History> history = lookup.history(download);
        if (history.value().isEmpty()) {
            return Verdict.unread("history", history);
        }
        // The queue is up to a minute old, so only the history shows an import in that minute.
        boolean imported = verdict.kind() == Verdict.Kind.MATCH
                && download.isComplete()
                && history.value().get().importedAll(facts.watch().itemIds());
        return imported ? new Verdict(Verdict.Kind.CLEAR, "it was imported", Optional.empty()) : verdict;
    }

    /** Returns one flag's handoff, with the history that its follow-up will be measured against. */
    NewHandoff open(Flag flag, long id) {
        Download download = flag.download();
        List<TrackedHandoff> siblings = lookup.draft.liveHandoffs(download);
        // If any *arr's job would tag this torrent, or has, then none removes it.
        List<String> tags = Stream.concat(
                        Stream.concat(Stream.of(flag), flags.stream())
                                .map(each -> each.action().orElseThrow().tags()),
                        siblings.stream()
                                .filter(other -> download.hasArr())
                                .map(other -> other.handoff().tags()))
                .filter(some -> !some.isEmpty() && !beside)
                .findFirst()
                .orElse(List.of());
        List<String> present = download.torrent.map(Torrent::tags).orElse(List.of());
        Optional<History> history = download.hasArr() ? lookup.history(download).value() : Optional.empty();
        String cause = flag.verdict().detail();
        Handoff handoff = NewHandoff.record(
                        lookup.draft, id, download, flag.job().job(), cause)
                .privacy(flag.privacy())
                .privacyGuessed(!download.torrent.map(Torrent::hasMetadata).orElse(true))
                .tags(tags)
                .besideCrossSeed(beside)
                .overrides(flag.job().overrides())
                .wish(WishFlagger.behind(flag, lookup.view))
                .origin(NewHandoff.origin(download)
                        .itemIds(lookup.draft.watch(download).itemIds())
                        .grab(history.flatMap(History::newestGrab))
                        .historyMark(history.map(History::newestId).orElse(0L))
                        .build())
                .tagging(TaggingNotes.builder()
                        .added(tags.stream()
                                .filter(tag -> !present.contains(tag))
                                .toList())
                        .build())
                .cleaner(CleanerNotes.builder()
                        .savedLimits(siblings.stream()
                                .flatMap(other -> other.handoff().cleaner().savedLimits().stream())
                                .findFirst()
                                .filter(saved -> !tags.isEmpty()))
                        .build())
                .followUp(FollowUpNotes.builder()
                        .leftover(flag.verdict().kind() == Verdict.Kind.LEFTOVER
                                || history.filter(History::importedSinceGrab).isPresent())
                        .lacksMedia(MissingFilesRule.lacksMedia(flag.job(), download))
                        .skipsSearch(guards.replacementLoop.isLooping(flag.facts(lookup)))
                        .build())
                .build();
        return new NewHandoff(new TrackedHandoff(handoff, download), flag.adopts(), Optional.empty());
    }
}
