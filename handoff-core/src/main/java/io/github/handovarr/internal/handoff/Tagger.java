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
    static Optional<NextStep> next(HandoffContext it) {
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
            NextStep untag = it.briefBackOff(Write.UNTAG)
                    .map(NextStep::waitFor)
                    .orElseGet(() -> NextStep.send(
                            new Action.RemoveTags(it.ref(), List.of(publicTag)), Reason.UNTAGGING, "it is private"));
            if (!missing.equals(List.of(privateTag))) {
                return Optional.of(untag);
            }
            // Either write alone keeps the cleaner from deleting it at once, so neither waits for the other.
            return Optional.of(together(untag, add(it, missing)));
        }
        return NextStep.noting(
                        handoff,
                        missing.isEmpty()
                                ? it.withoutAttempts(Write.UNTAG, Write.TAG)
                                : it.withoutAttempts(Write.UNTAG))
                .or(() -> missing.isEmpty() ? Optional.empty() : Optional.of(add(it, missing)));
    }

    /** Returns a step with the writes of both. If the second is held, that hold is what users see. */
    private static NextStep together(NextStep first, NextStep second) {
        if (!(first instanceof NextStep.Send one)) {
            return second;
        } else if (second instanceof NextStep.Send two) {
            return new NextStep.Send(
                    Stream.concat(one.writes().stream(), two.writes().stream()).toList(),
                    false,
                    two.record(),
                    Optional.empty());
        }
        return second instanceof NextStep.Wait held
                ? new NextStep.Send(one.writes(), false, one.record(), Optional.of(held.hold()))
                : one;
    }

    private static NextStep add(HandoffContext it, List<String> missing) {
        Handoff handoff = it.handoff();
        Optional<Hold> hold;
        if (missing.contains(it.mainTag()) && !handoff.tagging().lost()) {
            hold = it.backOff(Write.TAG).or(it::actionHold);
        } else if (missing.equals(List.of(it.mainTag() + Tags.PRIVATE))) {
            // The private tag only makes the cleaner more careful, so no guard holds it back.
            hold = it.briefBackOff(Write.TAG);
        } else {
            // A handoff from a ledger of format 1 has no privacy tag, and never passed the guards of the line. The
            // public tag would have it deleted at once, so those guards are asked first.
            boolean neverMarked = !handoff.tagging().lost()
                    && handoff.tagging().added().equals(List.of(it.mainTag()))
                    && handoff.state().isOpen();
            hold = it.backOff(Write.TAG)
                    .or(it::safetyHold)
                    .or(() -> neverMarked ? it.jobs().guard(it.facts().beforeWrite()) : Optional.empty());
        }
        List<String> added = handoff.tags().stream()
                .filter(tag ->
                        missing.contains(tag) || handoff.tagging().added().contains(tag))
                .toList();
        return hold.map(NextStep::waitFor)
                .orElseGet(() -> NextStep.onceRead(
                        "category",
                        it.lookup().tagsToSend(it.download(), handoff.origin().downloadClient(), missing),
                        tags -> NextStep.send(new Action.AddTags(it.ref(), tags), Reason.TAGGING, handoff.cause())
                                .recording(handoff.updateTagging(tagging -> tagging.withAdded(added)))));
    }
}
