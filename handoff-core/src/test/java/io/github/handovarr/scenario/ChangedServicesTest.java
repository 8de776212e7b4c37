package io.github.handovarr.scenario;

import static io.github.handovarr.ledger.Reason.GRAB_MISMATCH;
import static io.github.handovarr.ledger.Reason.MASS_VANISHING;
import static io.github.handovarr.ledger.Reason.NO_GRAB;
import static io.github.handovarr.ledger.Reason.SERVICE_NOT_CONFIGURED;
import static io.github.handovarr.policy.Job.REMOVE_STALLED;
import static io.github.handovarr.policy.Job.SEARCH_MISSING;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.world.Download;
import io.github.handovarr.world.FakeArr;
import io.github.handovarr.world.FakeClient;
import io.github.handovarr.world.Op;
import io.github.handovarr.world.Server;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A service is recognised by its name, else its URL, else by being the only one of its type. */
class ChangedServicesTest extends Scenario {
    @BeforeEach
    void handOffWhatStalls() {
        tagAtOnce(REMOVE_STALLED);
    }

    private void addOneMoreOfEach() {
        world.addArr(ServiceType.SONARR, "anime");
        world.addClient("seedbox");
    }

    @ParameterizedTest(name = "name {0}, URL {1}, beside others {2}")
    @CsvSource({
        "%s, http://%s.moved.test, true",
        "%S, http://%s.moved.test, true",
        "new-%s, http://%s.test, true",
        "'', http://%S.test, true",
        "new-%s, http://%s.moved.test, false"
    })
    void aHandoffSurvivesARenameOrAMove(String name, String url, boolean others) {
        world.addArr(ServiceType.RADARR, "radarr");
        if (others) {
            addOneMoreOfEach();
        }
        Download show = handOff(stalled("Show"));
        for (Server server : List.of(sonarr, qbit)) {
            server.configureAs(name.formatted(server), url.formatted(server));
        }
        clean(show);

        assertReplacedOnce(show);
        assertThat(world.ledger().services()).hasSize(others ? 5 : 3);
    }

    @Test
    void strikesSearchesAndBaselinesMoveToo() {
        enable(REMOVE_STALLED);
        enable(SEARCH_MISSING);
        sonarr.datesSearches(false);
        sonarr.newItems(1);
        Download show = stalled("Show");
        cycle();
        sonarr.configureAs("tv", "http://sonarr.test");
        qbit.configureAs("qbit", "http://moved.test");
        cycle();

        assertThat(strikes(show, REMOVE_STALLED)).isEqualTo(2);
        assertThat(sonarr.searches()).hasSize(1);
    }

    @Test
    void theVanishingGuardCatchesAMoveToAnEmptyClient() {
        bystanders(1);
        Download show = handOff(stalled("Show"));
        qbit.configured(false);
        world.addClient("empty");
        cycles(3);

        assertWaiting(show, MASS_VANISHING);
    }

    @Test
    void withNothingToGoByItIsHeldRatherThanGuessed() {
        addOneMoreOfEach();
        Download show = handOff(stalled("Show"));
        sonarr.configureAs("tv", "http://moved.test");
        clean(show);

        assertWaiting(show, SERVICE_NOT_CONFIGURED);
        assertNothingBlocklisted();
    }

    @Test
    void twoWithoutNamesThatBothMoveAreNotPaired() {
        FakeArr anime = world.addArr(ServiceType.SONARR, "anime");
        sonarr.configureAs("", "http://sonarr.test");
        Download show = handOff(stalled("Show"));
        sonarr.configureAs("", "http://moved.test");
        anime.configured(false);
        clean(show);

        assertWaiting(show, SERVICE_NOT_CONFIGURED);
    }

    @Test
    void anotherTypeOfArrIsNeverTheSameService() {
        Download show = handOff(stalled("Show"));
        sonarr.configured(false);
        world.addArr(ServiceType.RADARR, "radarr").configureAs("sonarr", "http://sonarr.test");
        cycle();

        assertDecided(show, SERVICE_NOT_CONFIGURED, "sonarr");
    }

    @ParameterizedTest(name = "the client: {0}")
    @ValueSource(booleans = {true, false})
    void aHandoffWhoseServiceIsRemovedIsKeptAndHeld(boolean client) {
        Server server = client ? qbit : sonarr;
        Download show = handOff(stalled("Show"));
        server.configured(false);
        clean(show);
        cycleAfter(ofDays(365));
        assertWaiting(show, SERVICE_NOT_CONFIGURED);

        server.configureAs(server.toString(), "http://moved.test");
        cycles(2);
        assertReplacedOnce(show);
    }

    @Test
    void itsTagShowsATorrentInAClientThatIsNotRecognised() {
        addOneMoreOfEach();
        Download show = handOff(stalled("Show"));
        qbit.configureAs("torrents", "http://moved.test");
        cycle();
        clean(show);

        assertReplacedOnce(show);
    }

    @Test
    void anUntaggedCopyElsewhereIsNotTheTorrent() {
        FakeClient seedbox = world.addClient("seedbox");
        Download show = stalled("Show");
        Download copy = seedbox.add("Copy", show.hash()).stall();
        handOff(show);
        qbit.configured(false);
        cycle();

        assertWaiting(show, SERVICE_NOT_CONFIGURED);
        assertThat(copy.tags()).isEmpty();
    }

    @ParameterizedTest(name = "at {0}, with a grab of its own {1}")
    @CsvSource({"http://other.test, true", "http://other.test, false", "http://sonarr.test, true"})
    void noFollowUpReachesAnotherServer(String url, boolean ownGrab) {
        Download show = handOff(stalled("Show"));
        sonarr.configured(false);
        FakeArr other = world.addArr(ServiceType.SONARR, "other");
        other.configureAs("other", url);
        if (ownGrab) {
            other.grab(show, other.newItems(1));
        }
        show.delete();
        cycle();
        cycleJustShortOf(ofDays(30));
        assertDecided(show, GRAB_MISMATCH, "other");

        cycleAfter(ofSeconds(1));
        assertDone(show, NO_GRAB);
        assertThat(writes()).containsExactly(Op.ADD_TAGS);
    }
}
