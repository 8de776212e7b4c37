package io.github.handovarr.scenario;

import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.world.Download;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import org.junit.jupiter.api.Test;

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
}
