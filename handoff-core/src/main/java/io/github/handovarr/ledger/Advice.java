package io.github.handovarr.ledger;

/** What a user can do about each reason that puts a download on the attention list. */
final class Advice {
    private Advice() {}

    static String on(Reason reason) {
        return switch (reason) {
            case SYSTEM_FAULT ->
                "Fix what the message names, such as disk space, permissions or a mount. Sonarr and Radarr then"
                        + " import it by themselves; Lidarr and Readarr need a manual import.";
            case AWAITS_UNPACKER -> "Check that your unpacker runs, or unpack it yourself. The *arr then imports it.";
            case MOUNT_LOST ->
                "Check that the *arr can see the download folder: its mount, and any remote path mapping.";
            case NEEDS_PERSON -> "Open the *arr's queue, and import it by hand or remove it there.";
            case CLIENT_ERROR ->
                "Look at the client's log. The usual causes are a full disk and a folder that it may not write to.";
            case STILL_IMPORTING -> "Look at the *arr's log. Restarting the *arr often ends an import that hangs.";
            case DISCONNECTED, NOTHING_MOVES, DHT_EMPTY ->
                "Check your internet connection, and your VPN if you use one. Handovarr carries on by itself once data moves.";
            case LINE_UNPROVEN ->
                "Check your internet connection and VPN, and whether the tracker is up. If the tracker is gone for good, remove the download in the *arr.";
            case MASS_MISSING_FILES ->
                "Check that the disk is mounted, and then have the client recheck the torrents. They are not removed meanwhile.";
            case MASS_VANISHING ->
                "Check that the client has not lost its list of torrents. Handovarr carries on when they return, or after 24 hours.";
            case CROSS_SEED ->
                "The other torrent has the same path, name or size. Remove both once you may, or set"
                        + " followup_trigger: on_tagged to get a replacement while the files stay."
                        + " If your cross-seeds are hard links, set cross_seeds_are_hardlinks: true under general.";
            case TAG_TAKEN_OFF -> "Put the tag back to have it replaced, or remove it in the *arr.";
            case PROTECTED -> "Take the protected tag off to let the jobs judge it, or deal with it in the *arr.";
            case ADDED_BY_HAND, PICKED_BY_HAND -> "Remove it in the client if you no longer want it.";
            case NO_JOB, SKIPPED_BY_MODE, SKIPPED_BY_HANDLING, USENET_HAS_NO_TAGS ->
                "Remove it in the *arr, or change the configuration so that a job does.";
            case CLIENT_NOT_CONFIGURED ->
                "Add its client under download_clients, or to ignored_download_clients under general.";
            case CLIENT_UNAVAILABLE, ARR_UNAVAILABLE, UNREAD ->
                "Check that the service runs, and run 'handovarr check'. Handovarr carries on once it answers.";
            case WRITE_FAILED ->
                "Run 'handovarr check', and look at the log of the *arr or the client. Handovarr keeps trying, less and less often.";
            case BLOCKLIST_ATTEMPTS ->
                "Mark it as failed in the *arr's history. Otherwise Handovarr tries again after 24 hours.";
            case REPLACEMENT_LOOP ->
                "Every release fails alike, so look for the common cause, or pick one by hand in the *arr.";
            default ->
                reason.next().isEmpty()
                        ? "Look at it in the *arr's queue."
                        : Character.toUpperCase(reason.next().charAt(0))
                                + reason.next().substring(1) + ".";
        };
    }
}
