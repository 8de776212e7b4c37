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
 * The answers that the engine keeps from one pass to the next, so that a steady cycle need not ask for them again. A
 * privacy flag never changes. Of the file lists, each cycle forgets the oldest, so that all are read again in turn.
 */
final class Remembered {
    /** Oldest first. */
    private final Map<Need<?>, Details> answers = new LinkedHashMap<>();

    private Details all = Details.NONE;

    Details all() {
        return all;
    }

    /** Keeps those of the answers to these needs that are worth keeping. */
    void keep(List<Need<?>> needs, Details details) {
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
        all = Details.NONE.plus(answers.values());
    }

    private <T> void keep(Need<T> need, Details details) {
        details.get(need)
                .filter(answer -> answer.value().isPresent())
                .ifPresent(answer -> answers.put(need, Details.of(need, answer)));
    }

    private <T> void renew(Need<T> need, T value) {
        if (answers.remove(need) != null) {
            answers.put(need, Details.of(need, Reading.of(value)));
        }
    }

    /** Begins a cycle: forgets the torrents that are gone, and the oldest file list. */
    void age(Map<Service, Reading<Listing>> listings) {
        Map<Service, Optional<Set<String>>> listed = new HashMap<>();
        answers.keySet()
                .removeIf(need -> listed.computeIfAbsent(need.service(), client -> hashes(listings.get(client)))
                        .filter(hashes -> !hashes.contains(hashOf(need).orElseThrow()))
                        .isPresent());
        answers.keySet().stream()
                .filter(need -> !(need instanceof Need.IsPrivate))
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
        }
        return need instanceof Need.KnownFiles it ? Optional.of(it.hash()) : Optional.empty();
    }
}
