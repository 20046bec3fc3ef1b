package dev.graphloom.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.Neo4jServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial: runs its commands, makes its edits and saves its cases. */
class TutorialTest {
  @TempDir Path folder;

  @Test
  void goesFromRawFilesToTheAnswerThatItShows() throws IOException {
    PathUtils.copyDirectory(Path.of("../docs/tutorial"), folder);
    String store = Neo4jServer.shared().uri();
    List<String> ran = new ArrayList<>();

    for (Transcript.Block block : Transcript.Block.in(Path.of("../docs/tutorial.md"))) {
      if (block.language().equals("diff")) {
        edit(folder.resolve("manifest.yaml"), block.text());
      } else if (block.text().startsWith("cases:")) {
        Files.writeString(folder.resolve("tests.yaml"), block.text());
      } else if (block.language().equals("yaml")) {
        assertThat(folder.resolve("manifest.yaml")).content().contains(block.text());
      }
      for (Transcript command : block.commands()) {
        command.check(folder, store, folder.resolve("run"));
        ran.add(command.arguments().get(0));
      }
    }

    assertThat(ran).containsSubsequence("init", "load", "test", "load", "query");
    assertThat(folder.resolve("run/report.html")).isNotEmptyFile();
  }

  private static void edit(Path file, String diff) throws IOException {
    String text = Files.readString(file);
    assertThat(text).containsOnlyOnce(side(diff, "+"));
    Files.writeString(file, text.replace(side(diff, "+"), side(diff, "-")));
  }

  private static String side(String diff, String without) {
    return diff.lines()
        .filter(line -> !line.startsWith(without))
        .map(line -> line.substring(1) + "\n")
        .collect(Collectors.joining());
  }
}
