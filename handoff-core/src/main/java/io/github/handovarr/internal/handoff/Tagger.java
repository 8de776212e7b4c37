package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Hold;
import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Action;
import io.github.handovarr.model.Write;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a handoff's tags on, and keeps its privacy tag true. */
final class Tagger {
    private Tagger() {}

    /** Returns the next step, or nothing once the tags are right. */
    static Optional<Transition> next(Situation it) {
        Handoff handoff = it.handoff();
        if (handoff.tags().isEmpty()) {
            return Optional.empty();
        }
        List<String> present = it.tags();
        String publicTag = it.mainTag() + Tags.PUBLIC;
        String privateTag = it.mainTag() + Tags.PRIVATE;
        // Whoever put the private tag on may know more than Handovarr does, so it gets no public tag beside it.
        List<String> missing = handoff.tags().stream()
                .filter(tag -> !present.contains(tag) && !(tag.equals(publicTag) && present.contains(privateTag)))
                .toList();
        if (handoff.tags().contains(privateTag) && present.contains(publicTag)) {
            Transition untag = it.briefBackOff(Write.UNTAG)
                    .map(Transition::stay)
                    .orElseGet(() -> Transition.send(
                            new Action.RemoveTags(it.ref(), List.of(publicTag)), Reason.UNTAGGING, "it is private"));
            if (!missing.equals(List.of(privateTag))) {
                return Optional.of(untag);
            }
            // Either write alone keeps the cleaner from deleting it at once, so neither waits for the other.
            Transition tag = add(it, missing);
            return Optional.of(tag.withSends(
                    Stream.concat(untag.sends().stream(), tag.sends().stream()).toList()));
        }
        return Transition.noting(
                        handoff,
                        missing.isEmpty()
                                ? it.withoutAttempts(Write.UNTAG, Write.TAG)
                                : it.withoutAttempts(Write.UNTAG))
                .or(() -> missing.isEmpty() ? Optional.empty() : Optional.of(add(it, missing)));
    }

    private static Transition add(Situation it, List<String> missing) {
        Handoff handoff = it.handoff();
        Optional<Hold> hold;
        if (missing.contains(it.mainTag()) && !handoff.tagsLost()) {
            hold = it.backOff(Write.TAG).or(it::objection);
        } else if (missing.equals(List.of(it.mainTag() + Tags.PRIVATE))) {
            // The private tag only makes the cleaner more careful, so no guard holds it back.
            hold = it.briefBackOff(Write.TAG);
        } else {
            // Release 0.1.0 handed off without asking whether the line works, and the public tag would have it deleted
            // at once.
            boolean neverMarked = !handoff.tagsLost()
                    && handoff.addedTags().equals(List.of(it.mainTag()))
                    && handoff.state().isOpen();
            hold = it.backOff(Write.TAG)
                    .or(it::doubt)
                    .or(() -> neverMarked
                            ? it.jobs().guardOf(it.facts()).check(it.facts().beforeWrite())
                            : Optional.empty());
        }
        List<String> added = handoff.tags().stream()
                .filter(tag -> missing.contains(tag) || handoff.addedTags().contains(tag))
                .toList();
        return hold.map(Transition::stay)
                .orElseGet(() -> Situation.with(
                        "category",
                        it.inquiry().tagsToSend(it.download(), handoff.downloadClient(), missing),
                        tags -> Transition.send(new Action.AddTags(it.ref(), tags), Reason.TAGGING, handoff.cause())
                                .withRecord(handoff.withAddedTags(added))));
    }
}
