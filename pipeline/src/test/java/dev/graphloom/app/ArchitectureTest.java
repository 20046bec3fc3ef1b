package dev.graphloom.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.PackageMatcher;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the packages to the order that ARCHITECTURE.md gives. */
class ArchitectureTest {
  private static final String ROOT = "dev.graphloom";

  private static final List<String> ORDER =
      Stream.of(
              """
              .graph .ledger .internal.diagnostic .internal.codec .spi.storage .internal.remote .internal.files .spi
              .internal.manifest .internal.plan .internal.tally .internal.convert .internal.expression .internal.function
              .internal.lower .internal.compile .internal.expand .source.avro .source.excel .source.http .source.rdf
              .source.s3 .source.sql .source.kafka .store.arcadedb .store.files
              .store.neo4j.syntax .store.neo4j.csv .store.neo4j
              .internal.workspace .internal.shuffle .internal.state
              .internal.read .internal.merge .internal.prepare .internal.deliver
              .internal.orchestration .internal.follow .internal.userpipeline .internal.cases
              . .builder .testing
              .app.runner .app.embedded .app.report .app.describe .app.explain .app.init .app.cli
              .testkit"""
                  .split("\\s+"))
          .map(name -> name.equals(".") ? ROOT : ROOT + name)
          .toList();

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/testservers/"))
          .withImportOption(location -> !location.contains("/testsupport/"))
          .importPackages(ROOT);
  private static final Map<List<String>, Dependency> USES = uses();

  @Test
  void everyPackageHasAPlaceAndImportsOnlyThoseBeforeIt() {
    assertThat(SOURCE.stream().map(JavaClass::getPackageName).distinct())
        .containsExactlyInAnyOrderElementsOf(ORDER);
    for (int i = 0; i < ORDER.size() - 1; i++) {
      forbid(ORDER.subList(i, i + 1), ORDER.subList(i + 1, ORDER.size()));
    }
  }

  @Test
  void aRecordIsExpandedWithoutBeam() {
    forbid(before(".internal.workspace"), List.of("org.apache.beam.."));
  }

  @Test
  void theLibraryNeedsNoRunner() {
    forbid(before(".app.runner"), List.of("org.apache.flink..", "org.apache.beam.runners.."));
  }

  @Test
  void onlyTheNeo4jSinkUsesTheDriver() {
    forbid(
        before(".app.runner").stream().filter(name -> !name.endsWith(".neo4j")).toList(),
        List.of("org.neo4j.."));
  }

  @Test
  void theTwoNeo4jStoresShareOnlyText() {
    forbid(List.of(ROOT + ".store.neo4j.csv"), List.of(ROOT + ".store.neo4j"));
    forbid(List.of(ROOT + ".store.neo4j"), List.of(ROOT + ".store.neo4j.csv"));
  }

  @Test
  void theEngineKnowsNoStore() {
    forbid(
        before(".app.runner").stream().filter(name -> !name.startsWith(ROOT + ".store.")).toList(),
        List.of(ROOT + ".store.."));
  }

  @Test
  void norAnySourceButFiles() {
    forbid(
        before(".app.runner").stream().filter(name -> !name.startsWith(ROOT + ".source.")).toList(),
        List.of(ROOT + ".source..", "java.sql..", "org.apache.kafka.."));
  }

  @Test
  void theBucketNeedsOnlyWhatAnyPluginHas() {
    forbid(List.of(ROOT + ".source.s3"), List.of(ROOT + ".internal.."));
  }

  private static List<String> before(String name) {
    return ORDER.subList(0, ORDER.indexOf(ROOT + name));
  }

  /** One example for each pair of packages, since ArchUnit's rules each go through all classes. */
  private static Map<List<String>, Dependency> uses() {
    Map<List<String>, Dependency> uses = new HashMap<>();
    for (JavaClass user : SOURCE) {
      for (Dependency use : user.getDirectDependenciesFromSelf()) {
        uses.putIfAbsent(
            List.of(user.getPackageName(), use.getTargetClass().getPackageName()), use);
      }
    }
    return uses;
  }

  private static void forbid(List<String> from, List<String> to) {
    List<PackageMatcher> forbidden = to.stream().map(PackageMatcher::of).toList();
    assertThat(USES.keySet().stream().filter(pair -> from.contains(pair.get(0))).toList())
        .isNotEmpty()
        .filteredOn(pair -> forbidden.stream().anyMatch(name -> name.matches(pair.get(1))))
        .map(pair -> USES.get(pair).getDescription())
        .isEmpty();
  }
}
