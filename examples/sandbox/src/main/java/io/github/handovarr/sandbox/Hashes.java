package io.github.handovarr.sandbox;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The digests that torrents and queue rows are named by. */
final class Hashes {
    private Hashes() {}

    static byte[] sha1(byte[] data) {
        return digest("SHA-1", data);
    }

    static byte[] sha256(byte[] data) {
        return digest("SHA-256", data);
    }

    static String hex(byte[] data) {
        return HexFormat.of().formatHex(data);
    }

    private static byte[] digest(String algorithm, byte[] data) {
        try {
            return MessageDigest.getInstance(algorithm).digest(data);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
