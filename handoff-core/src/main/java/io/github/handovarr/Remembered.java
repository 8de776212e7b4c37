package io.github.handovarr;

import io.github.handovarr.model.Details;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Need;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.TorrentFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The answers that the engine keeps from one pass to the next, so that a steady cycle need not ask for them again. Of
 * the file lists, and of the trackers that were silent, each cycle forgets the oldest, so that all are read again in turn.
 */
final class Remembered {
    /** Oldest first. */
    private final Map<Need<?>, Details> answers = new LinkedHashMap<>();

    /** The silent tracker that this cycle asks again, until it is found silent still. */
    private Optional<Need<?>> probe = Optional.empty();

    private Details all = Details.NONE;

    Details all() {
        return all;
    }

    /** Keeps those of the answers to these needs that are worth keeping, and returns the details that still hold. */
    Details keep(List<Need<?>> needs, Details details) {
        for (Need<?> need : needs) {
            if (need instanceof Need.FileList fresh) {
                details.get(fresh).flatMap(Reading::value).ifPresent(files -> {
                    renew(new Need.TopLevel(fresh.service(), fresh.hash()), TorrentFile.topLevel(files));
                    renew(new Need.KnownFiles(fresh.service(), fresh.hash()), files);
                });
            } else if (hashOf(need).isPresent()) {
                keep(need, details);
            }
        }
        Set<Need<?>> stale = Set.of();
        if (probe.filter(needs::contains).isPresent()) {
            boolean answered = details.get(probe.get())
                    .flatMap(Reading::value)
                    .filter(Boolean.TRUE::equals)
                    .isPresent();
            stale = answered ? forgetSilences() : stale;
            probe = Optional.empty();
        }
        all = Details.NONE.plus(answers.values());
        return details.without(stale);
    }

    /** One tracker that is back, or one torrent that no longer waits for it, suggests that the others are back too. */
    private Set<Need<?>> forgetSilences() {
        Set<Need<?>> silences = answers.keySet().stream()
                .filter(Need.TrackerAnswers.class::isInstance)
                .collect(Collectors.toSet());
        answers.keySet().removeAll(silences);
        return silences;
    }

    private <T> void keep(Need<T> need, Details details) {
        // That a tracker answers is evidence for a strike, and so must never be stale.
        details.get(need)
                .flatMap(Reading::value)
                .filter(value -> !(need instanceof Need.TrackerAnswers && value.equals(true)))
                .ifPresent(value -> answers.put(need, Details.of(need, Reading.of(value))));
    }

    private <T> void renew(Need<T> need, T value) {
        if (answers.remove(need) != null) {
            answers.put(need, Details.of(need, Reading.of(value)));
        }
    }

    /** Begins a cycle: forgets the torrents that are gone, and the oldest answer that may have changed. */
    void age(Map<Service, Reading<Listing>> listings) {
        Map<Service, Optional<Set<String>>> listed = new HashMap<>();
        answers.keySet()
                .removeIf(need -> listed.computeIfAbsent(need.service(), client -> hashes(listings.get(client)))
                        .filter(hashes -> !hashes.contains(hashOf(need).orElseThrow()))
                        .isPresent());
        if (probe.isPresent()) {
            forgetSilences();
        }
        probe = answers.keySet().stream()
                .filter(Need.TrackerAnswers.class::isInstance)
                .findFirst();
        probe.ifPresent(answers::remove);
        answers.keySet().stream()
                .filter(need -> need instanceof Need.TopLevel || need instanceof Need.KnownFiles)
                .findFirst()
                .ifPresent(answers::remove);
        all = Details.NONE.plus(answers.values());
    }

    private static Optional<Set<String>> hashes(@Nullable Reading<Listing> listing) {
        return Optional.ofNullable(listing)
                .flatMap(Reading::value)
                .map(read -> read.torrents().stream()
                        .map(torrent -> torrent.id().hash())
                        .collect(Collectors.toSet()));
    }

    /** Returns the torrent that a need is about, if its answer may be kept. */
    private static Optional<String> hashOf(Need<?> need) {
        if (need instanceof Need.IsPrivate it) {
            return Optional.of(it.hash());
        } else if (need instanceof Need.TopLevel it) {
            return Optional.of(it.hash());
        } else if (need instanceof Need.KnownFiles it) {
            return Optional.of(it.hash());
        }
        return need instanceof Need.TrackerAnswers it ? Optional.of(it.hash()) : Optional.empty();
    }
}
