package dev.graphloom.app.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The records of a source, or the values nested at one place in them, with what the draft makes of
 * them. With a {@link #kind} each row is a vertex. Without one it is an edge if it has somewhere to
 * lead, and otherwise only a way down.
 */
final class DraftLevel {
  final String name;
  final @Nullable DraftLevel parent;
  final Way way;

  /** For each row, the row of the parent that it lies in. */
  final List<Integer> owners;

  final List<Column> columns = new ArrayList<>();
  final List<DraftLevel> children = new ArrayList<>();
  final List<DraftReference> references = new ArrayList<>();

  /** The vertex's properties, each with the column that fills it. */
  final Map<String, Column> properties = new LinkedHashMap<>();

  /** The columns that describe the edge that leads here, or that the row is. */
  final List<Column> edgeColumns = new ArrayList<>();

  Key key = Key.NONE;
  @Nullable Kind kind;
  String evidence = "";

  /** Whether it has more fields than the draft declares. */
  boolean overflows;

  /**
   * How a level is reached from its parent.
   *
   * @param keys followed one after the other
   * @param several whether one parent has several rows
   * @param anyKey whether the rows are the values of an object whose keys are data
   * @param separator the regular expression at which a text is cut into rows
   */
  record Way(List<String> keys, boolean several, boolean anyKey, @Nullable String separator) {
    static final Way TOP = new Way(List.of(), true, false, null);

    /** To some of the parent's own columns. */
    static final Way BESIDE = new Way(List.of(), false, false, null);
  }

  DraftLevel(String name, @Nullable DraftLevel parent, Way way, List<Integer> owners) {
    this.name = name;
    this.parent = parent;
    this.way = way;
    this.owners = owners;
  }

  int rows() {
    return owners.size();
  }

  /** This level and all below it, parents first. */
  Stream<DraftLevel> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(DraftLevel::all));
  }

  Stream<DraftLevel> ancestors() {
    return Stream.iterate(parent, Objects::nonNull, level -> level.parent);
  }

  /** The nearest level above that makes vertices. */
  Optional<DraftLevel> owner() {
    return ancestors().filter(level -> level.kind != null).findFirst();
  }

  Optional<Column> column(String field) {
    return columns.stream().filter(column -> column.field().equals(field)).findFirst();
  }

  /** The columns that are part of no reference. */
  List<Column> plainColumns() {
    return columns.stream()
        .filter(
            column ->
                references.stream().noneMatch(reference -> reference.columns().contains(column)))
        .toList();
  }

  /** Into the order of their columns, which gives a link its direction. */
  void sortReferences() {
    references.sort(Comparator.comparing(reference -> columns.indexOf(reference.columns().get(0))));
  }

  /** Makes each row an edge, described by the columns that do not name its ends. */
  void becomeEdge(String why) {
    kind = null;
    evidence = why;
    properties.clear();
    edgeColumns.clear();
    edgeColumns.addAll(plainColumns());
  }
}
