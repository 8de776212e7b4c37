package io.github.handovarr.internal.handoff;

import io.github.handovarr.internal.view.Client;
import io.github.handovarr.internal.view.Tags;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Ledger;
import io.github.handovarr.ledger.Phase;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Reading;
import io.github.handovarr.model.TorrentRef;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.JobPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Brings a handoff's record up to date with its torrent. */
final class RecordUpdater {
    /** A longer timeout is as good as none, and may not fit in a date. */
    private static final Duration CENTURY = Duration.ofDays(36_500);

    private RecordUpdater() {}

    /** Returns the record with the overrides that apply now, its torrent's ids, and what the cleaner has done to it. */
    static Handoff note(HandoffContext it) {
        Handoff old = it.handoff();
        List<String> overrides = it.settingsNow()
                .flatMap(Reading::value)
                .map(JobPolicy::overrides)
                .orElse(old.overrides());
        Handoff handoff = overrides.equals(old.overrides()) ? old : old.withOverrides(overrides);
        if (handoff.torrent().isEmpty()) {
            return handoff;
        }
        TorrentRef ref = it.download().listed.orElseThrow().ref();
        handoff = (ref.equals(it.ref()) ? handoff : handoff.withTorrent(ref))
                .updateTagging(tagging -> tagging.withLost(areTagsLost(it)).withClientWasUnconfigured(false))
                .updateCleaner(cleaner -> cleaner.withSeededAt(BuiltInCleaner.seededAt(it)))
                .updateCleaner(cleaner -> cleaner.withTimeout(timeout(it)));
        // A check counts up from zero, so it shows less than there is.
        handoff = it.torrent().checking()
                ? handoff
                : handoff.withFacts(it.download().facts());
        return CleanerChanges.note(handoff, it.torrent(), it.policy());
    }

    private static Optional<Duration> timeout(HandoffContext it) {
        return it.jobIfOn()
                .map(job -> job.timeoutFor(it.download().isComplete()))
                .filter(time -> !it.handoff().direct() && time.compareTo(CENTURY) < 0);
    }

    /** A client that saves its tags only now and then loses them in a crash, which must not pass for a person's veto. */
    private static boolean areTagsLost(HandoffContext it) {
        Handoff handoff = it.handoff();
        boolean expected = handoff.tagged()
                && handoff.phase().withdrawing().isEmpty()
                && (handoff.state().isOpen() || handoff.phase().replacedEarly());
        if (!expected || it.hasTag() || it.download().clientCan(Ability.KEEP_TAGS_THROUGH_A_CRASH)) {
            return false;
        }
        Ledger ledger = it.view().ledger;
        Client client = it.download().listed.orElseThrow().client();
        boolean wasUnseen = ledger.outages().containsKey(client.service)
                || handoff.tagging().clientWasUnconfigured();
        // The tag was last known to be on when it was put on, or in the last cycle if the client answered then.
        Instant lastSeen = Stream.concat(Stream.of(handoff.since()), ledger.cycleAt().filter(at -> !wasUnseen).stream())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        // A torrent that was missing from a listing and is back has been through a restart too.
        boolean isBack = handoff.phase() instanceof Phase.Absent;
        return handoff.tagging().lost()
                || isBack
                || client.uptime
                        .map(uptime -> it.now().minus(uptime).isAfter(lastSeen))
                        .orElse(true);
    }

    /** Returns the record with the privacy that shows now. A torrent that counted as public may turn out to be private. */
    static Handoff withPrivacy(HandoffContext it) {
        Handoff handoff = it.handoff();
        if (handoff.torrent().isEmpty() || handoff.privacy() == Privacy.UNKNOWN) {
            return handoff;
        }
        Optional<Privacy> read = it.view()
                .privacies
                .of(it.lookup(), it.download().listed.orElseThrow(), handoff)
                .value();
        Privacy privacy = read.filter(Privacy.PRIVATE::equals).orElse(handoff.privacy());
        Handoff next = handoff.withPrivacy(privacy)
                .withPrivacyGuessed(handoff.privacyGuessed()
                        && !(read.isPresent() && it.torrent().hasMetadata()));
        if (!handoff.tags().isEmpty() && (handoff.tags().size() > 1 || isHandoffTag(it))) {
            List<String> tags = Tags.marked(it.mainTag(), privacy);
            next = tags.equals(handoff.tags()) ? next : next.withTags(tags);
        }
        return next;
    }

    /** The obsolete tag gets no privacy tag. A public handoff in a ledger of format 1 has none either, and needs one. */
    private static boolean isHandoffTag(HandoffContext it) {
        String tag = it.mainTag();
        Optional<JobPolicy> tagging = it.jobIfOn().filter(job -> job.actionMode() == ActionMode.TAG_ONLY);
        return tag.equals(it.policy().obsoleteTag())
                ? tagging.filter(job -> job.handoffTag().equals(tag)).isPresent()
                : tagging.isPresent() || it.policy().handoffTags().contains(tag);
    }
}
