package dev.graphloom.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.Struct;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Bytes;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.EdgeType;
import dev.graphloom.internal.plan.IdRule;
import dev.graphloom.internal.plan.VertexType;
import dev.graphloom.internal.shuffle.Channel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the unchanged entries with which a large group's change is folded. The group is folded as
 * it was and as it is, and what both folds give cancels. So any choice will do that makes the two
 * differ as they would with all entries, and no merge rule is needed here.
 */
record Narrowing(Merging merging) {
  /** What the keys start with of the entries that fold together with this one. */
  Bytes unitOf(Channel channel, KeptEntry entry) {
    if (channel.equals(Merging.EDGES) && edgeType(entry.key()).identities().size() <= 1) {
      ByteSource in = entry.subkey();
      in.skip(in.readInt());
      return entry.key().first(in.position());
    }
    return entry.group();
  }

  /**
   * In key order. It may be asked for more than once.
   *
   * @param changes the changed entries, as they were and as they are
   */
  Supplier<Stream<KeptEntry>> context(Channel channel, KeptGroup group, List<KeptEntry> changes) {
    if (channel.equals(Merging.VERTICES)) {
      return ofVertex(group);
    } else if (channel.equals(Merging.EDGES)) {
      return ofEdges(group);
    } else if (channel.equals(Merging.LOOKUPS)) {
      return ofLookups(group, changes);
    } else if (channel.equals(Merging.CHAINS)) {
      return sorted(
          group.changed().stream()
              .flatMap(
                  key -> Stream.concat(group.before(key).stream(), group.after(key).stream())));
    }
    return group::unchanged;
  }

  private Supplier<Stream<KeptEntry>> ofVertex(KeptGroup group) {
    VertexType type = merging.schema.vertex(group.start().read().readInt());
    Bytes placed = group.start().then(Position.LABELLED);
    List<KeptEntry> unplaced = group.unchangedUnder(group.start().then(0)).toList();
    if (type.ids() instanceof IdRule.FirstOnly) {
      // Only the first counts, and each other one is skipped by itself.
      return sorted(Stream.concat(unplaced.stream(), group.unchangedFrom(placed).limit(1)));
    }
    boolean numbered = type.ids() instanceof IdRule.Generated;
    Supplier<Stream<KeptEntry>> rest =
        summarised(group, placed, numbered, entries -> summariseVertices(type, entries));
    return () -> Stream.concat(unplaced.stream(), rest.get());
  }

  private Supplier<Stream<KeptEntry>> ofEdges(KeptGroup group) {
    EdgeType type = edgeType(group.start());
    return type.identities().size() > 1
        ? group::unchanged
        : summarised(
            group,
            group.start(),
            type.identities().isEmpty(),
            entries -> Optional.of(summariseEdges(type, entries)));
  }

  /**
   * Where entries are {@code numbered}, a change renumbers those after it, which must then be
   * folded themselves.
   */
  private static Supplier<Stream<KeptEntry>> summarised(
      KeptGroup group, Bytes start, boolean numbered, Summaries.Summariser summariser) {
    Summaries summaries = new Summaries(group, summariser);
    summaries.invalidate();
    List<KeptEntry> context = new ArrayList<>();
    Bytes from = start;
    for (Bytes changed : group.changed().tailSet(start)) {
      context.addAll(summaries.between(from, changed));
      from = changed.next();
      if (numbered) {
        return () -> Stream.concat(context.stream(), group.unchangedFrom(changed));
      }
    }
    context.addAll(summaries.between(from, group.start().end()));
    return context::stream;
  }

  private Optional<List<KeptEntry>> summariseVertices(VertexType type, List<KeptEntry> entries) {
    List<VertexEntry> occurrences =
        entries.stream().map(entry -> VertexEntry.read(merging, entry.payload().read())).toList();
    long count = occurrences.stream().mapToLong(VertexEntry::count).sum();
    KeptEntry first = entries.get(0);
    if (occurrences.stream()
        .allMatch(
            entry ->
                entry.kind().isGenerated() || entry.kind() == VertexEntry.Kind.EARLIER_COPIES)) {
      // The first stays as it is, since it merges with a record that gives its id.
      VertexEntry others =
          new VertexEntry(
              VertexEntry.Kind.EARLIER_COPIES, count - occurrences.get(0).count(), Struct.EMPTY);
      return Optional.of(List.of(first, first.with(out -> others.writeTo(merging, out))));
    }
    Struct key = Values.pick(occurrences.get(0).properties(), type.identity());
    // The others are told, or decide, how the key is spelled.
    if (!occurrences.stream()
        .allMatch(
            entry ->
                entry.kind() == VertexEntry.Kind.PLAIN
                    && Values.pick(entry.properties(), type.identity()).equals(key))) {
      return Optional.empty();
    }
    PropertyFold fold = new PropertyFold(Rules.of(type, merging.plan.traits()));
    occurrences.forEach(entry -> fold.add(entry.properties()));
    List<Struct> turns = fold.summary(type.identity());
    return Optional.of(
        IntStream.range(0, turns.size())
            .mapToObj(
                i ->
                    first.with(
                        out ->
                            new VertexEntry(
                                    VertexEntry.Kind.PLAIN, i == 0 ? count : 0, turns.get(i))
                                .writeTo(merging, out)))
            .toList());
  }

  private List<KeptEntry> summariseEdges(EdgeType type, List<KeptEntry> entries) {
    List<EdgeEntry> occurrences =
        entries.stream().map(entry -> EdgeEntry.read(merging, entry.payload().read())).toList();
    long count = occurrences.stream().mapToLong(EdgeEntry::count).sum();
    KeptEntry first = entries.get(0);
    if (type.identities().isEmpty()) {
      return List.of(
          first.with(out -> new EdgeEntry(Struct.EMPTY, count, true).writeTo(merging, out)));
    }
    // The first stays as it is, since it alone may decide which properties the edge has.
    PropertyFold fold = new PropertyFold(Rules.of(type, merging.plan.traits()).keepingAll());
    occurrences.stream().skip(1).forEach(entry -> fold.add(entry.properties()));
    List<KeptEntry> summary =
        new ArrayList<>(
            List.of(
                first.with(
                    out ->
                        new EdgeEntry(occurrences.get(0).properties(), count, true)
                            .writeTo(merging, out))));
    fold.summary(List.of())
        .forEach(
            turn ->
                summary.add(first.with(out -> new EdgeEntry(turn, 0, true).writeTo(merging, out))));
    return summary;
  }

  /**
   * Questions are answered one by one, from the offers and from the vertex that the earliest one
   * created.
   */
  private Supplier<Stream<KeptEntry>> ofLookups(KeptGroup group, List<KeptEntry> changes) {
    if (group.start().read().readByte() != LookupEntry.BY_KEY
        || changes.stream().anyMatch(entry -> entry.subkey().readByte() == LookupEntry.OFFER)) {
      return group::unchanged;
    }
    List<KeptEntry> context =
        new ArrayList<>(group.unchangedUnder(group.start().then(LookupEntry.OFFER)).toList());
    Map<Bytes, Optional<KeptEntry>> creators = new HashMap<>();
    for (KeptEntry changed : changes) {
      Question question = Question.read(merging, changed.payload().read());
      MadeEdge.Wanted key = requireNonNull(question.key());
      Optional<KeptEntry> creator =
          creators.computeIfAbsent(
              group
                  .start()
                  .then(Bytes.written(out -> LookupEntry.writeCreating(merging, key, out))),
              start -> group.unchangedUnder(start).findFirst());
      if (question.creates()
          && creator
              .filter(
                  other ->
                      requireNonNull(Question.read(merging, other.payload().read()).key())
                          .values()
                          .equals(key.values()))
              .isEmpty()) {
        return group::unchanged;
      }
    }
    creators.values().forEach(creator -> creator.ifPresent(context::add));
    return sorted(context.stream());
  }

  private EdgeType edgeType(Bytes key) {
    return merging.schema.edges().get(key.read().readInt());
  }

  private static Supplier<Stream<KeptEntry>> sorted(Stream<KeptEntry> entries) {
    return entries.distinct().sorted(Comparator.comparing(KeptEntry::key)).toList()::stream;
  }
}
