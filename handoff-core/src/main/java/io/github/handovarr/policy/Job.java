package io.github.handovarr.policy;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The jobs, in order of precedence, with their defaults. */
public enum Job {
    REMOVE_BAD_FILES(0, true),
    REMOVE_FAILED_IMPORTS(2, true),
    REMOVE_FAILED_DOWNLOADS(0, false),
    REMOVE_METADATA_MISSING(3, true),
    REMOVE_MISSING_FILES(2, false),
    REMOVE_ORPHANS(2, false),
    REMOVE_SLOW(3, true),
    REMOVE_STALLED(3, true),
    REMOVE_UNMONITORED(2, false),
    REMOVE_DONE_SEEDING(0, false),
    /** The rules that a program which embeds Handovarr has added. */
    CUSTOM(3, true),
    SEARCH_MISSING(0, false),
    SEARCH_UNMET_CUTOFF(0, false),
    /** Stands for a person who asked for a replacement. It is always on: see {@link Policy#manual()}. */
    MANUAL(0, true);

    private final int defaultMaxStrikes;
    private final boolean blocklistsByDefault;

    Job(int defaultMaxStrikes, boolean blocklistsByDefault) {
        this.defaultMaxStrikes = defaultMaxStrikes;
        this.blocklistsByDefault = blocklistsByDefault;
    }

    /** Returns the jobs that a configuration can turn on, which are all but {@link #MANUAL} and {@link #CUSTOM}. */
    public static List<Job> configurable() {
        return Stream.of(values()).filter(job -> job != MANUAL && job != CUSTOM).toList();
    }

    /** Returns its name in the configuration, such as {@code remove_stalled}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns how many strikes it allows, unless told otherwise. */
    public int defaultMaxStrikes() {
        return defaultMaxStrikes;
    }

    /** Returns whether it blocklists, unless told otherwise. */
    public boolean blocklistsByDefault() {
        return blocklistsByDefault;
    }

    /** Returns whether {@code job_defaults.max_strikes} reaches it. */
    public boolean takesDefaultMaxStrikes() {
        return this == REMOVE_METADATA_MISSING || this == REMOVE_SLOW || this == REMOVE_STALLED;
    }

    /** Returns whether it searches for wanted items rather than judging downloads. */
    public boolean isSearch() {
        return this == SEARCH_MISSING || this == SEARCH_UNMET_CUTOFF;
    }
}
