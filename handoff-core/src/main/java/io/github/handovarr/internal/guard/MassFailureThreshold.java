package io.github.handovarr.internal.guard;

/** When so many of a client's torrents are affected that one cause is likelier than many. */
final class MassFailureThreshold {
    private static final int FEWEST = 3;

    private MassFailureThreshold() {}

    static boolean is(int affected, int all) {
        return affected >= FEWEST && affected * 2L > all;
    }
}
