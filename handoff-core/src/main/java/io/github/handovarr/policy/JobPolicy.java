package io.github.handovarr.policy;

import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/** The settings of one job that is on. Each has the name and the default of its configuration key. */
@Value.Immutable(prehash = true)
@ValueStyle
public interface JobPolicy {
    /** A {@link #handoffTimeout()} that never passes. */
    Duration NEVER = Duration.ofSeconds(Long.MAX_VALUE);

    /** The import messages that show a useless release, or what is left over from an import. */
    List<String> DEFAULT_MESSAGE_PATTERNS = List.of(
            "Not an upgrade*",
            "Not a quality revision upgrade*",
            "Not a Custom Format upgrade*",
            "Sample",
            "No audio tracks detected",
            "Caution: Found executable file*",
            "Caution: Found potentially dangerous file*",
            "* already imported at *",
            "Has the same filesize as existing file");

    /** Returns the job. */
    Job job();

    /** Returns what the job does with a download that it flags. */
    @Value.Default
    default ActionMode actionMode() {
        return ActionMode.REMOVE;
    }

    /** Returns {@code max_strikes}, if the user set it. */
    OptionalInt givenMaxStrikes();

    /** Returns how many strikes are allowed. The job acts on the next. */
    default int maxStrikes() {
        return givenMaxStrikes().orElse(job().defaultMaxStrikes());
    }

    /** Returns how long the trouble must have lasted before the job acts, if the user said. See {@link #patienceFor}. */
    Optional<Duration> patience();

    /** Returns how long a stalled or slow torrent with data is held while no other release is found. Zero asks for none. */
    @Value.Default
    default Duration waitForAlternative() {
        return Duration.ofDays(14);
    }

    /** Returns the tag that hands a torrent to the cleaner under {@code tag_only}. */
    @Value.Default
    default String handoffTag() {
        return "cleanup-ready";
    }

    /** Returns whether a handoff is followed up at all. */
    @Value.Default
    default boolean deferredArrFollowup() {
        return true;
    }

    /** Returns when the follow-up runs. */
    @Value.Default
    default FollowupTrigger followupTrigger() {
        return FollowupTrigger.ON_DOWNLOAD_REMOVED;
    }

    /** Returns how long a handoff may wait, if the user said. See {@link #timeoutFor}. */
    Optional<Duration> handoffTimeout();

    /** Returns what happens to an overdue handoff. */
    @Value.Default
    default OnTimeout onTimeout() {
        return OnTimeout.WARN;
    }

    /** Returns {@code blocklist}, if the user set it. */
    Optional<Boolean> givenBlocklist();

    /** Returns whether the release is blocklisted. */
    default boolean blocklist() {
        return givenBlocklist().orElse(job().blocklistsByDefault());
    }

    /** Returns whether the follow-up searches where the *arr does not. */
    @Value.Default
    default boolean ensureSearch() {
        return false;
    }

    /** Returns how long a private torrent that this job handed off must have seeded for Handovarr to remove it. */
    Optional<Duration> removeAfterSeeding();

    /** Returns the globs, in any letter case, of which one hit makes {@code remove_bad_files} flag a whole download. */
    List<String> blockedFiles();

    /** Returns the longest that {@code remove_slow} lets the rest of a download take, at its measured pace. */
    Optional<Duration> maxEta();

    /** Returns the tracker handling that takes the place of the general one. Only an override can set it. */
    Optional<TrackerHandling> trackerHandling();

    /** Returns the overrides that these settings include, each as its condition in words. */
    List<String> overrides();

    /** Returns whether {@code remove_bad_files} accepts archives. */
    @Value.Default
    default boolean keepArchives() {
        return true;
    }

    /** Returns the case-sensitive shell globs of {@code remove_failed_imports}. An empty list matches nothing. */
    @Value.Default
    default List<String> messagePatterns() {
        return DEFAULT_MESSAGE_PATTERNS;
    }

    /** Returns whether {@code remove_metadata_missing} also matches a queued row of size zero in another client. */
    @Value.Default
    default boolean detectViaMissingSize() {
        return false;
    }

    /** Returns the least speed that {@code remove_slow} accepts, in units of 1,000 bytes a second. */
    @Value.Default
    default double minSpeed() {
        return 100;
    }

    /** Returns the tags that {@code remove_done_seeding} looks for. Unless given, that is the obsolete tag. */
    Optional<List<String>> targetTags();

    /** Returns the categories that {@code remove_done_seeding} looks in. */
    List<String> targetCategories();

    /** Returns how many days a search job leaves between two searches for one item. */
    @Value.Default
    default int minDaysBetweenSearches() {
        return 7;
    }

    /** Returns how many items a search job searches for, per *arr and cycle. */
    @Value.Default
    default int maxConcurrentSearches() {
        return 3;
    }

    /** Returns how long a handoff may wait. A complete torrent gets longer, since it may owe seeding time. */
    default Duration timeoutFor(boolean complete) {
        Duration usual = Duration.ofDays(complete ? 30 : 3);
        // A torrent is not late while it seeds out the time that the user set for it.
        return handoffTimeout()
                .orElseGet(() -> removeAfterSeeding()
                        .map(time -> time.plusDays(7))
                        .filter(time -> complete && time.compareTo(usual) > 0)
                        .orElse(usual));
    }

    /** Returns how long the trouble must last: by default a day, if data would go on a mere suspicion. */
    default Duration patienceFor(boolean risksData) {
        // Whoever set the strikes has said how long to wait.
        return patience().orElse(risksData && givenMaxStrikes().isEmpty() ? Duration.ofDays(1) : Duration.ZERO);
    }

    /** Returns the settings for a release that is proven useless, which is blocklisted unless the user said not to. */
    default JobPolicy forUselessRelease() {
        return new Builder().from(this).blocklist(givenBlocklist().orElse(true)).build();
    }

    /** Returns {@link #minSpeed()} in bytes a second. */
    default double minBytesPerSecond() {
        return minSpeed() * 1000;
    }

    /** Returns whether {@code remove_slow} accepts this speed for a download with this much left, if that is known. */
    default boolean isFastEnough(long bytesPerSecond, long bytesLeft) {
        if (maxEta().filter(most -> (double) bytesLeft > (double) bytesPerSecond * (double) most.toSeconds())
                .isPresent()) {
            return false;
        }
        return (double) bytesPerSecond >= minBytesPerSecond();
    }

    /** Returns whether the release is blocklisted without waiting until its torrent is gone: at once, or when overdue. */
    default boolean followsUpEarly() {
        return blocklist()
                && deferredArrFollowup()
                && (followupTrigger() == FollowupTrigger.ON_TAGGED || onTimeout() != OnTimeout.WARN);
    }

    /** Returns the tag that a private torrent gets beside the handoff tag. */
    default String privateTag() {
        return handoffTag() + "-private";
    }

    /** Returns the tag that a torrent gets beside the handoff tag if it is known to be public. */
    default String publicTag() {
        return handoffTag() + "-public";
    }

    /** Refuses settings that cannot work. */
    @Value.Check
    default void check() {
        String in = job().key() + ".";
        Checks.tag(in + "handoff_tag", handoffTag());
        Checks.notNegative(in + "max_strikes", maxStrikes());
        Checks.notNegative(in + "wait_for_alternative", waitForAlternative());
        Checks.notNegative(in + "min_speed", minSpeed());
        Checks.notNegative(in + "min_days_between_searches", minDaysBetweenSearches());
        Checks.notNegative(in + "max_concurrent_searches", maxConcurrentSearches());
        patience().ifPresent(time -> Checks.notNegative(in + "patience", time));
        removeAfterSeeding().ifPresent(time -> Checks.notNegative(in + "remove_after_seeding", time));
        maxEta().ifPresent(
                        time -> Checks.that(time.compareTo(Duration.ZERO) > 0, in + "max_eta must be more than zero"));
        handoffTimeout().ifPresent(timeout -> Checks.notNegative(in + "handoff_timeout", timeout));
    }

    /** Returns a new builder with the job's defaults. */
    static Builder builder(Job job) {
        return new Builder().job(job);
    }

    /** Builds a {@link JobPolicy}. */
    final class Builder extends ImmutableJobPolicy.Builder {
        /** Sets {@code max_strikes}. The job then has no {@code patience}, unless that is set too. */
        public Builder maxStrikes(int strikes) {
            return givenMaxStrikes(strikes);
        }

        /** Sets whether the release is blocklisted. */
        public Builder blocklist(boolean blocklist) {
            return givenBlocklist(blocklist);
        }
    }
}
