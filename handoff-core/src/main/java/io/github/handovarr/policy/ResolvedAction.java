package io.github.handovarr.policy;

import io.github.handovarr.model.Privacy;
import java.util.List;

/**
 * What will happen to a flagged download in the end, once its job's action mode and its tracker handling are weighed.
 *
 * @param kind nothing, a handoff or a removal
 * @param tags for a handoff, the tag that the cleaner acts on, and then any privacy tag. None beside a cross-seed
 * @param blocklist whether its release is then blocklisted
 */
public record ResolvedAction(Kind kind, List<String> tags, boolean blocklist) {
    /** Leave it alone. */
    public static final ResolvedAction NOTHING = new ResolvedAction(Kind.NOTHING, List.of(), false);

    /** The kinds, gentlest first. */
    public enum Kind {
        NOTHING,
        HAND_OFF,
        REMOVE
    }

    /** Copies the list. */
    public ResolvedAction {
        tags = List.copyOf(tags);
    }

    /** Returns it in a few words, such as "tag cleanup-ready, then blocklist". */
    public String text() {
        String action = switch (kind) {
            case NOTHING -> "leave alone";
            case HAND_OFF -> tags.isEmpty() ? "leave the files" : "tag " + String.join(" and ", tags);
            case REMOVE -> "remove";
        };
        return blocklist ? action + ", then blocklist" : action;
    }

    /** Returns the same, and that Handovarr itself deletes the torrent if these settings have it do so. */
    public String text(JobPolicy settings, Privacy privacy) {
        return allowsRemovalAfterSeeding(privacy)
                        && settings.removeAfterSeeding().isPresent()
                ? text() + "; Handovarr deletes it, with its files, once it has seeded for remove_after_seeding,"
                        + " or at once if it never downloaded anything"
                : text();
    }

    /** Returns whether {@code remove_after_seeding}, if it is set, applies: it does to a private torrent that is tagged. */
    public boolean allowsRemovalAfterSeeding(Privacy privacy) {
        return kind == Kind.HAND_OFF && !tags.isEmpty() && privacy == Privacy.PRIVATE;
    }
}
