package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.REMOVE_FAILED_IMPORTS;
import static io.github.handovarr.policy.Job.REMOVE_SLOW;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Reason;
import io.github.handovarr.model.Privacy;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.JobPolicy;
import io.github.handovarr.policy.Protocol;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The condition {@code protocol}, and the clients that only pose as qBittorrent. */
class ProtocolTest extends Scenario {
    private final FakeClient debrid = world.addClient("rdt-client");
    private final FakeClient usenet = world.addUsenetClient("sabnzbd");

    @BeforeEach
    void nameTheDebridClient() {
        debrid.configured(false);
        general(policy -> policy.addDebridClients("RDT-Client"));
    }

    private Download grab(FakeClient client) {
        return sonarr.grab(client, "Show." + client.service().name(), sonarr.newItems(1));
    }

    private Download useless(FakeClient client) {
        return grab(client).complete().failImport(NOT_AN_UPGRADE);
    }

    @ParameterizedTest
    @EnumSource(Protocol.class)
    void anOverrideReachesOnlyItsProtocol(Protocol protocol) {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        override(when -> when.addProtocols(protocol), job -> job.actionMode(ActionMode.REMOVE));
        Map<Protocol, Download> downloads = Map.of(
                Protocol.TORRENT, useless(qbit), Protocol.USENET, useless(usenet), Protocol.DEBRID, useless(debrid));
        bystanders(3);
        cycles(4);

        downloads.forEach((its, download) ->
                assertThat(download.exists()).as("%s exists", its).isEqualTo(its != protocol));
        assertReplacedOnce(downloads.get(protocol));
    }

    @ParameterizedTest
    @EnumSource(names = {"REMOVE_STALLED", "REMOVE_METADATA_MISSING", "REMOVE_FAILED_IMPORTS"})
    void aBadDebridDownloadIsRemovedUnderTheDefaults(Job job) {
        enable(job);
        Download show = switch (job) {
            case REMOVE_STALLED -> grab(debrid).stall();
            case REMOVE_METADATA_MISSING -> grab(debrid).magnet();
            default -> useless(debrid);
        };
        cycles(7);

        assertThat(show.exists()).isFalse();
        assertReplacedOnce(show);
    }

    @Test
    void debridCannotBeTaggedAndIsNotJudgedBySpeed() {
        tagAtOnce(REMOVE_FAILED_IMPORTS);
        removeAtOnce(REMOVE_SLOW);
        Download useless = useless(debrid);
        Download slow = sonarr.grab(debrid, "Slow", sonarr.newItems(1)).downloadAt(1);
        cycles(4);

        assertUntouched(slow);
        assertUntouched(useless);
        assertDecided(useless, Reason.USENET_HAS_NO_TAGS);
    }

    @Test
    void aRealClientThatIsNamedByMistakeKeepsItsPrivateTorrents() {
        general(policy -> policy.addDebridClients(qbit.service().name()));
        removeAtOnce(REMOVE_FAILED_IMPORTS);
        Download show = useless(qbit).makePrivate();

        qbit.up(false);
        cycles(3);
        assertUntouched(show);

        qbit.up(true);
        cycles(3);
        assertThat(show.exists()).isTrue();
        assertThat(show.tags()).containsExactly("Obsolete");
    }

    @Test
    void anOverrideForUsenetIsNoWayToTreatATorrent() {
        tagAtOnce(REMOVE_STALLED);
        override(when -> when.addProtocols(Protocol.USENET, Protocol.DEBRID), job -> job.actionMode(ActionMode.REMOVE));
        assertThat(modesOfAPrivateTorrent()).containsExactly(ActionMode.TAG_ONLY);

        override(when -> when.addProtocols(Protocol.TORRENT), job -> job.actionMode(ActionMode.SKIP));
        assertThat(modesOfAPrivateTorrent()).containsExactly(ActionMode.SKIP);
    }

    private List<ActionMode> modesOfAPrivateTorrent() {
        return world.policy().variants(world.policy().job(REMOVE_STALLED).orElseThrow(), Privacy.PRIVATE).stream()
                .map(JobPolicy::actionMode)
                .toList();
    }
}
