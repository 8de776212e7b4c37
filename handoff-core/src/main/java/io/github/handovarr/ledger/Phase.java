package io.github.handovarr.ledger;

import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Where a handoff stands. Each case carries just its own data, and is one of three sorts: {@link Present},
 * {@link Absent} or {@link Over}. The simple names of the cases are stored in ledgers.
 */
public sealed interface Phase {
    /** Returns the state that users see. */
    HandoffState state();

    /** Returns whether the handoff's timeout has passed. */
    default boolean overdue() {
        return false;
    }

    /** Returns the phase that it had when its download was last listed. */
    default Phase lastSeen() {
        return this;
    }

    /** Returns why it is withdrawn, while its tags are coming off. */
    default Optional<Reason> withdrawing() {
        return lastSeen() instanceof Phase.Untagging it ? Optional.of(it.cause()) : Optional.empty();
    }

    /** Returns whether it is withdrawn, or on its way there. */
    default boolean isWithdrawnOrWithdrawing() {
        return withdrawing().isPresent() || state() == HandoffState.WITHDRAWN;
    }

    /** Returns whether it has ended, but still keeps the jobs away from a torrent that exists. */
    default boolean lingering() {
        return lastSeen() instanceof Phase.Replaced || lastSeen() instanceof Phase.Vetoed;
    }

    /** Returns whether it was followed up early, and its torrent still has the tag and awaits the cleaner. */
    default boolean replacedEarly() {
        return lastSeen() instanceof Phase.Replaced it && it.awaitsCleaner();
    }

    /** Returns when it became done or withdrawn. */
    default Optional<Instant> endedAt() {
        Phase seen = lastSeen();
        if (seen instanceof Phase.Replaced it) {
            return Optional.of(it.ended());
        } else if (seen instanceof Phase.Vetoed it) {
            return Optional.of(it.ended());
        }
        return seen instanceof Phase.Over it ? Optional.of(it.ended()) : Optional.empty();
    }

    /** Returns when a listing first lacked it, from then until it ends or comes back. */
    default Optional<Instant> missingSince() {
        return this instanceof Phase.Absent it ? Optional.of(it.since()) : Optional.empty();
    }

    /** Returns {@link Reason#REMOVED_BY_HANDOVARR} or {@link Reason#REMOVED_BY_OTHER}, once it is gone. */
    default Optional<Reason> removedBy() {
        if (this instanceof Phase.Gone it) {
            return Optional.of(it.removal());
        } else if (this instanceof Phase.FollowingUp it) {
            return Optional.of(it.removal());
        }
        return this instanceof Phase.Over it ? it.removal() : Optional.empty();
    }

    /** Returns whether it has got past putting its tags on. */
    default boolean isPastTagging() {
        return !((lastSeen() instanceof Untagging it ? it.before() : lastSeen()) instanceof Tagging);
    }

    /** Returns whether a cleaner is yet to delete its torrent, so that it can become overdue. */
    default boolean waitsForCleaner() {
        return this instanceof Tagging
                || this instanceof Waiting
                || this instanceof Replacing
                || (this instanceof Replaced it && it.awaitsCleaner());
    }

    /** Returns it with each of its times moved, for a clock that has jumped. */
    default Phase withTimes(UnaryOperator<Instant> move) {
        return this;
    }

    /** Its download was there at the last look, and is still watched, even if users see the handoff as ended. */
    sealed interface Present extends Phase {
        /** Returns what the visitor makes of this case. */
        <R> R accept(PresentVisitor<R> visitor);

        /** One method for each case, so that the compiler finds a case that was left out. */
        interface PresentVisitor<R> {
            R tagging(Tagging phase);

            R removing(Removing phase);

            R waiting(Waiting phase);

            R replacing(Replacing phase);

            R replaced(Replaced phase);

            R untagging(Untagging phase);

            R vetoed(Vetoed phase);
        }
    }

    /** Its download is no longer listed. */
    sealed interface Absent extends Phase {
        /** Returns when a listing first lacked it. */
        Instant since();

        /** Returns what the visitor makes of this case. */
        <R> R accept(AbsentVisitor<R> visitor);

        /** One method for each case, so that the compiler finds a case that was left out. */
        interface AbsentVisitor<R> {
            R missing(Missing phase);

            R gone(Gone phase);

            R followingUp(FollowingUp phase);
        }
    }

    /** Its download is no longer watched, whether or not it is still there. */
    sealed interface Over extends Phase {
        /** Returns when it became done or withdrawn. */
        Instant ended();

        /** Returns who removed its download, if it was seen to go. */
        Optional<Reason> removal();
    }

    /** The tags are being put on. */
    record Tagging(boolean overdue) implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.WAITING;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.tagging(this);
        }
    }

    /** Handovarr is the cleaner, and is removing the download. */
    record Removing() implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.WAITING;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.removing(this);
        }
    }

    /** It has its tags, and waits for the cleaner. */
    record Waiting(boolean overdue) implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.WAITING;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.waiting(this);
        }
    }

    /** It is being followed up early, while its torrent stays. */
    record Replacing(boolean overdue) implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.FOLLOWING_UP;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.replacing(this);
        }
    }

    /** It was followed up early, and its torrent is still there. It awaits the cleaner for as long as it has the tag. */
    record Replaced(Instant ended, boolean awaitsCleaner, boolean overdue) implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.DONE;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.replaced(this);
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new Replaced(move.apply(ended), awaitsCleaner, overdue);
        }
    }

    /**
     * It is withdrawn for this cause, and its tags are coming off. If the torrent vanishes before they are off, its
     * follow-up goes on from the phase that it had before.
     */
    record Untagging(Reason cause, Phase before) implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.WAITING;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.untagging(this);
        }
    }

    /** A person took the tag off, or after an early follow-up it finished or a cross-seed appeared. No job touches the torrent, and putting
     * the tag back resumes the handoff. */
    record Vetoed(Instant ended) implements Present {
        @Override
        public HandoffState state() {
            return HandoffState.WITHDRAWN;
        }

        @Override
        public <R> R accept(PresentVisitor<R> visitor) {
            return visitor.vetoed(this);
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new Vetoed(move.apply(ended));
        }
    }

    /** Its client has not listed it since then, which does not yet prove that it is gone. */
    record Missing(Instant since, Phase lastSeen) implements Absent {
        @Override
        public HandoffState state() {
            return lastSeen.state();
        }

        @Override
        public boolean overdue() {
            return lastSeen.overdue();
        }

        @Override
        public <R> R accept(AbsentVisitor<R> visitor) {
            return visitor.missing(this);
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new Missing(move.apply(since), lastSeen.withTimes(move));
        }
    }

    /** It is gone, and its follow-up waits for the *arr to answer or for its turn. */
    record Gone(Instant since, Reason removal, Phase lastSeen) implements Absent {
        @Override
        public HandoffState state() {
            return HandoffState.WAITING;
        }

        @Override
        public <R> R accept(AbsentVisitor<R> visitor) {
            return visitor.gone(this);
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new Gone(move.apply(since), removal, lastSeen);
        }
    }

    /** It is gone, and the *arr is being told. */
    record FollowingUp(Instant since, Reason removal, Phase lastSeen) implements Absent {
        @Override
        public HandoffState state() {
            return HandoffState.FOLLOWING_UP;
        }

        @Override
        public <R> R accept(AbsentVisitor<R> visitor) {
            return visitor.followingUp(this);
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new FollowingUp(move.apply(since), removal, lastSeen);
        }
    }

    /** It is over. */
    record Done(Instant ended, Optional<Reason> removal) implements Over {
        @Override
        public HandoffState state() {
            return HandoffState.DONE;
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new Done(move.apply(ended), removal);
        }
    }

    /** It was withdrawn. */
    record Withdrawn(Instant ended, Optional<Reason> removal) implements Over {
        @Override
        public HandoffState state() {
            return HandoffState.WITHDRAWN;
        }

        @Override
        public Phase withTimes(UnaryOperator<Instant> move) {
            return new Withdrawn(move.apply(ended), removal);
        }
    }
}
