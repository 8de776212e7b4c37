package io.github.handovarr.runner.config;

import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.Protocol;
import io.github.handovarr.policy.TrackerHandling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The table of keys. It drives the file form, the variable form and the spelling hints, and a test holds the
 * configuration reference to it. Defaults belong to the values that the keys fill.
 */
final class Keys {
    private static final List<Key<?>> ALL = new ArrayList<>();
    private static final Kind<Integer> COUNT = Kinds.whole(0, Integer.MAX_VALUE);
    private static final Predicate<Job> REMOVING = job -> !job.isSearch();
    private static final Predicate<Job> FOLLOWED_UP = REMOVING.and(job -> job != Job.REMOVE_DONE_SEEDING);

    static final Key<Node> GENERAL = nested(Section.TOP, "general");
    static final Key<Node> JOB_DEFAULTS = nested(Section.TOP, "job_defaults");
    static final Key<Node> JOBS = nested(Section.TOP, "jobs");
    static final Key<Node> INSTANCES = nested(Section.TOP, "instances");
    static final Key<Node> DOWNLOAD_CLIENTS = nested(Section.TOP, "download_clients");
    static final Key<Node> WEB = nested(Section.TOP, "web");
    static final Key<Node> OVERRIDES = nested(Section.TOP, "overrides");
    static final Key<Node> NOTIFICATIONS = nested(Section.TOP, "notifications");

    static final Key<LogLevel> LOG_LEVEL = general("log_level", Kinds.choice(LogLevel.class));
    static final Key<Boolean> TEST_RUN = general("test_run", Kinds.BOOLEAN);
    static final Key<Duration> TIMER = general("timer", Kinds.MINUTES);
    static final Key<Duration> REQUEST_TIMEOUT = general("request_timeout", Kinds.SECONDS);
    static final Key<Boolean> SSL_VERIFICATION = general("ssl_verification", Kinds.BOOLEAN);
    static final Key<List<String>> IGNORED_CLIENTS = optional(Section.GENERAL, "ignored_download_clients", Kinds.NAMES);
    static final Key<List<String>> DEBRID_CLIENTS = optional(Section.GENERAL, "debrid_clients", Kinds.NAMES);
    static final Key<TrackerHandling> PRIVATE_HANDLING = general("private_tracker_handling", Kinds.HANDLING);
    static final Key<TrackerHandling> PUBLIC_HANDLING = general("public_tracker_handling", Kinds.HANDLING);
    static final Key<String> OBSOLETE_TAG = general("obsolete_tag", Kinds.TAG);
    static final Key<String> PROTECTED_TAG = general("protected_tag", Kinds.TAG);
    static final Key<Duration> CONFIRM_REMOVAL_AFTER = general("confirm_removal_after", Kinds.DURATION);
    static final Key<Integer> MAX_ACTIONS = general("max_actions_per_cycle", Kinds.whole(1, Integer.MAX_VALUE));
    static final Key<Boolean> HARDLINKS = general("cross_seeds_are_hardlinks", Kinds.BOOLEAN);
    static final Key<String> WEBHOOK_URL = optional(Section.GENERAL, "webhook_url", Kinds.WEBHOOK_URL);

    static final Key<Boolean> ENABLED = key(Section.JOB, "enabled", Kinds.BOOLEAN);
    static final JobKey<Integer> MAX_STRIKES = job("max_strikes", COUNT, REMOVING, JobPolicy.Builder::maxStrikes);
    static final JobKey<Duration> PATIENCE = job("patience", Kinds.DURATION, REMOVING, JobPolicy.Builder::patience);
    static final JobKey<String> HANDOFF_TAG = job("handoff_tag", Kinds.TAG, REMOVING, JobPolicy.Builder::handoffTag);
    static final List<JobKey<?>> JOB_KEYS = List.of(
            MAX_STRIKES,
            PATIENCE,
            HANDOFF_TAG,
            job("action_mode", Kinds.choice(ActionMode.class), REMOVING, JobPolicy.Builder::actionMode),
            job("deferred_arr_followup", Kinds.BOOLEAN, FOLLOWED_UP, JobPolicy.Builder::deferredArrFollowup),
            job(
                    "followup_trigger",
                    Kinds.choice(FollowupTrigger.class),
                    FOLLOWED_UP,
                    JobPolicy.Builder::followupTrigger),
            job("handoff_timeout", Kinds.DURATION_OR_NEVER, REMOVING, JobPolicy.Builder::handoffTimeout),
            job("on_timeout", Kinds.choice(OnTimeout.class), REMOVING, JobPolicy.Builder::onTimeout),
            job("blocklist", Kinds.BOOLEAN, FOLLOWED_UP, JobPolicy.Builder::blocklist),
            job("ensure_search", Kinds.BOOLEAN, FOLLOWED_UP, JobPolicy.Builder::ensureSearch),
            job("remove_after_seeding", Kinds.SEEDING_TIME, REMOVING, JobPolicy.Builder::removeAfterSeeding),
            job("blocked_files", Kinds.FILE_PATTERNS, Job.REMOVE_BAD_FILES::equals, JobPolicy.Builder::blockedFiles),
            job("keep_archives", Kinds.BOOLEAN, Job.REMOVE_BAD_FILES::equals, JobPolicy.Builder::keepArchives),
            job(
                    "message_patterns",
                    Kinds.PATTERNS,
                    Job.REMOVE_FAILED_IMPORTS::equals,
                    JobPolicy.Builder::messagePatterns),
            job(
                    "detect_via_missing_size",
                    Kinds.BOOLEAN,
                    Job.REMOVE_METADATA_MISSING::equals,
                    JobPolicy.Builder::detectViaMissingSize),
            job(
                    "wait_for_alternative",
                    Kinds.DURATION,
                    Set.of(Job.REMOVE_STALLED, Job.REMOVE_SLOW)::contains,
                    JobPolicy.Builder::waitForAlternative),
            job("min_speed", Kinds.SPEED, Job.REMOVE_SLOW::equals, JobPolicy.Builder::minSpeed),
            job("max_eta", Kinds.ETA, Job.REMOVE_SLOW::equals, JobPolicy.Builder::maxEta),
            job("target_tags", Kinds.TAGS, Job.REMOVE_DONE_SEEDING::equals, JobPolicy.Builder::targetTags),
            new JobKey<>(
                    optional(Section.JOB_DEFAULTS, "target_categories", Kinds.NAMES),
                    Job.REMOVE_DONE_SEEDING::equals,
                    JobPolicy.Builder::targetCategories),
            job("min_days_between_searches", COUNT, Job::isSearch, JobPolicy.Builder::minDaysBetweenSearches),
            job("max_concurrent_searches", COUNT, Job::isSearch, JobPolicy.Builder::maxConcurrentSearches));

    static final Key<Node> WHEN = nested(Section.OVERRIDE, "when");
    static final JobKey<TrackerHandling> TRACKER_HANDLING = new JobKey<>(
            key(Section.OVERRIDE, "tracker_handling", Kinds.HANDLING), REMOVING, JobPolicy.Builder::trackerHandling);
    static final Key<List<Job>> WHEN_JOB = anyOf(
            "job",
            Kinds.choice(Stream.concat(Job.configurable().stream(), Stream.of(Job.MANUAL))
                    .toList()));
    static final Key<List<String>> WHEN_INSTANCE = anyOf("instance", Kinds.TEXT);
    static final Key<List<String>> WHEN_CLIENT = anyOf("client", Kinds.TEXT);
    static final Key<List<Protocol>> WHEN_PROTOCOL = anyOf("protocol", Kinds.choice(Protocol.class));
    static final Key<List<String>> WHEN_CATEGORY = anyOf("category", Kinds.TEXT);
    static final Key<List<String>> WHEN_TAG = anyOf("tag", Kinds.TAG);
    static final Key<List<String>> WHEN_TRACKER = anyOf("tracker", Kinds.TEXT.map(Urls::trackerHost));
    static final Key<List<Privacy>> WHEN_PRIVACY =
            anyOf("privacy", Kinds.choice(List.of(Privacy.PUBLIC, Privacy.PRIVATE)));
    static final Key<Double> PROGRESS_ABOVE = key(Section.WHEN, "progress_above", Kinds.PERCENT);
    static final Key<Double> PROGRESS_BELOW = key(Section.WHEN, "progress_below", Kinds.PERCENT);
    static final Key<Long> SIZE_ABOVE = key(Section.WHEN, "size_above", Kinds.SIZE);
    static final Key<Long> SIZE_BELOW = key(Section.WHEN, "size_below", Kinds.SIZE);

    static final Map<Job, Key<Node>> JOB_SWITCHES = each(Job.configurable().stream(), Section.JOBS);
    static final Key<Node> DETECT_DELETIONS = nested(Section.JOBS, "detect_deletions");

    /** Decluttarr's table of variables puts that job under {@code general}. Its variable belongs to the job. */
    static final Key<Boolean> GENERAL_DETECT_DELETIONS =
            add(new Key<>(Section.GENERAL, DETECT_DELETIONS.name(), Kinds.SWITCH, Optional.empty(), false));

    static final Map<ServiceType, Key<Node>> ARRS =
            each(Stream.of(ServiceType.values()).filter(ServiceType::isArr), Section.INSTANCES);
    static final Key<Node> SPORTARR = nested(Section.INSTANCES, "sportarr");
    static final Key<String> BASE_URL = key(Section.ARR, "base_url", Kinds.BASE_URL);
    static final Key<String> NAME = optional(Section.ARR, "name", Kinds.TEXT);
    static final Key<Duration> TIMEOUT = optional(Section.ARR, "timeout", Kinds.SECONDS);
    static final Secret API_KEY = secret(optional(Section.ARR, "api_key", Kinds.API_KEY));
    static final Key<Node> ARR_JOBS = nested(Section.ARR, "jobs");

    static final Map<ServiceType, Key<Node>> CLIENTS = each(
            Stream.of(ServiceType.QBITTORRENT, ServiceType.TRANSMISSION, ServiceType.DELUGE), Section.DOWNLOAD_CLIENTS);
    static final Key<Node> SABNZBD = nested(Section.DOWNLOAD_CLIENTS, "sabnzbd");
    static final Key<String> USERNAME = optional(Section.QBITTORRENT, "username", Kinds.TEXT);
    static final Secret PASSWORD = secret(optional(Section.QBITTORRENT, "password", Kinds.PASSWORD));

    static final Key<Boolean> WEB_ENABLED = key(Section.WEB, "enabled", Kinds.BOOLEAN);
    static final Key<String> WEB_HOST = key(Section.WEB, "host", Kinds.HOST);
    static final Key<Integer> WEB_PORT = key(Section.WEB, "port", Kinds.whole(0, 65_535));
    static final Key<String> PROXY_PREFIX = optional(Section.WEB, "proxy_prefix", Kinds.PATH_PREFIX);
    static final Secret WEB_PASSWORD = secret(key(Section.WEB, "password", Kinds.PASSWORD));
    static final Key<String> WEB_DB_PATH = optional(Section.WEB, "db_path", Kinds.TEXT);

    static final Key<String> TYPE = key(Section.NOTIFICATION, "type", Kinds.choice(NotificationConfig.TYPES));
    static final Secret URL = secret(optional(Section.NOTIFICATION, "url", Kinds.WEBHOOK_URL));
    static final Key<List<String>> EVENTS =
            key(Section.NOTIFICATION, "events", Kinds.list(Kinds.choice(NotificationConfig.CHOICES), true));
    static final Secret TOKEN = secret(optional(Section.NOTIFICATION, "token", Kinds.API_KEY));
    static final Key<String> CHAT_ID = optional(Section.NOTIFICATION, "chat_id", Kinds.TEXT);
    static final Key<String> USER = optional(Section.NOTIFICATION, "user", Kinds.API_KEY);

    /** Keys that are known only so that they get their own message. They are never suggested. */
    static final Set<Key<?>> UNSUPPORTED = Set.of(SPORTARR, ARR_JOBS, SABNZBD, WEB_DB_PATH);

    /** Decluttarr's README also calls some keys by a second name, which is read as the first. */
    private static final Map<String, String> SECOND_NAMES = Map.of(
            "ignored_download_clients", "ignore_download_clients",
            "message_patterns", "message_pattern",
            "base_url", "url");

    /** A secret, which is given in place or in a file. */
    record Secret(Key<String> inline, Key<String> file) {}

    private Keys() {}

    static List<Key<?>> all() {
        return List.copyOf(ALL);
    }

    /** Returns a section's keys. A job and an override take those of {@code job_defaults}, and a client most of an *arr's. */
    static List<Key<?>> in(Section section) {
        return switch (section) {
            case JOB, OVERRIDE ->
                ALL.stream()
                        .filter(key -> key.section() == section || key.section() == Section.JOB_DEFAULTS)
                        .toList();
            case QBITTORRENT ->
                List.of(
                        BASE_URL,
                        NAME,
                        TIMEOUT,
                        API_KEY.inline(),
                        API_KEY.file(),
                        USERNAME,
                        PASSWORD.inline(),
                        PASSWORD.file());
            case TRANSMISSION -> List.of(BASE_URL, NAME, TIMEOUT, USERNAME, PASSWORD.inline(), PASSWORD.file());
            case DELUGE -> List.of(BASE_URL, NAME, TIMEOUT, PASSWORD.inline(), PASSWORD.file());
            default -> ALL.stream().filter(key -> key.section() == section).toList();
        };
    }

    /** Returns the names that a key is read under, its own first. */
    static Stream<String> names(Key<?> key) {
        return Stream.concat(Stream.of(key.name()), Stream.ofNullable(SECOND_NAMES.get(key.name())));
    }

    /** Returns the variables that a key is read from. */
    static Stream<String> variables(Key<?> key) {
        return key.variable().stream()
                .flatMap(own ->
                        Stream.concat(Stream.of(own), names(key).skip(1).map(name -> name.toUpperCase(Locale.ROOT))));
    }

    private static Secret secret(Key<String> inline) {
        return new Secret(inline, optional(inline.section(), inline.name() + "_file", Kinds.TEXT));
    }

    private static <E extends Enum<E>> Map<E, Key<Node>> each(Stream<E> constants, Section section) {
        Map<E, Key<Node>> keys = new LinkedHashMap<>();
        constants.forEach(constant ->
                keys.put(constant, nested(section, constant.name().toLowerCase(Locale.ROOT))));
        return Collections.unmodifiableMap(keys);
    }

    private static <T> JobKey<T> job(
            String name, Kind<T> kind, Predicate<Job> appliesTo, BiConsumer<JobPolicy.Builder, T> setter) {
        return new JobKey<>(key(Section.JOB_DEFAULTS, name, kind), appliesTo, setter);
    }

    /** An empty list would be no condition at all, and so widen the override to downloads that it was not meant for. */
    private static <T> Key<List<T>> anyOf(String name, Kind<T> item) {
        return key(Section.WHEN, name, Kinds.list(item, true).map(items -> {
            if (items.isEmpty()) {
                throw new BadValue("is an empty list: give at least one value, or take the key out");
            }
            return items.stream().distinct().toList();
        }));
    }

    private static <T> Key<T> general(String name, Kind<T> kind) {
        return key(Section.GENERAL, name, kind);
    }

    /** An empty section is no section, but an empty job is a job that is on. */
    private static Key<Node> nested(Section section, String name) {
        return add(section, name, Kinds.NESTED, section != Section.JOBS);
    }

    private static <T> Key<T> key(Section section, String name, Kind<T> kind) {
        return add(section, name, kind, false);
    }

    private static <T> Key<T> optional(Section section, String name, Kind<T> kind) {
        return add(section, name, kind, true);
    }

    private static <T> Key<T> add(Section section, String name, Kind<T> kind, boolean optional) {
        String upper = name.toUpperCase(Locale.ROOT);
        Optional<String> variable = switch (section) {
            case GENERAL, JOB_DEFAULTS, JOBS, INSTANCES, DOWNLOAD_CLIENTS -> Optional.of(upper);
            case WEB -> Optional.of(name.equals("proxy_prefix") ? upper : "WEB_" + upper);
            // A list is one variable, whereas a map has a variable for each of its keys.
            case TOP -> Optional.of(upper).filter(Set.of("OVERRIDES", "NOTIFICATIONS")::contains);
            default -> Optional.empty();
        };
        return add(new Key<>(section, name, kind, variable, optional));
    }

    private static <T> Key<T> add(Key<T> key) {
        ALL.add(key);
        return key;
    }
}
