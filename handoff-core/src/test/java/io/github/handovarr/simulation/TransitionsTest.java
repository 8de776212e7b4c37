package io.github.handovarr.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;

/** Holds the docs' diagram of states and table of phases against what handoffs do from one saved ledger to the next. */
class TransitionsTest {
    private static final int BATCH = 600;
    private static final int MOST_HISTORIES = 6_000;
    private static final String START = "[*]";

    private static final Set<Move> STATE_MOVES = ConcurrentHashMap.newKeySet();
    private static final Set<Move> PHASE_MOVES = ConcurrentHashMap.newKeySet();
    private static final Map<String, Set<String>> STATES_BY_PHASE = new ConcurrentHashMap<>();

    private record Move(String from, String to) {}

    /** Notes what one save did to a handoff. The old one is null if the handoff is new. */
    static void saw(Handoff old, Handoff next) {
        if (old == null || old.state() != next.state()) {
            STATE_MOVES.add(new Move(
                    old == null ? START : old.state().key(), next.state().key()));
        }
        PHASE_MOVES.add(new Move(old == null ? START : name(old.phase()), name(next.phase())));
        STATES_BY_PHASE
                .computeIfAbsent(name(next.phase()), phase -> ConcurrentHashMap.newKeySet())
                .add(next.state().key());
    }

    @Example
    void theDocsShowTheTransitionsThatTheSimulationTakes() throws IOException {
        var histories = new SimulationTest().any().generator(1000);
        Set<Move> drawn = arrows(Files.readString(Path.of("../docs/safety.md")));
        // Some arrows are rare, and any change to the simulation moves them to other seeds.
        for (int first = 0; first < MOST_HISTORIES && (first == 0 || !STATE_MOVES.containsAll(drawn)); first += BATCH) {
            LongStream.range(first, first + BATCH)
                    .parallel()
                    .forEach(seed ->
                            Simulation.check(Draw.bySeed(histories, seed).value(), Set.of()));
        }
        checkDiagram(drawn);
        checkTable(Files.readString(Path.of("../docs/contributing/architecture.md")));
    }

    private static Set<Move> arrows(String page) {
        return Pattern.compile("(?m)^ +(\\S+) --> (\\w+):")
                .matcher(page)
                .results()
                .map(arrow -> new Move(arrow.group(1), arrow.group(2)))
                .collect(Collectors.toSet());
    }

    private static void checkDiagram(Set<Move> drawn) {
        assertThat(STATE_MOVES).as("each arrow is taken").containsAll(drawn);
        assertThat(STATE_MOVES).as("each change of state has its arrow").isSubsetOf(drawn);
    }

    private static void checkTable(String page) {
        List<String[]> rows = page.substring(page.indexOf("| Phase |"))
                .lines()
                .takeWhile(line -> line.startsWith("|"))
                .skip(2)
                .map(line -> line.split("\\|", -1))
                .toList();
        List<String> phases = Stream.of(Phase.class.getPermittedSubclasses())
                .flatMap(sort -> Stream.of(sort.getPermittedSubclasses()))
                .map(Class::getSimpleName)
                .toList();
        assertThat(rows.stream().flatMap(row -> quoted(row[1]).stream())).containsExactlyInAnyOrderElementsOf(phases);
        assertThat(STATES_BY_PHASE).containsOnlyKeys(phases);
        for (String[] row : rows) {
            List<String> named = quoted(row[1]);
            List<String> states = quoted(row[2]);
            for (int i = 0; i < states.size(); i++) {
                assertThat(STATES_BY_PHASE.get(named.get(i))).as(named.get(i)).containsExactly(states.get(i));
            }
            // The column reads "A or B" for a choice, and "A, then B" for a way of two steps.
            String from = named.get(0);
            for (String leg : row[4].split(", then ", -1)) {
                List<String> next = quoted(leg);
                for (String to : next) {
                    assertThat(PHASE_MOVES).contains(new Move(from, to));
                }
                from = next.isEmpty() ? from : next.get(0);
            }
        }
    }

    private static List<String> quoted(String cell) {
        return Pattern.compile("`(\\w+)`")
                .matcher(cell)
                .results()
                .map(word -> word.group(1))
                .toList();
    }

    private static String name(Phase phase) {
        return phase.getClass().getSimpleName();
    }
}
