package io.github.handovarr.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.handovarr.model.QueueRow;
import io.github.handovarr.policy.Policy;
import io.github.handovarr.port.ArrPort;
import io.github.handovarr.port.ClientPort;
import io.github.handovarr.port.ServiceException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The simulation proves little unless the world has the traps of the real services. */
class WorldTest {
    private final World world = new World(Policy.builder().build());
    private final FakeArr sonarr = world.arr();
    private final ArrPort arr = new FakeArrPort(sonarr.service(), sonarr, world.wire());
    private final ClientPort client = world.client().ports().get(0);

    @Test
    void aStaleRowCanStillBeBlocklistedButARefreshedOneCannot() throws ServiceException {
        Download stale = world.grab("Stale");
        Download refreshed = world.grab("Refreshed");
        world.refresh();
        List<QueueRow> rows = arr.queue(false);
        stale.delete();
        refreshed.delete();

        arr.removeRow(rows.get(0).id(), true);
        arr.refreshQueue();

        assertThatThrownBy(() -> arr.removeRow(rows.get(1).id(), true)).hasMessage("HTTP 404");
        assertThat(sonarr.blocklisted()).containsExactly("Stale");
    }

    @Test
    void markingAsFailedIsNotIdempotentAndWastesItsSearchWhileTheRowIsQueued() throws ServiceException {
        Download pack = world.grab("Pack", 3);
        world.refresh();
        long grab = arr.history(pack.queueId()).get(0).id();

        arr.markFailed(grab);
        arr.ignoreRow(arr.queue(false).get(0).id());
        arr.markFailed(grab);

        assertThat(sonarr.blocklisted()).containsExactly("Pack", "Pack");
        assertThat(sonarr.searches()).extracting(FakeArr.Search::wasted).containsExactly(true, false);
        assertThat(pack.exists()).isTrue();
    }

    @Test
    void anIgnoredHashStaysHiddenAfterANewGrabUntilARestart() throws ServiceException {
        Download first = world.grab("Show");
        world.refresh();
        arr.ignoreRow(arr.queue(false).get(0).id());
        Download second = first.grabAgain();

        world.refresh();
        assertThat(sonarr.queues(second)).isFalse();
        sonarr.restart();
        world.refresh();
        assertThat(sonarr.queues(second)).isTrue();
    }

    @Test
    void aHybridChangesItsIdAndKeepsItsGrabUnderTheOldOne() throws ServiceException {
        Download hybrid = world.grab("Hybrid").magnet().hybrid();
        String old = hybrid.hash();

        hybrid.stall();
        client.addTags(old, List.of("late"));

        assertThat(hybrid.tags()).isEmpty();
        assertThat(arr.history(hybrid.queueId())).isEmpty();
        assertThat(arr.history(old)).isEmpty();
        assertThat(arr.history(old.toUpperCase(Locale.ROOT))).hasSize(1);
    }

    @Test
    void aLostResumeStoreListsNothingUntilItIsPutBack() throws ServiceException {
        world.grab("Show");

        world.client().loseResumeStore();
        assertThat(client.listing().torrents()).isEmpty();
        world.client().restoreResumeStore();
        assertThat(client.listing().torrents()).hasSize(1);
    }

    @Test
    void aFaultDecidesWhetherAndWhenAWriteHasItsEffect() throws ServiceException {
        Download show = world.grab("Show");
        world.wire().failNext(Op.ADD_TAGS, Fault.NO_EFFECT, Fault.LOST_REQUEST, Fault.LOST_REPLY, Fault.LATE);

        client.addTags(show.hash(), List.of("no effect"));
        for (String tag : List.of("lost request", "lost reply", "late")) {
            assertThatThrownBy(() -> client.addTags(show.hash(), List.of(tag))).hasMessage("timed out");
        }

        assertThat(show.tags()).containsExactly("lost reply");
        world.advance(Duration.ofMinutes(2));
        assertThat(show.tags()).containsExactly("lost reply", "late");
    }
}
