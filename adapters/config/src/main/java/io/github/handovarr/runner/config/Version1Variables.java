package io.github.handovarr.runner.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the variables of Decluttarr's version 1 into today's. One of today's that is set already wins. */
final class Version1Variables {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, String> variables;
    private final Findings findings;

    private Version1Variables(Map<String, String> env, Findings findings) {
        this.variables = new HashMap<>(env);
        this.findings = findings;
    }

    /** Returns the variables, with those of version 1 replaced. */
    static Map<String, String> translate(Map<String, String> env, Findings findings) {
        var it = new Version1Variables(env, findings);
        // Beside a list such as SONARR, names such as RADARR_URL are for other programs that share the .env.
        Optional<String> list = Keys.ARRS.keySet().stream()
                .map(ServiceType::name)
                .filter(it::isSet)
                .findFirst();
        boolean ranVersion1 = list.isEmpty();
        list.ifPresent(it::leaveOutBeside);
        if (ranVersion1) {
            Keys.ARRS.keySet().forEach(it::arr);
        }
        it.qbittorrent();
        it.protections(ranVersion1);
        it.jobs(ranVersion1);
        return it.variables;
    }

    /** Says what of version 1 is not carried over, because this variable lists an *arr as version 2 does. */
    private void leaveOutBeside(String list) {
        String cause = "since " + list + " is set as in version 2";
        boolean mixed = isSet("QBITTORRENT_URL");
        for (ServiceType type : Keys.ARRS.keySet()) {
            String name = type.name();
            take(name + "_KEY");
            if (take(name + "_URL").isPresent()) {
                mixed = true;
                findings.notice(
                        Place.variable(name + "_URL"),
                        isSet(name)
                                ? "is left out, since " + name + " is set"
                                : "is left out, " + cause + ", and so this may be another program's. To have that "
                                        + type.label() + " looked after, add it to the file under instances."
                                        + name.toLowerCase(Locale.ROOT));
            }
        }
        if (mixed && !isSet("NO_STALLED_REMOVAL_QBIT_TAG") && !isSet("PROTECTED_TAG")) {
            findings.notice("Version 1's tag Don't Kill protects nothing, " + cause
                    + ". If you use it, set general.protected_tag to it.");
        }
        if (mixed && !isSet("IGNORE_PRIVATE_TRACKERS") && !isSet("PRIVATE_TRACKER_HANDLING")) {
            findings.notice("Private torrents are not skipped as in version 1, " + cause
                    + ". To skip them, set general.private_tracker_handling to skip.");
        }
    }

    private void arr(ServiceType type) {
        Optional<String> key = take(type.name() + "_KEY");
        take(type.name() + "_URL", Kinds.BASE_URL).ifPresent(url -> {
            if (key.isEmpty()) {
                findings.error(Place.variable(type.name() + "_KEY"), "is not set, though the URL is");
                return;
            }
            set(type.name(), "[" + entry(url).put("api_key", key.get()) + "]");
        });
    }

    private void qbittorrent() {
        Optional<String> username = take("QBITTORRENT_USERNAME");
        Optional<String> password = take("QBITTORRENT_PASSWORD");
        take("QBITTORRENT_URL", Kinds.BASE_URL).ifPresent(url -> {
            ObjectNode entry = entry(url);
            username.ifPresent(text -> entry.put("username", text));
            password.ifPresent(text -> entry.put("password", text));
            set("QBITTORRENT", "[" + entry + "]");
        });
    }

    /** Version 1 had other defaults, on which its users relied without ever setting them. */
    private void protections(boolean ranVersion1) {
        String tag = "NO_STALLED_REMOVAL_QBIT_TAG";
        if (ranVersion1 && "".equals(variables.get(tag))) {
            findings.error(
                    Place.variable(tag),
                    "is empty, which in version 1 protected every torrent: name a tag, or unset it");
        }
        take(tag)
                .or(() -> Optional.of("Don't Kill").filter(itsDefault -> ranVersion1))
                .ifPresent(text -> set("PROTECTED_TAG", text));

        Optional<Boolean> ignoresPrivate = take("IGNORE_PRIVATE_TRACKERS", Kinds.BOOLEAN);
        if (ignoresPrivate.orElse(ranVersion1)) {
            set("PRIVATE_TRACKER_HANDLING", "skip");
        } else if (ignoresPrivate.isPresent() && !isSet("PRIVATE_TRACKER_HANDLING")) {
            findings.notice(
                    Place.variable("IGNORE_PRIVATE_TRACKERS"),
                    "is off, so a bad private torrent gets the tag Obsolete. To have it deleted before it has seeded,"
                            + " as version 1 did, set general.private_tracker_handling to remove");
        }
    }

    private void jobs(boolean ranVersion1) {
        rename("REMOVE_TIMER", Kinds.MINUTES, "TIMER");
        rename("PERMITTED_ATTEMPTS", Keys.MAX_STRIKES.key().kind(), "MAX_STRIKES");
        rename("REMOVE_FAILED", Kinds.BOOLEAN, "REMOVE_FAILED_DOWNLOADS");
        rename("MIN_DOWNLOAD_SPEED", Kinds.SPEED, "MIN_SPEED");
        boolean removesSlow = variables.getOrDefault("REMOVE_SLOW", "").matches("(?i)true|1");
        if (ranVersion1 && removesSlow && !isSet("MIN_SPEED")) {
            set("MIN_SPEED", "0");
            findings.notice(
                    Place.variable("MIN_DOWNLOAD_SPEED"),
                    "is not set, so version 1 found nothing slow. To change that, raise job_defaults.min_speed from 0");
        }
        if (take("REMOVE_NO_FORMAT_UPGRADE", Kinds.BOOLEAN).orElse(false)) {
            findings.notice(
                    Place.variable("REMOVE_NO_FORMAT_UPGRADE"),
                    "is left out, as in the later releases of version 1. The job remove_failed_imports took its place");
        }
        takeJson("FAILED_IMPORT_MESSAGE_PATTERNS", ArrayNode.class, "[\"Not an upgrade\"]")
                .filter(parts -> !parts.isEmpty())
                .ifPresent(this::messagePatterns);
        takeJson("RUN_PERIODIC_RESCANS", ObjectNode.class, "{\"SONARR\": {\"MISSING\": true}}")
                .ifPresent(this::searches);
    }

    /** Version 1 looked for each text anywhere in a message, and no character in it was special. */
    private void messagePatterns(ArrayNode parts) {
        ArrayNode patterns = JSON.createArrayNode();
        parts.forEach(part -> patterns.add("*" + part.asText().replaceAll("[*?\\[]", "[$0]") + "*"));
        set("MESSAGE_PATTERNS", patterns.toString());
    }

    /** Version 1 searched only in the apps that it names, whereas a job is on for all. So each gets an override. */
    private void searches(ObjectNode apps) {
        if (Stream.of("SEARCH_MISSING", "SEARCH_UNMET_CUTOFF", "OVERRIDES").anyMatch(this::isSet)) {
            findings.notice(Place.variable("RUN_PERIODIC_RESCANS"), "is left out, since newer variables are set");
            return;
        }
        ArrayNode overrides = JSON.createArrayNode();
        for (String app : List.of("SONARR", "RADARR")) {
            JsonNode settings = apps.path(app);
            for (Job job : List.of(Job.SEARCH_MISSING, Job.SEARCH_UNMET_CUTOFF)) {
                JsonNode on = settings.path(job == Job.SEARCH_MISSING ? "MISSING" : "CUTOFF_UNMET");
                if (settings.isObject() && isSet(app) && on.asBoolean(true)) {
                    set(job.name(), "{max_concurrent_searches: 0}");
                    ObjectNode override = overrides.addObject();
                    override.putObject("when").put("job", job.key()).put("instance", app.toLowerCase(Locale.ROOT));
                    override.put(
                            "max_concurrent_searches",
                            settings.path("MAX_CONCURRENT_SCANS").asInt(3));
                    override.put(
                            "min_days_between_searches",
                            settings.path("MIN_DAYS_BEFORE_RESCAN").asInt(7));
                }
            }
        }
        if (!overrides.isEmpty()) {
            set("OVERRIDES", overrides.toString());
        }
    }

    private static ObjectNode entry(String url) {
        return JSON.createObjectNode().put("base_url", url);
    }

    /** It is checked here, so that an error names the variable that the user set. */
    private void rename(String old, Kind<?> kind, String successor) {
        String text = variables.getOrDefault(old, "");
        take(old, kind).ifPresent(valid -> set(successor, text));
    }

    private <T extends JsonNode> Optional<T> takeJson(String name, Class<T> type, String example) {
        return take(name).flatMap(text -> {
            Optional<T> json = parse(text).filter(type::isInstance).map(type::cast);
            if (json.isEmpty()) {
                findings.error(Place.variable(name), "must be JSON, such as " + example);
            }
            return json;
        });
    }

    private static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(JSON.readTree(text));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    private <T> Optional<T> take(String name, Kind<T> kind) {
        try {
            return take(name).map(text -> kind.read(new Node.Scalar(text, false)));
        } catch (BadValue e) {
            findings.error(Place.variable(name), e.problem());
            return Optional.empty();
        }
    }

    private Optional<String> take(String name) {
        return Optional.ofNullable(variables.remove(name)).filter(text -> !text.isBlank());
    }

    private boolean isSet(String name) {
        var environment = new Environment(variables);
        return environment
                .find(name)
                .filter(set -> !environment.value(set).isBlank())
                .isPresent();
    }

    private void set(String name, String value) {
        if (!isSet(name)) {
            variables.put(name, value);
        }
    }
}
