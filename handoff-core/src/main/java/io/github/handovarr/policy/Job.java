package io.github.handovarr.policy;

import java.util.Locale;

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
    REMOVE_UNMONITORED(0, false),
    REMOVE_DONE_SEEDING(0, false),
    SEARCH_MISSING(0, false),
    SEARCH_UNMET_CUTOFF(0, false);

    private final int defaultMaxStrikes;
    private final boolean blocklistsByDefault;

    Job(int defaultMaxStrikes, boolean blocklistsByDefault) {
        this.defaultMaxStrikes = defaultMaxStrikes;
        this.blocklistsByDefault = blocklistsByDefault;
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
