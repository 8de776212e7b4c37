package io.github.handovarr.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A real {@code .torrent} file for a release, and the made-up data that it describes. */
final class TorrentFile {
    /** One v2 block, so that a hybrid's piece layer is the leaves of its hash tree. */
    private static final int PIECE = 16_384;

    private static final long DEFAULT_SIZE = 1024;

    final byte[] encoded;
    final String v1Hash;
    /** The id that qBittorrent lists it under once it has the metadata. */
    final String id;

    private final Map<String, byte[]> data = new LinkedHashMap<>();

    TorrentFile(Release release, String tracker) {
        boolean hybrid = release.format == Release.Format.HYBRID;
        if (release.format == Release.Format.V2 || (hybrid && !release.files.isEmpty())) {
            throw new IllegalArgumentException(
                    "A real torrent is either v1, or a hybrid with one file: " + release.title);
        }
        var random = new Random(release.title.hashCode());
        var whole = new ByteArrayOutputStream();
        var files = new ArrayList<Object>();
        release.paths(DEFAULT_SIZE).forEach((path, size) -> {
            byte[] bytes = new byte[Math.toIntExact(size)];
            random.nextBytes(bytes);
            data.put(hybrid ? release.title : path, bytes);
            whole.writeBytes(bytes);
            files.add(Map.of(
                    "length",
                    size,
                    "path",
                    Arrays.stream(path.split("/", -1)).skip(1).toList()));
        });
        var info = new HashMap<String, Object>(Map.of(
                "name",
                release.title,
                "piece length",
                PIECE,
                "pieces",
                join(pieces(whole.toByteArray(), Hashes::sha1))));
        // A hybrid is a bare file, which spares it the padding that aligns v1 pieces with v2 files.
        info.putAll(hybrid ? Map.of("length", whole.size()) : Map.of("files", files));
        if (release.isPrivate) {
            info.put("private", 1);
        }
        var torrent = new HashMap<String, Object>(Map.of("info", info));
        if (!tracker.isEmpty()) {
            torrent.put("announce", tracker);
        }
        if (hybrid) {
            var leaves = pieces(whole.toByteArray(), Hashes::sha256);
            byte[] root = merkleRoot(leaves);
            info.put("meta version", 2);
            info.put(
                    "file tree",
                    Map.of(release.title, Map.of("", Map.of("length", whole.size(), "pieces root", root))));
            torrent.put("piece layers", leaves.size() > 1 ? Map.of(root, join(leaves)) : Map.of());
        }
        encoded = bencode(torrent);
        v1Hash = Hashes.hex(Hashes.sha1(bencode(info)));
        id = hybrid ? Hashes.hex(Hashes.sha256(bencode(info))).substring(0, 40) : v1Hash;
    }

    /** The name and tracker of a magnet link. */
    static String magnetSuffix(String name, String tracker) {
        return "&" + (tracker.isEmpty() ? Http.form("dn", name) : Http.form("dn", name, "tr", tracker));
    }

    void writeData(Path savePath) {
        try {
            for (var file : data.entrySet()) {
                var path = savePath.resolve(file.getKey());
                Files.createDirectories(requireNonNull(path.getParent()));
                Files.write(path, file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<byte[]> pieces(byte[] data, Function<byte[], byte[]> digest) {
        return IntStream.iterate(0, start -> start < data.length, start -> start + PIECE)
                .mapToObj(start -> digest.apply(Arrays.copyOfRange(data, start, Math.min(start + PIECE, data.length))))
                .toList();
    }

    private static byte[] merkleRoot(List<byte[]> leaves) {
        var layer = new ArrayList<>(leaves);
        while (Integer.bitCount(layer.size()) != 1) {
            layer.add(new byte[32]);
        }
        int half = layer.size() / 2;
        return half == 0
                ? layer.get(0)
                : Hashes.sha256(join(
                        List.of(merkleRoot(layer.subList(0, half)), merkleRoot(layer.subList(half, layer.size())))));
    }

    private static byte[] join(List<byte[]> parts) {
        var out = new ByteArrayOutputStream();
        parts.forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] bencode(Object value) {
        var parts = new ArrayList<byte[]>();
        if (value instanceof Number) {
            parts.add(bytes("i" + value + "e"));
        } else if (value instanceof List<?> list) {
            parts.add(bytes("l"));
            list.forEach(element -> parts.add(bencode(element)));
            parts.add(bytes("e"));
        } else if (value instanceof Map<?, ?> map) {
            var sorted = new TreeMap<byte[], Object>(Arrays::compareUnsigned);
            map.forEach((key, element) -> sorted.put(bytes(key), element));
            parts.add(bytes("d"));
            sorted.forEach((key, element) -> parts.addAll(List.of(bencode(key), bencode(element))));
            parts.add(bytes("e"));
        } else {
            parts.addAll(List.of(bytes(bytes(value).length + ":"), bytes(value)));
        }
        return join(parts);
    }

    private static byte[] bytes(Object value) {
        return value instanceof byte[] raw ? raw : value.toString().getBytes(UTF_8);
    }
}
