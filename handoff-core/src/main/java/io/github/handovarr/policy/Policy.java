package io.github.handovarr.policy;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.ValueStyle;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** What the user asked for. Each setting has the name and the default of its configuration key. */
@Value.Immutable
@ValueStyle
public interface Policy {
    /** Returns the jobs that are on. */
    Map<Job, JobPolicy> jobs();

    /** Returns the time between cycles. At most one strike counts per half of it. */
    @Value.Default
    default Duration timer() {
        return Duration.ofMinutes(10);
    }

    /** Returns the most that may happen to a private torrent. */
    @Value.Default
    default TrackerHandling privateTrackerHandling() {
        return TrackerHandling.OBSOLETE_TAG;
    }

    /** Returns the most that may happen to a public torrent. */
    @Value.Default
    default TrackerHandling publicTrackerHandling() {
        return TrackerHandling.REMOVE;
    }

    /** Returns the tag that replaces a removal under the handling {@code obsolete_tag}. */
    @Value.Default
    default String obsoleteTag() {
        return "Obsolete";
    }

    /** Returns the text that means hands off when any tag contains it, in any letter case. */
    @Value.Default
    default String protectedTag() {
        return "Keep";
    }

    /** Returns the download clients to leave alone, by the names that the queue gives them. */
    List<String> ignoredDownloadClients();

    /** Returns the clients that only pose as a torrent client, and seed nothing, by the names that the queue gives them. */
    List<String> debridClients();

    /** Returns how far apart the two listings must be that show a torrent to be gone. */
    @Value.Default
    default Duration confirmRemovalAfter() {
        return Duration.ofSeconds(30);
    }

    /** Returns how many new handoffs, removals and follow-ups one cycle may begin. */
    @Value.Default
    default int maxActionsPerCycle() {
        return 25;
    }

    /** Returns whether the user's cross-seeds are all hard links, so that a twin in another folder loses nothing. */
    @Value.Default
    default boolean crossSeedsAreHardlinks() {
        return false;
    }

    /** Returns the settings for a download that a person asks to have replaced: those of {@code job_defaults}. */
    @Value.Default
    default JobPolicy manual() {
        return JobPolicy.builder(Job.MANUAL).build();
    }

    /** Returns the job's settings, if it is on. */
    default Optional<JobPolicy> job(Job job) {
        return job == Job.MANUAL ? Optional.of(manual()) : Optional.ofNullable(jobs().get(job));
    }

    /** Returns the overrides, of which a later one wins over an earlier one. */
    List<PolicyOverride> overrides();

    /** Returns the one effective policy of a download under a job, or why a condition could not be read. */
    default Reading<JobPolicy> forDownload(JobPolicy job, Subject download) {
        JobPolicy effective = job;
        for (PolicyOverride override : overrides()) {
            Reading<Boolean> holds = override.when().holds(job.job(), download);
            if (holds.value().isEmpty()) {
                return holds.unavailableAs(override.when().text() + ": " + holds.problem());
            }
            effective = holds.value().get() ? override.applyTo(effective) : effective;
        }
        return Reading.of(effective);
    }

    /** Returns the same for a download that can no longer be asked, from the overrides that last applied to it. */
    default JobPolicy forDownload(JobPolicy job, List<String> applied) {
        JobPolicy effective = job;
        for (PolicyOverride override : applied.isEmpty() ? List.<PolicyOverride>of() : overrides()) {
            effective = applied.contains(override.when().text()) ? override.applyTo(effective) : effective;
        }
        return effective;
    }

    /**
     * Returns settings that cover every way in which the overrides can have a job treat a torrent of this privacy: each
     * mix of action mode, tracker handling, handoff tag and {@code remove_after_seeding}.
     */
    default List<JobPolicy> variants(JobPolicy job, Privacy privacy) {
        Map<List<Object>, JobPolicy> found = new LinkedHashMap<>();
        Consumer<JobPolicy> add = it -> found.putIfAbsent(
                List.of(it.actionMode(), it.trackerHandling(), it.handoffTag(), it.removeAfterSeeding()), it);
        add.accept(job);
        for (PolicyOverride override : overrides()) {
            Condition when = override.when();
            if (when.covers(job.job()) && when.coversTorrents(privacy)) {
                List<JobPolicy> changed =
                        found.values().stream().map(override::applyTo).toList();
                // One that asks about nothing else applies to every such torrent, so what it changes cannot stay.
                if (when.asksOnlyJobAndPrivacy()) {
                    found.clear();
                }
                changed.forEach(add);
            }
        }
        return List.copyOf(found.values());
    }

    /** Returns the tags with which a person can say "replace this": that of {@link #manual()}, and those in use. */
    @Value.Lazy
    default List<String> handoffTags() {
        return Stream.concat(
                        Stream.of(manual()),
                        jobs().values().stream().filter(job -> !job.job().isSearch()))
                .flatMap(job ->
                        Stream.of(Privacy.PUBLIC, Privacy.PRIVATE).flatMap(privacy -> variants(job, privacy).stream()))
                .filter(job -> job.job() == Job.MANUAL
                        ? job.actionMode() != ActionMode.SKIP
                        : job.actionMode() == ActionMode.TAG_ONLY)
                .map(JobPolicy::handoffTag)
                .filter(tag -> !protects(List.of(tag + "-public", tag + "-private")))
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns every pattern that {@code blocked_files} can have, under any override. */
    @Value.Lazy
    default List<String> blockedFiles() {
        return job(Job.REMOVE_BAD_FILES).stream()
                .flatMap(job ->
                        Stream.concat(Stream.of(job), overrides().stream().map(override -> override.applyTo(job))))
                .flatMap(job -> job.blockedFiles().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns whether a torrent with these tags is protected. */
    default boolean protects(List<String> tags) {
        String wanted = protectedTag().toLowerCase(Locale.ROOT);
        for (String tag : tags) {
            if (tag.toLowerCase(Locale.ROOT).contains(wanted)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the download client of this name is to be left alone. */
    default boolean ignores(String downloadClient) {
        return isAmong(ignoredDownloadClients(), downloadClient);
    }

    /** Returns whether the download client of this name is one of {@link #debridClients()}. */
    default boolean isDebrid(String downloadClient) {
        return isAmong(debridClients(), downloadClient);
    }

    private static boolean isAmong(List<String> names, String downloadClient) {
        for (String name : names) {
            if (name.equalsIgnoreCase(downloadClient)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the handling of a torrent. Only one that is known to be public gets the public one. */
    default TrackerHandling handling(Privacy privacy) {
        return privacy == Privacy.PUBLIC ? publicTrackerHandling() : privateTrackerHandling();
    }

    /** Returns the handling of a torrent under a job's effective settings. */
    default TrackerHandling handling(JobPolicy job, Privacy privacy) {
        return job.trackerHandling().orElseGet(() -> handling(privacy));
    }

    /** Returns the tags that {@code remove_done_seeding} looks for. */
    default List<String> targetTags(JobPolicy job) {
        return job.targetTags().orElse(List.of(obsoleteTag()));
    }

    /** Returns what happens to a torrent that the job flags: the gentler of action mode and tracker handling. */
    default ResolvedAction resolve(JobPolicy job, Privacy privacy) {
        TrackerHandling handling = handling(job, privacy);
        if (job.actionMode() == ActionMode.SKIP || handling == TrackerHandling.SKIP) {
            return ResolvedAction.NOTHING;
        }
        // This job's torrent has met its share limit, and no *arr waits for it.
        boolean doneSeeding = job.job() == Job.REMOVE_DONE_SEEDING;
        boolean blocklist = job.blocklist() && !doneSeeding;
        if (job.actionMode() == ActionMode.REMOVE && (handling == TrackerHandling.REMOVE || doneSeeding)) {
            return new ResolvedAction(ResolvedAction.Kind.REMOVE, List.of(), blocklist);
        }
        List<String> tags;
        if (job.actionMode() == ActionMode.REMOVE) {
            tags = List.of(obsoleteTag());
        } else {
            tags = List.of(job.handoffTag(), privacy == Privacy.PUBLIC ? job.publicTag() : job.privateTag());
        }
        return new ResolvedAction(ResolvedAction.Kind.HAND_OFF, tags, blocklist && job.deferredArrFollowup());
    }

    /** Refuses settings that cannot work, alone or together. */
    @Value.Check
    default void check() {
        Checks.that(timer().compareTo(Duration.ZERO) > 0, "timer must be more than zero");
        Checks.that(maxActionsPerCycle() > 0, "max_actions_per_cycle must be 1 or more");
        Checks.notNegative("confirm_removal_after", confirmRemovalAfter());
        Checks.tag("obsolete_tag", obsoleteTag());
        Checks.tag("protected_tag", protectedTag());
        Checks.that(
                manual().job() == Job.MANUAL && !jobs().containsKey(Job.MANUAL),
                "the settings for a person's request belong in manual(), and only there");
        Checks.that(
                Stream.concat(Stream.of(manual()), jobs().values().stream())
                        .allMatch(job -> job.trackerHandling().isEmpty()),
                "tracker_handling can be set only in an override");
        jobs().forEach((job, settings) -> {
            Checks.that(
                    job == settings.job(), "the settings of " + settings.job().key() + " are under " + job.key());
            for (Privacy privacy : job.isSearch() ? List.<Privacy>of() : List.of(Privacy.PUBLIC, Privacy.PRIVATE)) {
                List<String> tags = variants(settings, privacy).stream()
                        .flatMap(variant -> resolve(variant, privacy).tags().stream())
                        .distinct()
                        .toList();
                Checks.that(
                        !protects(tags),
                        "protected_tag '" + protectedTag() + "' is part of a tag that " + job.key() + " applies " + tags
                                + ", so every handoff would protect itself: change one of them");
            }
        });
    }

    /** Returns a new builder, with every job off. */
    static Builder builder() {
        return new Builder();
    }

    /** Builds a {@link Policy}. */
    final class Builder extends ImmutablePolicy.Builder {
        /** Adds an override, which wins over the jobs' settings and over earlier overrides. */
        public Builder override(UnaryOperator<Condition.Builder> when, UnaryOperator<JobPolicy.Builder> settings) {
            return addOverrides(
                    new PolicyOverride(when.apply(Condition.builder()).build(), settings));
        }

        /** Turns a job on, with its defaults. */
        public Builder enable(Job job) {
            return enable(job, UnaryOperator.identity());
        }

        /** Turns a job on, with settings. */
        public Builder enable(Job job, UnaryOperator<JobPolicy.Builder> settings) {
            return putJobs(job, settings.apply(JobPolicy.builder(job)).build());
        }
    }
}
