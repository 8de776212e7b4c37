package io.github.handovarr.policy;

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
}
