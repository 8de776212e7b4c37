package io.github.handovarr.runner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Download;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What every test here has: a user's folder, services that are closed afterwards, and the judgement of a follow-up. */
abstract class EndToEnd {
    static final String TAG = "cleanup-ready";
    static final String PUBLIC_TAG = "cleanup-ready-public";
    static final String PRIVATE_TAG = "cleanup-ready-private";

    Home home;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @BeforeEach
    final void createHome(@TempDir Path dir) {
        home = new Home(dir);
    }

    @AfterEach
    final void closeAll() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    final <T extends AutoCloseable> T closedAfterwards(T resource) {
        opened.push(resource);
        return resource;
    }

    /** One blocklist entry, and one search that no queued row had made useless. */
    static void assertFollowedUpOnce(Download download) {
        assertThat(download.blocklist()).as("blocklist entries of %s", download).hasSize(1);
        assertThat(download.searches())
                .as("searches for %s", download)
                .singleElement()
                .matches(search -> !search.wasted(), "not wasted");
    }

    static void assertNotFollowedUp(Download download) {
        assertThat(download.blocklist()).as("blocklist entries of %s", download).isEmpty();
        assertThat(download.searches()).as("searches for %s", download).isEmpty();
    }

    static void assertUntouched(Download download) {
        assertThat(download.exists()).as("%s exists", download).isTrue();
        assertThat(download.tags()).as("tags of %s", download).doesNotContain(TAG, PUBLIC_TAG, PRIVATE_TAG);
        assertNotFollowedUp(download);
    }
}
