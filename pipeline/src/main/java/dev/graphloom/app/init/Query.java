package dev.graphloom.app.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.plan.Api;
import dev.graphloom.internal.remote.WebAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The query of a web address. A draft holds only the values that are plainly no secrets. */
final class Query {
  /** A secret may go by any name, so these are the names by which none does. */
  private static final String SETTING =
      "(?i)(format|output|export|raw|download|lang|sort|order|state|status|type|kind|fields|include|expand)=[\\w,.-]{0,40}";

  private final List<String> pairs;

  /** Takes it with its question mark, or empty. */
  Query(String text) {
    pairs = Stream.of(text.replaceFirst("^\\?", "").split("&")).filter(p -> !p.isEmpty()).toList();
  }

  /** All or nothing, since a signature has many parts. */
  String ofFile(Preamble preamble) {
    String whole = String.join("&", pairs);
    boolean plain = pairs.stream().allMatch(Query::isPlain);
    return pairs.isEmpty() ? "" : "?" + (plain ? whole : preamble.withhold("query", whole, true));
  }

  String ofEndpoint(Preamble preamble) {
    Stream<String> written =
        pairs.stream().map(pair -> name(pair) + "=" + written(pair, value(pair), preamble));
    return pairs.isEmpty() ? "" : written.collect(Collectors.joining("&", "?", ""));
  }

  /** As {@code params}. */
  Struct ofApi(Preamble preamble) {
    Map<String, List<String>> named = new LinkedHashMap<>();
    for (String pair : pairs) {
      named
          .computeIfAbsent(decoded(name(pair)), unused -> new ArrayList<>())
          .add(written(pair, decoded(value(pair)), preamble));
    }
    Struct.Builder params = Struct.builder();
    named.forEach(
        (name, all) -> params.put(name, all.size() == 1 ? Value.of(all.get(0)) : Yaml.items(all)));
    return params.build();
  }

  /** A secret parameter is masked in the records too, so a mere filter must not become one. */
  private static String written(String pair, String value, Preamble preamble) {
    String name = decoded(name(pair));
    return isPlain(pair) ? value : preamble.withhold(name, value, Api.isCredential(name));
  }

  private static boolean isPlain(String pair) {
    return WebAddress.isHarmless(pair) || pair.matches(SETTING);
  }

  private static String name(String pair) {
    if (!pair.contains("=")) {
      throw new UsageException("write each part of the address's query as NAME=VALUE");
    }
    return pair.substring(0, pair.indexOf('='));
  }

  private static String value(String pair) {
    return pair.substring(pair.indexOf('=') + 1);
  }

  static String decoded(String text) {
    return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }
}
