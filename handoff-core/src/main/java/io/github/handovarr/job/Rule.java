package io.github.handovarr.job;

/**
 * Judges one download. It must be pure: the same facts give the same verdict. It is asked in every cycle, again just
 * before each write, and for as long as a handoff of its job waits.
 */
@FunctionalInterface
public interface Rule {
    /** Returns the verdict. The download may have no queue rows just now, or no torrent. */
    Verdict judge(DownloadFacts download);
}
