package io.github.handovarr.qbit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What counts as evidence that the line to a tracker works. */
class TrackerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Unregistered torrent",
                "UNREGISTERED TORRENT: Trumped by Passengers.2016",
                "Unregistered",
                "torrent not found",
                "Torrent not registered with this tracker.",
                "unknown infohash",
                "info_hash not found",
                "Torrent has been deleted.",
                "This torrent does not exist",
                "Trumped: a better encode",
                "Torrent has been nuked",
                "Torrent has been rejected.",
                "Torrent deleted by user",
                "Torrent banned",
                "Complete Season Uploaded: 123",
                "Torrent is not authorized for use with this tracker",
                "Torrent nicht gefunden"
            })
    void aRefusalOfTheTorrentIsAnAnswer(String message) {
        assertThat(new TrackerStatus("http://t.example", 4, message).answers()).isTrue();
        assertThat(new TrackerStatus("http://t.example", 5, message).answers()).isTrue();
        assertThat(new TrackerStatus("http://t.example", 6, message).answers()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "timed out",
                "Host not found (authoritative)",
                "Connection refused",
                "Not Found",
                "Bad Gateway",
                "skipping tracker announce (unreachable)",
                "Down for maintenance",
                "Torrent not found, try again later",
                "Passkey not found",
                "unregistered torrent pass",
                "Invalid torrent_pass",
                "User not registered with this tracker",
                "Your account has been deleted",
                "Unregistered IP",
                "Your client is banned",
                "Torrent rejected: user is banned",
                "Something new"
            })
    void anyOtherFailureIsNone(String message) {
        assertThat(new TrackerStatus("http://t.example", 4, message).answers()).isFalse();
        assertThat(new TrackerStatus("http://t.example", 5, message).answers()).isFalse();
    }

    @Test
    void dhtIsNoTracker() {
        assertThat(new TrackerStatus("** [DHT] **", 2, "").answers()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = "V4_4", mode = EnumSource.Mode.EXCLUDE)
    void aTrackerThatIsDownNeverLooksWorking(QbitVersion version) throws Exception {
        try (var qbit = SandboxQbit.start(version)) {
            var client = QbitClient.builder(qbit.url())
                    .login(Qbit.USERNAME, Qbit.PASSWORD)
                    .build();
            String hash = qbit.add(Release.of("A").passkey()).hash();
            assertThat(client.trackerAnswers(hash)).isTrue();

            qbit.torrent(hash).trackerRefuses("Unregistered torrent");
            assertThat(client.trackerAnswers(hash)).isTrue();

            qbit.torrent(hash).trackerUnreachable();
            assertThat(client.trackerAnswers(hash)).isFalse();
            assertThat(client.listing().torrents().get(0).trackerWorking()).isFalse();
            assertThat(client.listing().torrents().get(0).hasPasskey()).isTrue();
        }
    }
}
