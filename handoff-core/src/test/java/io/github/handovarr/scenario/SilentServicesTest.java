package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.Server;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SilentServicesTest extends Scenario {
    @Test
    void theLedgerNamesThoseThatTheLastPassCouldNotRead() {
        qbit.up(false);
        cycle();
        assertThat(world.ledger().outages()).containsOnlyKeys(qbit.service());

        qbit.up(true);
        sonarr.up(false);
        cycle();
        assertThat(world.ledger().outages()).containsOnlyKeys(sonarr.service());
    }

    @Test
    void aListingThatFailsTwiceIsNotAskedForAtEveryLook() {
        tagAtOnce(REMOVE_STALLED);
        Download show = handOff(stalled("Show"));
        show.delete();
        wire.failNext(Op.LISTING, Fault.LOST_REPLY, Fault.LOST_REPLY);

        assertThat(callsDuring(world::look)).contains(Op.LISTING);
        assertThat(callsDuring(world::look)).contains(Op.LISTING);
        assertThat(callsDuring(world::look)).containsExactly(Op.TORRENTS);

        cycles(2);
        assertReplacedOnce(show);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneThatReturnsIsNoticedByTheNextLookWithTheDownloadsThatItHeld(boolean arr) {
        enable(REMOVE_STALLED, job -> job.maxStrikes(5));
        Download show = stalled("Show");
        cycle();
        Server server = arr ? sonarr : qbit;
        server.up(false);
        cycle();
        assertThat(callsDuring(() -> looks(3))).hasSize(3).doesNotContain(Op.LISTING);

        server.up(true);
        world.refresh();
        world.look();

        assertThat(world.ledger().outages()).isEmpty();
        assertThat(world.ledger().flagged())
                .singleElement()
                .matches(decision -> !decision.reason().isHold());
        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(2);
        assertThat(callsDuring(() -> looks(3))).isEmpty();
    }

    @Test
    void oneThatComesAndGoesHasItsCycleMadeUpForOnlyOnce() {
        sonarr.up(false);
        cycle();
        Set<Instant> cycles = new HashSet<>();
        wire.beforeEach(call -> sonarr.up(call.op() != Op.LISTING && sonarr.isUp()));
        for (int i = 0; i < 5; i++) {
            sonarr.up(true);
            looks(2);
            cycles.add(world.ledger().cycleAt().orElseThrow());
        }

        assertThat(cycles).hasSize(1);
    }
}
