package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
  @TempDir Path folder;

  @Test
  void aServedStoreAnswersOverBoltAndKeepsOthersOut() throws Exception {
    String store = "--to=embedded:" + folder.resolve("store");
    assertThat(
            output(
                0,
                "load",
                "../manifests/books/manifest.yaml",
                store,
                "--run-dir=" + folder.resolve("run")))
        .contains("Loaded");
    PipedReader printed = new PipedReader();
    PrintWriter out = new PrintWriter(new PipedWriter(printed));
    FutureTask<Integer> serve =
        new FutureTask<>(
            () -> Main.run(new String[] {"serve", store, "--port=0", "--read-only"}, out, out));
    Thread thread = new Thread(serve);
    thread.start();
    try {
      String server =
          "--to=" + new BufferedReader(printed).readLine().replaceFirst(".*(bolt://\\S+).*", "$1");
      assertThat(output(0, "query", server, "--json", "MATCH (b:book) RETURN count(b) AS n"))
          .isEqualToIgnoringNewLines("{\"n\":4}");
      assertThat(output(1, "query", server, "CREATE (:book)")).contains("read-only");
      assertThat(output(1, "query", store, "RETURN 1")).contains("in use by another process");
    } finally {
      thread.interrupt();
    }
    assertThat(serve.get()).isZero();
  }

  private static String output(int exitCode, String... arguments) {
    StringWriter text = new StringWriter();
    int actual = Main.run(arguments, new PrintWriter(text), new PrintWriter(text));
    assertThat(actual).as(text.toString()).isEqualTo(exitCode);
    return text.toString();
  }
}
