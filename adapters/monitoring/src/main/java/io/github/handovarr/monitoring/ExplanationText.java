package io.github.handovarr.monitoring;

import io.github.handovarr.Explanation;
import io.github.handovarr.job.Finding;
import io.github.handovarr.job.Verdict;
import io.github.handovarr.ledger.Decision;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.ledger.Request;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words an explanation, in the same way for the terminal and the page. {@code date} words a time. */
record ExplanationText(Explanation explanation, Function<Instant, String> date) {
    private static final String AFTER_SEEDING =
            "Handovarr deletes it with its files once it has finished and seeded for remove_after_seeding";

    private static final Set<Reason> ON_CLEANER = Set.of(Reason.AWAITING_CLEANER, Reason.AWAITING_REMOVAL_ONLY);

    /** A heading, and the lines under it that have something to say. */
    record Block(String heading, Style style, List<Card.Line> lines) {

        static Block of(String heading, Style style, Card.Line... lines) {
            return new Block(
                    heading,
                    style,
                    Stream.of(lines).filter(line -> !line.text().isEmpty()).toList());
        }
    }

    /** Returns where it stands and what comes next, and then a block for each job. */
    List<Block> blocks() {
        return Stream.concat(
                        Stream.of(summary()), explanation.findings().stream().map(this::job))
                .toList();
    }

    private Block summary() {
        Explanation.Outlook next = explanation.next();
        Optional<Reason> hold = explanation
                .download()
                .handsOff()
                .or(() -> next.decisions().stream()
                        .flatMap(it -> Stream.concat(Stream.of(it.reason()), it.hold().stream()))
                        .filter(Reason::isHold)
                        .findFirst());
        boolean keptOnRequest = next.request().filter(Request::stillKeeps).isPresent();
        return Block.of(
                "what happens next",
                hold.map(Style::of).orElse(Style.PLAIN),
                new Card.Line("State", state()),
                new Card.Line(
                        "Hold",
                        keptOnRequest
                                ? Reason.KEPT.text() + "; 'handovarr unkeep' takes that back"
                                : hold.map(this::withDetail).orElse("")),
                new Card.Line("Next", next(hold.isPresent())),
                new Card.Line(
                        "Then",
                        next.handoff().filter(Phrases::waits).map(this::waiting).orElse("")));
    }

    private String withDetail(Reason hold) {
        return explanation.next().decisions().stream()
                        .filter(it -> it.reason() == hold)
                        .map(Decision::text)
                        .findFirst()
                        .orElse(hold.text())
                + "; " + hold.next() + (hold == Reason.PROTECTED ? ", or run 'handovarr unkeep'" : "");
    }

    private String state() {
        String progress = explanation.facts().percentDone() + "% done";
        return explanation
                .torrent()
                .map(it -> Phrases.key(it.state()).replace('_', ' ') + ", " + progress
                        + (it.tags().isEmpty() ? "" : ", tagged " + String.join(", ", it.tags())))
                .orElse(progress + (isUnlisted() ? ", and no torrent client in the config lists it" : ""));
    }

    /** Usenet has no torrent to list, and a client that is down may well have it. */
    private boolean isUnlisted() {
        return explanation.findings().stream()
                .flatMap(it -> it.hold().stream())
                .anyMatch(hold -> hold == Reason.NOT_LISTED || hold == Reason.CLIENT_NOT_CONFIGURED);
    }

    private String next(boolean held) {
        String writes = writes(explanation.next());
        if (!writes.isEmpty()) {
            boolean asksFirst = explanation.next().decisions().stream()
                    .anyMatch(
                            it -> it.reason() == Reason.ASKING_FOR_ALTERNATIVE || it.reason() == Reason.NO_ALTERNATIVE);
            return (asksFirst ? "if another release is found, " : "") + "the next cycle " + writes;
        } else if (held || explanation.next().handoff().filter(Phrases::waits).isPresent()) {
            return "";
        }
        // Of two jobs that are due together, the first has precedence.
        return explanation.findings().stream()
                .filter(it -> it.dueAt().isPresent())
                .reduce((first, other) ->
                        other.dueAt().orElseThrow().isBefore(first.dueAt().orElseThrow()) ? other : first)
                .map(it -> it.settings().job().key() + " acts at about "
                        + date.apply(it.dueAt().orElseThrow()) + ", unless it recovers")
                .orElse("nothing: no job is about to act on it, and each cycle looks again");
    }

    private static String writes(Explanation.Outlook outlook) {
        return outlook.decisions().stream()
                .filter(it -> it.reason().kind() == Reason.Kind.WRITE)
                .map(it -> Phrases.would(it.withDetail("")))
                .distinct()
                .collect(Collectors.joining(", then "));
    }

    private String waiting(Handoff handoff) {
        Reason reason = Phrases.standing(handoff);
        if (ON_CLEANER.contains(reason) && isDeletedAfterSeeding(explanation.next())) {
            return AFTER_SEEDING + "; run 'handovarr keep' to spare it";
        }
        String when = Phrases.seededAt(handoff)
                .map(at -> "that is at about " + date.apply(at))
                .orElseGet(() -> Phrases.timeLeft(handoff, explanation.at()));
        return joined(
                "; ", Stream.of(reason.isHold() ? "" : reason.text(), reason.isHold() ? "" : reason.next(), when));
    }

    /** Returns whether a request to replace it would cost its files, and when. */
    String fateOfFiles() {
        Explanation.Outlook outlook = explanation.ifReplaced();
        if (outlook.decisions().stream().anyMatch(it -> it.reason() == Reason.REMOVING)) {
            return "It is deleted at once, with its files.";
        }
        Optional<Handoff> handoff = outlook.handoff();
        Optional<Reason> stop = outlook.request()
                .filter(it -> !it.granted())
                .map(Request::reason)
                .or(() -> handoff.map(Handoff::reason).filter(Reason::isHold));
        if (stop.isPresent() || handoff.isEmpty()) {
            Reason reason = stop.orElse(Reason.REQUEST_WAITS);
            return "It is not replaced yet. " + Phrases.sentence(joined("; ", Stream.of(reason.text(), reason.next())))
                    + "." + (reason.isHold() ? " After that, it may be deleted with its files." : "");
        } else if (handoff.get().tags().isEmpty()) {
            return "Its files stay, and it gets no tag, since a cross-seed possibly needs them.";
        }
        return "Its files stay for now. It is tagged "
                + String.join(" and ", handoff.get().tags()) + ", and "
                + Phrases.seededAt(handoff.get())
                        .map(at -> "Handovarr deletes it with its files once it has seeded for remove_after_seeding,"
                                + " at about " + date.apply(at) + ".")
                        .orElse(
                                isDeletedAfterSeeding(outlook)
                                        ? AFTER_SEEDING + ", or at once if it never downloaded anything."
                                        : "stays until your cleaner deletes it with its files.");
    }

    private static boolean isDeletedAfterSeeding(Explanation.Outlook outlook) {
        return outlook.settings().flatMap(JobPolicy::removeAfterSeeding).isPresent()
                && outlook.handoff()
                        .filter(it ->
                                it.privacy() == Privacy.PRIVATE && !it.tags().isEmpty())
                        .isPresent();
    }

    private Block job(Finding finding) {
        JobPolicy settings = finding.settings();
        boolean matches = finding.verdict().filter(Verdict::matches).isPresent();
        boolean held = finding.verdict().filter(Verdict::isHeld).isPresent();
        long last = finding.maxStrikes() + 1L;
        String action = finding.hold()
                .map(Reason::text)
                .or(() -> finding.action().map(it -> it.text(settings, finding.privacy())))
                .orElse("");
        String due = finding.dueAt()
                .map(at -> "at " + date.apply(at) + " at the earliest: ")
                .orElse("");
        return Block.of(
                settings.job().key(),
                matches || held ? Style.WARNING : Style.PLAIN,
                new Card.Line("Says", says(finding)),
                new Card.Line(
                        "Strike", finding.strikes() == 0 ? "" : Math.min(finding.strikes(), last) + " of " + last),
                new Card.Line("Then", matches && (finding.hold().isPresent() || !due.isEmpty()) ? due + action : ""),
                new Card.Line("With", finding.verdict().isEmpty() ? "" : settings(settings)),
                new Card.Line("Under", Phrases.overrides(settings.overrides())));
    }

    private String says(Finding finding) {
        Job job = finding.settings().job();
        if (finding.verdict().isEmpty()) {
            return job == Job.REMOVE_DONE_SEEDING
                    ? "not asked: it is no torrent with a target tag or category that has stopped or reached its share limit"
                    : "not asked: no *arr queues it for an item that it knows";
        }
        Verdict verdict = finding.verdict().get();
        if (verdict.matches()) {
            return "flags it: " + verdict.detail();
        }
        // What these two jobs go by is not fetched for a download that no job may touch.
        Optional<Reason> handsOff = explanation.download().handsOff();
        if (handsOff.isPresent()
                && verdict.equals(Verdict.NO_EVIDENCE)
                && (job == Job.REMOVE_BAD_FILES || job == Job.REMOVE_UNMONITORED)) {
            return "not judged while "
                    + (handsOff.get() == Reason.IGNORED_CLIENT ? "its client is ignored" : "it is kept");
        }
        return verdict.note()
                .map(note -> note.text(verdict.detail()))
                .orElseGet(() -> "does not flag it: "
                        + (verdict.detail().isEmpty() ? whyNot(job, verdict.clears()) : verdict.detail()));
    }

    /** Returns what a job's rule has seen when it clears a download, or when it has no evidence. */
    private static String whyNot(Job job, boolean clears) {
        return switch (job) {
            case REMOVE_BAD_FILES -> clears ? "it has an acceptable file" : "there is no list of its files to judge";
            case REMOVE_FAILED_IMPORTS ->
                clears ? "it was imported" : "the *arr reports no failed import that fits message_patterns";
            case REMOVE_FAILED_DOWNLOADS -> clears ? "the *arr does not call it failed" : "it is not in the queue";
            case REMOVE_METADATA_MISSING -> clears ? "it has its metadata" : "it is not trying to fetch metadata";
            case REMOVE_MISSING_FILES -> "nothing shows that its files are missing";
            case REMOVE_ORPHANS ->
                clears ? "an *arr knows what it is for, or grabbed it" : "it is not in the queue, or is left alone";
            case REMOVE_SLOW ->
                clears
                        ? "it is complete, nearly done or fast enough"
                        : "it is not downloading, is under a speed limit, or two cycles have not measured its speed yet";
            case REMOVE_STALLED -> clears ? "it is complete, or has moved since the last cycle" : "it is not stalled";
            case REMOVE_UNMONITORED ->
                clears ? "it is complete, or an item of it is monitored" : "the *arr does not say what is monitored";
            case REMOVE_DONE_SEEDING -> "it has no target tag or category";
            case CUSTOM, MANUAL, SEARCH_MISSING, SEARCH_UNMET_CUTOFF -> "no rule matches";
        };
    }

    /** Returns the settings that decide whether and when the job acts, as the config names them. */
    private static String settings(JobPolicy job) {
        List<String> all = new ArrayList<>();
        all.add("action_mode " + Phrases.key(job.actionMode()));
        all.add("max_strikes " + job.maxStrikes());
        job.patience().ifPresent(time -> all.add("patience " + duration(time)));
        if (job.job() == Job.REMOVE_SLOW) {
            all.add("min_speed " + Math.round(job.minSpeed()));
            job.maxEta().ifPresent(time -> all.add("max_eta " + duration(time)));
        }
        job.trackerHandling().ifPresent(handling -> all.add("tracker_handling " + Phrases.key(handling)));
        all.add("blocklist " + job.blocklist());
        job.removeAfterSeeding().ifPresent(time -> all.add("remove_after_seeding " + duration(time)));
        return String.join(", ", all);
    }

    private static String duration(Duration time) {
        return time.toDays() > 36_500 ? "never" : Phrases.age(Instant.EPOCH, Instant.EPOCH.plus(time));
    }

    private static String joined(String separator, Stream<String> parts) {
        return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining(separator));
    }
}
