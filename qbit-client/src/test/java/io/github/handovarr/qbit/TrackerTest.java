package io.github.handovarr.qbit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.TrackerReply;
import io.github.handovarr.sandbox.Qbit;
import io.github.handovarr.sandbox.QbitVersion;
import io.github.handovarr.sandbox.Release;
import io.github.handovarr.sandbox.SandboxQbit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        assertThat(new TrackerStatus("http://t.example", 4, message).reply().showsAWayToPeers())
                .isTrue();
        assertThat(new TrackerStatus("http://t.example", 5, message).reply().showsAWayToPeers())
                .isTrue();
        assertThat(new TrackerStatus("http://t.example", 6, message).reply().showsAWayToPeers())
                .isFalse();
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
        assertThat(new TrackerStatus("http://t.example", 4, message).reply().showsAWayToPeers())
                .isFalse();
        assertThat(new TrackerStatus("http://t.example", 5, message).reply().showsAWayToPeers())
                .isFalse();
    }

    @Test
    void dhtIsNoTracker() {
        assertThat(new TrackerStatus("** [DHT] **", 2, "").isTracker()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = "V4_4", mode = EnumSource.Mode.EXCLUDE)
    void aTrackerThatIsDownNeverLooksWorking(QbitVersion version) throws Exception {
        try (var qbit = SandboxQbit.start(version)) {
            var client = QbitClient.builder(qbit.url())
                    .login(Qbit.USERNAME, Qbit.PASSWORD)
                    .build();
            String hash = qbit.add(Release.of("A").passkey()).hash();
            assertThat(client.trackerReply(hash).showsAWayToPeers()).isTrue();

            qbit.torrent(hash).trackerRefuses("Unregistered torrent");
            assertThat(client.trackerReply(hash).showsAWayToPeers()).isTrue();

            qbit.torrent(hash).trackerUnreachable();
            assertThat(client.trackerReply(hash).showsAWayToPeers()).isFalse();
            assertThat(client.listing().torrents().get(0).trackerReply()).isEmpty();
            assertThat(client.listing().torrents().get(0).hasPasskey()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Your client is not on the whitelist, Your client is not on the whitelist",
        "Invalid passkey 0123456789abcdef0123, Invalid passkey ***",
        "Bad client; see https://t.example/a?pk=12, Bad client; see ***",
        "Unknown passkey: a1b2c3, Unknown ***",
        "Connection refused, ''",
        "Host not found (authoritative), ''"
    })
    void aRefusalOfTheUserIsQuotedWithoutItsSecrets(String message, String quote) {
        assertThat(new TrackerStatus("http://t.example", 4, message).reply())
                .isEqualTo(new TrackerReply(
                        quote.isEmpty() ? TrackerReply.Kind.SILENT : TrackerReply.Kind.REFUSES_USER, quote));
    }
}
