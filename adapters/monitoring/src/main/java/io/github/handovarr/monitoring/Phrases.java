package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Event;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.HandoffState;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.DownloadId;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.policy.ResolvedAction;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The phrases that several outputs share. */
public final class Phrases {
    /** What the page and a notification say when the ledger cannot be saved. */
    public static final String LEDGER_FAILS =
            "Handovarr cannot save its ledger, so it changes nothing. Check the free space and the permissions of its state folder.";

    static final String REPLACED_EARLY = "replaced_early";
    static final String SEEDING_ON = "seeding_on";

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    private static final Set<Reason> BLOCKLISTED =
            Set.of(Reason.BLOCKLISTED, Reason.BLOCKLISTED_AND_SEARCHED, Reason.ALREADY_BLOCKLISTED);

    private static final Set<Reason> KEEP_ENDINGS =
            Set.of(Reason.KEEP_TAKEN_BACK, Reason.KEEP_TAG_TAKEN_OFF, Reason.KEPT_BUT_GONE);

    /** About how long an *arr takes to search, grab, and show the grab in its queue. */
    private static final Duration SEARCH_TIME = Duration.ofMinutes(2);

    private Phrases() {}

    /** Returns a constant's name for machines. */
    public static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Returns a decision as it reads in a plan, in which no write is sent and no news is saved. */
    static String would(Decision decision) {
        Reason reason = decision.reason();
        if (reason.kind() != Reason.Kind.WRITE && !decision.changed()) {
            return decision.text();
        }
        String phrase = switch (reason.kind()) {
            case WRITE -> "would " + verb(reason);
            case STRIKE, CLEAR, SKIP, OUTAGE, HOLD, GUARD, OVERDUE, DONE, WITHDRAWN -> "would be " + reason.text();
            case FAILED, WAIT, NOTE, HANDED_OFF, REMOVED, FOLLOWED_UP -> "would note: " + reason.text();
        };
        return phrase + aside(decision.detail());
    }

    private static String verb(Reason write) {
        return switch (write) {
            case TAGGING -> "tag it";
            case UNTAGGING -> "take the tags off";
            case RESTORING_LIMITS -> "put its share limits back";
            case REMOVING -> "delete it, with its files";
            case DESELECTING -> "deselect unwanted files";
            case REFRESHING -> "ask the *arr to refresh its queue";
            case IGNORING -> "take it out of the queue; the torrent stays";
            case BLOCKLISTING -> "blocklist it";
            case KEEPING -> "add the protected tag";
            case UNKEEPING -> "take the protected tag off";
            case SEARCHING -> "search for it";
            case LOOKING_FOR_FILES -> "have the client look for its missing files again";
            case SENDING_TO_BACK -> "send it to the back of its client's queue, since others wait for a slot";
            default -> "be " + write.text();
        };
    }

    /** Returns what happens next, as a line of its own; or empty. */
    static String next(Reason reason) {
        return labelled("next", reason.next());
    }

    /** Returns a line that begins with this label; or empty, if the text is. */
    static String labelled(String label, String text) {
        return text.isEmpty() ? "" : label + ": " + text;
    }

    /** Returns what will be done to a flagged download, or the hold that will stop that; or empty, if it is said already. */
    static String action(Decision decision, Optional<Policy> policy) {
        if (decision.hold().isPresent()) {
            Reason hold = decision.hold().get();
            return hold == decision.reason() ? "" : hold.text() + "; " + hold.next();
        }
        return decision.action()
                .filter(action -> action.kind() != ResolvedAction.Kind.NOTHING)
                .map(action -> policy.flatMap(it -> it.job(decision.job())
                                .map(job -> action.text(it.forDownload(job, decision.overrides()), decision.privacy())))
                        .orElseGet(() -> withoutSettings(action, decision.privacy())))
                .orElse("");
    }

    /** The ledger alone does not tell whether Handovarr is the cleaner. */
    private static String withoutSettings(ResolvedAction action, Privacy privacy) {
        return action.allowsRemovalAfterSeeding(privacy)
                ? action.text() + "; with remove_after_seeding, Handovarr deletes it"
                : action.text();
    }

    /** Returns the job that flagged a handoff, and what it saw. */
    static String cause(Handoff handoff) {
        String byHand = handoff.requested() ? Reason.REQUESTED.text() : "a person put the tag on";
        return handoff.job().key() + aside(handoff.job() == Job.MANUAL ? byHand : handoff.cause());
    }

    /** Returns an open handoff's state. To call one done while its torrent awaits the cleaner would mislead. */
    static String state(Handoff handoff) {
        if (handoff.seedsOn()) {
            return SEEDING_ON;
        }
        return isReplacedEarly(handoff)
                ? REPLACED_EARLY
                : handoff.phase().state().key();
    }

    /** Returns where an open handoff stands, in words. */
    static String now(Handoff handoff) {
        Reason reason = standing(handoff);
        String told = "the *arr was told already, so only the torrent is left";
        if (handoff.seedsOn() && reason != Reason.AWAITING_SEEDING) {
            return handoff.besideCrossSeed()
                    ? "it stays, since a cross-seed possibly needs its files"
                    : "it seeds out its tracker's term (" + told + ")";
        } else if (isUnfinishedPrivate(handoff)) {
            return told + ", which is unfinished";
        }
        return reason.text(isReplacedEarly(handoff) ? told : handoff.detail());
    }

    /** Returns what comes next for an open handoff; or empty, if the attention list says that. */
    static String outlook(Handoff handoff) {
        Reason reason = standing(handoff);
        if (handoff.seedsOn() && reason != Reason.AWAITING_SEEDING) {
            return handoff.besideCrossSeed()
                    ? "there is nothing for you to do"
                    : "it stays until your cleaner deletes it, or you do once its tracker allows";
        }
        return isUnfinishedPrivate(handoff) ? "" : reason.next();
    }

    /** Returns whether it was replaced, and no cleaner that goes by seeding time will ever delete it. */
    private static boolean isUnfinishedPrivate(Handoff handoff) {
        return isReplacedEarly(handoff)
                && handoff.privacy() == Privacy.PRIVATE
                && handoff.cleaner().seededAt().isEmpty()
                && handoff.facts().filter(facts -> facts.percentDone() < 100).isPresent();
    }

    /** Returns that its replacement waits for its deletion, and how to have it sooner; or empty, if it does not. */
    static String sooner(Handoff handoff, String howToAsk) {
        boolean waits = handoff.phase() instanceof Phase.Waiting
                && handoff.reason() != Reason.AWAITING_REMOVAL_ONLY
                && !handoff.reason().isHold()
                && !handoff.besideCrossSeed()
                && handoff.origin().grab().isPresent()
                && BadReleaseCounts.blamesRelease(handoff);
        return waits
                ? "its replacement waits until it is deleted; to have it sooner, " + howToAsk
                        + ", or set followup_trigger: on_tagged"
                : "";
    }

    /** Returns the reason to show for an open handoff: that it is overdue says more than that it waits. */
    static Reason standing(Handoff handoff) {
        Reason waits =
                handoff.cleaner().seededAt().isPresent() ? Reason.AWAITING_SEEDING : Reason.AWAITING_REMOVAL_ONLY;
        return standing(
                isReplacedEarly(handoff) ? waits : handoff.reason(),
                handoff.phase().overdue());
    }

    static Reason standing(Reason reason, boolean overdue) {
        boolean onCleaner = reason == Reason.AWAITING_CLEANER || reason == Reason.AWAITING_REMOVAL_ONLY;
        return overdue && onCleaner ? Reason.OVERDUE : reason;
    }

    /** Returns a service's name, short enough for a column. */
    public static String service(Service service) {
        return service.name().isEmpty() ? service.type().label() : service.name();
    }

    /** Returns the strikes out of the one that acts, such as "2 of 4"; or empty if there are none. */
    static String strikes(Decision decision) {
        long last = decision.maxStrikes() + 1L;
        return decision.strikes() == 0 ? "" : Math.min(decision.strikes(), last) + " of " + last;
    }

    static String privacy(Privacy privacy) {
        return privacy == Privacy.UNKNOWN ? "" : key(privacy);
    }

    /** Returns who removed a handoff's download, if it is gone. */
    static Optional<String> removedBy(Handoff handoff) {
        return handoff.phase().removedBy().map(reason -> reason == Reason.REMOVED_BY_HANDOVARR ? "handovarr" : "other");
    }

    /** Returns what replaced a download and whether that imported, or that nothing has; empty if none is expected. */
    static String replacement(Handoff handoff, Ledger ledger) {
        boolean expected =
                handoff.expectsReplacement() && !handoff.origin().itemIds().isEmpty();
        String none = isSearching(handoff, ledger)
                ? new ServiceNames(ledger).of(handoff.download().service()) + " is searching for a replacement"
                : "no replacement has been found since";
        return handoff.followUp()
                .replacement()
                .map(next -> "replaced by " + next.title()
                        + switch (next.state()) {
                            case GRABBED -> ", which is not imported yet";
                            case IMPORTED -> ", which was imported";
                            case FAILED -> ", which failed or was removed before its import";
                        })
                .orElse(expected ? none : "");
    }

    /** Returns whether it is too early to say that nothing was found: no cycle has begun since the search could end. */
    static boolean isSearching(Handoff handoff, Ledger ledger) {
        Instant looked = ledger.cycleAt().orElse(Instant.MIN);
        return !handoff.followUp().skipsSearch()
                && handoff.phase()
                        .endedAt()
                        .filter(at -> looked.isBefore(at.plus(SEARCH_TIME)))
                        .isPresent();
    }

    /** Returns a warning for a handoff that was withdrawn after its release was blocklisted; or empty. */
    static String staysBlocklisted(Handoff handoff) {
        return handoff.phase().state() == HandoffState.WITHDRAWN && wasBlocklisted(handoff)
                ? "it stays blocklisted, and the *arr will not import it by itself"
                : "";
    }

    static boolean wasBlocklisted(Handoff handoff) {
        return handoff.events().stream().map(Event::reason).anyMatch(BLOCKLISTED::contains);
    }

    /** Returns whether it ended with the *arr being told, so that a replacement is to be expected. */
    static boolean isFollowedUp(Handoff handoff) {
        Reason reason = handoff.reason();
        return handoff.phase().state() == HandoffState.DONE
                && (reason.kind() == Reason.Kind.FOLLOWED_UP || reason == Reason.ALREADY_BLOCKLISTED);
    }

    /** Returns whether it was followed up early, and its torrent still awaits the cleaner. */
    static boolean isReplacedEarly(Handoff handoff) {
        return handoff.phase().lastSeen() instanceof Phase.Replaced phase && phase.awaitsCleaner();
    }

    /** Returns when a torrent that is still there will have seeded for {@code remove_after_seeding}. */
    static Optional<Instant> seededAt(Handoff handoff) {
        return handoff.cleaner()
                .seededAt()
                .filter(at -> waits(handoff) && handoff.phase().removedBy().isEmpty());
    }

    /** Returns when a handoff will be overdue, unless it is already or the end of its seeding says more. */
    static Optional<Instant> deadline(Handoff handoff) {
        return handoff.overdueAt()
                .filter(at -> !handoff.phase().overdue() && seededAt(handoff).isEmpty());
    }

    /** Returns how long a handoff may still wait; or empty, if no end is known. */
    static String timeLeft(Handoff handoff, Instant now) {
        Optional<String> due =
                deadline(handoff).map(at -> at.isAfter(now) ? "in " + age(now, at) : "in the next cycle");
        if (due.isPresent()) {
            return handoff.besideCrossSeed()
                    ? "its timeout passes " + due.get()
                    : "overdue " + due.get() + ", unless it is deleted by then";
        }
        return seededAt(handoff)
                .map(at -> at.isAfter(now) ? "about " + age(now, at) + " of seeding left" : "it has seeded long enough")
                .orElse("");
    }

    /** Returns whether a handoff is among the open ones. */
    static boolean waits(Handoff handoff) {
        return handoff.phase().state().isOpen() || isReplacedEarly(handoff) || handoff.seedsOn();
    }

    /** Returns the overrides that applied, as a line of its own; or empty. */
    static String overrides(List<String> conditions) {
        return conditions.isEmpty()
                ? ""
                : (conditions.size() == 1 ? "override: " : "overrides: ") + String.join("; ", conditions);
    }

    /** Returns what a person asked for. */
    static String asked(Request request) {
        return switch (request.kind()) {
            case KEEP -> "you asked to keep it";
            case UNKEEP -> "you asked to stop keeping it";
            case REPLACE -> "you asked to have it replaced";
        };
    }

    /** Returns what has come of a request. */
    static String answer(Request request) {
        String done = switch (request.kind()) {
            case KEEP -> "done: no job touches it";
            case UNKEEP -> "done: it is no longer kept";
            case REPLACE -> "accepted: it is treated as a bad download";
        };
        return request.granted() ? done + aside(request.detail()) : request.text();
    }

    /** Returns whether it is a keep that was carried out, and has ended since. */
    static boolean isEndedKeep(Request request) {
        return KEEP_ENDINGS.contains(request.reason());
    }

    /** Returns the text in brackets, to follow a phrase; or empty. */
    private static String aside(String text) {
        return text.isEmpty() ? "" : " (" + text + ")";
    }

    /** Returns what a download is known by in every output: its hash in lower case, or its usenet id. */
    static String id(DownloadId download) {
        return download.id().toLowerCase(Locale.ROOT);
    }

    /** Returns how long ago something was, in its two largest units. A time in the future counts as now. */
    static String age(Instant then, Instant now) {
        Duration age = then.isAfter(now) ? Duration.ZERO : Duration.between(then, now);
        if (age.toDays() > 0) {
            return age.toDays() + "d " + age.toHoursPart() + "h";
        }
        if (age.toHours() > 0) {
            return age.toHours() + "h " + age.toMinutesPart() + "m";
        }
        return age.toMinutes() > 0 ? age.toMinutes() + "m" : age.toSeconds() + "s";
    }

    static String time(Instant instant, Clock clock) {
        return TIME.format(instant.atZone(clock.getZone()));
    }

    /** Returns the text with a capital first letter. */
    static String sentence(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
