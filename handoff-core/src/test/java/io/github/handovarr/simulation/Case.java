package io.github.handovarr.simulation;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.bookkeeping.Attempts;
import io.github.handovarr.model.Ability;
import io.github.handovarr.model.HistoryRow;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Write;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.FollowupTrigger;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.World;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A saved handoff, tied to the download and the *arr that it is really about, with what was sent for it. */
final class Case {
    final Download download;
    final Witness.Facts facts;
    /** Null for {@code remove_done_seeding}. */
    final FakeArr arr;
    /** History rows above this id came after it began. */
    final long historyMark;

    final long beganAtTravel;
    final Policy firstPolicy;
    Handoff handoff;
    /** The handoff as the save before the last had it, or null. */
    Handoff previous;
    /** The writes that an earlier save has recorded, and that may be waiting for a slow service. */
    List<Write> mayWait = List.of();

    boolean policyEdited;
    boolean ignoreSent;
    boolean everImported;
    int blocklistings;
    int searches;

    Case(Handoff handoff, Download download, Witness.Facts facts, FakeArr arr, World world) {
        this.facts = facts;
        this.handoff = handoff;
        this.download = download;
        this.arr = arr;
        this.historyMark = arr == null ? 0 : arr.lastHistoryId();
        this.beganAtTravel = world.clock().travelledSeconds();
        this.firstPolicy = world.policy();
    }

    /** Returns whether the last save recorded a new attempt at this write. */
    boolean attempted(Write write) {
        return count(handoff, write) > count(previous, write) || mayWait.contains(write);
    }

    private static int count(Handoff handoff, Write write) {
        Attempts attempts = handoff == null ? null : handoff.attempts().get(write);
        return attempts == null ? 0 : attempts.count();
    }

    /** Returns its settings, with the overrides that its record names and as a person's request changes them. */
    JobPolicy settings(Policy policy) {
        JobPolicy own = Overrides.settings(policy, handoff.job(), handoff.overrides());
        JobPolicy job = handoff.followUp().lacksMedia() && own.givenBlocklist().isEmpty()
                ? JobPolicy.builder(own.job()).from(own).blocklist(true).build()
                : own;
        if (handoff.job() != Job.MANUAL && !handoff.requested()) {
            return job;
        }
        JobPolicy.Builder asked = JobPolicy.builder(Job.MANUAL).from(job);
        if (!handoff.requested()) {
            return asked.actionMode(ActionMode.TAG_ONLY).build();
        }
        if (job.actionMode() != ActionMode.SKIP && download.client().isUsenet()) {
            asked.actionMode(ActionMode.REMOVE);
        } else if (job.actionMode() != ActionMode.SKIP && handoff.privacy() == Privacy.PRIVATE) {
            asked.actionMode(ActionMode.TAG_ONLY);
        }
        return asked.blocklist(true)
                .deferredArrFollowup(true)
                .followupTrigger(FollowupTrigger.ON_TAGGED)
                .ensureSearch(true)
                .build();
    }

    /** In a client without tags, the handoff itself is the mark. */
    boolean hasTag() {
        return !download.client().can(Ability.TAG)
                || download.tags().contains(handoff.tags().get(0));
    }

    boolean isOpen() {
        return handoff.state().isOpen();
    }

    /** Returns whether Handovarr was shown this id of it. Nothing leads from one of a hybrid's ids to the other. */
    boolean knows(String downloadId) {
        return downloadId.equals(handoff.download().id())
                || (handoff.torrent().isPresent()
                        && facts.shownId.hashes().stream().anyMatch(downloadId::equalsIgnoreCase));
    }

    Stream<HistoryRow> history() {
        return arr == null ? Stream.empty() : arr.history().stream().filter(row -> knows(row.downloadId()));
    }

    /** Returns whether anyone has searched for one of its items, ever. */
    boolean wasSearchedFor() {
        return arr.searches().stream()
                .anyMatch(search ->
                        !Collections.disjoint(search.itemIds(), handoff.origin().itemIds()));
    }

    /** Returns whether another release has been grabbed or imported for one of its items since its own grab. */
    boolean isReplaced() {
        long grab = newestGrab().map(HistoryRow::id).orElse(0L);
        return arr.history().stream()
                .anyMatch(row -> row.id() > grab
                        && row.type() != HistoryRow.Type.FAILED
                        && row.type() != HistoryRow.Type.IGNORED
                        && handoff.origin().itemIds().contains(row.itemId().orElseThrow()));
    }

    /** Returns whether the history has a row of one of these types from after it began. */
    boolean since(HistoryRow.Type... types) {
        return history()
                .anyMatch(row -> row.id() > historyMark && List.of(types).contains(row.type()));
    }

    /** Returns whether it has imported since its grab, under any of its ids, shown to Handovarr or not. */
    boolean hasImported() {
        return importsAfter(
                        Math.min(historyMark, newestGrab().map(HistoryRow::id).orElse(0L)))
                .anyMatch(row -> knows(row.downloadId())
                        || (handoff.torrent().isPresent()
                                && download.id().hashes().stream().anyMatch(row.downloadId()::equalsIgnoreCase)));
    }

    /** Returns whether it was last shown as a magnet, and an import of its item cannot be told from its own. */
    boolean mayHaveImported() {
        return handoff.privacyGuessed()
                && importsAfter(historyMark)
                        .filter(row ->
                                handoff.origin().itemIds().contains(row.itemId().orElseThrow()))
                        .anyMatch(row -> arr.history(row.downloadId()).stream()
                                .noneMatch(other -> other.type() == HistoryRow.Type.GRABBED
                                        && handoff.origin()
                                                .itemIds()
                                                .contains(other.itemId().orElseThrow())));
    }

    private Stream<HistoryRow> importsAfter(long mark) {
        return arr.history().stream()
                .filter(row -> row.id() > mark
                        && (row.type() == HistoryRow.Type.IMPORTED || row.type() == HistoryRow.Type.PARTLY_IMPORTED));
    }

    Optional<HistoryRow> newestGrab() {
        return history().filter(row -> row.type() == HistoryRow.Type.GRABBED).reduce((older, newer) -> newer);
    }

    /** Returns whether the blocklist has an entry from a grab of this download's hash. */
    boolean isBlocklisted() {
        return arr != null
                && arr.blocklist().stream()
                        .anyMatch(entry -> Rules.names(entry.grab().downloadId(), download));
    }

    @Override
    public String toString() {
        return "handoff " + handoff.id() + " of " + download + ", "
                + handoff.job().key() + ", " + handoff.state() + ": " + handoff.reason();
    }
}
