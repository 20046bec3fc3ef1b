package dev.graphloom.app.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.internal.files.Disk;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the release archive as someone does who has only a JDK. */
@Tag("slow")
class ArchiveIT {
  private static Archive archive;

  @TempDir Path folder;

  @BeforeAll
  static void unpack() throws Exception {
    archive = Archive.unpacked();
  }

  @Test
  void loadsAndAnswersThroughALinkFromAnotherDirectory() throws Exception {
    Path work = Files.createDirectory(folder.resolve("my work"));
    String link =
        Files.createSymbolicLink(folder.resolve("gl"), folder.relativize(archive.launcher()))
            .toString();

    Child load =
        new Child(work, Map.of(), List.of(link, "load", archive.example("orders"))).exitsWith(0);
    Child query =
        new Child(
                work,
                Map.of(),
                List.of(
                    link,
                    "query",
                    "MATCH (u:User)-[:PLACED]->(:Order {order_id: 'o1'}) RETURN u.name"))
            .exitsWith(0);

    assertThat(load.err()).doesNotContain("WARNING", "SLF4J", "\tat ");
    assertThat(query.out()).contains("Ines");
    assertThat(work.resolve("graph")).isDirectory();
    assertThat(work.resolve("runs")).isDirectoryRecursivelyContaining("glob:**/report.html");
  }

  @Test
  void startsFromItsClassDataArchiveWithTheUsersOptions() throws Exception {
    Child version =
        archive
            .start(
                folder,
                Map.of(
                    "JAVA_OPTS", "-XX:+UseSerialGC -Xshare:on -Xlog:class+load:file=classes.txt"),
                List.of("--version"))
            .exitsWith(0);

    assertThat(version.out()).isEqualTo("graphloom " + Archive.VERSION + "\n");
    // Java 17 shares no application class under a path with a space, so look at one of the JDK's
    // that its default archive lacks.
    assertThat(folder.resolve("classes.txt"))
        .content()
        .contains("java.lang.reflect.ProxyGenerator source: shared objects file");
    assertThat(Files.readAllLines(archive.rehearsalLog()))
        .filteredOn(line -> line.startsWith("rehearsed "))
        .isNotEmpty()
        .allMatch(line -> line.endsWith("exit code 0"));
  }

  @Test
  void namesWhatIsWrongInTheEnvironment() throws Exception {
    assertThat(
            archive
                .start(folder, Map.of("JAVA_HOME", folder.toString()), List.of("--version"))
                .exitsWith(1)
                .err())
        .contains("which has no bin/java");
    assertThat(
            archive
                .start(folder, Map.of("GRAPHLOOM_CLASSPATH", "absent.jar"), List.of("--version"))
                .exitsWith(2)
                .err())
        .contains("absent.jar, which does not exist");
  }

  @Test
  void carriesTheLicencesOfWhatItBundles() {
    assertThat(archive.home().resolve("LICENSE")).content().contains("Apache License");
    assertThat(archive.home().resolve("NOTICE")).content().contains("General Public License");
    assertThat(archive.home().resolve("licenses/THIRD-PARTY.txt"))
        .content()
        .contains("org.neo4j:neo4j-kernel:", "org.apache.beam:");
    assertThat(archive.home().resolve("licenses"))
        .isDirectoryRecursivelyContaining("glob:**/neo4j-kernel-*/META-INF/LICENSE.txt");
  }

  @Test
  void jobJarHoldsNeitherFlinkNorTheNeo4jServer() throws Exception {
    try (JarFile jar = new JarFile(archive.jobJar().toFile())) {
      List<String> classes =
          jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")).toList();

      assertThat(classes)
          .filteredOn(name -> name.startsWith("org/neo4j/"))
          .isNotEmpty()
          .allMatch(name -> name.matches("org/neo4j/(driver|bolt/connection)/.*"));
      assertThat(classes).noneMatch(name -> name.startsWith("org/apache/flink/"));
      assertThat(
              jar.getInputStream(
                  jar.getEntry(
                      "META-INF/services/org.apache.beam.sdk.runners.PipelineRunnerRegistrar")))
          .asString(StandardCharsets.UTF_8)
          .contains("FlinkRunnerRegistrar", "DirectRegistrar");
    }
  }

  @Test
  void writesNothingIntoTheInstallationAndLeavesNoProcess() throws Exception {
    Map<String, String> newUser = Map.of("XDG_CACHE_HOME", folder.resolve("cache").toString());
    archive.start(folder, newUser, List.of("--version")).exitsWith(0);
    List<ProcessHandle> started;
    try (Child load =
        archive.start(folder, newUser, List.of("load", archive.example("books"), "--dry-run"))) {
      load.runsUntil(
          () ->
              load.descendants().stream()
                  .anyMatch(
                      process ->
                          process.info().commandLine().orElse("").contains("DumpLoadedClassList")));
      started = load.descendants();
      load.terminate().exitsWith(130);
    }

    assertThat(started).noneMatch(ProcessHandle::isAlive);
    assertThat(Disk.list(archive.home()))
        .map(file -> file.getFileName().toString())
        .doesNotContain("cache");
  }

  @Test
  void completesItsCommandsInBash() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("completion"),
            archive.start(folder, Map.of(), List.of("completion")).exitsWith(0).out());

    Child shell =
        new Child(
                folder,
                Map.of(),
                List.of(
                    "bash",
                    "-c",
                    "source \"$0\"; COMP_LINE='graphloom fo'; COMP_WORDS=(graphloom fo); COMP_CWORD=1; _complete_graphloom; echo \"${COMPREPLY[@]}\"",
                    script.toString()))
            .exitsWith(0);

    assertThat(shell.out()).isEqualTo("follow\n");
  }
}
