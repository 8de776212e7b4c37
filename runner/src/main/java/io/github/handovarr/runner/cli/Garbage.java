package io.github.handovarr.runner.cli;

/**
 * Frees what a cycle has left behind before the pause that follows it. Left alone, newer JVMs grow the heap to its
 * ceiling first, and that ceiling is far above what a cycle needs. Use it from one thread.
 */
public final class Garbage {
    /** More than the young generation of {@code jvm.options} holds, so that most looks cost no collection. */
    private static final long WORTH_COLLECTING = 2L << 20;

    private long usedAfterLast;

    /** Runs a full collection, if the heap has grown since the last one. */
    public void collectIfGrown() {
        if (used() - usedAfterLast > WORTH_COLLECTING) {
            System.gc();
            usedAfterLast = used();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
