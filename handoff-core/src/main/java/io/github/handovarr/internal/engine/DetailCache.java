package io.github.handovarr.internal.engine;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Need.Budget;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.Snapshot;
import io.github.handovarr.model.TorrentFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rations the reads of details. It keeps each answer for as long as its need allows, and spends each cycle's budgets on
 * the needs whose answers are oldest.
 *
 * @param entries the last read of each need that has a greatest age or a budget
 * @param spent how much of each budget this cycle has used
 */
record DetailCache(Map<Need<?>, Entry> entries, Map<Account, Integer> spent) {
    static final DetailCache EMPTY = new DetailCache(Map.of(), Map.of());

    /** An entry that is about no torrent is dropped once it is this much older than it may be. */
    private static final Duration KEPT = Duration.ofDays(31);

    /** One read: what for, at which elapsed time, and its answer if that is worth keeping. */
    record Entry(Need<?> need, Duration at, Optional<Details> answer) {
        boolean serves(Need<?> asked, Duration now) {
            return answer.isPresent() && now.minus(at).compareTo(asked.maxAge()) < 0;
        }
    }

    /** One service's share of a budget. */
    record Account(Service service, Budget budget) {}

    /** What to do about some needs: read these, and take those answers for the rest. */
    record Allotment(DetailCache cache, List<Need<?>> toRead, Details answered) {}

    DetailCache withNewBudget() {
        return new DetailCache(entries, Map.of());
    }

    /** Returns the answers that a pass may use without asking. Only a full pass renews one. */
    Details answers(boolean full, Duration now) {
        return Details.NONE.plus(entries.values().stream()
                .filter(entry -> entry.serves(entry.need(), now) || (!full && isRenewal(entry.need())))
                .flatMap(entry -> entry.answer().stream())
                .toList());
    }

    /**
     * Decides which of these needs are read.
     *
     * @param underWay the slow reads that have yet to be answered
     * @param live whether slow reads may be made
     */
    Allotment allot(List<Need<?>> needs, Snapshot snapshot, List<Need<?>> underWay, boolean live, Duration now) {
        List<Need<?>> toRead = new ArrayList<>();
        List<Need<?>> rationed = new ArrayList<>();
        List<Details> answered = new ArrayList<>();
        for (Need<?> need : needs) {
            Optional<Entry> entry = entry(need);
            if (entry.filter(it -> it.serves(need, now)).isPresent()) {
                answered.add(kept(need));
            } else if (need.budget().isEmpty()
                    || (isRenewal(need) && entry.flatMap(Entry::answer).isEmpty())) {
                toRead.add(need);
            } else if (underWay.stream().anyMatch(other -> other.plain().equals(need.plain()))) {
                answered.add(Details.unavailable(need, Reading.Cause.UNDER_WAY));
            } else if (need.isSlow() && !live) {
                answered.add(Details.unavailable(need, Reading.Cause.ONLY_IN_A_REAL_RUN));
            } else {
                rationed.add(need);
            }
        }
        Map<Account, Integer> used = new HashMap<>(spent);
        for (Need<?> need : oldestFirst(rationed, snapshot.now())) {
            Account account = new Account(need.service(), need.budget().orElseThrow());
            if (used.merge(account, 1, Integer::sum) > account.budget().perCycle()) {
                answered.add(isRenewal(need) ? kept(need) : Details.unavailable(need, Reading.Cause.NOT_ITS_TURN));
            } else {
                toRead.add(need);
                if (need.isSlow()) {
                    answered.add(Details.unavailable(need, Reading.Cause.UNDER_WAY));
                }
            }
        }
        return new Allotment(new DetailCache(entries, used), toRead, Details.NONE.plus(answered));
    }

    /** A process that runs only one cycle has read none before, so the time decides where to begin. */
    private List<Need<?>> oldestFirst(List<Need<?>> needs, Instant now) {
        List<Need<?>> sorted = new ArrayList<>(needs);
        // Scrambling the time gives each its turn, however evenly the cycles are spaced.
        Collections.rotate(sorted, (int) ((now.getEpochSecond() * 0x9E3779B97F4A7C15L) >>> Integer.SIZE));
        sorted.sort(Comparator.comparing(need -> entry(need).map(Entry::at).orElse(Duration.ofDays(-1))));
        return sorted;
    }

    /** Notes the answers to these needs. */
    DetailCache with(List<Need<?>> needs, Details details, Duration now) {
        Map<Need<?>, Entry> next = new HashMap<>(entries);
        for (Need<?> need : needs) {
            if (need instanceof Need.FileList fresh) {
                details.get(fresh).flatMap(Reading::value).ifPresent(files -> {
                    renew(next, new Need.TopLevel(fresh.service(), fresh.hash()), TorrentFile.topLevel(files), now);
                    renew(next, new Need.KnownFiles(fresh.service(), fresh.hash()), files, now);
                });
            } else if (need.budget().isPresent() || !need.maxAge().isZero()) {
                next.put(need.plain(), new Entry(need, now, worthKeeping(need, details)));
            }
        }
        return new DetailCache(next, spent);
    }

    /** Forgets the torrents that are gone, and what has not been asked for in a long time. */
    DetailCache pruned(Snapshot snapshot, Duration now) {
        Map<Service, Optional<Set<String>>> listed = new HashMap<>();
        Map<Need<?>, Entry> next = new HashMap<>(entries);
        next.values()
                .removeIf(entry -> hashOf(entry.need().plain())
                        .map(hash -> listed.computeIfAbsent(entry.need().service(), client -> hashes(snapshot, client))
                                .filter(hashes -> !hashes.contains(hash))
                                .isPresent())
                        .orElseGet(() -> now.minus(entry.at())
                                        .minus(KEPT)
                                        .compareTo(entry.need().maxAge())
                                > 0));
        return new DetailCache(next, spent);
    }

    private Optional<Entry> entry(Need<?> need) {
        return Optional.ofNullable(entries.get(need.plain()));
    }

    /** Returns the kept answer as the answer to this need, which may allow another age than the one it was read for. */
    // Needs with the same plain form have the same type of answer.
    @SuppressWarnings("unchecked")
    private <T> Details kept(Need<T> need) {
        Entry entry = entry(need).orElseThrow();
        return Details.of(
                need, entry.answer().orElseThrow().get((Need<T>) entry.need()).orElseThrow());
    }

    private static <T> Optional<Details> worthKeeping(Need<T> need, Details details) {
        return details.get(need)
                .filter(answer -> answer.value().isPresent() || need.isSlow())
                .filter(answer -> isRenewal(need) || !need.maxAge().isZero())
                .map(answer -> Details.of(need, answer));
    }

    private static <T> void renew(Map<Need<?>, Entry> entries, Need<T> need, T value, Duration now) {
        entries.replace(need, new Entry(need, now, Optional.of(Details.of(need, Reading.of(value)))));
    }

    private static boolean isRenewal(Need<?> need) {
        return need.budget()
                .filter(budget -> budget.kind() == Budget.Kind.RENEWALS)
                .isPresent();
    }

    private static Optional<Set<String>> hashes(Snapshot snapshot, Service client) {
        return Optional.ofNullable(snapshot.listings().get(client))
                .flatMap(Reading::value)
                .map(read -> read.torrents().stream()
                        .map(torrent -> torrent.id().hash())
                        .collect(Collectors.toSet()));
    }

    /** Returns the torrent that a need is about, if its answer lasts as long as that does. */
    private static Optional<String> hashOf(Need<?> need) {
        if (need instanceof Need.IsPrivate it) {
            return Optional.of(it.hash());
        } else if (need instanceof Need.TopLevel it) {
            return Optional.of(it.hash());
        }
        return need instanceof Need.KnownFiles it ? Optional.of(it.hash()) : Optional.empty();
    }
}
