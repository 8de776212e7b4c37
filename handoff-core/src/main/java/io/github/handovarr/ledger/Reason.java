package io.github.handovarr.ledger;

import java.util.Locale;

/** Why a download is where it is. The names are stored in ledgers, so none is ever renamed or removed. */
public enum Reason {
    STRUCK(Kind.STRIKE, "flagged", "the job acts when the strikes exceed max_strikes"),
    NO_EVIDENCE(Kind.WAIT, "no evidence either way, so the strikes stay", "it is looked at again next cycle"),
    CLEARED(Kind.CLEAR, "cleared, so the strikes are reset", ""),

    PROTECTED(Kind.SKIP, "left alone: it has the protected tag", ""),
    IGNORED_CLIENT(Kind.SKIP, "left alone: its client is in ignored_download_clients", ""),
    SKIPPED_BY_MODE(Kind.SKIP, "left alone: action_mode is skip", ""),
    SKIPPED_BY_HANDLING(Kind.SKIP, "left alone: its tracker handling is skip", ""),
    USENET_HAS_NO_TAGS(Kind.SKIP, "left alone: a usenet download cannot be tagged", ""),
    ADDED_BY_HAND(Kind.SKIP, "left alone: no *arr grabbed it, so someone added it by hand", ""),
    PICKED_BY_HAND(Kind.SKIP, "left alone: someone picked it in an interactive search", ""),
    NO_JOB(Kind.SKIP, "stuck, and no job that is on removes it", ""),
    CLIENT_ERROR(Kind.SKIP, "stuck: its client reports an error", ""),
    STILL_IMPORTING(Kind.SKIP, "stuck: the *arr has not finished importing it", ""),
    STILL_SEEDING(Kind.SKIP, "kept: it is over its share limit, but still seeding", ""),
    LIMIT_NOT_REACHED(Kind.SKIP, "kept: it is stopped, but has reached no share limit", ""),
    AWAITS_IMPORT(Kind.SKIP, "kept: it still awaits import", ""),

    CLIENT_UNAVAILABLE(Kind.OUTAGE, "held: qBittorrent did not answer", "ends when it answers"),
    ARR_UNAVAILABLE(Kind.OUTAGE, "held: the *arr did not answer", "ends when it answers"),
    UNREAD(Kind.HOLD, "held: a detail could not be read", "ends when it can be read"),
    OVERRIDE_UNKNOWN(
            Kind.HOLD,
            "held: it cannot be told whether an override applies",
            "ends when what the override asks about can be read"),
    SERVICE_NOT_CONFIGURED(Kind.HOLD, "held: its service is no longer configured", "ends when it is configured again"),
    CLIENT_NOT_CONFIGURED(
            Kind.HOLD,
            "held: its client is not configured, so it cannot be tagged and may be private",
            "ends when the client is configured or ignored"),
    NOT_LISTED(Kind.HOLD, "held: its client does not list it", "ends when it is listed, or leaves the queue"),
    CLIENT_TIE(
            Kind.HOLD,
            "held: several clients list it",
            "ends when one client's name is the one that the *arr uses, or only one lists it"),
    SHARED(Kind.HOLD, "held: another *arr queues it too", "ends when every one of them flags it"),
    NOT_QUEUED(Kind.HOLD, "held: it is not in the queue", "ends when its row is back, or the torrent is gone"),
    MATCH_UNCONFIRMED(
            Kind.HOLD, "held: the job cannot confirm its match now", "ends when the job answers, or it is gone"),
    MAY_BE_CROSS_SEED(
            Kind.HOLD,
            "held: a torrent that shares its files is being checked, and may be complete",
            "ends when the check does"),
    MOUNT_LOST(
            Kind.HOLD,
            "held: the *arr finds no files, and nothing shows that the release lacks them",
            "ends when the *arr can see the download folder"),
    SYSTEM_FAULT(
            Kind.HOLD,
            "held: the import is blocked, but not by a fault of the release",
            "ends when the *arr can import it"),
    AWAITS_UNPACKER(Kind.HOLD, "held: it is an archive that nothing has unpacked yet", "ends when it is unpacked"),
    NEEDS_PERSON(
            Kind.HOLD,
            "held: the import is blocked, and only a person can tell whether the files are good",
            "ends when you import or remove it in the *arr"),
    GRAB_MISMATCH(
            Kind.HOLD,
            "held: this *arr's history lacks the stored grab, so it may be another server",
            "ends when the *arr that grabbed it is configured, or 30 days after the removal"),
    BLOCKLIST_ATTEMPTS(
            Kind.HOLD,
            "held: three attempts to blocklist it had no effect",
            "ends when you mark it as failed in the *arr's history, or with new attempts after 24 hours"),

    DISCONNECTED(Kind.GUARD, "held: qBittorrent is disconnected", "ends when it connects"),
    NOTHING_MOVES(
            Kind.GUARD,
            "held: a download stalled and nothing in qBittorrent moves, so the line may be down",
            "ends when something moves, or after 6 hours"),
    LINE_UNPROVEN(
            Kind.GUARD,
            "held: its tracker does not answer, so the line or the tracker may be down",
            "ends when its tracker answers or, for a public torrent, when data moves in the client"),
    MASS_MISSING_FILES(
            Kind.GUARD,
            "held: most torrents in its folder have missing files or errors, so a disk may be offline",
            "ends when fewer do"),
    MASS_VANISHING(
            Kind.GUARD,
            "held: torrents that were not handed off vanished too",
            "ends when they return, or after 24 hours"),
    CROSS_SEED(Kind.GUARD, "held: another complete torrent shares its files", "ends when none does"),
    REPLACEMENT_LOOP(
            Kind.GUARD,
            "held: its item was replaced five times in 24 hours",
            "ends when the first of those is 24 hours old"),
    ACTION_LIMIT(Kind.GUARD, "held: this cycle has reached max_actions_per_cycle", "ends with the next cycle"),

    TAGGING(Kind.WRITE, "tagging", "the tag is read back"),
    UNTAGGING(Kind.WRITE, "taking the tags off", "it is withdrawn once they are seen to be off"),
    RESTORING_LIMITS(Kind.WRITE, "putting its share limits back", "it is withdrawn once they are seen to be back"),
    REMOVING(Kind.WRITE, "removing", "the removal is confirmed"),
    DESELECTING(Kind.WRITE, "deselecting unwanted files", "the file list is read back"),
    REFRESHING(Kind.WRITE, "asking the *arr to refresh its queue", "the follow-up goes on once its row has left"),
    IGNORING(Kind.WRITE, "taking it out of the queue; the torrent stays", "it is blocklisted once its row has left"),
    BLOCKLISTING(Kind.WRITE, "blocklisting", "the *arr's history is read back"),
    SEARCHING(Kind.WRITE, "searching", ""),
    WRITE_FAILED(Kind.FAILED, "a write had no effect", "it is tried again, with back-off"),

    AWAITING_CLEANER(Kind.WAIT, "waiting for the cleaner", "the cleaner deletes it, and then the follow-up runs"),
    AWAITING_REMOVAL_ONLY(Kind.WAIT, "waiting for the cleaner", "the cleaner deletes it; no follow-up is due"),
    BESIDE_CROSS_SEED(
            Kind.WAIT,
            "not tagged, since a cross-seed needs its files",
            "it is replaced early, as followup_trigger or on_timeout asks, and the files stay"),
    CONFIRMING_REMOVAL(Kind.WAIT, "no longer listed", "a second listing confirms that it is gone"),
    AWAITING_ROW(Kind.WAIT, "gone, but still in the *arr's queue", "the follow-up goes on once its row has left"),
    AWAITING_OUTCOME(
            Kind.WAIT, "a write shows no effect yet", "it is sent again if nothing shows it after five minutes"),

    HANDED_OFF(Kind.HANDED_OFF, "handed off", ""),
    RESUMED(Kind.HANDED_OFF, "the tag is back, so the handoff resumes", ""),
    REQUEST_WAITS(Kind.WAIT, "your request waits", "it is taken up within 20 seconds"),
    REQUESTED(Kind.NOTE, "you asked to have it replaced", ""),
    KEPT(Kind.NOTE, "you asked to keep it, so no job touches it", ""),
    KEEPING(Kind.WRITE, "adding the protected tag, as you asked", "the tag is read back"),
    NO_LONGER_THERE(Kind.SKIP, "nothing was done: the download is no longer there", ""),
    TEST_RUN(Kind.SKIP, "nothing was done: test_run is on", ""),
    ALREADY_REPLACED(Kind.SKIP, "nothing was done: it has been replaced already", ""),
    AWAITING_SEEDING(
            Kind.WAIT, "seeding out its time", "Handovarr removes it once it has seeded for remove_after_seeding"),
    CAME_BACK(Kind.NOTE, "the torrent is back", ""),
    REMOVED_BY_HANDOVARR(Kind.REMOVED, "removed by Handovarr", ""),
    REMOVED_BY_OTHER(Kind.REMOVED, "removed by the cleaner, or something other than Handovarr", ""),
    OVERDUE(
            Kind.OVERDUE,
            "overdue: the cleaner has not deleted it",
            "check the cleaner's rules, unless they keep it on purpose"),

    BLOCKLISTED(Kind.FOLLOWED_UP, "blocklisted", ""),
    BLOCKLISTED_AND_SEARCHED(Kind.FOLLOWED_UP, "blocklisted, and searched for", ""),
    SEARCHED(Kind.FOLLOWED_UP, "searched for", ""),
    ALREADY_BLOCKLISTED(Kind.DONE, "done: the *arr had marked it as failed already", ""),
    NOTHING_TO_FOLLOW_UP(Kind.DONE, "done: there is nothing to blocklist or search for", ""),
    FOLLOW_UP_OFF(Kind.DONE, "done: deferred_arr_followup is off", ""),
    NO_GRAB(Kind.DONE, "done: the *arr's history has no grab to blocklist", ""),
    IMPORTED(Kind.DONE, "done: it was imported, so it is not blocklisted", ""),
    GRABBED_AGAIN(Kind.DONE, "done: it was grabbed again, so it is not blocklisted", ""),
    SUPERSEDED(Kind.DONE, "done: superseded, since the same torrent was added anew", ""),

    RECOVERED(Kind.WITHDRAWN, "withdrawn: it recovered", ""),
    NOT_AT_FAULT(Kind.WITHDRAWN, "withdrawn: nothing shows any longer that the release is at fault", ""),
    CROSS_SEED_LEFT(Kind.WITHDRAWN, "withdrawn: its cross-seed is gone, so it can be handed off with a tag", ""),
    NOW_PROTECTED(Kind.WITHDRAWN, "withdrawn: it gained the protected tag", ""),
    CONFIG_CHANGED(Kind.WITHDRAWN, "withdrawn: the configuration no longer asks for it", ""),
    CROSS_SEED_APPEARED(Kind.WITHDRAWN, "withdrawn: another complete torrent now shares its files", ""),
    NOW_SHARED(Kind.WITHDRAWN, "withdrawn: another *arr wants this torrent", ""),
    TAG_TAKEN_OFF(Kind.WITHDRAWN, "withdrawn: someone took the tag off", "putting the tag back resumes the handoff");

    /** What sort of thing a reason is, for outputs that treat sorts differently. */
    public enum Kind {
        /** A job matched. */
        STRIKE,
        /** A job reset its strikes. */
        CLEAR,
        /** It is left alone, as the policy asks. */
        SKIP,
        /** A hold, because a whole service did not answer. It comes to many downloads at once. */
        OUTAGE,
        /** A hold, because something is in doubt. */
        HOLD,
        /** A hold by one of the guards. */
        GUARD,
        /** A write is about to be sent. */
        WRITE,
        /** A write had no effect. */
        FAILED,
        /** Nothing is to be done now. */
        WAIT,
        /** Something for the history that changes little. */
        NOTE,
        /** The tag was read back. */
        HANDED_OFF,
        /** It is confirmed to be gone. */
        REMOVED,
        /** The handoff's timeout passed. */
        OVERDUE,
        /** Done, and the *arr was told. */
        FOLLOWED_UP,
        /** Done, with nothing to tell the *arr. */
        DONE,
        /** The handoff was called off. */
        WITHDRAWN
    }

    private final Kind kind;
    private final String text;
    private final String next;

    Reason(Kind kind, String text, String next) {
        this.kind = kind;
        this.text = text;
        this.next = next;
    }

    /** Returns its sort. */
    public Kind kind() {
        return kind;
    }

    /** Returns its name for machines, such as {@code cross_seed}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns it in words. */
    public String text() {
        return text;
    }

    /** Returns it in words, with the particulars in brackets if there are any. */
    public String text(String detail) {
        return detail.isEmpty() ? text : text + " (" + detail + ")";
    }

    /** Returns what ends a hold, or what happens next; empty if nothing does. */
    public String next() {
        return next;
    }

    /** Returns whether it says that an import is blocked by something that is not, or may not be, the release's fault. */
    public boolean sparesRelease() {
        return this == SYSTEM_FAULT || this == MOUNT_LOST || this == AWAITS_UNPACKER || this == NEEDS_PERSON;
    }

    /** Returns whether it keeps Handovarr from striking or acting. */
    public boolean isHold() {
        return kind == Kind.OUTAGE || kind == Kind.HOLD || kind == Kind.GUARD;
    }
}
