package io.github.handovarr.internal.view;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Torrent;
import java.util.List;
import java.util.stream.Stream;

/** The tags that pass between Handovarr and the cleaner. */
public final class Tags {
    public static final String PUBLIC = "-public";
    public static final String PRIVATE = "-private";

    private Tags() {}

    /** Returns a handoff tag and its privacy tag. Only what is known to be public may go at once. */
    public static List<String> marked(String tag, Privacy privacy) {
        return List.of(tag, tag + (privacy == Privacy.PUBLIC ? PUBLIC : PRIVATE));
    }

    /** Returns those of a handoff tag and its two privacy tags that a torrent has. */
    public static List<String> familyOn(Torrent torrent, String tag) {
        return Stream.of(tag, tag + PUBLIC, tag + PRIVATE)
                .filter(torrent.tags()::contains)
                .toList();
    }
}
