package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "di, diagram",
    "load m.yaml --dry, --dry-run",
    "load m.yaml --runner f, flink",
    "load m.yaml --shuffle p, packed per-identity"
  })
  void bashCompletes(String typed, String offered) throws IOException, InterruptedException {
    StringWriter script = new StringWriter();
    PrintWriter out = new PrintWriter(script);
    assertThat(Main.run(new String[] {"completion"}, out, out)).isZero();
    Path file = folder.resolve("try.sh");
    Files.writeString(
        file,
        script
            + """

            COMP_LINE="graphloom $1"
            COMP_WORDS=($COMP_LINE)
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _complete_graphloom
            echo "${COMPREPLY[@]}"
            """);

    Process bash = new ProcessBuilder("bash", file.toString(), typed).start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(offered);
    assertThat(bash.waitFor()).isZero();
  }
}
