package dev.graphloom.builder;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Spells out the maps and lists that a {@link ManifestBuilder} collects. */
final class ManifestYaml {
  private ManifestYaml() {}

  /**
   * A map that keeps its order, from keys and values in turn. Empty lists and maps are left out.
   */
  static Map<String, Object> map(Object... pairs) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      if (!List.of().equals(pairs[i + 1]) && !Map.of().equals(pairs[i + 1])) {
        map.put((String) pairs[i], pairs[i + 1]);
      }
    }
    return map;
  }

  /** A deep copy, so that nothing is written as an alias or as a Java object. */
  static Object plain(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> copy = new LinkedHashMap<>();
      map.forEach((key, item) -> copy.put(String.valueOf(key), plain(item)));
      return copy;
    }
    if (value instanceof Collection<?> items) {
      return new ArrayList<>(items.stream().map(ManifestYaml::plain).toList());
    }
    return value instanceof Number || value instanceof Boolean ? value : value.toString();
  }

  static String text(Map<String, Object> document) {
    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    return new Yaml(options).dump(plain(document));
  }
}
