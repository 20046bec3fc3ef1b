package dev.graphloom.app.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.app.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One command of a page's {@code console} block, and the output shown for it. A line of three dots
 * stands for any lines.
 */
record Transcript(List<String> arguments, List<String> shown) {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
  private static final Pattern BLOCK = Pattern.compile("(?s)```(\\w+)\n(.*?)```");

  /** A fenced block of a page. */
  record Block(String language, String text) {
    static List<Block> in(Path page) throws IOException {
      return BLOCK
          .matcher(Files.readString(page).replace("\r\n", "\n"))
          .results()
          .map(block -> new Block(block.group(1), block.group(2)))
          .toList();
    }

    List<Transcript> commands() {
      return language.equals("console")
          ? Stream.of(text.split("(?m)^\\$ graphloom ")).skip(1).map(Transcript::parse).toList()
          : List.of();
    }
  }

  private static Transcript parse(String text) {
    List<String> lines = text.lines().toList();
    return new Transcript(
        WORD.matcher(lines.get(0))
            .results()
            .map(word -> word.group(1) == null ? word.group() : word.group(1))
            .toList(),
        lines.subList(1, lines.size()));
  }

  /** Runs it as if from a folder, with a store and a run folder of the test's choice. */
  void check(Path folder, String store, Path run) {
    List<String> line = new ArrayList<>();
    arguments.forEach(
        word ->
            line.add(
                word.matches("[\\w/.-]+\\.(yaml|csv|jsonl?)")
                    ? folder.resolve(word).toString()
                    : word));
    boolean loads = line.get(0).equals("load");
    if ((loads && !line.contains("--dry-run")) || line.get(0).equals("query")) {
      line.addAll(List.of("--to", store));
    }
    if (loads) {
      line.addAll(List.of("--run-dir", run.toString()));
    }
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();

    int code = Main.run(line.toArray(String[]::new), new PrintWriter(out), new PrintWriter(err));

    assertThat(code).as("%s%n%s%s", arguments, out, err).isZero();
    if (!shown.isEmpty()) {
      assertThat(
              out.toString()
                  .replace(folder + "/", "")
                  .lines()
                  .map(printed -> printed.stripTrailing() + "\n")
                  .collect(Collectors.joining()))
          .as("%s", arguments)
          .matches(
              shown.stream()
                  .map(
                      expected ->
                          expected.equals("...") ? "(?s:.*?)" : Pattern.quote(expected + "\n"))
                  .collect(Collectors.joining()));
    }
  }
}
