package io.github.handovarr.monitoring;

import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Privacy;
import java.util.Optional;

/** The question that a button asks before it makes its request, with what a yes would do to this download. */
record Confirmation(String ask, Wording wording, String token, String back) {

    /** The warning may be empty, and the tone is that of the button. */
    record Wording(String question, String effect, String warning, String yes, String tone) {}

    static Confirmation of(DownloadStory story, Optional<ExplanationText> why, Request.Kind kind, String token) {
        Wording wording = switch (kind) {
            case KEEP ->
                new Wording(
                        "Keep this download?",
                        "Handovarr withdraws any handoff, clears its strikes, and gives it the protected tag if it can be tagged. No job touches it until you stop keeping it.",
                        story.isBlocklisted()
                                ? "It stays blocklisted, and its replacement goes ahead. To import it, use the *arr's manual import."
                                : "",
                        "Yes, keep it",
                        "active");
            case UNKEEP ->
                new Wording(
                        "Stop keeping this download?",
                        "Handovarr takes the protected tag off, if it has one.",
                        story.isBlocklisted()
                                ? "It left the queue when it was replaced, and no job judges it outside one. Delete it yourself once its tracker allows."
                                : "While it is in a queue, the jobs judge it again. If they find it bad, it can be deleted.",
                        "Yes, stop keeping it",
                        "bad");
            case REPLACE ->
                new Wording(
                        "Replace this download?",
                        "The release is blocklisted, and another is searched for now.",
                        why.map(ExplanationText::fateOfFiles).orElseGet(() -> likelyFateOfFiles(story)),
                        "Yes, replace it",
                        "bad");
        };
        return new Confirmation(Phrases.key(kind), wording, token, CardFactory.link(story.id()));
    }

    /** Returns what the ledger alone tells, for as long as the services have not answered. */
    private static String likelyFateOfFiles(DownloadStory story) {
        if (story.subject(Request.Kind.REPLACE).orElseThrow().torrent().isEmpty()) {
            return "A usenet or debrid download is deleted at once, with its files.";
        } else if (story.privacy() == Privacy.PRIVATE) {
            return "This torrent is private: it is tagged, and stays until your cleaner or remove_after_seeding deletes it, which is at once if it has seeded long enough.";
        }
        String subject = story.privacy() == Privacy.PUBLIC
                ? "This torrent is public, so it"
                : "A private torrent is tagged for your cleaner, and seeds on. A public one";
        return subject + " goes as job_defaults says, which can delete it and its files at once.";
    }
}
