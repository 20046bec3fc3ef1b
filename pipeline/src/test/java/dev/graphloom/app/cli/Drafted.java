package dev.graphloom.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.Graphloom;
import dev.graphloom.Manifest;
import dev.graphloom.app.init.Draft;
import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code init} drafted, and the graph that {@code load} then made of it with no edit. */
record Drafted(String manifest, List<Struct> elements) {
  static Drafted from(Shop shop, String... arguments) throws IOException {
    Shop.Result drafted =
        Shop.run(Shop.joined(arguments, "init", "--output", shop.path("manifest.yaml"))).exits(0);
    assertThat(drafted.err()).isEmpty();
    assertThat(drafted.out()).contains("It loads as it is");
    shop.load().exits(0);
    return loaded(shop);
  }

  /**
   * Drafts with these variables, and loads with those.
   *
   * @param params each one's name and value in turn
   */
  static Drafted from(
      Shop shop,
      String input,
      Map<String, String> drafting,
      Map<String, String> loading,
      String... params)
      throws IOException {
    Draft draft =
        Draft.of(List.of(input), new Draft.Options(shop.folder(), null, null, 100_000, drafting));
    assertThat(draft.problems()).isEmpty();
    assertThat(draft.verdict()).startsWith("It loads as it is");
    Manifest manifest =
        Manifest.read(shop.with("manifest.yaml", draft.text()).folder().resolve("manifest.yaml"));
    for (int i = 0; i < params.length; i += 2) {
      manifest = manifest.withParam(params[i], params[i + 1]);
    }
    Graphloom.load(manifest)
        .withEnvironment(loading)
        .withRunFolder(shop.folder().resolve("run"))
        .to("jsonl:" + shop.path("out"))
        .run();
    return loaded(shop);
  }

  private static Drafted loaded(Shop shop) throws IOException {
    List<Struct> elements = new ArrayList<>();
    for (String line : shop.graph()) {
      elements.add((Struct) Json.parse(line, 20));
    }
    return new Drafted(shop.text("manifest.yaml"), elements);
  }

  /** Drafts from a folder of these files: each one's name and content in turn. */
  static Drafted of(Path folder, String... files) throws IOException {
    Shop shop = new Shop(folder);
    for (int i = 0; i < files.length; i += 2) {
      shop.with(files[i], files[i + 1]);
    }
    return from(shop, folder.toString());
  }

  /** Each type with its count, as {@code Book 4} or {@code Book-REVIEW->Reviewer 5}. */
  List<String> census() {
    return elements.stream()
        .collect(Collectors.groupingBy(Drafted::type, Collectors.counting()))
        .entrySet()
        .stream()
        .map(type -> type.getKey() + " " + type.getValue())
        .toList();
  }

  /** The properties of each element of a type, as JSON with single quotes. */
  List<String> properties(String type) {
    return elements.stream()
        .filter(element -> type(element).equals(type))
        .map(element -> Json.toText(element.get("properties")).replace('"', '\''))
        .toList();
  }

  private static String type(Struct element) {
    return element.get("source") instanceof Struct source
        ? type(source)
            + "-"
            + element.get("relation").asText()
            + "->"
            + type((Struct) element.get("target"))
        : element.get("type").asText();
  }
}
