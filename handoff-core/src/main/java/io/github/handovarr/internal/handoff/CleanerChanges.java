package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.bookkeeping.SavedLimits;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.policy.Policy;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Notes what qbit_manage does to a waiting torrent: it gives it a group's limits, and a tag for the group. Users can
 * rename that tag, so new limits are the cleaner's if a new tag came with them.
 */
final class CleanerChanges {
    /** Under any prefix, a group's tag goes on with its priority, which may be a fraction, and its name. */
    private static final Pattern GROUP_TAG = Pattern.compile(".*?_-?\\d+(?:\\.\\d+)?\\.(\\D.*|\\d+[^.]*)");

    private CleanerChanges() {}

    static Handoff note(Handoff old, Torrent torrent, Policy policy) {
        if (old.tags().isEmpty()) {
            return old;
        }
        List<String> own = Tags.familyOn(torrent, old.tags().get(0));
        List<String> tags = torrent.tags().stream()
                .filter(tag -> !own.contains(tag) && !policy.protects(List.of(tag)))
                .sorted()
                .toList();
        // qbit_manage takes its tags off for a moment on each run, so the last group that was seen is kept.
        Handoff handoff = old.updateCleaner(cleaner -> cleaner.withGroup(tags.stream()
                .flatMap(tag -> groupIn(tag).stream())
                .findFirst()
                .or(() -> old.cleaner().group())));
        boolean tagged = own.contains(old.tags().get(0));
        if (handoff.cleaner().savedLimits().isEmpty()
                && !tagged
                && !(handoff.phase().lastSeen() instanceof Phase.Tagging)) {
            return handoff;
        }
        SavedLimits saved = handoff.cleaner().savedLimits().orElseGet(() -> before(torrent, tags));
        return handoff.updateCleaner(
                cleaner -> cleaner.withSavedLimits(withClaim(saved, torrent.shareLimits(), tags, tagged)));
    }

    private static SavedLimits withClaim(SavedLimits saved, ShareLimits limits, List<String> tags, boolean tagged) {
        List<String> added =
                tags.stream().filter(tag -> !saved.earlierTags().contains(tag)).toList();
        Optional<String> group =
                added.stream().filter(tag -> groupIn(tag).isPresent()).findFirst();
        Optional<ShareLimits> changed = Optional.of(limits).filter(saved::haveChanged);
        if (group.isPresent()) {
            // Once the handoff tag is off, another group that claims the torrent is one of the user's own.
            boolean claimed = group.equals(saved.groupTag())
                    ? saved.imposed().isEmpty()
                    : tagged || saved.groupTag().isEmpty();
            return claimed ? new SavedLimits(saved.original(), saved.earlierTags(), group, changed) : saved;
        } else if (added.isEmpty() || saved.imposed().isPresent()) {
            return saved;
        }
        // A group's custom_tag can be any word, and so cannot be told from a person's. It is never taken off.
        List<String> earlier =
                Stream.concat(saved.earlierTags().stream(), added.stream()).toList();
        return new SavedLimits(saved.original(), earlier, saved.groupTag(), changed);
    }

    /** Returns what to remember before the cleaner acts. If it has acted already, the global limits are the best guess. */
    private static SavedLimits before(Torrent torrent, List<String> tags) {
        List<String> earlier = tags.stream()
                .filter(tag ->
                        groupIn(tag).filter(group -> group.contains("handoff")).isEmpty())
                .toList();
        ShareLimits limits = torrent.shareLimits();
        return new SavedLimits(
                earlier.equals(tags) ? limits : ShareLimits.GLOBAL.withUploadLimit(limits.uploadLimit()),
                earlier,
                Optional.empty(),
                Optional.empty());
    }

    private static Optional<String> groupIn(String tag) {
        return Optional.of(GROUP_TAG.matcher(tag)).filter(Matcher::matches).map(found -> found.group(1));
    }
}
