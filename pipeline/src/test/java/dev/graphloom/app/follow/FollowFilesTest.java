package dev.graphloom.app.follow;

import static dev.graphloom.app.follow.Till.sale;
import static dev.graphloom.app.follow.Till.sales;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.ledger.Epoch;
import dev.graphloom.testkit.Night;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a follower makes of files that grow, move and are rewritten. */
class FollowFilesTest {
  @TempDir Path folder;
  private Till till;

  @BeforeEach
  void followFiveSales() {
    till = Till.in(folder).with("sales.jsonl", sales(0, 5));
    till.once().exits(0);
  }

  @Test
  void aHalfWrittenLineWaitsUntilItIsWholeOrTheFileIsLeftAlone() throws IOException {
    till.append("sales.jsonl", "{\"number\": 5, \"buyer\": 3, \"total\": 1")
        .append("customers.csv", "3,Cy");
    assertThat(till.once().exits(0).err())
        .contains("sales.jsonl ends in an unfinished line", "customers.csv ends in");
    assertThat(till.takings()).isEqualTo(50);
    assertThat(till.graph()).noneMatch(line -> line.contains("Cy"));

    till.append("sales.jsonl", "00, \"day\": \"mon\"}")
        .append("customers.csv", "rus\n4,\"Di\nana")
        .once()
        .exits(0);
    assertThat(till.takings()).isEqualTo(150);
    assertThat(till.graph())
        .anyMatch(line -> line.matches(".*Cyrus.*PAID.*"))
        .noneMatch(line -> line.contains("Di"));

    till.append("customers.csv", "\"");
    Files.setLastModifiedTime(
        till.file("customers.csv"), FileTime.from(Instant.now().minusSeconds(90)));
    till.once().exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void aLineThatWasTakenUnfinishedIsReplacedOnceItIsFinished() throws IOException {
    String before = Night.lines(200, i -> (100 + i) + ",Al");
    till.append("customers.csv", before).once().exits(0);
    till.append("customers.csv", "3,Cy");
    Files.setLastModifiedTime(
        till.file("customers.csv"), FileTime.from(Instant.now().minusSeconds(90)));
    till.once().exits(0);
    till.assertEqualsAFreshLoad();

    till.append("customers.csv", "rus\n9");
    Files.setLastModifiedTime(
        till.file("customers.csv"), FileTime.from(Instant.now().minusSeconds(80)));
    till.once().exits(3);
    till.append("customers.csv", "8,Di\n").once().exits(0);

    assertThat(till.graph()).anyMatch(line -> line.contains("Cyrus"));
    assertThat(till.graph()).anyMatch(line -> line.contains("98") && line.contains("Di"));
    till.assertEqualsAFreshLoad();
  }

  @Test
  void anRdfFileThatSaysMoreOfAnothersSubjectStopsTheEpoch() {
    till.edit(
            "manifest.yaml",
            "vertices:",
            "  parts: {path: \"*.nt\", rdf_class: \"a:Part\"}\nvertices:\n  Part: {each: parts, identity: _uri}")
        .with("a.nt", "<a:nut> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <a:Part> .\n")
        .once()
        .exits(0);

    assertThat(till.with("b.nt", "<a:nut> <a:size> \"8\" .\n").once().exits(1).err())
        .contains("what b.nt says of it would be lost");
  }

  @Test
  void longFilesAreReadOnFromNearTheirEnd() {
    for (int round = 0; round < 4; round++) {
      int first = 100 + 300 * round;
      till.append("sales.jsonl", sales(first, first + 300))
          .append(
              "customers.csv",
              IntStream.range(first, first + 300)
                  .mapToObj(id -> id + ",\"two\r\nlines\"\r\n")
                  .collect(Collectors.joining()));
      assertThat(till.once().exits(0).out()).contains("600 records added, 0 withdrawn");
    }
    till.append("customers.csv", "9,a,surplus\n").once().exits(3);
    assertThat(till.text("state/rejects.jsonl")).contains("\"line\":2404");
    till.assertEqualsAFreshLoad();
  }

  @Test
  void whatWasRotatedRenamedOrCompressedIsNotReadTwice() throws IOException {
    till.append("sales.jsonl", sales(5, 6))
        .move("sales.jsonl", "sales-1.jsonl")
        .with("sales.jsonl", sales(6, 8))
        .once()
        .exits(0);
    assertThat(till.takings()).isEqualTo(80);

    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(till.file("sales-2.jsonl.gz")))) {
      Files.copy(till.file("sales-1.jsonl"), packed);
    }
    Files.delete(till.file("sales-1.jsonl"));
    assertThat(till.once().exits(0).out()).contains("up to date");
    till.assertEqualsAFreshLoad();

    till.append("sales.jsonl", sales(8, 9))
        .move("sales.jsonl", "sales.jsonl.1")
        .with("sales.jsonl", sales(9, 10))
        .once()
        .exits(0);
    assertThat(till.takings())
        .as("rotated out of the glob, with a line that was not read")
        .isEqualTo(100);
  }

  @Test
  void anArchivedFileKeepsItsRecordsUnlessFilesAreTheWholeTruth() {
    till.with("sales-2.jsonl", sales(5, 40)).once().exits(0);
    till.move("sales.jsonl", "archived").once().exits(0);
    assertThat(till.takings()).isEqualTo(400);

    till.with("sales.jsonl", sales(40, 41))
        .edit("manifest.yaml", "[total: INT]", "[total: INT, day]")
        .once()
        .exits(0);
    assertThat(till.takings()).isEqualTo(410);
    assertThat(till.graph()).contains("Sale{day=\"mon\" number=0 total=10}");

    till.once("--sync").exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void aRewrittenFileStopsTheEpochAndNamesBothChoices() {
    List<String> before = till.graph();
    till.with("sales.jsonl.bak", sales(0, 5)).edit("sales.jsonl", sale(2, 1, 10), sale(2, 1, 11));
    assertThat(till.once().exits(1).err())
        .contains("sales.jsonl was rewritten", "line 3", "`record_key`", "--sync");
    assertThat(till.with("sales.jsonl", "").once("--sync").exits(1).err())
        .contains("`sales` has no records", "--max-deletes");
    assertThat(till.graph()).isEqualTo(before);

    till.once().exits(0);
    assertThat(till.with("sales.jsonl", sales(0, 4) + sale(4, 1, 11)).once().exits(1).err())
        .as("after what looked like a rotation")
        .contains("was rewritten");
    till.once("--sync").exits(0);
    assertThat(till.takings()).isEqualTo(51);
  }

  @Test
  void aCopyIsInDoubt() {
    assertThat(till.with("sales-copy.jsonl", sales(0, 4)).once().exits(1).err())
        .contains("sales-copy.jsonl starts with the records of sales.jsonl");
    till.once("--sync").exits(0);
    assertThat(till.takings()).isEqualTo(90);
  }

  @Test
  void withAKeyARewrittenFileGivesNewVersionsAndForgetsNothing() {
    till.keyed().with("sales_tonight.jsonl", sale(1, 2, 25)).once().exits(0);
    assertThat(till.takings()).isEqualTo(65);
    assertThat(till.graph())
        .filteredOn(line -> line.contains("PAID") && line.contains("number=1"))
        .singleElement()
        .asString()
        .contains("Ben");

    till.with("sales_tonight.jsonl", sale(3, 1, 0))
        .edit("sales.jsonl", sale(4, 1, 10), sale(4, 1, 12))
        .once()
        .exits(0);
    assertThat(till.takings()).isEqualTo(10 + 25 + 10 + 12);

    till.with("sales.jsonl", sale(1, 1, 7)).once().exits(0);
    assertThat(till.takings()).as("the key moved to an earlier file").isEqualTo(10 + 7 + 10 + 12);

    till.once("--sync", "--max-deletes", "99").exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void whatAnOverwrittenDeltaGivesFollowsAllThatItGaveBefore() throws IOException {
    till.keyed()
        .edit("manifest.yaml", "merge: sum}", "merge: sum}, closed_by: {field: number}")
        .with("sales.jsonl", sales(5, 7))
        .once("--max-deletes", "0")
        .exits(0);
    assertThat(till.graph()).anyMatch(line -> line.matches("Day.closed_by=6 .*takings=70."));

    till.append("sales.jsonl", sale(2, 1, 15)).once().exits(0);
    assertThat(till.graph()).anyMatch(line -> line.matches("Day.closed_by=2 .*takings=75."));

    // Most of it stays, so the lost record keeps its place, which is after the appended one's.
    till.with("sales.jsonl", sales(5, 7)).once().exits(0);
    till.append("sales.jsonl", sale(2, 1, 16)).once().exits(0);
    assertThat(till.graph()).contains("Sale{number=2 total=16}");

    List<String> before = till.graph();
    till.with("sales.jsonl", "").once().exits(0);
    Files.delete(till.file("sales.jsonl"));
    till.once().exits(0);
    assertThat(till.graph()).isEqualTo(before);

    till.with("sales.jsonl", sales(0, 7)).once("--sync").exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void aNewExportDoesNotBringBackWhatOnlyAnOldOneHad() {
    till.keyed().with("sales_2.jsonl", sale(4, 1, 20)).once().exits(0);
    till.move("sales.jsonl", "archived")
        .with("sales_3.jsonl", sales(0, 4) + sales(5, 6))
        .once()
        .exits(0);
    assertThat(till.graph()).contains("Sale{number=4 total=20}", "Sale{number=5 total=10}");
  }

  @Test
  void anArchivedVersionCountsAgainWhenTheLaterFileMovesBeforeIt() {
    till.keyed().with("sales_5.jsonl", sale(1, 1, 15)).with("sales_6.jsonl", sale(1, 1, 16));
    till.once().exits(0);
    till.move("sales_5.jsonl", "five").move("sales_6.jsonl", "six");
    till.with("sales_7.jsonl", sale(1, 1, 17)).once().exits(0);
    assertThat(till.graph()).contains("Sale{number=1 total=17}");

    till.move("sales_7.jsonl", "sales_1.jsonl").once().exits(0);
    assertThat(till.graph()).contains("Sale{number=1 total=16}");

    assertThat(till.move("six", "sales_2.jsonl").once().exits(1).err())
        .as("only the latest of the archived versions was kept")
        .contains("sales_6.jsonl is now sales_2.jsonl", "put sales_5.jsonl back");
    till.move("five", "sales_5.jsonl").once().exits(0);
    assertThat(till.graph()).contains("Sale{number=1 total=15}");
    till.assertEqualsAFreshLoad();
  }

  @Test
  void anotherKeyStopsAtAnArchivedFileWhoseReplacedVersionsAreGone() {
    till.keyed().with("sales_2.jsonl", sale(1, 2, 20) + sale(1, 3, 30)).once().exits(0);
    till.move("sales_2.jsonl", "archived").once().exits(0);

    till.edit("manifest.yaml", "record_key: number", "record_key: [number, buyer]");
    assertThat(till.once().exits(1).err())
        .contains("another `record_key`", "sales_2.jsonl", "--sync", "--overwrite");
    till.once("--overwrite", "--dry-run").exits(0);

    till.move("archived", "sales_2.jsonl").once().exits(0);
    assertThat(till.takings()).isEqualTo(100);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void anExportThatIsCutRemovesNothingAndOneWithoutALastLineEndIsWhole() throws IOException {
    till.append("sales.jsonl", sales(5, 40)).once().exits(0);
    till.with("sales.jsonl", sales(0, 38) + "{\"number\": 38, \"bu");
    assertThat(till.once("--sync").exits(1).err()).contains("cut short");
    Files.setLastModifiedTime(
        till.file("sales.jsonl"), FileTime.from(Instant.now().minusSeconds(90)));
    assertThat(till.once("--sync").exits(1).err()).contains("cut short");
    assertThat(till.takings()).isEqualTo(400);

    till.with("sales.jsonl", sales(0, 39))
        .with("customers.csv", "id,name\n1,Adah\n2,Ben")
        .once("--sync")
        .exits(0);
    till.assertEqualsAFreshLoad();
    till.with("customers.csv", till.text("customers.csv")).once("--sync").exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void aNewFileWithHalfItsFirstLineWaits() {
    till.with("sales-2.jsonl", "{\"number\": 5, \"buy")
        .with("customers-2.csv", "id,na")
        .once()
        .exits(0);
    till.append("sales-2.jsonl", "er\": 3, \"total\": 1}\n")
        .append("customers-2.csv", "me\n3,Cy\n")
        .once()
        .exits(0);
    till.assertEqualsAFreshLoad();
  }

  @Test
  void whatIsWrittenToALogDuringItsRotationIsRead() {
    till.append("sales.jsonl", sales(5, 6)).move("sales.jsonl", "sales.jsonl.1").once().exits(0);
    till.with("sales.jsonl", "").once().exits(0);
    till.append("sales.jsonl.1", sales(6, 7)).append("sales.jsonl", sales(7, 8)).once().exits(0);
    assertThat(till.takings()).isEqualTo(80);
  }

  @Test
  void aFileThatChangesPlacesCostsOnlyItsOwnRecords() {
    till.edit("manifest.yaml", "merge: sum}", "merge: sum}, closed_by: {field: number}")
        .with("sales_5.jsonl", sales(5, 50))
        .once()
        .exits(0);
    Epoch epoch =
        till.move("sales.jsonl", "sales_6.jsonl").load().follow(till.file("state")).once();
    assertThat(epoch.ledger().run().runner()).isEqualTo("none");
    assertThat(epoch.added()).isEqualTo(5);
    assertThat(epoch.changed()).isEqualTo(1);
    till.assertEqualsAFreshLoad();
  }
}
