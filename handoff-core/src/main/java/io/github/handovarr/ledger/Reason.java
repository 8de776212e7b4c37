package io.github.handovarr.ledger;

import java.util.Locale;

/** Why a download is where it is. The names are stored in ledgers, so none is ever renamed or removed. */
public enum Reason {
    STRUCK(
            Kind.STRIKE,
            "flagged",
            "it gets one strike in each cycle while this lasts, and the last strike acts; run 'handovarr keep' to spare it"),
    PATIENT(
            Kind.STRIKE,
            "flagged, and given time to recover",
            "the job acts once the trouble has lasted for its patience; run 'handovarr replace' to act now, or 'handovarr keep' to spare it"),
    NO_EVIDENCE(
            Kind.WAIT,
            "neither bad nor good in this cycle, so its strikes stay as they are",
            "the next cycle looks again; there is nothing for you to do"),
    CLEARED(Kind.CLEAR, "cleared: the problem is gone, so its strikes are reset", ""),

    PROTECTED(
            Kind.SKIP,
            "left alone: it has the protected tag",
            "take that tag off in your client if Handovarr should judge it"),
    IGNORED_CLIENT(
            Kind.SKIP,
            "left alone: its client is in ignored_download_clients",
            "take the client off that list if Handovarr should judge it"),
    SKIPPED_BY_MODE(
            Kind.SKIP, "left alone: action_mode is skip for this job", "remove it in the *arr, or change action_mode"),
    SKIPPED_BY_HANDLING(
            Kind.SKIP,
            "left alone: the config says skip for torrents of this kind of tracker",
            "remove it in the *arr, or change private_tracker_handling, public_tracker_handling or the override"),
    USENET_HAS_NO_TAGS(
            Kind.SKIP,
            "left alone: the job only tags, and this download cannot be tagged",
            "remove it in the *arr, or set action_mode to remove"),
    ADDED_BY_HAND(
            Kind.SKIP,
            "left alone: no *arr grabbed it, so someone added it by hand",
            "remove it in your client if you no longer want it"),
    PICKED_BY_HAND(
            Kind.SKIP,
            "left alone: someone picked it in an interactive search",
            "remove it in the *arr if you no longer want it"),
    GRABBED_BY_ANOTHER(
            Kind.SKIP,
            "left alone: another *arr grabbed it, and only that one may blame it",
            "give each *arr a category of its own in the download client"),
    UNKNOWN_FILES(
            Kind.SKIP,
            "left alone: nothing in it shows a fake",
            "it stays; if the *arr cannot import it, import or remove it there by hand"),
    UNFINISHED_PRIVATE(
            Kind.SKIP,
            "replaced, but this private torrent is unfinished, so it never gains the seeding time that a cleaner waits for",
            "look up what its tracker asks of a partial download, and then delete it in your client; or run 'handovarr keep' to let it stay"),
    NOT_MOVING(
            Kind.SKIP,
            "stuck: it has not moved for two weeks, in a client that Handovarr cannot read",
            "look at it in that client, or remove it in the *arr"),
    REPEATED_FAKES(
            Kind.SKIP,
            "removed, and not searched for again: six releases for this item were bad within 24 hours",
            "pick a release by hand in the *arr, and look at which indexer lists the fakes"),
    NO_JOB(
            Kind.SKIP,
            "stuck, and none of the jobs that you turned on deals with this",
            "it stays until you remove it in the *arr, or turn on a job for it"),
    CLIENT_ERROR(
            Kind.SKIP,
            "stuck: its download client reports an error",
            "it stays until the error is gone; the client's log names the cause"),
    STILL_IMPORTING(
            Kind.SKIP,
            "stuck: it is complete, but the *arr has not finished importing it",
            "it stays until the *arr imports it; the *arr's log says why it has not"),
    STILL_SEEDING(
            Kind.SKIP,
            "kept: it is over its share limit, but still seeding",
            "it is looked at again once your client stops it"),
    LIMIT_NOT_REACHED(
            Kind.SKIP,
            "kept: it is stopped, but has reached no share limit",
            "it stays; resume it in your client to let it reach the limit"),
    AWAITS_IMPORT(Kind.SKIP, "kept: the *arr has not imported it yet", "it is looked at again after the import"),

    CLIENT_UNAVAILABLE(
            Kind.OUTAGE,
            "held: its download client did not answer",
            "Handovarr carries on as soon as the client answers; check that it runs"),
    ARR_UNAVAILABLE(
            Kind.OUTAGE,
            "held: its *arr did not answer",
            "Handovarr carries on as soon as the *arr answers; check that it runs"),
    UNREAD(
            Kind.HOLD,
            "held: something that Handovarr must know first could not be read",
            "each cycle tries again; if this lasts, run 'handovarr check'"),
    OVERRIDE_UNKNOWN(
            Kind.HOLD,
            "held: an override may apply, but what its condition asks about could not be read",
            "each cycle tries again; if this lasts, change the override's condition"),
    SERVICE_NOT_CONFIGURED(
            Kind.HOLD,
            "held: its *arr or client is no longer in the config",
            "it waits until you put that service back"),
    CLIENT_NOT_CONFIGURED(
            Kind.HOLD,
            "held: its client is not in the config, so it cannot be tagged and may be private",
            "it waits until you add the client under download_clients, or to ignored_download_clients"),
    NOT_LISTED(
            Kind.HOLD,
            "held: its download client does not list the torrent",
            "it waits until the client lists it, or it leaves the *arr's queue; check that the config names the right client"),
    CLIENT_TIE(
            Kind.HOLD,
            "held: several of your clients have this torrent, and it is unclear which one the *arr uses",
            "it waits until only one has it, or you give the right client the name that it has in the *arr"),
    SHARED(
            Kind.HOLD,
            "held: another *arr has the same torrent in its queue",
            "it waits until every one of them finds it bad; to move on now, remove it in the *arr"),
    NOT_QUEUED(
            Kind.HOLD,
            "held: it is missing from the *arr's queue, as after a restart of the *arr",
            "it waits until it is back in the queue, or the torrent is gone; there is usually nothing for you to do"),
    MATCH_UNCONFIRMED(
            Kind.HOLD,
            "held: Handovarr cannot tell right now whether it is still bad",
            "each cycle looks again; if this lasts, look at it in your client"),
    MAY_BE_CROSS_SEED(
            Kind.HOLD,
            "held: your client is checking another torrent that may share its files",
            "it waits until that check ends; there is nothing for you to do"),
    ASKING_FOR_ALTERNATIVE(
            Kind.HOLD,
            "held: it has data, so the *arr is first asked whether another release exists",
            "the job acts if there is one; otherwise it stays for wait_for_alternative"),
    FILES_NOT_LOOKED_FOR(
            Kind.HOLD,
            "held: its files may be back, but its client cannot safely be told to look for them",
            "check that the disk is mounted and restart the client; if the files are gone for good, run 'handovarr replace'"),
    MOUNT_LOST(
            Kind.HOLD,
            "held: the *arr finds no files in it, but the release may well have them",
            "it waits until the *arr can see the download folder; check its mount and any remote path mapping"),
    SYSTEM_FAULT(
            Kind.HOLD,
            "held: the import is blocked by your system, not by the release",
            "it waits until the *arr can import it; fix what the *arr's message names"),
    AWAITS_UNPACKER(
            Kind.HOLD,
            "held: it is an archive that nothing has unpacked yet",
            "it waits until it is unpacked; check that your unpacker runs"),
    NEEDS_PERSON(
            Kind.HOLD,
            "held: the import is blocked, and only a person can tell whether the files are good",
            "it waits until you import or remove it in the *arr's queue"),
    GRAB_MISMATCH(
            Kind.HOLD,
            "held: the *arr has no record of grabbing it, so it may not be the same server as before",
            "it waits until the *arr that grabbed it is in the config, or is dropped 30 days after the removal"),
    BLOCKLIST_ATTEMPTS(
            Kind.HOLD,
            "held: the *arr was asked three times to blocklist it, and did not",
            "Handovarr tries again after 24 hours; to end it now, mark it as failed in the *arr's history"),

    DISCONNECTED(
            Kind.GUARD,
            "held: its torrent client says that it is disconnected, so even good downloads stall",
            "Handovarr carries on once the client connects; check your internet connection and VPN"),
    NOTHING_MOVES(
            Kind.GUARD,
            "held: it has stalled, but nothing else in its client moves either, so your connection may be down",
            "Handovarr carries on once anything moves, or after 6 hours; check your internet connection and VPN"),
    LINE_UNPROVEN(
            Kind.GUARD,
            "held: its tracker does not answer, so your connection or the tracker may be down",
            "it waits until the tracker answers or, if it is public, until anything moves in the client; check your VPN and the tracker"),
    NO_ALTERNATIVE(
            Kind.GUARD,
            "held: no other release was found, so it may still finish",
            "it stays in the queue, and the *arr is asked again each day until wait_for_alternative ends; run 'handovarr replace' to give it up now"),
    TRACKER_REFUSES_USER(
            Kind.GUARD,
            "held: its tracker turns your client or account away, so no release from there can download",
            "it waits until the tracker accepts you; see to what its message names"),
    DHT_EMPTY(
            Kind.GUARD,
            "held: it has no tracker and the DHT shows no nodes, so your connection may be down",
            "it waits until the DHT has nodes, or anything moves in the client; check your internet connection and VPN"),
    TRACKER_WORD_OLD(
            Kind.GUARD,
            "held: nothing moves in its client, and your connection may have dropped since the tracker last answered",
            "strikes begin once anything moves, or it has been stuck for two hours; there is nothing for you to do"),
    THROTTLED(
            Kind.GUARD,
            "held: a speed limit leaves it too little to show whether it can download",
            "it waits until you raise the limit, or fewer downloads share it"),
    MASS_MISSING_FILES(
            Kind.GUARD,
            "held: most torrents in its folder have missing files or errors, so a disk may be offline",
            "Handovarr carries on once fewer do; check that the disk is mounted, and have the client recheck them"),
    MASS_VANISHING(
            Kind.GUARD,
            "held: it is gone, but so are many other torrents, so the client may have lost its list",
            "Handovarr carries on when they return, or after 24 hours; check your client"),
    CROSS_SEED(
            Kind.GUARD,
            "held: another torrent possibly shares its files, and deleting them would break that cross-seed",
            "it waits until the other torrent is gone; if your cross-seeds are hard links, set cross_seeds_are_hardlinks under general"),
    REPLACEMENT_LOOP(
            Kind.GUARD,
            "held: five releases for the same item were replaced in 24 hours, so the fault may lie elsewhere",
            "Handovarr carries on when the first of those is 24 hours old; meanwhile you can pick a release by hand in the *arr"),
    ACTION_LIMIT(
            Kind.GUARD,
            "held: this cycle has already acted on max_actions_per_cycle downloads",
            "its turn comes in one of the next cycles; raise that limit to go faster"),

    TAGGING(Kind.WRITE, "tagging it for the cleaner", "Handovarr checks at once that the tag is on"),
    UNTAGGING(
            Kind.WRITE,
            "taking the tags off",
            "the handoff is withdrawn as soon as the client shows that they are off"),
    RESTORING_LIMITS(
            Kind.WRITE,
            "putting its share limits back",
            "the handoff is withdrawn as soon as the client shows that they are back"),
    REMOVING(Kind.WRITE, "removing it", "Handovarr checks at once that it is gone"),
    DESELECTING(Kind.WRITE, "deselecting unwanted files", "the next cycle checks that they are no longer downloaded"),
    LOOKING_FOR_FILES(
            Kind.WRITE,
            "having the client look for its missing files again",
            "the next cycle sees whether they are back"),
    SENDING_TO_BACK(Kind.WRITE, "sending it to the back of its client's queue, since others wait for a slot", ""),
    REFRESHING(
            Kind.WRITE,
            "asking the *arr to refresh its queue",
            "it is blocklisted, if that is due, as soon as it has left the queue"),
    IGNORING(
            Kind.WRITE,
            "taking it out of the *arr's queue; the torrent stays",
            "it is blocklisted as soon as it has left the queue"),
    BLOCKLISTING(Kind.WRITE, "blocklisting", "Handovarr checks at once that the *arr has marked it as failed"),
    SEARCHING(Kind.WRITE, "searching", ""),
    WRITE_FAILED(
            Kind.FAILED,
            "a change that Handovarr asked for did not happen",
            "it is tried again in the next cycle, and then less and less often; run 'handovarr check' and look at the service's log"),

    AWAITING_CLEANER(
            Kind.WAIT,
            "waiting for the cleaner",
            "it stays until a cleaner, such as qbit_manage, deletes it, or you do once its tracker allows; Handovarr then has the *arr blocklist it and look for another"),
    AWAITING_REMOVAL_ONLY(
            Kind.WAIT,
            "waiting for the cleaner",
            "it stays until a cleaner, such as qbit_manage, deletes it, or you do once its tracker allows; nothing more is due after that"),
    BESIDE_CROSS_SEED(
            Kind.WAIT,
            "not tagged, since a cross-seed possibly needs its files",
            "the *arr is told to replace it, at once or at the timeout as your config says, and the files stay"),
    CONFIRMING_REMOVAL(
            Kind.WAIT,
            "no longer listed, so it seems to be deleted",
            "Handovarr looks a second time shortly, to be sure"),
    AWAITING_ROW(
            Kind.WAIT,
            "gone, but still in the *arr's queue",
            "it is blocklisted, if that is due, as soon as the *arr drops it from the queue"),
    AWAITING_OUTCOME(
            Kind.WAIT,
            "a change was sent, and does not show yet",
            "it is sent again if it still does not show after five minutes"),

    HANDED_OFF(Kind.HANDED_OFF, "handed off to the cleaner", ""),
    RESUMED(Kind.HANDED_OFF, "the tag is back, so the handoff resumes", ""),
    REQUEST_WAITS(Kind.WAIT, "your request waits", "it is taken up within 10 seconds"),
    REQUESTED(Kind.NOTE, "you asked to have it replaced", ""),
    KEPT(Kind.NOTE, "you asked to keep it, so no job touches it", ""),
    KEEPING(Kind.WRITE, "adding the protected tag, as you asked", "Handovarr checks at once that the tag is on"),
    UNKEEPING(Kind.WRITE, "taking the protected tag off, as you asked", "Handovarr checks at once that the tag is off"),
    UNKEPT(Kind.NOTE, "you took the keep back", ""),
    KEEP_TAKEN_BACK(Kind.NOTE, "the keep ended: you took it back", ""),
    KEEP_TAG_TAKEN_OFF(Kind.NOTE, "the keep ended: it no longer has the protected tag", ""),
    KEPT_BUT_GONE(Kind.NOTE, "the keep ended: the download is gone, and Handovarr did not remove it", ""),
    NOT_KEPT(Kind.SKIP, "already done: it is not kept", ""),
    KEPT_AGAIN(Kind.SKIP, "nothing was done: you have asked to keep it since", ""),
    NO_LONGER_THERE(Kind.SKIP, "too late: the download is no longer there", ""),
    TEST_RUN(Kind.SKIP, "nothing was done: test_run is on", ""),
    ALREADY_REPLACED(Kind.SKIP, "already done: it has been replaced", ""),
    AWAITING_SEEDING(
            Kind.WAIT,
            "seeding until it reaches remove_after_seeding",
            "Handovarr then deletes it with its files; run 'handovarr keep' to spare it"),
    CAME_BACK(Kind.NOTE, "the torrent is back", ""),
    REMOVED_BY_HANDOVARR(Kind.REMOVED, "removed by Handovarr", ""),
    REMOVED_BY_OTHER(Kind.REMOVED, "removed by the cleaner, or something other than Handovarr", ""),
    OVERDUE(
            Kind.OVERDUE,
            "overdue: the cleaner has not deleted it within handoff_timeout",
            "check the cleaner's rules, or delete it once its tracker allows; an unfinished private torrent gains no seeding time, so run 'handovarr replace'; or raise handoff_timeout"),

    BLOCKLISTED(Kind.FOLLOWED_UP, "blocklisted, so the *arr will not pick this release again", ""),
    BLOCKLISTED_AND_SEARCHED(Kind.FOLLOWED_UP, "blocklisted, and the *arr was asked to search for another release", ""),
    SEARCHED(Kind.FOLLOWED_UP, "searched for", ""),
    ALREADY_BLOCKLISTED(Kind.DONE, "done: the *arr had marked it as failed already", ""),
    NOTHING_TO_FOLLOW_UP(Kind.DONE, "done: there is nothing to blocklist or search for", ""),
    FOLLOW_UP_OFF(Kind.DONE, "done: it is not blocklisted or searched for, since deferred_arr_followup is off", ""),
    NO_GRAB(Kind.DONE, "done: the *arr has no record of grabbing it, so it cannot be blocklisted", ""),
    IMPORTED(Kind.DONE, "done: it was imported, so it is not blocklisted", ""),
    GRABBED_AGAIN(Kind.DONE, "done: it was grabbed again, so it is not blocklisted", ""),
    SUPERSEDED(Kind.DONE, "done: the same torrent was added again, and counts as a new download", ""),

    RECOVERED(Kind.WITHDRAWN, "withdrawn: it recovered", ""),
    NOT_AT_FAULT(Kind.WITHDRAWN, "withdrawn: nothing shows any longer that the release is at fault", ""),
    CROSS_SEED_LEFT(Kind.WITHDRAWN, "withdrawn: its cross-seed is gone, so it can be handed off with a tag", ""),
    FINISHED_AFTER_ALL(
            Kind.WITHDRAWN,
            "withdrawn: it finished after all, and nothing else has been imported in its place",
            "the *arr no longer watches it, so import it under Wanted > Manual Import from the client's download folder"),
    NOW_PROTECTED(Kind.WITHDRAWN, "withdrawn: it gained the protected tag", ""),
    CONFIG_CHANGED(Kind.WITHDRAWN, "withdrawn: the configuration no longer asks for it", ""),
    CROSS_SEED_APPEARED(Kind.WITHDRAWN, "withdrawn: another torrent now possibly shares its files", ""),
    NOW_SHARED(Kind.WITHDRAWN, "withdrawn: another *arr wants this torrent", ""),
    TAG_TAKEN_OFF(
            Kind.WITHDRAWN,
            "withdrawn: someone took the tag off",
            "no job touches it now; put the tag back to resume the handoff");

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
        /** A hold, because something is not known. */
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
        /** The handoff was withdrawn. */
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

    /** Returns what happens next and when, and what the user can do; empty if nothing follows. */
    public String next() {
        return next;
    }

    /** Returns whether it says that an import is blocked by something that is not, or may not be, the release's fault. */
    public boolean sparesRelease() {
        return this == SYSTEM_FAULT
                || this == MOUNT_LOST
                || this == AWAITS_UNPACKER
                || this == NEEDS_PERSON
                || this == UNKNOWN_FILES;
    }

    /** Returns whether it keeps Handovarr from striking or acting. */
    public boolean isHold() {
        return kind == Kind.OUTAGE || kind == Kind.HOLD || kind == Kind.GUARD;
    }
}
