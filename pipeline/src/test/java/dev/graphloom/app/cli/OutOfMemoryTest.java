package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class OutOfMemoryTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "SWALLOWED, direct, JAVA_OPTS=-Xmx1g",
    "SWALLOWED, flink, JAVA_OPTS=-Xmx1g",
    "UNCAUGHT, direct, -XX:MaxDirectMemorySize",
    "THRASHING, direct, JAVA_OPTS=-Xmx1g"
  })
  void aJobThatWouldWaitForEverEnds(Hog.Way way, String runner, String remedy) throws Exception {
    Shop shop =
        Shop.in(folder)
            .edit(
                "manifest.yaml",
                "- vertex: order",
                "- call: {module: test, foo: hog, input: total}\n        - vertex: order");

    runOut(shop, "-Xmx256m -D" + Hog.WAY + "=" + way, "--runner=" + runner, "--to=jsonl:out");

    assertThat(shop.text("log")).contains(remedy);
    shop.resume("--runner=direct").exits(0);
    assertThat(shop.graph()).hasSize(9);
  }

  @Test
  void aHeapTooSmallForTheEmbeddedStoreLeavesALoadThatResumes() throws Exception {
    int orders = 30_000;
    Shop shop =
        Shop.in(folder)
            .with(
                "orders.jsonl",
                IntStream.range(0, orders)
                    .mapToObj(
                        i ->
                            "{\"number\": \"%s\", \"buyer\": %d}\n"
                                .formatted(new UUID(i, i).toString().repeat(4), i % 3 + 1))
                    .collect(Collectors.joining()));

    // A rate keeps the load off the offline importer, which needs less.
    runOut(shop, "-Xmx96m", "--to=embedded:store", "--rows-per-second=1000000");

    shop.resume().exits(0);
    String count = "MATCH (:customer)-[r]->(:order) RETURN count(r) AS n";
    assertThat(Shop.run("query", "--to=embedded:" + shop.path("store"), "--json", count).out())
        .isEqualToIgnoringNewLines("{\"n\":" + orders + "}");
  }

  private static void runOut(Shop shop, String jvmOptions, String... options) throws Exception {
    Process loader =
        shop.with("jvm.options", jvmOptions)
            .spawn("@jvm.options", Shop.joined(options, "load", "manifest.yaml", "--run-dir=run"));
    assertThat(shop.exitOf(loader)).as(shop.text("log")).isEqualTo(1);
    assertThat(shop.text("log"))
        .contains("error: out of memory: ", "To go on: graphloom load --resume run")
        .doesNotContain("\tat ");
  }
}
