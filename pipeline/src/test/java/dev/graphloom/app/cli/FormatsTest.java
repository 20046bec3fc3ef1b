package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.graphloom.app.Neo4jServer;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.workspace.Documents;
import dev.graphloom.internal.workspace.Sealed;
import dev.graphloom.ledger.Ledger;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what each format stored. A failure here means that users' folders no longer open either.
 */
@Tag("slow")
class FormatsTest {
  private static final Path STORED = Path.of("src/test/resources/formats/1");

  /** What the stored files say in place of their folder and their server. */
  private static final String FOLDER = "/srv/shop";

  private static final String SERVER = "bolt://graph.example:7687";

  @TempDir Path folder;
  private Neo4jServer server;
  private Shop shop;

  @BeforeEach
  void copy() throws IOException {
    server = Neo4jServer.shared();
    shop = new Shop(folder.toRealPath());
    copy(STORED);
  }

  private void copy(Path stored) throws IOException {
    try (Stream<Path> files = Files.walk(stored)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = stored.relativize(file).toString();
        Disk.commit(folder.resolve(name), Files.readAllBytes(file));
        if (name.endsWith("run.json")) {
          shop.edit(name, FOLDER, shop.path("")).edit(name, SERVER, server.uri());
        }
      }
    }
  }

  @Test
  void aReportOpensAndTodaysHasAllItsFields() throws IOException {
    Ledger stored = shop.report("finished");
    assertThat(stored.outcome()).isEqualTo(Ledger.Outcome.LOADED_WITH_REJECTS);
    assertThat(stored.recordsRejected()).isEqualTo(2);
    assertThat(stored.edgesWritten("placed")).isEqualTo(3);

    load().exits(3);

    assertThat(fields("run/report.json")).containsAll(fields("finished/report.json"));
    assertThat(fields("run/rejects.jsonl")).containsAll(fields("finished/rejects.jsonl"));
  }

  @Test
  void aRejectsFileCanBeMendedAndRetried() {
    shop.edit("finished/rejects.jsonl", "\"total\":\"fifty\"", "\"total\":50");

    shop.retry("finished", "run").exits(3);

    assertThat(shop.text("run/mends.jsonl")).isEqualTo(shop.text("retried/mends.jsonl"));
    assertThat(server.count("MATCH (o:order {number: 'e'}) RETURN o.total")).isEqualTo(50);
  }

  @Test
  void mendsCarryOver() {
    shop.retry("retried", "run").exits(3);

    assertThat(server.count("MATCH (o:order {number: 'e'}) RETURN o.total")).isEqualTo(50);
  }

  @Test
  void aRunThatWasKilledWhileWritingEdgesIsFinishedFromItsBlocks() {
    load().exits(3);
    List<String> undisturbed = server.graph();
    server.query("MATCH ()-[edge]->() DELETE edge");
    String database = server.query("CALL db.info()").get(0).get("id").asText();
    shop.edit("interrupted/work/store-begun", "DATABASE-ID", database);

    Shop.run("load", "--resume", shop.path("interrupted"), "--rows-per-second", "0").exits(3);

    assertThat(server.graph()).isEqualTo(undisturbed);
  }

  @Test
  void aRunThatStoppedAtTheGateGoesOn() {
    load().exits(3);
    List<String> undisturbed = server.graph();
    server.clear();

    Shop.run("load", "--resume", shop.path("gated"), "--max-rejects", "2").exits(0);

    assertThat(server.graph()).isEqualTo(undisturbed);
  }

  @Test
  void runFoldersOfFormat2GoOnFromTheGateAndFromAKill() throws IOException {
    load().exits(3);
    List<String> undisturbed = server.graph();
    copy(STORED.resolveSibling("2"));
    for (String run : List.of("gated-2", "interrupted-2")) {
      ObjectNode info = (ObjectNode) new ObjectMapper().readTree(shop.text(run + "/run.json"));
      assertThat(info.get("format").asInt()).isEqualTo(2);
      Documents.writeChecked(folder.resolve(run + "/run.json"), info.without("checksum"));
    }
    server.query("MATCH ()-[edge]->() DELETE edge");
    moveToThisDatabase(folder.resolve("interrupted-2/work/journal"));
    Shop.run("load", "--resume", shop.path("interrupted-2"), "--rows-per-second", "0").exits(3);
    assertThat(server.graph()).isEqualTo(undisturbed);

    server.clear();
    Shop.run("load", "--resume", shop.path("gated-2"), "--max-rejects", "2").exits(0);
    assertThat(server.graph()).isEqualTo(undisturbed);
  }

  /** The second text of a journal is the id of its database. */
  private void moveToThisDatabase(Path journal) {
    ByteSource in = new ByteSource(Sealed.read(journal));
    ByteSink out = new ByteSink();
    out.writeText(in.readText());
    in.readText();
    out.writeText(server.query("CALL db.info()").get(0).get("id").asText());
    in.copyRest(out);
    Sealed.write(journal, out.toArray());
  }

  @Test
  void anEmbeddedStoreOpensAndHoldsWhatALoadWouldWrite() throws IOException {
    unzip(STORED.resolve("embedded.zip"));

    Shop.run(
            "load",
            shop.path("manifest.yaml"),
            "--to",
            "embedded:" + shop.path("graph"),
            "--run-dir",
            shop.path("run"))
        .exits(3);

    Ledger ledger = shop.report("run");
    assertThat(ledger.vertex("order").changes().unchanged()).isEqualTo(4);
    assertThat(ledger.edges())
        .singleElement()
        .satisfies(placed -> assertThat(placed.changes().unchanged()).isEqualTo(3));
  }

  @Test
  void aFollowersStateGivesTheRecordsOfAFileThatIsGone() throws IOException {
    load().exits(3);
    List<String> loaded = server.graph();
    server.clear();
    unzip(STORED.resolve("state.zip"));

    Files.delete(folder.resolve("customers.csv"));

    Shop.run(
            "follow",
            shop.path("manifest.yaml"),
            "--state",
            shop.path("state"),
            "--to",
            server.uri(),
            "--move",
            "--once",
            "--max-rejects",
            "2")
        .exits(0);

    assertThat(server.graph()).isEqualTo(loaded);
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    shop.edit("interrupted/run.json", "\"format\" : 1", "\"format\" : 3")
        .edit("finished/rejects.jsonl", "\"format\":1", "\"format\":2")
        .edit("finished/report.json", "\"format\" : 1", "\"format\" : 2")
        .edit("manifest.yaml", "manifest_format: 1", "manifest_format: 2");

    assertThat(load().exits(2).err()).contains("format 2");
    shop.edit("manifest.yaml", "manifest_format: 2", "manifest_format: 1");
    assertThat(Shop.run("load", "--resume", shop.path("interrupted")).exits(2).err())
        .contains("run folder format 3");
    assertThat(shop.retry("finished", "run").exits(2).err()).contains("rejects format 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> shop.report("finished"))
        .withMessageContaining("report format 2");
  }

  private void unzip(Path archive) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(archive);
        Stream<Path> files = Files.walk(zip.getPath("/"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Disk.commit(folder.resolve(file.toString().substring(1)), Files.readAllBytes(file));
      }
    }
  }

  private Shop.Result load() {
    return Shop.run(
        "load", shop.path("manifest.yaml"), "--to", server.uri(), "--run-dir", shop.path("run"));
  }

  /** The path and kind of each value in the file's first document. */
  private Set<String> fields(String file) throws IOException {
    Set<String> paths = new TreeSet<>();
    collect("", new ObjectMapper().readTree(shop.text(file)), paths);
    return paths;
  }

  private static void collect(String path, JsonNode node, Set<String> paths) {
    paths.add(path + ": " + node.getNodeType());
    if (node.isArray()) {
      node.forEach(item -> collect(path + "[]", item, paths));
    }
    node.properties()
        .forEach(field -> collect(path + "." + field.getKey(), field.getValue(), paths));
  }
}
