package dev.graphloom.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graphloom.graph.Limits;
import dev.graphloom.internal.diagnostic.Diagnostic;
import dev.graphloom.internal.manifest.Grammar;
import dev.graphloom.testsupport.Dice;
import dev.graphloom.testsupport.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/**
 * However a manifest is damaged, compiling gives a plan or errors with positions, and never throws.
 */
class DamagedManifestTest {
  private static final Path SHORT = Path.of("src/test/resources/wide-short-manifest.yaml");
  private static final List<String> VALUES =
      List.of(
          "~",
          "''",
          "[]",
          "{}",
          "[[]]",
          "[{}]",
          "[~]",
          "{a: b}",
          "{a: ~}",
          "{a: [b]}",
          "[a, a]",
          "a",
          "-1",
          "0",
          "1.5",
          "true",
          "99999999999999999999",
          "'${a}'",
          "'('",
          "a.*.this",
          "'a[\"'",
          "a -> a",
          "\"\\0\"");
  private static final List<String> TYPED =
      List.of(
          "", ":", "\n", "\t", "- ", "[", "}", "\"", "'", "&a ", "*a", "!", "\\", "#", "\r",
          "\u0001", "\u2028", "😀", "\n---\n");
  private static final List<String> KEYS =
      Grammar.sections().stream().flatMap(section -> section.keys().stream()).distinct().toList();

  /** Every other one is the short manifest. */
  private static List<String> manifests() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String root : List.of("../manifests", "../transforms/src/test/resources")) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        for (Path file :
            files
                .filter(path -> path.endsWith("manifest.yaml") || path.endsWith("import.json"))
                .sorted()
                .toList()) {
          texts.add(Files.readString(file));
          texts.add(Files.readString(SHORT));
        }
      }
    }
    return texts;
  }

  @Test
  void theShortManifestIsValidBeforeItIsDamaged() throws IOException {
    assertThat(
            ManifestCompiler.compile(
                    "m",
                    Files.readString(SHORT),
                    Map.of(),
                    Limits.DEFAULT,
                    ManifestCompiler.Purpose.LOAD)
                .diagnostics())
        .isEmpty();
  }

  @Test
  void withPartsReplacedMovedOrRemoved() throws IOException {
    List<String> manifests = manifests();
    Fuzz.run(
        400,
        dice -> {
          Object document = new Yaml().load(dice.pick(manifests));
          for (int changes = 1 + dice.nextInt(3); changes > 0; changes--) {
            damage(document, dice);
          }
          compiles(dice.shown(new Yaml().dump(document)));
        });
  }

  @Test
  void withCharactersTypedOrLost() throws IOException {
    List<String> manifests = manifests();
    Fuzz.run(
        200,
        dice -> {
          String manifest = dice.pick(manifests);
          int start = dice.nextInt(manifest.length());
          int end = Math.min(manifest.length(), start + dice.pick(List.of(0, 1, 8, 100_000)));
          compiles(
              dice.shown(
                  dice.oneIn(2)
                      ? manifest.substring(0, start) + dice.pick(TYPED) + manifest.substring(end)
                      : dice.damage(manifest)));
        });
  }

  private static void compiles(String text) {
    Compilation compilation =
        ManifestCompiler.compile(
            "manifest.yaml", text, Map.of(), Limits.DEFAULT, ManifestCompiler.Purpose.LOAD);

    assertThat(compilation.plan() == null).isEqualTo(!compilation.errors().isEmpty());
    for (Diagnostic problem : compilation.diagnostics()) {
      assertThat(problem.render("manifest.yaml", compilation.lines()))
          .contains("--> manifest.yaml:" + problem.span().line(), "^")
          .doesNotContain("Exception");
    }
    if (compilation.plan() != null) {
      assertThat(SerializationUtils.clone(compilation.plan())).isEqualTo(compilation.plan());
      assertThat(
              ManifestCompiler.compile(
                      "long.yaml",
                      ManifestCompiler.longForm("manifest.yaml", text, Limits.DEFAULT),
                      Map.of(),
                      Limits.DEFAULT,
                      ManifestCompiler.Purpose.LOAD)
                  .errors())
          .isEmpty();
    }
  }

  @SuppressWarnings("unchecked")
  private static void damage(Object document, Dice dice) {
    List<Object> parts = new ArrayList<>();
    collect(document, parts);
    Object replacement =
        new Yaml().load(dice.nextBoolean() ? dice.pick(VALUES) : new Yaml().dump(dice.pick(parts)));
    Object owner =
        dice.pick(
            parts.stream().filter(part -> part instanceof Map || part instanceof List).toList());
    if (owner instanceof List) {
      ((List<Object>) owner).add(replacement);
      return;
    }
    Map<Object, Object> mapping = (Map<Object, Object>) owner;
    Object key = mapping.isEmpty() ? "name" : dice.pick(List.copyOf(mapping.keySet()));
    switch (dice.nextInt(4)) {
      case 0 -> mapping.remove(key);
      case 1 -> mapping.put(dice.pick(KEYS), replacement);
      default -> mapping.put(key, replacement);
    }
  }

  private static void collect(Object node, List<Object> parts) {
    parts.add(node);
    if (node instanceof Map<?, ?> mapping) {
      mapping.values().forEach(value -> collect(value, parts));
    } else if (node instanceof List<?> items) {
      items.forEach(item -> collect(item, parts));
    }
  }
}
