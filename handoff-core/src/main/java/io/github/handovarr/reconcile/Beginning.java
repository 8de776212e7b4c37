package io.github.handovarr.reconcile;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Job;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the flags that are due into handoffs, oldest first, as far as the guards allow. */
final class Beginning {
    private static final Comparator<Flag> OLDEST_FIRST = Comparator.comparing(Flag::firstStruck)
            .thenComparing(flag -> flag.download
                    .torrent()
                    .map(torrent -> torrent.id().addedOn())
                    .orElse(Instant.MAX))
            .thenComparing(flag -> flag.download.id());

    private final Pass pass;
    private final Map<DownloadId, Flag> undecided = new HashMap<>();

    private Beginning(Pass pass, List<Flag> due) {
        this.pass = pass;
        due.forEach(flag -> undecided.put(flag.download.id(), flag));
    }

    static void beginAll(Pass pass, List<Flag> due) {
        Beginning beginning = new Beginning(pass, due);
        for (Flag flag : due.stream().sorted(OLDEST_FIRST).toList()) {
            if (beginning.undecided.containsKey(flag.download.id())) {
                beginning.begin(beginning.takeGroup(flag));
            }
        }
    }

    /** Several *arr that flag one torrent begin together, or one's removal would cost the others their follow-up. */
    private List<Flag> takeGroup(Flag flag) {
        undecided.remove(flag.download.id());
        List<Flag> group = new ArrayList<>(List.of(flag));
        if (flag.job.job() != Job.REMOVE_DONE_SEEDING) {
            for (Download other : pass.downloads().queuing(flag.download)) {
                Optional.ofNullable(undecided.remove(other.id())).ifPresent(group::add);
            }
        }
        return group;
    }

    private void begin(List<Flag> group) {
        Optional<Listed> listed = group.get(0).download.listed();
        Optional<Hold> crossSeed =
                listed.flatMap(it -> pass.clients.crossSeeds().hold(pass, it));
        boolean beside =
                crossSeed.filter(it -> it.reason() == Reason.CROSS_SEED).isPresent()
                        && group.stream().allMatch(flag -> flag.followsUpEarly() && flag.adopts.isEmpty());
        Optional<Hold> hold = guard(group, beside ? Optional.empty() : crossSeed);
        Map<Flag, Optional<History>> histories = new HashMap<>();

        for (Flag flag : hold.isEmpty() ? group : List.<Flag>of()) {
            Optional<Hold> doubt = confirm(flag, histories);
            hold = hold.or(() -> doubt);
        }
        if (hold.isEmpty() && !beside) {
            hold = listed.flatMap(it -> pass.clients.crossSeeds().holdBeforeWrite(pass, it));
        }
        // One that only waits for its details keeps its place, so that details are fetched for no more than can begin.
        if (hold.isEmpty() || hold.get().detail().endsWith(Pass.NOT_READ_YET)) {
            pass.useAction();
        }
        if (hold.isPresent()) {
            for (Flag flag : group) {
                flag.decide(hold.get());
            }
            return;
        }
        List<String> gentlest = Stream.concat(
                        group.stream().map(flag -> flag.action.orElseThrow().tags()),
                        siblings(group.get(0)).stream().map(draft -> draft.get().tags()))
                .filter(tags -> !tags.isEmpty())
                .findFirst()
                .orElse(List.of());
        List<Draft> drafts = new ArrayList<>();
        for (Flag flag : group) {
            List<String> own = flag.action.orElseThrow().tags();
            Handoff handoff = handoff(
                    flag,
                    beside ? List.of() : own.isEmpty() ? gentlest : own,
                    histories.getOrDefault(flag, Optional.empty()));
            handoff = beside ? handoff.withBesideCrossSeed(true).withReason(Reason.BESIDE_CROSS_SEED) : handoff;
            flag.download.remember(flag.download.watch().withDecision(Optional.empty()));
            drafts.add(pass.downloads().add(handoff, flag.download));
        }
        for (Draft draft : drafts) {
            Handoff handoff = draft.get();
            if (beside) {
                draft.event(Reason.BESIDE_CROSS_SEED, handoff.cause());
            } else if (handoff.tagged()) {
                draft.event(
                        Reason.HANDED_OFF,
                        handoff.cause() + "; it had the tag " + handoff.tags().get(0));
            }
            CleanerLimits.observe(draft);
            Waiting.advance(pass, draft);
        }
    }

    private Optional<Hold> guard(List<Flag> group, Optional<Hold> crossSeed) {
        Flag first = group.get(0);
        return handedOffOutOfSight(first.download)
                .or(() -> Sharing.hold(pass, group))
                .or(() -> crossSeed)
                .or(() -> group.stream()
                        .flatMap(flag -> pass.replacements().hold(flag.download).stream())
                        .findFirst())
                .or(pass::actionLimit);
    }

    /**
     * A torrent whose client was taken out of the configuration keeps its handoff. Without a listing it can pass for a
     * new download: in a second *arr, or under the id that a magnet gets with its metadata.
     */
    private Optional<Hold> handedOffOutOfSight(Download download) {
        if (download.listed().isPresent() || download.usenet()) {
            return Optional.empty();
        }
        List<Draft> sameId = pass.downloads().draftsOf(download);
        return pass.downloads().drafts().stream()
                .filter(draft -> sameId.contains(draft)
                        || (draft.get().privacyGuessed()
                                && draft.get().downloadClient().equals(download.clientName())))
                .flatMap(draft -> draft.get().torrent().stream())
                .findFirst()
                .map(ref -> pass.outage(ref.client()).orElse(new Hold(Reason.NOT_LISTED, download.clientName())));
    }

    /** Looks at the match once more, and reads the history that the follow-up will be measured against. */
    private Optional<Hold> confirm(Flag flag, Map<Flag, Optional<History>> histories) {
        Download download = flag.download;
        Verdict verdict = Rules.confirm(pass, download, flag.job);
        if (verdict.clears()) {
            return clear(flag, verdict.note().orElse(Reason.CLEARED), "");
        }
        if (!verdict.matches()) {
            return Optional.of(verdict.hold());
        }
        if (download.isImporting()) {
            return Hold.of(Reason.MATCH_UNCONFIRMED, "it is being imported");
        }
        if (download.id().service().type().isArr()) {
            Reading<History> history = History.read(pass, download.id().service(), download);
            if (history.value().isEmpty()) {
                return Optional.of(Hold.unread("history", history));
            }
            // The queue is up to a minute old, and an import in that minute would lie before the mark.
            if (verdict.kind() != Verdict.Kind.LEFTOVER
                    && download.isComplete()
                    && history.value().get().importedAll(download.watch().itemIds())) {
                return clear(flag, Reason.CLEARED, "it was imported");
            }
            histories.put(flag, history.value());
        }
        return Optional.empty();
    }

    private static Optional<Hold> clear(Flag flag, Reason reason, String detail) {
        flag.download.remember(flag.download.watch().withStrikes(Map.of()));
        return Hold.of(reason, detail);
    }

    private List<Draft> siblings(Flag flag) {
        return flag.job.job() == Job.REMOVE_DONE_SEEDING
                ? List.of()
                : pass.downloads().draftsOf(flag.download);
    }

    private Handoff handoff(Flag flag, List<String> tags, Optional<History> history) {
        Download download = flag.download;
        List<String> present = download.torrent().map(Torrent::tags).orElse(List.of());
        return Handoff.builder()
                .id(pass.nextHandoffId())
                .download(download.id())
                .title(download.title())
                .job(flag.job.job())
                .cause(flag.verdict.detail())
                .torrent(download.listed().map(Listed::ref))
                .privacy(flag.privacy)
                .privacyGuessed(download.torrent()
                        .filter(torrent -> !torrent.hasMetadata())
                        .isPresent())
                .usenet(download.usenet())
                .downloadClient(download.clientName())
                .parentId(download.parentId())
                .itemIds(download.watch().itemIds())
                .grab(history.flatMap(History::newestGrab))
                .historyMark(history.map(History::newestId).orElse(0L))
                .originUrl(download.id().service().url())
                .tags(tags)
                .addedTags(tags.stream().filter(tag -> !present.contains(tag)).toList())
                .tagged(flag.adopts.isPresent())
                .leftover(flag.verdict.kind() == Verdict.Kind.LEFTOVER
                        || history.filter(History::importedSinceGrab).isPresent())
                .savedLimits(pass.downloads().draftsOf(download).stream()
                        .flatMap(other -> other.get().savedLimits().stream())
                        .findFirst()
                        .filter(saved -> !tags.isEmpty()))
                .state(HandoffState.WAITING)
                .reason(tags.isEmpty() ? Reason.REMOVING : Reason.TAGGING)
                .since(pass.now)
                .build();
    }
}
