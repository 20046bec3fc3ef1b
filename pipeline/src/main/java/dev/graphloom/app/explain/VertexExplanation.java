package dev.graphloom.app.explain;

import dev.graphloom.app.describe.Outline;
import dev.graphloom.app.describe.Phrases;
import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.plan.MergeRule;
import dev.graphloom.internal.plan.Property;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which record gave each property of a vertex, and which values lost. */
public final class VertexExplanation implements Explanation {
  private static final int VALUES_SHOWN = 10;

  private final History history;
  private final boolean created;

  /** One value that some records gave, and the record that speaks for them. */
  private record Offer(Value value, History.Origin origin, long times) {
    String where() {
      return origin + (times == 1 ? "" : " and " + Printable.count(times - 1) + " more");
    }

    Struct toJson() {
      return origin.toJson().toBuilder().put("value", value).put("times", Value.of(times)).build();
    }
  }

  /**
   * How one property was settled.
   *
   * @param from what the value is made of; empty for a default
   */
  private record Settled(
      Property property, MergeRule rule, Value value, List<Offer> from, List<Offer> lost) {}

  private VertexExplanation(History history, boolean created) {
    this.history = history;
    this.created = created;
  }

  /**
   * Explains each vertex that fits the choice.
   *
   * @throws LoadException if there is none, with what came near
   */
  public static List<Explanation> of(VertexChoice choice, Input input) {
    Probe probe = Probe.of(choice.type(), choice.values());
    Search search = new Search(input, Set.of(probe));
    List<Explanation> found = new ArrayList<>();
    search.vertices(probe).stream()
        .filter(one -> choice.fits(one.merged()))
        .forEach(one -> found.add(new VertexExplanation(one, false)));
    search.created(probe).stream()
        .filter(one -> choice.fits(one.merged()))
        .forEach(one -> found.add(new VertexExplanation(one, true)));
    if (found.isEmpty()) {
      throw new LoadException(
          "no record makes "
              + choice
              + Stream.concat(
                      search.clues(choice.type(), choice.values()).stream(),
                      Referrers.of(choice, input).stream())
                  .map(clue -> "\n  " + Printable.line(clue))
                  .collect(Collectors.joining()));
    }
    return found;
  }

  private List<Settled> properties() {
    return history.names().stream().map(this::settle).toList();
  }

  private Settled settle(String name) {
    VertexType type = history.type();
    Property property =
        Objects.requireNonNullElse(type.property(name), Property.plain(name, type.span()));
    MergeRule rule =
        history.keepsOnlyFirst()
            ? MergeRule.FIRST
            : Objects.requireNonNullElse(property.merge(), MergeRule.LAST);
    boolean isKey = type.identity().contains(name);
    Value value = history.merged().get(name);
    List<Offer> from = new ArrayList<>();
    List<Offer> lost = new ArrayList<>();
    for (History.Given given : history.given(name)) {
      boolean won = combines(rule) || Values.same(given.value(), value);
      (won ? from : lost)
          .add(
              new Offer(
                  given.value(),
                  rule == MergeRule.LAST && !isKey ? given.last() : given.first(),
                  given.times()));
    }
    return new Settled(property, rule, value, from, lost);
  }

  private static boolean combines(MergeRule rule) {
    return switch (rule) {
      case SUM, COUNT, SET, LIST -> true;
      case LAST, FIRST, MIN, MAX, FAIL -> false;
    };
  }

  @Override
  public void writeTo(Outline out) {
    String how =
        created
            ? "made by no record, and created for "
                + Printable.count(history.occurrences(), "reference")
            : Printable.count(history.occurrences(), "occurrence");
    out.heading("Vertex " + Values.show(history.identity()) + ": " + how);
    properties().forEach(settled -> write(settled, out));
  }

  private void write(Settled settled, Outline out) {
    Property property = settled.property();
    out.line(
        1,
        property.name()
            + (settled.value().isNull() ? " is absent" : " = " + Values.show(settled.value()))
            + (property.stored() ? "" : " (not stored)"));
    if (settled.from().isEmpty() && !settled.value().isNull()) {
      out.line(2, "the default", property.span());
    }
    list(
        settled.from(),
        offer -> (combines(settled.rule()) ? Values.show(offer.value()) + " " : "") + "from ",
        out);
    list(settled.lost(), offer -> "lost: " + Values.show(offer.value()) + " from ", out);
    if (!settled.lost().isEmpty() || combines(settled.rule())) {
      out.line(
          2,
          rule(settled.rule()),
          history.keepsOnlyFirst() ? history.type().span() : property.span());
    }
  }

  private static void list(List<Offer> offers, Function<Offer, String> lead, Outline out) {
    offers.stream()
        .limit(VALUES_SHOWN)
        .forEach(offer -> out.line(2, lead.apply(offer) + offer.where(), offer.origin().step()));
    if (offers.size() > VALUES_SHOWN) {
      out.line(
          2,
          "and "
              + Printable.count(offers.size() - VALUES_SHOWN, "more value")
              + "; --json lists all");
    }
  }

  private String rule(MergeRule rule) {
    if (history.keepsOnlyFirst()) {
      return "later occurrences of the vertex are dropped";
    }
    return "merge "
        + Phrases.word(rule)
        + ": "
        + switch (rule) {
          case LAST -> "the last in source order wins";
          case FIRST -> "the first in source order wins";
          case MIN -> "the least wins";
          case MAX -> "the greatest wins";
          case SUM -> "the values are added";
          case COUNT -> "the occurrences are counted";
          case SET -> "each value is kept once";
          case LIST -> "all values are kept, in source order";
          case FAIL -> "values that differ stop the load";
        };
  }

  @Override
  public Struct toJson() {
    Struct.Builder properties = Struct.builder();
    for (Settled settled : properties()) {
      properties.put(
          settled.property().name(),
          Struct.builder()
              .put("value", settled.value())
              .put("stored", Value.of(settled.property().stored()))
              .put("merge", Value.of(Phrases.word(settled.rule())))
              .put("from", toJson(settled.from()))
              .put("lost", toJson(settled.lost()))
              .build());
    }
    return Struct.builder()
        .put("type", Value.of(history.type().name()))
        .put("key", history.identity().key())
        .put("occurrences", Value.of(history.occurrences()))
        .put("createdByReference", Value.of(created))
        .put("properties", properties.build())
        .build();
  }

  private static Value toJson(List<Offer> offers) {
    return new Value.Items(offers.stream().<Value>map(Offer::toJson).toList());
  }
}
