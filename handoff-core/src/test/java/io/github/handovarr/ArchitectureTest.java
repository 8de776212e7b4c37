package io.github.handovarr;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import io.github.handovarr.ledger.Handoff;
import io.github.handovarr.ledger.Phase;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The core's packages go one way, need only the JDK, and leave the outside world to the ports. */
class ArchitectureTest {
    private static final String ROOT = "io.github.handovarr";
    private static final List<String> ORDER = Stream.of(
                    ".model",
                    ".policy",
                    ".ledger.bookkeeping",
                    ".ledger",
                    ".job",
                    ".internal.view",
                    ".internal.guard",
                    ".internal.job",
                    ".internal.flag",
                    ".internal.handoff",
                    ".internal.upkeep",
                    ".reconcile",
                    ".port",
                    ".internal.engine",
                    "")
            .map(name -> ROOT + name)
            .toList();
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    @Test
    void eachPackageImportsOnlyEarlierOnes() {
        classes().should().resideInAnyPackage(ORDER.toArray(String[]::new)).check(CORE);
        for (int i = 0; i < ORDER.size() - 1; i++) {
            String[] later = ORDER.subList(i + 1, ORDER.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(ORDER.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CORE);
        }
    }

    /** A type's own parts are its nested types, and the class that Immutables generates for it. */
    @Test
    void noClassesDependOnEachOtherInACycle() {
        SlicesRuleDefinition.slices()
                .assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return type.getName().startsWith(ROOT)
                                ? SliceIdentifier.of(type.getName()
                                        .replaceAll("\\$.*", "")
                                        .replaceAll("\\.(Immutable|With)(?=[A-Z][a-z])", "."))
                                : SliceIdentifier.ignore();
                    }

                    @Override
                    public String getDescription() {
                        return "top-level types";
                    }
                })
                .should()
                .beFreeOfCycles()
                .check(CORE);
    }

    @Test
    void onlyTheLifecycleNamesAPhaseAndOnlyOnePlaceAppliesIt() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".internal.handoff")
                .and()
                .haveNameNotMatching(".*\\.Lifecycle(\\$.*)?")
                .should()
                .callConstructorWhere(DescribedPredicate.describe(
                        "a phase is made", call -> call.getTargetOwner().isAssignableTo(Phase.class)))
                .check(CORE);
        // A clock that has jumped moves a phase's times, and leaves its case. A test run takes a phase back.
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".internal..")
                .and()
                .haveNameNotMatching(".*\\.(HandoffStage|ClockJumps|TestRun)")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "a handoff's phase is set",
                        call -> call.getName().equals("withPhase")
                                && call.getTargetOwner().isAssignableTo(Handoff.class)))
                .check(CORE);
    }

    /** The JVM ignores an annotation whose class is missing, so those of the compiler's tools cost nothing. */
    @Test
    void onlyTheJdkIsNeededAtRunTime() {
        classes()
                .should()
                .onlyDependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(ROOT + "..", "java..", "")
                        .or(named("org\\.(immutables\\.value\\.(Value|Generated).*|jspecify\\.annotations\\..*)")))
                .check(CORE);
    }

    @Test
    void thereIsNoInputOutputOrLogging() {
        // The scheduler reads the time that has elapsed, which only System tells.
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName(ROOT + ".internal.engine.ThreadScheduler")
                .should()
                .dependOnClassesThat(
                        named(
                                "java\\.(io|nio|net|sql|util\\.(logging|prefs))\\..*|java\\.lang\\.(System|Runtime|Process|ProcessBuilder)(\\$.*)?"))
                .check(CORE);
    }

    /** What the reconciler calls must be as pure as it is, so this covers the packages before it too. */
    @Test
    void theReconcilerHasNoClockThreadsOrChance() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        ORDER.subList(0, ORDER.indexOf(ROOT + ".port")).toArray(String[]::new))
                .should()
                .dependOnClassesThat(
                        named(
                                "java\\.time\\.(Clock|InstantSource)|java\\.lang\\.Thread.*|java\\.util\\.(concurrent\\..*|Timer|Date|Calendar|UUID|.*Random.*)"))
                .orShould()
                .callMethodWhere(DescribedPredicate.describe(
                        "the time, chance or a parallel stream is asked for",
                        call -> call.getTargetOwner().getName().startsWith("java.")
                                && call.getName().matches("now|random|parallel.*")))
                .check(CORE);
    }

    @Test
    void onlyTheLoopsEdgeHasAClockThreadsOrAStore() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + ".internal.engine")
                .and()
                .haveNameNotMatching(".*\\.(LoopDriver|Scheduler|ThreadScheduler)(\\$.*)?")
                .should()
                .dependOnClassesThat(
                        named(
                                "java\\.time\\.Clock|java\\.lang\\.Thread.*|java\\.util\\.concurrent\\..*|.*\\.(LedgerStore|RequestInbox)"))
                .check(CORE);
    }

    @Test
    void theReconcilerKeepsNothingBetweenCalls() {
        fields().that().areStatic().should().beFinal().check(CORE);
    }

    private static DescribedPredicate<JavaClass> named(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return DescribedPredicate.describe(
                "are named " + regex,
                type -> pattern.matcher(type.getBaseComponentType().getName()).matches());
    }
}
