package io.github.handovarr.runner;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses RUNNER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.github.handovarr.runner");

    @Test
    void onlyTheCommandLineWiresThePartsTogether() {
        var layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture();
        for (String name : List.of("cli", "check", "config", "store", "schedule", "report")) {
            layers = layers.layer(name).definedBy("..runner." + name + "..");
        }
        for (String name : List.of("check", "store", "schedule", "report")) {
            layers = layers.whereLayer(name).mayOnlyBeAccessedByLayers("cli");
        }
        layers.whereLayer("config")
                .mayOnlyBeAccessedByLayers("cli", "check")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(RUNNER);
    }

    @Test
    void whatOtherToolsEmbedNeedsNoOptionalDependency() {
        noClasses()
                .that()
                .resideInAnyPackage("..runner.store..", "..runner.config..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("picocli..", "org.slf4j..", "com.samskivert.."))
                .check(RUNNER);
    }

    @Test
    void theRunnerDecidesNothing() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.github.handovarr.reconcile.."))
                .check(RUNNER);
    }

    @Test
    void onlyTheCommandLineAndCheckKnowTheClients() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..runner.cli..", "..runner.check..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.github.handovarr.arr..", "io.github.handovarr.qbit.."))
                .check(RUNNER);
    }
}
