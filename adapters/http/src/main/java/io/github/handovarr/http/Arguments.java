package io.github.handovarr.http;

import io.github.handovarr.model.TorrentFile;
import io.github.handovarr.port.ServiceException;
import io.github.handovarr.port.ServiceException.Kind;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Refuses, before anything is sent, the arguments that a download client would take for "all" or for something else. */
public final class Arguments {
    private Arguments() {}

    /** Returns one hash, in lower case. */
    public static String hash(String hash) throws ServiceException {
        return hashes(List.of(hash)).get(0);
    }

    /** Returns one or more hashes, in lower case. */
    public static List<String> hashes(Collection<String> hashes) throws ServiceException {
        require(
                hashes.stream().allMatch(hash -> hash.length() == 40),
                "a torrent's hash must have 40 hexadecimal digits");
        return hexadecimal(hashes);
    }

    /** The same, for a client that takes a hash of any length for at most one torrent. */
    public static List<String> hexadecimal(Collection<String> hashes) throws ServiceException {
        require(!hashes.isEmpty(), "the list of torrents is empty");
        require(hashes.stream().allMatch(hash -> hash.matches("\\p{XDigit}+")), "a torrent's hash must be hexadecimal");
        return hashes.stream().map(hash -> hash.toLowerCase(Locale.ROOT)).toList();
    }

    /** Returns one or more tags, without their outer spaces. */
    public static List<String> tags(List<String> tags) throws ServiceException {
        require(!tags.isEmpty(), "the list of tags is empty");
        require(
                tags.stream().noneMatch(tag -> tag.isBlank() || tag.contains(",")),
                "a tag can be neither blank nor hold a comma");
        return tags.stream().map(String::strip).toList();
    }

    /** Returns one or more indexes of files. */
    public static List<Integer> indexes(List<Integer> indexes) throws ServiceException {
        require(!indexes.isEmpty(), "the list of files is empty");
        return indexes;
    }

    /** The same for a client that does not itself refuse an index that these files lack. */
    public static List<Integer> indexes(List<Integer> indexes, List<TorrentFile> files) throws ServiceException {
        require(indexes.stream().allMatch(index -> index >= 0 && index < files.size()), "the torrent has no such file");
        return indexes(indexes);
    }

    private static void require(boolean condition, String problem) throws ServiceException {
        if (!condition) {
            throw new ServiceException(Kind.REJECTED, "not sent: " + problem);
        }
    }
}
