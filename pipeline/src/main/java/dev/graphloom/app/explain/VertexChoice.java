package dev.graphloom.app.explain;

import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Conversions;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.Schema;
import dev.graphloom.internal.plan.VertexType;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The vertices that {@code TYPE:VALUE} or {@code TYPE:FIELD=VALUE,FIELD=VALUE} names. */
public record VertexChoice(VertexType type, Struct values) {
  /** Reads the argument. It needs no data, so a mistake shows at once. */
  public static VertexChoice parse(String argument, Schema schema) {
    VertexType type =
        schema.vertices().stream()
            .filter(known -> argument.startsWith(known.name() + ":"))
            .max(Comparator.comparingInt(known -> known.name().length()))
            .orElseThrow(() -> unknown(argument, schema));
    String rest = argument.substring(type.name().length() + 1);
    // Only a declared name starts a pair, so a value may hold commas and equals signs.
    String names =
        type.properties().stream()
            .map(property -> Pattern.quote(property.name()))
            .collect(Collectors.joining("|"));
    Matcher pair =
        Pattern.compile("(?s)\\G(" + names + ")=(.*?)(?:, *(?=(?:" + names + ")=)|\\z)")
            .matcher(rest);
    Struct.Builder values = Struct.builder();
    while (pair.find()) {
      values.put(pair.group(1), convert(type, pair.group(1), pair.group(2)));
    }
    Struct given = values.build();
    if (!given.isEmpty()) {
      return new VertexChoice(type, given);
    }
    if (type.identity().size() > 1 || rest.isEmpty()) {
      throw new UsageException("name the key of the vertex, as in --vertex " + example(type));
    }
    String field = type.identity().get(0);
    return new VertexChoice(type, Struct.of(field, convert(type, field, rest)));
  }

  /** Without a declared type, the text also stands for the number or flag that it spells. */
  boolean fits(Struct properties) {
    return values.names().stream()
        .allMatch(
            name -> {
              Value has = properties.get(name);
              return Values.same(has, values.get(name))
                  || (!has.isNull() && has.asText().equals(values.get(name).asText()));
            });
  }

  @Override
  public String toString() {
    return type.name() + " " + Values.show(values);
  }

  private static Value convert(VertexType type, String field, String text) {
    Property property = Objects.requireNonNull(type.property(field));
    try {
      return Conversions.to(property.type(), Value.of(text), property.spelling());
    } catch (Rejection e) {
      // It may be written as `explain` and the store show it, rather than as the data spells it.
      return Value.of(text);
    }
  }

  private static UsageException unknown(String argument, Schema schema) {
    String name = argument.split(":", 2)[0];
    return new UsageException(
        Nearest.to(name, schema.vertices().stream().map(VertexType::name).toList())
            .map(
                nearest ->
                    (nearest.equals(name)
                            ? "name the key of the vertex, as in"
                            : "no vertex type is named `" + name + "`; try")
                        + " --vertex "
                        + example(schema.vertex(nearest)))
            .orElse("the manifest has no vertex types"));
  }

  private static String example(VertexType type) {
    return type.name()
        + ":"
        + type.identity().stream().map(field -> field + "=VALUE").collect(Collectors.joining(","));
  }
}
