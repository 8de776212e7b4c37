package io.github.handovarr.port;

import io.github.handovarr.model.Ability;
import io.github.handovarr.model.Listing;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.model.Service;
import io.github.handovarr.model.ShareLimits;
import io.github.handovarr.model.Torrent;
import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.model.TrackerReply;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A download client. A read is whole or throws. A write is sent at most once, and its return proves no effect.
 * The engine makes one call at a time to each port, though not always from the same thread.
 */
public interface ClientPort {
    /** Returns which service this is. */
    Service service();

    /** Returns what it can do. A write that needs an ability is never sent to a client that lacks it. */
    default Set<Ability> abilities() {
        return EnumSet.allOf(Ability.class);
    }

    /** Reads every torrent, unfiltered, and the state of the line. */
    Listing listing() throws ServiceException;

    /** Reads only the torrents with these current ids, of which there is at least one. It proves no absence. */
    List<Torrent> torrents(Set<String> hashes) throws ServiceException;

    /**
     * Reads the torrents that were added lately, in one small request. It may hold older ones too. It is asked only
     * when a grab is not listed under its own hash, as a hybrid is not. One that it misses waits for the next cycle.
     */
    default List<Torrent> newest() throws ServiceException {
        return List.of();
    }

    /** Reads whether a torrent that has metadata is private, by default from its entry. It throws rather than guess. */
    default boolean isPrivate(String hash) throws ServiceException {
        Torrent torrent = torrents(Set.of(hash)).stream()
                .findFirst()
                .orElseThrow(
                        () -> new ServiceException(ServiceException.Kind.NOT_FOUND, "it does not have this torrent"));
        if (torrent.privacy() == Privacy.UNKNOWN) {
            throw new ServiceException(
                    ServiceException.Kind.BAD_ANSWER, "its privacy is unknown until its metadata arrives");
        }
        return torrent.privacy() == Privacy.PRIVATE;
    }

    /**
     * Reads what a torrent last heard from its trackers. It is asked only of a torrent that has some, and no {@link Torrent#trackerReply()}. By default nothing answers.
     */
    default TrackerReply trackerReply(String hash) throws ServiceException {
        return TrackerReply.of(TrackerReply.Kind.SILENT);
    }

    /** Reads a torrent's files. */
    List<TorrentFile> files(String hash) throws ServiceException;

    /** Adds one or more tags, in one call. */
    void addTags(String hash, List<String> tags) throws ServiceException;

    /** Takes one or more tags off, in one call. */
    void removeTags(String hash, List<String> tags) throws ServiceException;

    /** Sets a torrent's own share limits. It is called only on a client that lists {@link Torrent#shareLimits()}. */
    default void setShareLimits(String hash, ShareLimits limits) throws ServiceException {
        throw new ServiceException(ServiceException.Kind.REJECTED, "this client has no share limits to set");
    }

    /** Stops these files from downloading. */
    void deselectFiles(String hash, List<Integer> indexes) throws ServiceException;

    /** Has it look again for a torrent's missing files. A client that needs no telling does nothing, as by default. */
    default void lookForFiles(String hash) throws ServiceException {}

    /** Sends a torrent to the back of its queue. It is called only on a client that lists {@link Torrent#waitsForSlot()}. */
    default void sendToBack(String hash) throws ServiceException {
        throw new ServiceException(ServiceException.Kind.REJECTED, "this client has no queue");
    }

    /** Deletes a torrent and its data. */
    void delete(String hash) throws ServiceException;
}
