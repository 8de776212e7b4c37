package io.github.handovarr.simulation;

import static io.github.handovarr.simulation.Draw.maybe;
import static io.github.handovarr.simulation.Draw.someOf;
import static net.jqwik.api.Combinators.combine;

import io.github.handovarr.model.ServiceType;
import io.github.handovarr.policy.ActionMode;
import io.github.handovarr.policy.Job;
import io.github.handovarr.policy.OnTimeout;
import io.github.handovarr.policy.TrackerHandling;
import io.github.handovarr.simulation.Cast.Start;
import io.github.handovarr.simulation.Cast.Trait;
import io.github.handovarr.simulation.Policies.JobSetting;
import io.github.handovarr.simulation.Policies.Option;
import io.github.handovarr.simulation.Setting.ArrQuirk;
import io.github.handovarr.simulation.Setting.ClientQuirk;
import io.github.handovarr.simulation.Setting.Quirk;
import io.github.handovarr.world.Fault;
import io.github.handovarr.world.Op;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Draws whole histories. Most have a theme: five happenings that they are full of, so that rare ones meet. */
final class Histories {
    private static final int THEMES_PER_PROMISE = 128;
    private static final Step CYCLE = new Step.Cycle(Steps.TIMER, false);

    private final Map<Happening, Arbitrary<Step>> happenings = new EnumMap<>(Happening.class);
    private final Map<List<Boolean>, Arbitrary<Setting>> settings = new HashMap<>();
    private final Arbitrary<Step> runs = Steps.runs();
    private final Arbitrary<Step> faults = Steps.faults();
    private final Arbitrary<List<Step>> openings;

    Histories() {
        for (Happening happening : Happening.values()) {
            happenings.put(happening, Steps.steps(happening));
        }
        Arbitrary<Step> grabs = happenings.get(Happening.GRAB);
        openings = Draw.joined(List.of(
                plots(),
                maybe(99, grabs),
                maybe(66, grabs),
                maybe(33, grabs),
                maybe(20, happenings.get(Happening.BREAK_A_WRITE)),
                maybe(30, faults),
                maybe(60, runs)));
    }

    /** Draws histories that have more of what endangers one promise. */
    Arbitrary<History> pressing(Promise promise) {
        Arbitrary<Step> deck = Draw.weighted(Stream.of(Happening.values())
                .map(it -> Tuple.of(it.weight(promise), happenings.get(it)))
                .toList());
        Arbitrary<Step> races = Steps.races(deck);
        Dice dice = new Dice(promise.name().hashCode());
        List<Arbitrary<History>> themes = new ArrayList<>();
        while (themes.size() < THEMES_PER_PROMISE) {
            List<Happening> theme = dice.shuffled(happenings.keySet()).subList(0, dice.percent(30) ? 0 : 5);
            Arbitrary<Step> themed = theme.isEmpty()
                    ? deck
                    : Draw.oneOf(theme.stream().map(happenings::get).toList());
            int faultWeight = dice.pick(List.of(0, 5, 10, 20));
            Arbitrary<Step> step = Draw.weighted(List.of(
                    Tuple.of(20, runs),
                    Tuple.of(15, deck),
                    Tuple.of(15, themed),
                    Tuple.of(faultWeight, faults),
                    Tuple.of(3, races),
                    Tuple.of(1, combine(Draw.below(3), themed).as(Step.BetweenPasses::new))));
            int mostRuns = dice.percent(15) ? 20 : 9;
            Arbitrary<List<Step>> steps = Draw.listOf(step, mostRuns * (54 + faultWeight) / 20, longerThanAFew());
            Arbitrary<Setting> setting = settings.computeIfAbsent(
                    List.of(
                            theme.contains(Happening.SHARE),
                            theme.contains(Happening.COPY_TO_OTHER_CLIENT),
                            promise == Promise.DETERMINISTIC),
                    needs -> settings(needs.get(0), needs.get(1), needs.get(2)));
            themes.add(combine(setting, Draw.joined(List.of(openings, steps))).as(History::new));
        }
        return Draw.oneOf(themes);
    }

    /** Draws from the upper three quarters of the sizes. Unlike a least size, that leaves shrinking free. */
    private static RandomDistribution longerThanAFew() {
        return (genSize, min, max, centre) ->
                RandomDistribution.uniform().createGenerator(genSize, max.shiftRight(2), max, max);
    }

    private static Arbitrary<Setting> settings(boolean shared, boolean copied, boolean shuffled) {
        Arbitrary<Setting.Arr> arr = combine(
                        Arbitraries.of(ServiceType.SONARR, ServiceType.SONARR, ServiceType.RADARR, ServiceType.LIDARR),
                        someOf(ArrQuirk.class, it -> it.percent))
                .as(Setting.Arr::new);
        Arbitrary<Set<ClientQuirk>> client = someOf(ClientQuirk.class, it -> it.percent);
        return combine(
                        Draw.joined(List.of(arr.map(List::of), maybe(shared ? 99 : 25, arr))),
                        Draw.joined(List.of(client.map(List::of), maybe(copied ? 99 : 25, client))),
                        Policies.handlings(),
                        combine(Draw.percent(50), Policies.handlings())
                                .as((any, handling) -> any ? handling : TrackerHandling.REMOVE),
                        Policies.jobs(),
                        Draw.joined(List.of(maybe(30, Overrides.entries()), maybe(20, Overrides.entries()))),
                        someOf(Quirk.class, it -> copied && it == Quirk.SECOND_CLIENT_NOT_CONFIGURED ? 1 : it.percent),
                        combine(Draw.percent(shuffled ? 40 : 0), Draw.below(50)).as((on, seed) -> on ? seed + 1 : 0))
                .as(Setting::new);
    }

    /** A few histories open with a plot that chance alone would hardly ever find. */
    private static Arbitrary<List<Step>> plots() {
        Step stalled = grab(Start.STALLED);
        List<Step> replacements = new ArrayList<>(List.of(stalled));
        for (int i = 0; i < 7; i++) {
            replacements.addAll(List.of(new Step.Replace(), CYCLE, new Step.Clean(false, Step.Clean.NONE)));
        }
        Step tagStalled = tagAtOnce(Job.REMOVE_STALLED);
        Arbitrary<List<Step>> plots = Draw.oneOf(List.of(
                plot(replacements.toArray(Step[]::new)),
                plot(tagStalled, stalled, CYCLE, toIt(Change.MARK_FAILED)),
                plot(tagAtOnce(Job.REMOVE_STALLED, Option.ON_TAGGED), stalled, CYCLE, toIt(Change.COMPLETE), CYCLE),
                plot(CYCLE, grab(Start.ONLY_A_BAD_FILE), new Step.Refresh(), new Step.Look()),
                plot(
                        tagAtOnce(Job.REMOVE_METADATA_MISSING),
                        grab(Start.MAGNET, Trait.PACK),
                        new Step.ToService(Outages.Kind.CUT_THE_LINE, 0),
                        CYCLE),
                plot(tagStalled, stalled, CYCLE, toIt(Change.GRAB_AGAIN_AND_DELETE)),
                plot(tagStalled, stalled, CYCLE, toIt(Change.SHARE), toIt(Change.PAUSE)),
                plot(
                        tagAtOnce(Job.REMOVE_FAILED_IMPORTS),
                        grab(Start.NOT_AN_UPGRADE),
                        CYCLE,
                        toIt(Change.NO_SPACE_TO_IMPORT)),
                plot(
                        tagAtOnce(Job.REMOVE_FAILED_IMPORTS, Option.REMOVES_AFTER_SEEDING),
                        grab(Start.NOT_AN_UPGRADE, Trait.PRIVATE),
                        CYCLE),
                plot(
                        tagAtOnce(Job.REMOVE_STALLED, Option.ON_TAGGED),
                        grab(Start.STALLED, Trait.CROSS_SEEDED),
                        new Step.FailNext(Op.IGNORE_ROW, Fault.REJECTED),
                        CYCLE,
                        toIt(Change.DELETE_CROSS_SEED))));
        return Draw.weighted(List.of(Tuple.of(9, Arbitraries.just(List.of())), Tuple.of(1, plots)));
    }

    private static Step grab(Start start, Trait... traits) {
        return new Step.Grab(start, Set.of(traits), 0);
    }

    private static Step toIt(Change change) {
        return new Step.ToDownload(change, 0, true, 0);
    }

    /** Each step is optional, so that shrinking can drop it. */
    private static Arbitrary<List<Step>> plot(Step... steps) {
        return Draw.joined(
                Stream.of(steps).map(step -> maybe(99, Arbitraries.just(step))).toList());
    }

    private static Step tagAtOnce(Job job, Option... options) {
        return new Step.SetJob(job, new JobSetting(ActionMode.TAG_ONLY, OnTimeout.WARN, Set.of(options)));
    }
}
