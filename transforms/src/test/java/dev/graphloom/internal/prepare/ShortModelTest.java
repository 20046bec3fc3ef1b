package dev.graphloom.internal.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Limits;
import dev.graphloom.graph.Reject;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.graph.Vertex;
import dev.graphloom.internal.compile.Compilation;
import dev.graphloom.internal.compile.ManifestCompiler;
import dev.graphloom.internal.expand.Skip;
import dev.graphloom.internal.shuffle.Grouping;
import dev.graphloom.internal.tally.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/** Random short manifests against {@link ShortModel}, which knows nothing of the long form. */
@Tag("slow")
class ShortModelTest {
  private static final int IN_ONE_JOB = 8;

  @Property(tries = 10, seed = "20270105", shrinking = ShrinkingMode.OFF)
  void giveTheGraphOfTheModel(@ForAll long seed) {
    Random random = new Random(seed);
    List<ShortScenario> scenarios =
        IntStream.range(0, IN_ONE_JOB).mapToObj(i -> valid(ShortScenario.of(i, random))).toList();
    String manifest = ShortScenario.manifest(scenarios);

    Prepared prepared =
        Prepared.withoutHubs(
            manifest,
            new Grouping(2),
            IntStream.range(0, IN_ONE_JOB)
                .mapToObj(i -> new Prepared.Stretch(i, 1, scenarios.get(i).records(), 1))
                .toList());

    assertThat(prepared.rejects()).map(Reject::reason).as(manifest).isEmpty();
    Map<String, Integer> surplus = new TreeMap<>();
    lines(prepared).forEach(line -> surplus.merge(line, 1, Integer::sum));
    scenarios.forEach(
        one -> ShortModel.graph(one).forEach(line -> surplus.merge(line, -1, Integer::sum)));
    surplus.values().removeIf(count -> count == 0);
    assertThat(surplus).as(manifest).isEmpty();
    assertThat(prepared.details(Metric.SKIPPED))
        .as(manifest)
        .doesNotContain(Skip.END_NOT_IN_RECORD.cause());
    assertThat(prepared.edges().size()).isGreaterThan(50);
  }

  @Property(tries = 10, seed = "20270106", shrinking = ShrinkingMode.OFF)
  void anEdgeWithoutExactlyOneReadingIsAnErrorOnItsLine(@ForAll long seed) {
    ShortScenario scenario = ShortScenario.of(0, new Random(seed));
    for (ShortScenario.Link link : scenario.links()) {
      if (ShortModel.place(link) == null) {
        String manifest = ShortScenario.manifest(List.of(scenario.with(List.of(link))));

        assertThat(compile(manifest).errors())
            .as(manifest)
            .isNotEmpty()
            .allMatch(error -> error.span().line() == manifest.lines().count());
      }
    }
  }

  @Property(tries = 15, seed = "20270107", shrinking = ShrinkingMode.OFF)
  void thePrintedLongFormIsTheSamePlan(@ForAll long seed) {
    String manifest = ShortScenario.manifest(List.of(valid(ShortScenario.of(0, new Random(seed)))));
    String printed = ManifestCompiler.longForm("m.yaml", manifest, Limits.DEFAULT);

    assertThat(printed).startsWith("schema:");
    assertThat(withoutPositions(printed)).isEqualTo(withoutPositions(manifest));
  }

  private static String withoutPositions(String manifest) {
    Compilation compilation = compile(manifest);
    assertThat(compilation.render()).as(manifest).isEmpty();
    return String.valueOf(compilation.plan())
        .replaceAll("Span\\[.*?]|(fingerprint|shortForm)=\\w+", "");
  }

  private static Compilation compile(String manifest) {
    return ManifestCompiler.compile(
        "m.yaml", manifest, Map.of(), Limits.DEFAULT, ManifestCompiler.Purpose.LOAD);
  }

  private static ShortScenario valid(ShortScenario scenario) {
    return scenario.with(
        scenario.links().stream().filter(link -> ShortModel.place(link) != null).toList());
  }

  /** As the model writes them. It knows a blank vertex by its properties. */
  private static List<String> lines(Prepared prepared) {
    List<String> lines = new ArrayList<>();
    Map<Identity, String> names = new HashMap<>();
    prepared.elements().stream()
        .filter(Vertex.class::isInstance)
        .map(Vertex.class::cast)
        .forEach(
            vertex -> {
              Value key = vertex.properties().get("key");
              String properties = text(vertex.properties());
              String name = vertex.type() + " " + (key.isNull() ? properties : key.asText());
              names.put(vertex.identity(), name);
              lines.add(key.isNull() ? name : name + " " + properties);
            });
    prepared
        .edges()
        .forEach(
            edge ->
                lines.add(
                    names.get(edge.source())
                        + " -"
                        + edge.relation()
                        + "-> "
                        + names.get(edge.target())
                        + " "
                        + text(edge.properties())));
    return lines;
  }

  private static String text(Struct properties) {
    Map<String, String> sorted = new TreeMap<>();
    properties.names().forEach(name -> sorted.put(name, properties.get(name).asText()));
    sorted.keySet().removeAll(List.of("key", "id"));
    return sorted.toString();
  }
}
