package io.github.handovarr.runner;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which module may know which. The runner is the one place that has them all on its class path. */
class ArchitectureTest {
    private static final Map<String, String> PACKAGES = Map.of(
            "http",
            "io.github.handovarr.http..",
            "clients",
            "io.github.handovarr.(qbit|transmission|deluge)..",
            "arr",
            "io.github.handovarr.arr..",
            "store",
            "io.github.handovarr.runner.store..",
            "config",
            "io.github.handovarr.runner.config..",
            "monitoring",
            "io.github.handovarr.monitoring..",
            "folders",
            "io.github.handovarr.folders..",
            "check",
            "io.github.handovarr.check..",
            "setup",
            "io.github.handovarr.setup..",
            "runner",
            "io.github.handovarr.runner.cli..");

    private static final JavaClasses EDGES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.github.handovarr")
            .that(resideInAnyPackage(PACKAGES.values().toArray(String[]::new)));

    @Test
    void onlyCheckAndTheRunnerKnowSeveralAdapters() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (var module : PACKAGES.entrySet()) {
            layers = layers.layer(module.getKey()).definedBy(module.getValue());
        }
        layers.whereLayer("http")
                .mayOnlyBeAccessedByLayers("clients", "arr", "setup", "runner")
                .whereLayer("clients")
                .mayOnlyBeAccessedByLayers("check", "runner")
                .whereLayer("arr")
                .mayOnlyBeAccessedByLayers("folders", "check", "runner")
                .whereLayer("config")
                .mayOnlyBeAccessedByLayers("check", "setup", "runner")
                .whereLayer("setup")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("store")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("monitoring")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("folders")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("check")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("runner")
                .mayNotBeAccessedByAnyLayer()
                .check(EDGES);
    }

    @Test
    void whatOtherToolsEmbedNeedsNoOptionalDependency() {
        noClasses()
                .that()
                .resideInAnyPackage(PACKAGES.get("store"), PACKAGES.get("config"))
                .should()
                .dependOnClassesThat(resideInAnyPackage("picocli..", "org.slf4j..", "com.samskivert.."))
                .check(EDGES);
    }

    @Test
    void onlyTheCoreDecides() {
        noClasses()
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("io.github.handovarr.reconcile..", "io.github.handovarr.internal.."))
                .check(EDGES);
    }
}
