package io.github.handovarr.internal.job;

import io.github.handovarr.internal.view.Download;
import io.github.handovarr.internal.view.Glob;
import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Watch;
import io.github.handovarr.ledger.bookkeeping.FileFact;
import io.github.handovarr.policy.JobPolicy;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One reason that an *arr gives for not importing a download, and whose fault it shows.
 *
 * @param text the *arr's words, which are always English
 * @param fault whose fault it is
 */
public record ImportMessage(String text, Fault fault) {
    private static final String NOTHING_ELIGIBLE = "No files found are eligible for import in*";
    private static final String UNREADABLE = "Unable to determine if file is a sample*";
    private static final String ARCHIVE = "Found archive file, might need to be extracted";

    /** It only heads the list of a download's files. */
    private static final String HEADING = "One or more * expected in this release were not imported*";

    /** The user's own naming format lowered the score, so the release may well be an upgrade. */
    private static final String RENAMED = "Not a Custom Format upgrade * AfterRename: *";

    private static final List<String> LEFTOVERS =
            List.of("* already imported at *", "Has the same filesize as existing file");

    private static final List<String> SYSTEM = List.of(
            "Not enough free space*",
            "Failed to import*",
            "Failed to add missing*",
            UNREADABLE,
            "File is still being unpacked*",
            "Episode has a TBA title*",
            "Episode does not have a title*",
            "Episode does not have an absolute episode number*",
            "This show has individual episode mappings on TheXEM*",
            "* is not a valid local path*",
            "Download doesn't contain intermediate path*",
            "Import path is mapped to*",
            "Destination folder * is not in a Root Folder*",
            "Unexpected error processing file*",
            "*Specification: *",
            "Locked file, try again later*");

    /** Whose fault a message shows, from the gentlest to the harshest. */
    public enum Fault {
        /** The disk, a mount, permissions, or metadata that is yet to be published. */
        SYSTEM,
        /** The *arr sees no files, though the release may have them. */
        MOUNT,
        /** The release is an archive, and nothing has unpacked it yet. */
        UNPACKER,
        /** Only a person can tell, as with every message that Handovarr does not know. */
        PERSON,
        /** It was imported already, in whole or in part. */
        LEFTOVER,
        /** The release is useless, and waiting cannot help. */
        RELEASE;

        boolean isSystem() {
            return compareTo(PERSON) < 0;
        }
    }

    /** Returns a download's messages, gentlest first, each weighed against what is known of its files. */
    public static List<ImportMessage> of(Download download, Watch watch) {
        List<String> texts = download.importProblems();
        if (texts.isEmpty()) {
            return List.of();
        }
        boolean onlyHeading = texts.stream().allMatch(text -> Glob.matches(HEADING, text));
        return texts.stream()
                .filter(text -> onlyHeading || !Glob.matches(HEADING, text))
                .map(text -> new ImportMessage(text, faultOf(text)).weighed(download, watch.files()))
                .sorted(Comparator.comparing(ImportMessage::fault).thenComparing(ImportMessage::text))
                .toList();
    }

    /** Returns whether the torrent's file list could change what this text means. */
    static boolean dependsOnFiles(String text) {
        return Glob.matches(UNREADABLE, text) || (faultOf(text) != Fault.SYSTEM && !judgesQuality(text));
    }

    static boolean isNothingEligible(String text) {
        return Glob.matches(NOTHING_ELIGIBLE, text);
    }

    private static boolean judgesQuality(String text) {
        return text.startsWith("Not a") && faultOf(text) == Fault.RELEASE;
    }

    private static Fault faultOf(String text) {
        Predicate<String> fits = pattern -> Glob.matches(pattern, text);
        if (isNothingEligible(text)) {
            return Fault.MOUNT;
        } else if (text.startsWith("Found archive file")) {
            return Fault.UNPACKER;
        } else if (SYSTEM.stream().anyMatch(fits)) {
            return Fault.SYSTEM;
        } else if (LEFTOVERS.stream().anyMatch(fits)) {
            return Fault.LEFTOVER;
        }
        return !fits.test(RENAMED)
                        && JobPolicy.DEFAULT_MESSAGE_PATTERNS.stream().anyMatch(fits)
                ? Fault.RELEASE
                : Fault.PERSON;
    }

    /** A text speaks only of the files that the *arr looked at, so the torrent's file list outranks it. */
    private ImportMessage weighed(Download download, Set<FileFact> files) {
        if (!dependsOnFiles(text)) {
            return this;
        }
        boolean media = files.contains(FileFact.ACCEPTABLE);
        boolean unknown = !media && files.contains(FileFact.UNKNOWN);
        if (fault.isSystem()
                && files.contains(FileFact.UNUSABLE)
                && !media
                && !unknown
                && !files.contains(FileFact.ARCHIVE)) {
            return new ImportMessage(text, Fault.RELEASE);
        } else if (fault == Fault.SYSTEM) {
            return this;
        }
        if (fault == Fault.MOUNT && (media || !files.contains(FileFact.ARCHIVE))) {
            return files.contains(FileFact.LISTED) && !media
                    ? new ImportMessage(text, unknown ? Fault.PERSON : Fault.RELEASE)
                    : this;
        }
        if (files.contains(FileFact.ARCHIVE)) {
            return new ImportMessage(ARCHIVE, Fault.UNPACKER);
        }
        // A usenet client unpacks by itself. A torrent whose files are unknown may hold an archive that the text hides.
        boolean unseen = !download.isUsenet() && download.listed.isEmpty() && !text.contains(" with extension");
        // The *arr speaks of a sample or a program, and the list has a video beside it that the *arr did not look at.
        boolean overlooked = files.contains(FileFact.FULL_MEDIA)
                && (text.startsWith("Caution:") || (text.equals("Sample") && files.contains(FileFact.SAMPLE)));
        boolean doubtful = fault == Fault.RELEASE && (unseen || overlooked || unknown);
        return doubtful ? new ImportMessage(text, Fault.PERSON) : this;
    }

    /** Returns why a download with this message is left where it is. */
    public Hold hold() {
        return switch (fault) {
            case SYSTEM -> new Hold(Reason.SYSTEM_FAULT, text);
            case MOUNT -> new Hold(Reason.MOUNT_LOST, "");
            case UNPACKER -> new Hold(Reason.AWAITS_UNPACKER, "");
            case PERSON -> new Hold(Reason.NEEDS_PERSON, text);
            case LEFTOVER, RELEASE -> new Hold(Reason.NO_JOB, text);
        };
    }
}
